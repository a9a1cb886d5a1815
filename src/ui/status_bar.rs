//! The figures along the bottom. Each has a slot of its own, so that none moves as another changes.

use eframe::egui::{Align, Label, Layout, RichText, Ui, vec2};

use super::desk::Desk;
use super::layout::is_phone;
use super::widgets::Face;
use crate::words::{brief, describe_grid, grouped};
use crate::workbench::{Command, Look};

/// The slot widens only when the number gains several digits.
fn figure(ui: &mut Ui, name: &str, value: impl std::fmt::Display) {
    let text = format!("{name} {}", brief(&value));
    let width = 7.0 * name.len() as f32 + 7.2 * (text.len() - name.len()).max(8).next_multiple_of(4) as f32;
    ui.allocate_ui_with_layout(vec2(width, 22.0), Layout::left_to_right(Align::Center), |ui| {
        ui.set_min_width(width);
        ui.add(Label::new(text).extend()).on_hover_text(grouped(value));
    });
}

pub fn show(ui: &mut Ui, desk: &mut Desk, look: Look) {
    let (is_phone, width) = (is_phone(ui.ctx()), ui.available_width());
    ui.horizontal(|ui| {
        figure(ui, "Generation", desk.status.generation);
        figure(ui, "Population", &desk.status.population);
        if is_phone {
            return;
        }
        let world = desk.status.world;
        let rule = world.rule.to_string();
        let rule = if rule.len() > 16 { format!("{}…", &rule[..14]) } else { rule };
        ui.spacing_mut().button_padding.y = 2.0;
        desk.button(ui, Command::ChooseRule, Face::Text(&rule));
        desk.button(ui, Command::ChooseGrid, Face::Text(&describe_grid(world.grid)));
        if desk.status.rate > 0.0 && width > 900.0 {
            ui.weak(format!("{} gen/s", brief(desk.status.rate.round())));
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let zoom = match look.camera.pixels_per_cell() {
                pixels @ 1.0.. => format!("{pixels}:1"),
                pixels @ 0.001.. => format!("1:{}", 1.0 / pixels),
                pixels => format!("1:2^{}", -pixels.log2()),
            };
            ui.add_sized([52.0, 22.0], Label::new(RichText::new(zoom).weak())).on_hover_text("Pixels to cells");
            if let Some(cell) = look.pointer {
                ui.add(
                    Label::new(RichText::new(format!("x {}   y {}", grouped(cell.x), grouped(cell.y))).weak())
                        .truncate(),
                );
            }
        });
    });
}
