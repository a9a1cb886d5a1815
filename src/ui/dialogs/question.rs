//! A question from the workbench, which waits for the answer.

use eframe::egui::Ui;

use super::form::Flow;
use crate::ui::state::UiState;
use petri_workbench::protocol::{DishRequest, Question};

pub(super) fn show(ui: &mut Ui, question: &Question, state: &mut UiState) -> Flow {
    ui.label(&question.text);
    ui.add_space(6.0);
    let mut reply = None;
    ui.horizontal_wrapped(|ui| {
        for choice in &question.choices {
            if ui.button(&choice.label).clicked() {
                reply = Some(DishRequest::Answer(Some(choice.answer)));
            }
        }
        if ui.button("Cancel").clicked() {
            reply = Some(DishRequest::Answer(None));
        }
    });
    let Some(reply) = reply else { return Flow::Stay };
    state.send(reply);
    Flow::Close
}
