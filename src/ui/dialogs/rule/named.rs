//! The well-known rules, a group at a time.

use eframe::egui::{Ui, vec2};
use petri_engine::{Family, NAMED_RULES, Rule, RuleGroup, WELL_KNOWN_RULES};

use crate::ui::rule_book::RuleBook;
use petri_workbench::words::rule_name;

pub struct NamedRules {
    /// `None` is the rules that are most like Life.
    group: Option<RuleGroup>,
}

impl NamedRules {
    pub fn opened_at(rule: Rule) -> Self {
        let known = WELL_KNOWN_RULES.iter().find(|known| Some(known.name) == rule.name());
        let is_table = matches!(rule.family(), Family::Table(_));
        Self { group: known.map(|known| known.group).or(is_table.then_some(RuleGroup::Table)) }
    }

    /// Returns the notation of a rule that was clicked.
    pub fn show(&mut self, ui: &mut Ui, chosen: Option<Rule>, book: &RuleBook) -> Option<String> {
        self.show_groups(ui);
        ui.separator();
        let mut rules: Vec<(&str, &str)> = match self.group {
            None => NAMED_RULES.to_vec(),
            Some(group) => {
                let in_group = WELL_KNOWN_RULES.iter().filter(|known| known.group == group);
                in_group.map(|known| (known.name, known.notation)).collect()
            }
        };
        if self.group == Some(RuleGroup::Table) {
            rules.extend(book.table_names().into_iter().map(|name| (name, name)));
        }
        let chosen_name = chosen.map(rule_name);
        let mut clicked = None;
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing = vec2(2.0, 2.0);
            for (name, notation) in rules {
                if ui.selectable_label(chosen_name.as_deref() == Some(name), name).on_hover_text(notation).clicked() {
                    clicked = Some(notation.into());
                }
            }
        });
        clicked
    }

    fn show_groups(&mut self, ui: &mut Ui) {
        let mut groups: Vec<_> = WELL_KNOWN_RULES.iter().map(|known| known.group).collect();
        groups.dedup();
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing = vec2(2.0, 2.0);
            ui.selectable_value(&mut self.group, None, "Like Life");
            for group in groups {
                ui.selectable_value(&mut self.group, Some(group), group.label());
            }
        });
    }
}
