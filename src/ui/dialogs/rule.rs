//! The rule picker.

use eframe::egui::{Button, Role, Ui, WidgetInfo, vec2};
use petri_engine::{NAMED_RULES, Neighbourhood, Rule};

use super::form::{Flow, checked, finish, main_field, title};
use crate::ui::state::UiState;
use crate::ui::widgets::{section, text_field};
use petri_workbench::protocol::DishRequest;

pub struct RulePicker {
    text: String,
}

impl RulePicker {
    pub fn new(rule: Rule) -> Self {
        Self { text: rule.to_string() }
    }

    pub(super) fn show(&mut self, ui: &mut Ui, state: &mut UiState) -> Flow {
        title(ui, "Rule");
        let typed_rule = state.rules.resolve(&self.text).ok().map(|world| world.rule);
        self.named_rules(ui, typed_rule);
        ui.separator();
        self.neighbour_counts(ui, typed_rule);
        ui.separator();
        let field = text_field(ui, &mut self.text, "Rule text", "B3/S23, B2-a/S12, B2/S34H, a name or a MAP");
        let shortcut = main_field(ui, &field);
        let typed_world = checked(ui, state.rules.resolve(&self.text));
        finish(ui, "Use this rule", typed_world, shortcut, |mut world| {
            // The grid stays as it is unless the text names one.
            if !self.text.contains(':') {
                world.grid = state.status.world.grid;
            }
            state.send(DishRequest::SetWorld(world));
        })
    }

    fn named_rules(&mut self, ui: &mut Ui, typed_rule: Option<Rule>) {
        let typed_name = typed_rule.and_then(|rule| rule.name());
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing = vec2(2.0, 2.0);
            for (name, notation) in NAMED_RULES {
                if ui.selectable_label(typed_name == Some(name), name).on_hover_text(notation).clicked() {
                    self.text = notation.into();
                }
            }
        });
    }

    /// Disabled unless the rule goes by counts alone.
    fn neighbour_counts(&mut self, ui: &mut Ui, typed_rule: Option<Rule>) {
        let counts = typed_rule.and_then(|rule| rule.counts());
        ui.add_enabled_ui(counts.is_some(), |ui| {
            let (neighbourhood, births, survivals) = counts.unwrap_or((Neighbourhood::Moore, 0, 0));
            let new_births = toggles(ui, "Born", births, neighbourhood.size());
            let new_survivals = toggles(ui, "Survives", survivals, neighbourhood.size());
            if new_births != births || new_survivals != survivals {
                self.text = Rule::totalistic(neighbourhood, new_births, new_survivals).to_string();
            }
        });
    }
}

/// A button for each bit of `counts`. Returns the bits as the user left them.
fn toggles(ui: &mut Ui, verb: &str, mut counts: u16, most: u32) -> u16 {
    section(ui, &format!("{verb} with this many neighbours"));
    ui.horizontal(|ui| {
        for count in 0..=most {
            let bit = 1 << count;
            let is_on = counts & bit != 0;
            let response = ui.add(Button::new(count.to_string()).selected(is_on));
            response.widget_info(|| {
                WidgetInfo::selected(Role::CheckBox, response.enabled(), is_on, format!("{verb} with {count}"))
            });
            if response.clicked() {
                counts ^= bit;
            }
        }
    });
    counts
}
