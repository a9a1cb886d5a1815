//! Quitting with work that could not be stored.

use eframe::egui::Ui;

use super::form::{Flow, footer, title};
use crate::ui::actions::Action;
use crate::ui::command::Command;
use crate::ui::state::UiState;
use crate::ui::widgets::main_button;

const UNSAVED_GENERATIONS: &str = "Autosave is not working, and this dish's file holds only one generation, so its \
    earlier generations and other edits are not stored anywhere.";

pub(super) fn show(ui: &mut Ui, state: &mut UiState) -> Flow {
    title(ui, "Quit and lose work?");
    // If it is not the dish on screen, it is one that has been replaced.
    let (explanation, rescue) = if state.status.is_modified {
        ("Autosave is not working, so this dish is not stored anywhere.", Command::SaveAs)
    } else if state.status.has_unsaved_generations {
        (UNSAVED_GENERATIONS, Command::SaveAs)
    } else {
        ("Autosave is not working, so a dish that you replaced is not stored anywhere.", Command::Recover)
    };
    ui.label(explanation);
    let rescue_label = if state.status.has_unsaved_generations { "Save as .petri…" } else { rescue.label() };
    footer(ui, |ui| {
        if ui.add(main_button(ui, None, rescue_label)).clicked() {
            state.run(rescue);
        } else if ui.button("Quit anyway").clicked() {
            state.queue(Action::QuitAnyway);
        } else if !ui.button("Cancel").clicked() {
            return Flow::Stay;
        }
        Flow::Close
    })
}
