//! The figures along the bottom. Each has a slot of its own, so that none moves as another changes.

use eframe::egui::{Align, Label, Layout, RichText, Ui, vec2};
use petri_engine::Rule;

use super::canvas::Canvas;
use super::command_button::{Face, command_button};
use super::layout::is_phone;
use super::state::UiState;
use crate::ui::command::Command;
use petri_workbench::render::Camera;
use petri_workbench::words::{brief, describe_grid, grouped};

pub fn show(ui: &mut Ui, state: &mut UiState, canvas: &Canvas) {
    let has_room_for_rate = ui.available_width() > 900.0;
    ui.horizontal(|ui| {
        figure(ui, "Generation", state.status.generation);
        figure(ui, "Population", &state.status.population);
        if is_phone(ui.ctx()) {
            return;
        }
        let world = state.status.world;
        ui.spacing_mut().button_padding.y = 2.0;
        command_button(ui, state, Command::ChooseRule, Face::Text(&shortened(world.rule)));
        command_button(ui, state, Command::ChooseGrid, Face::Text(&describe_grid(world.grid)));
        if state.status.rate > 0.0 && has_room_for_rate {
            ui.weak(format!("{} gen/s", brief(state.status.rate.round())));
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let zoom = RichText::new(describe_zoom(canvas.camera())).weak();
            ui.add_sized([52.0, 22.0], Label::new(zoom)).on_hover_text("Pixels to cells");
            if let Some(cell) = canvas.pointer() {
                let position = format!("x {}   y {}", grouped(cell.x), grouped(cell.y));
                ui.add(Label::new(RichText::new(position).weak()).truncate());
            }
        });
    });
}

/// The slot widens only when the number gains several digits.
fn figure(ui: &mut Ui, name: &str, value: impl std::fmt::Display) {
    let text = format!("{name} {}", brief(&value));
    let places = (text.len() - name.len()).max(8).next_multiple_of(4);
    let width = 7.0 * name.len() as f32 + 7.2 * places as f32;
    ui.allocate_ui_with_layout(vec2(width, 22.0), Layout::left_to_right(Align::Center), |ui| {
        ui.set_min_width(width);
        ui.add(Label::new(text).extend()).on_hover_text(grouped(value));
    });
}

fn shortened(rule: Rule) -> String {
    let text = rule.to_string();
    if text.len() > 16 { format!("{}…", &text[..14]) } else { text }
}

fn describe_zoom(camera: Camera) -> String {
    match camera.pixels_per_cell() {
        pixels @ 1.0.. => format!("{pixels}:1"),
        pixels @ 0.001.. => format!("1:{}", 1.0 / pixels),
        pixels => format!("1:2^{}", -pixels.log2()),
    }
}
