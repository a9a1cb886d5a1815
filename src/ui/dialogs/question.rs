//! A question from the workbench, which waits for the answer.

use eframe::egui::{Button, Ui};

use super::form::{Flow, focus_by_default, footer};
use crate::ui::state::UiState;
use crate::ui::widgets::main_button;
use petri_workbench::protocol::{DishRequest, Question};

pub(super) fn show(ui: &mut Ui, question: &Question, state: &mut UiState) -> Flow {
    ui.label(&question.text);
    footer(ui, |ui| {
        let mut reply = None;
        for choice in &question.choices {
            let is_safe = question.safe_answer == Some(choice.answer);
            let button = if is_safe { main_button(ui, None, &choice.label) } else { Button::new(&choice.label) };
            let button = ui.add(button);
            if is_safe {
                focus_by_default(ui, &button);
            }
            if button.clicked() {
                reply = Some(DishRequest::Answer(Some(choice.answer)));
            }
        }
        if ui.button("Cancel").clicked() {
            reply = Some(DishRequest::Answer(None));
        }
        let Some(reply) = reply else { return Flow::Stay };
        state.send(reply);
        Flow::Close
    })
}
