//! What happens to cells beyond living and dying.

use eframe::egui::{Button, Slider, Ui};
use petri_engine::{Family, Rule};

use crate::ui::widgets::{labelled, section};

/// Returns the rule as the user has changed it.
pub fn show(ui: &mut Ui, rule: Rule) -> Option<Rule> {
    let fading = Family::Generations { last_state: rule.last_state().max(2) };
    let is_fading = matches!(rule.family(), Family::Generations { .. });
    let families = [
        (Family::TwoState, "Two states", "Cells are alive or dead"),
        (Family::History, "History", "Marks where cells have been"),
        (Family::Super, "Super", "History, with colours and labels"),
        (
            if is_fading { fading } else { Family::Generations { last_state: 2 } },
            "Fading",
            "Generations: a cell takes a while to die",
        ),
    ];
    let mut changed = None;
    section(ui, "States");
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        for (family, name, meaning) in families {
            let variant = rule.with_family(family);
            let button = ui.add_enabled(variant.is_some(), Button::selectable(rule.family() == family, name));
            if button.on_hover_text(meaning).on_disabled_hover_text("Not for a rule with B0").clicked() {
                changed = variant;
            }
        }
    });
    if is_fading {
        let mut states = u16::from(rule.last_state()) + 1;
        let slider = ui.add(Slider::new(&mut states, 3..=256).logarithmic(true).suffix(" states"));
        if labelled(ui, slider, "Number of states").changed() {
            changed = rule.with_family(Family::Generations { last_state: (states - 1) as u8 });
        }
    }
    changed
}
