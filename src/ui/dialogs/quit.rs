//! Quitting with work that could not be stored.

use eframe::egui::Ui;
use petri_workbench::protocol::{DishRequest, Status, TabRequest};

use super::form::{Flow, focus_by_default, footer, title};
use crate::ui::actions::Action;
use crate::ui::command::Command;
use crate::ui::state::UiState;
use crate::ui::widgets::main_button;

const UNSAVED_GENERATIONS: &str = "this dish's file holds only one generation, so its earlier generations, other \
    edits and pinned runs are not stored anywhere";

/// The first thing that the user can do about the work that would be lost.
struct Rescue {
    loss: String,
    label: &'static str,
    action: Action,
}

impl Rescue {
    fn for_status(status: &Status) -> Self {
        let tabs = &status.tabs;
        let at_risk = tabs.all.iter().filter(|tab| tab.is_at_risk);
        match at_risk.min_by_key(|tab| tab.id != tabs.shown) {
            Some(tab) if tab.id != tabs.shown => Self {
                loss: format!("the tab “{}” is not stored anywhere", tab.name),
                label: "Show that tab",
                action: Action::Send(DishRequest::Tab(TabRequest::Show(tab.id))),
            },
            Some(_) if status.has_unsaved_generations => {
                Self { label: "Save as .petri…", ..Self::by(Command::SaveAs, UNSAVED_GENERATIONS) }
            }
            Some(_) => Self::by(Command::SaveAs, "this dish is not stored anywhere"),
            None => Self::by(Command::Recover, "a dish that you replaced or closed is not stored anywhere"),
        }
    }

    fn by(command: Command, loss: &str) -> Self {
        Self { loss: loss.into(), label: command.label(), action: Action::Run(command) }
    }
}

pub(super) fn show(ui: &mut Ui, state: &mut UiState) -> Flow {
    title(ui, "Quit and lose work?");
    let Rescue { loss, label, action } = Rescue::for_status(&state.status);
    ui.label(format!("Autosave is not working, and {loss}."));
    let tabs_at_risk = state.status.tabs.all.iter().filter(|tab| tab.is_at_risk).count();
    if tabs_at_risk > 1 {
        ui.label(format!("In all, {tabs_at_risk} tabs have work that would be lost."));
    }
    footer(ui, |ui| {
        let rescue = ui.add(main_button(ui, None, label));
        focus_by_default(ui, &rescue);
        if rescue.clicked() {
            state.queue(action);
        } else if ui.button("Quit anyway").clicked() {
            state.queue(Action::QuitAnyway);
        } else if !ui.button("Cancel").clicked() {
            return Flow::Stay;
        }
        Flow::Close
    })
}
