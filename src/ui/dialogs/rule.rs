//! The rule picker.

use eframe::egui::{Button, Role, Ui, WidgetInfo};
use petri_engine::{NAMED_RULES, Rule, World};

use super::{Flow, finish, is_submitted, title};
use crate::ui::desk::Desk;
use crate::ui::widgets::{section, text_field};
use crate::workbench::Request;

pub struct RulePicker {
    text: String,
}

impl RulePicker {
    pub fn new(desk: &Desk) -> Self {
        Self { text: desk.status.world.rule.to_string() }
    }

    pub(super) fn show(&mut self, ui: &mut Ui, desk: &mut Desk) -> Flow {
        title(ui, "Rule");
        let rule = self.text.parse::<World>().ok().map(|world| world.rule);
        let name = rule.and_then(|rule| rule.name());
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing = eframe::egui::vec2(2.0, 2.0);
            for (known, notation) in NAMED_RULES {
                if ui.selectable_label(name == Some(known), known).on_hover_text(notation).clicked() {
                    self.text = notation.into();
                }
            }
        });
        ui.separator();
        let counts = rule.and_then(|rule| rule.counts());
        ui.add_enabled_ui(counts.is_some(), |ui| {
            let (neighbourhood, mut births, mut survivals) =
                counts.unwrap_or((petri_engine::Neighbourhood::Moore, 0, 0));
            let is_changed = toggles(ui, "Born", &mut births, neighbourhood.size())
                | toggles(ui, "Survives", &mut survivals, neighbourhood.size());
            if is_changed {
                self.text = Rule::totalistic(neighbourhood, births, survivals).to_string();
            }
        });
        ui.separator();
        let field = text_field(ui, &mut self.text, "Rule text", "B3/S23, B2-a/S12, B2/S34H, a name or a MAP");
        // The grid stays as it is unless the text names one.
        let with_grid = |world: World| {
            if self.text.contains(':') { world } else { World { rule: world.rule, ..desk.status.world } }
        };
        let world = self.text.parse().map(with_grid).map_err(|error| error.to_string());
        finish(ui, "Use this rule", world, is_submitted(ui, &field), |world| desk.send(Request::SetWorld(world)))
    }
}

/// Returns whether one was pressed.
fn toggles(ui: &mut Ui, verb: &str, counts: &mut u16, most: u32) -> bool {
    section(ui, &format!("{verb} with this many neighbours"));
    let before = *counts;
    ui.horizontal(|ui| {
        for count in 0..=most {
            let is_on = *counts >> count & 1 == 1;
            let response = ui.add(Button::new(count.to_string()).selected(is_on));
            response.widget_info(|| {
                WidgetInfo::selected(Role::CheckBox, response.enabled(), is_on, format!("{verb} with {count}"))
            });
            *counts ^= u16::from(response.clicked()) << count;
        }
    });
    *counts != before
}
