//! A question from the workbench, which waits for the answer.

use eframe::egui::Ui;

use super::form::Flow;
use crate::ui::state::UiState;
use crate::workbench::Request;

pub struct Question {
    text: String,
    choices: Vec<String>,
}

impl Question {
    pub fn new(text: String, choices: Vec<String>) -> Self {
        Self { text, choices }
    }

    pub(super) fn show(&self, ui: &mut Ui, state: &mut UiState) -> Flow {
        ui.label(&self.text);
        ui.add_space(6.0);
        let mut answer = None;
        ui.horizontal_wrapped(|ui| {
            for (index, choice) in self.choices.iter().enumerate() {
                if ui.button(choice).clicked() {
                    answer = Some(Request::Answer(Some(index)));
                }
            }
            if ui.button("Cancel").clicked() {
                answer = Some(Request::Answer(None));
            }
        });
        let Some(answer) = answer else { return Flow::Stay };
        state.send(answer);
        Flow::Close
    }
}
