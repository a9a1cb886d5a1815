//! Bringing back a dish that was replaced, or that another window kept.

use eframe::egui::Ui;

use super::form::{Flow, close_button, title};
use crate::ui::state::UiState;
use petri_workbench::protocol::{DishRequest, RecoveryEntry};

pub(super) fn show(ui: &mut Ui, dishes: &[RecoveryEntry], state: &mut UiState) -> Flow {
    title(ui, "Recover a replaced dish");
    ui.weak("When Open, Clear or Random replaces unsaved work, Petri keeps it here. The last ten are kept.");
    for (number, dish) in (1..).zip(dishes) {
        if ui.button(format!("{number}. {}", describe(dish))).clicked() {
            state.send(DishRequest::Recover(dish.key.clone()));
            return Flow::Close;
        }
    }
    close_button(ui)
}

fn describe(dish: &RecoveryEntry) -> String {
    let Some(age) = dish.age else { return "From another window".into() };
    let minutes = age.as_secs() / 60;
    let hours = minutes / 60;
    if hours < 2 {
        format!("Replaced {minutes} min ago")
    } else if hours < 48 {
        format!("Replaced {hours} hours ago")
    } else {
        format!("Replaced {} days ago", hours / 24)
    }
}
