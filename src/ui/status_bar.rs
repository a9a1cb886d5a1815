//! The figures along the bottom. Each has a slot of its own, so that none moves as another changes.

use eframe::egui::{Align, Label, Layout, RichText, Ui, vec2};

use super::canvas::Canvas;
use super::command_button::{Face, command_button};
use super::layout::WindowShape;
use super::state::UiState;
use crate::ui::command::Command;
use petri_workbench::render::Camera;
use petri_workbench::words::{brief, describe_grid, grouped, shortened};

const LONGEST_RULE: usize = 16;
const ZOOM_WIDTH: f32 = 92.0;

pub fn show(ui: &mut Ui, state: &mut UiState, canvas: &Canvas) {
    let has_room_for_rate = ui.available_width() > 900.0;
    ui.horizontal(|ui| {
        counters(ui, state);
        if WindowShape::of(ui.ctx()) == WindowShape::Narrow {
            return;
        }
        let world = state.status.world;
        ui.spacing_mut().button_padding.y = 2.0;
        command_button(ui, state, Command::ChooseRule, Face::Text(&shortened(&world.rule.to_string(), LONGEST_RULE)));
        command_button(ui, state, Command::ChooseGrid, Face::Text(&describe_grid(world.grid)));
        if state.status.rate > 0.0 && has_room_for_rate {
            ui.weak(format!("{} gen/s", brief(state.status.rate.round())));
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let zoom = RichText::new(describe_zoom(canvas.camera())).weak();
            ui.add_sized([ZOOM_WIDTH, 22.0], Label::new(zoom).truncate()).on_hover_text("The zoom, in pixels");
            if let Some(cell) = canvas.pointer() {
                let position = format!("x {}   y {}", grouped(cell.x), grouped(cell.y));
                ui.add(Label::new(RichText::new(position).weak()).truncate());
            }
        });
    });
}

pub fn counters(ui: &mut Ui, state: &UiState) {
    figure(ui, "Generation", state.status.generation);
    figure(ui, "Population", &state.status.population);
}

/// The slot widens only when the number gains several digits.
fn figure(ui: &mut Ui, name: &str, value: impl std::fmt::Display) {
    let text = format!("{name} {}", brief(&value));
    let places = (text.len() - name.len()).max(8).next_multiple_of(4);
    let width = (7.0 * name.len() as f32 + 7.2 * places as f32).min(ui.available_width());
    ui.allocate_ui_with_layout(vec2(width, 22.0), Layout::left_to_right(Align::Center), |ui| {
        ui.set_min_width(width);
        ui.add(Label::new(text).truncate().show_tooltip_when_elided(false)).on_hover_text(grouped(value));
    });
}

fn describe_zoom(camera: Camera) -> String {
    match camera.pixels_per_cell() {
        pixels @ 1.0.. => format!("{pixels} px a cell"),
        pixels @ 0.001.. => format!("{} cells a px", 1.0 / pixels),
        pixels => format!("2^{} cells a px", -pixels.log2()),
    }
}
