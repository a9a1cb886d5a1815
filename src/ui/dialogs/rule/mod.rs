//! The rule picker. Whatever is chosen in it becomes the text, which is all that it holds.

mod family;
mod named;
mod neighbours;

use eframe::egui::{ScrollArea, Ui};
use petri_engine::{Rule, World};
use petri_formats::WorldError;
use petri_workbench::protocol::DishRequest;

use super::form::{Flow, checked, finish, list_height, main_field, title};
use crate::ui::state::UiState;
use crate::ui::widgets::{select_all, text_field};
use named::NamedRules;

pub struct RulePicker {
    text: String,
    named: NamedRules,
    /// Until the field has been drawn with the keyboard, its text is kept selected, so that typing replaces it.
    is_opening: bool,
}

impl RulePicker {
    pub fn new(rule: Rule) -> Self {
        Self { text: rule.to_string(), named: NamedRules::opened_at(rule), is_opening: true }
    }

    pub(super) fn show(&mut self, ui: &mut Ui, state: &mut UiState) -> Flow {
        title(ui, "Rule");
        let typed_rule = self.typed_world(state).ok().map(|world| world.rule);
        let height = list_height(ui);
        ScrollArea::vertical().max_height(height).min_scrolled_height(height).show(ui, |ui| {
            if let Some(notation) = self.named.show(ui, typed_rule, &state.rules) {
                self.text = notation;
            }
            if let Some(rule) = typed_rule.filter(|rule| rule.two_state().is_some()) {
                ui.separator();
                let changed = neighbours::show(ui, rule, &state.palette());
                if let Some(changed) = family::show(ui, rule).or(changed) {
                    self.text = changed.to_string();
                }
            }
        });
        ui.separator();
        let field = text_field(ui, &mut self.text, "Rule text", "B3/S23, LifeHistory, 345/2/4, a name or a MAP");
        if self.is_opening {
            select_all(ui, &field, &self.text);
            self.is_opening = !field.has_focus();
        }
        let shortcut = main_field(ui, &field);
        let typed_world = checked(ui, self.typed_world(state));
        finish(ui, "Use this rule", typed_world, shortcut, |world| state.send(DishRequest::SetWorld(world)))
    }

    /// The grid stays as it is unless the text names one.
    fn typed_world(&self, state: &mut UiState) -> Result<World, WorldError> {
        let present = state.status.world;
        // The dish's own table may be in no rule file.
        if self.text == present.rule.to_string() {
            return Ok(present);
        }
        let mut world = state.rules.resolve(&self.text)?;
        if !self.text.contains(':') {
            world.grid = present.grid;
            world.check()?;
        }
        Ok(world)
    }
}
