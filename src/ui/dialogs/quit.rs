//! Quitting with work that could not be stored.

use eframe::egui::Ui;

use super::form::{Flow, footer, title};
use crate::ui::actions::Action;
use crate::ui::command::Command;
use crate::ui::state::UiState;
use crate::ui::widgets::main_button;

pub(super) fn show(ui: &mut Ui, state: &mut UiState) -> Flow {
    title(ui, "Quit and lose work?");
    // If it is not the dish on screen, it is one that has been replaced.
    let (explanation, rescue) = if state.status.is_modified {
        ("Autosave is not working, so this dish is not stored anywhere.", Command::SaveAs)
    } else {
        ("Autosave is not working, so a dish that you replaced is not stored anywhere.", Command::Recover)
    };
    ui.label(explanation);
    footer(ui, |ui| {
        if ui.add(main_button(ui, None, rescue.label())).clicked() {
            state.run(rescue);
        } else if ui.button("Quit anyway").clicked() {
            state.queue(Action::QuitAnyway);
        } else if !ui.button("Cancel").clicked() {
            return Flow::Stay;
        }
        Flow::Close
    })
}
