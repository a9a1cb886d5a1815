//! Choosing the state to draw in, under a rule that has more than two.

use eframe::egui::{Button, Popup, Response, Role, ScrollArea, Stroke, StrokeKind, Ui, Vec2, WidgetInfo, vec2};
use petri_engine::{Rule, State};
use petri_workbench::render::{Palette, state_colour};
use petri_workbench::words::describe_state;

use super::command::Command;
use super::state::UiState;
use super::style::colour;

const SWATCH_SIDE: f32 = 14.0;
const LIST_HEIGHT: f32 = 360.0;
/// Leaves room for a swatch at the start of a button.
const SWATCH_GAP: &str = "      ";

/// Shows nothing under a rule with two states.
pub fn show(ui: &mut Ui, state: &mut UiState) {
    let rule = state.status.world.rule;
    if rule.last_state() == 1 {
        return;
    }
    let palette = state.palette();
    let chosen = state.drawing_state();
    let name = format!("Drawing in {}", describe_state(rule, chosen));
    let button = ui.add(Button::new(format!("{SWATCH_GAP}{chosen}"))).on_hover_text(&name);
    button.widget_info(|| WidgetInfo::labeled(Role::Button, true, &name));
    paint_swatch(ui, &button, rule, &palette, chosen);
    Popup::menu(&button).show(|ui| {
        ScrollArea::vertical().max_height(LIST_HEIGHT).show(ui, |ui| {
            for choice in 1..=rule.last_state() {
                if row(ui, rule, &palette, choice, chosen).clicked() {
                    state.chosen_state = choice;
                    state.run(Command::DrawTool);
                }
            }
        });
    });
}

fn row(ui: &mut Ui, rule: Rule, palette: &Palette, state: State, chosen: State) -> Response {
    let name = describe_state(rule, state);
    let response = ui.add(Button::selectable(state == chosen, format!("{SWATCH_GAP} {name}")));
    response.widget_info(|| WidgetInfo::selected(Role::RadioButton, true, state == chosen, &name));
    paint_swatch(ui, &response, rule, palette, state);
    response
}

fn paint_swatch(ui: &Ui, button: &Response, rule: Rule, palette: &Palette, state: State) {
    let middle = button.rect.left_center() + vec2(ui.spacing().button_padding.x + SWATCH_SIDE / 2.0, 0.0);
    let area = eframe::egui::Rect::from_center_size(middle, Vec2::splat(SWATCH_SIDE));
    let edge = Stroke::new(1.0, ui.visuals().weak_text_color());
    ui.painter().rect(area, 4, colour(state_colour(rule, palette, state)), edge, StrokeKind::Inside);
}
