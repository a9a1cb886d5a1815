//! When a cell is born and when it survives: by its count of neighbours, or by their arrangement.

use eframe::egui::{
    Button, CollapsingHeader, Rect, Response, Role, Sense, Stroke, StrokeKind, Ui, Vec2, WidgetInfo, vec2,
};
use petri_engine::{Rule, Transition};
use petri_workbench::render::Palette;

use crate::ui::style::{accent, colour};
use crate::ui::widgets::section;

const PICTURE_SIDE: f32 = 24.0;

/// For a rule that is built on a two-state one. Returns it as the user has changed it.
pub fn show(ui: &mut Ui, rule: Rule, palette: &Palette) -> Option<Rule> {
    let by_count = counts(ui, rule);
    let Some(transitions) = rule.transitions() else { return by_count };
    let goes_by_count = rule.two_state().and_then(|rule| rule.counts()).is_some();
    let header = CollapsingHeader::new("By arrangement").default_open(!goes_by_count);
    let shown = header.show_unindented(ui, |ui| arrangements(ui, &transitions, palette));
    shown.body_returned.flatten().and_then(|transition| rule.toggled(transition)).or(by_count)
}

/// Shows nothing unless the rule goes by counts alone.
fn counts(ui: &mut Ui, rule: Rule) -> Option<Rule> {
    let (neighbourhood, births, survivals) = rule.two_state()?.counts()?;
    let new_births = count_toggles(ui, "Born", births, neighbourhood.size());
    let new_survivals = count_toggles(ui, "Survives", survivals, neighbourhood.size());
    if new_births == births && new_survivals == survivals {
        return None;
    }
    Rule::totalistic(neighbourhood, new_births, new_survivals).with_family(rule.family())
}

/// A button for each bit of `counts`. Returns the bits as the user left them.
fn count_toggles(ui: &mut Ui, verb: &str, mut counts: u16, most: u32) -> u16 {
    section(ui, &format!("{verb} with this many neighbours"));
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 3.0;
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

/// A row of pictures for each count. Returns the one that was clicked.
fn arrangements(ui: &mut Ui, transitions: &[(Transition, bool)], palette: &Palette) -> Option<Transition> {
    let mut clicked = None;
    ui.spacing_mut().item_spacing = vec2(3.0, 3.0);
    for half in transitions.chunk_by(|(a, _), (b, _)| a.is_birth() == b.is_birth()) {
        let (first, _) = half[0];
        section(ui, if first.is_birth() { "Born with these neighbours" } else { "Survives with these" });
        for row in half.chunk_by(|(a, _), (b, _)| a.count() == b.count()) {
            ui.horizontal_wrapped(|ui| {
                for (index, &(transition, is_on)) in row.iter().enumerate() {
                    if index == 0 {
                        ui.weak(transition.count().to_string());
                    }
                    if picture(ui, transition, is_on, palette).clicked() {
                        clicked = Some(transition);
                    }
                }
            });
        }
    }
    clicked
}

fn picture(ui: &mut Ui, transition: Transition, is_on: bool, palette: &Palette) -> Response {
    let (area, response) = ui.allocate_exact_size(Vec2::splat(PICTURE_SIDE), Sense::click());
    let name = transition.to_string();
    response.widget_info(|| WidgetInfo::selected(Role::CheckBox, true, is_on, &name));
    let visuals = ui.style().interact_selectable(&response, is_on);
    let edge = if is_on || response.has_focus() { Stroke::new(1.2, accent(ui)) } else { visuals.bg_stroke };
    let ink = if is_on { accent(ui) } else { ui.visuals().weak_text_color() };
    ui.painter().rect(
        area,
        4,
        if is_on { visuals.weak_bg_fill } else { colour(palette.empty) },
        edge,
        StrokeKind::Inside,
    );
    for place in 0..9u8 {
        let is_live = transition.cells() >> (8 - place) & 1 == 1;
        let middle = area.center() + 6.0 * vec2(f32::from(place % 3) - 1.0, f32::from(place / 3) - 1.0);
        let side = if is_live { 5.0 } else { 1.0 };
        ui.painter().rect_filled(Rect::from_center_size(middle, Vec2::splat(side)), 0, ink);
    }
    response.on_hover_text(name)
}
