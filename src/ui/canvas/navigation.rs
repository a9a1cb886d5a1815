//! Moving the camera, whatever the tool: by wheel, fingers, the other buttons and the arrow keys.

use eframe::egui::{Key, PointerButton, Pos2, Response, Ui, Vec2, vec2};

use super::gestures::Pointer;
use super::view::View;
use crate::ui::keys;
use crate::ui::state::UiState;

/// The wheel doubles the zoom over this many points of scrolling.
const SCROLL_PER_DOUBLING: f32 = 110.0;
const POINTS_PER_ARROW: f32 = 48.0;

/// Panning by hand ends Follow.
pub fn pan(points: Vec2, view: &mut View, state: &mut UiState) {
    if points != Vec2::ZERO {
        state.follows = false;
        view.pan(points);
    }
}

pub fn follow_wheel_and_drags(ui: &Ui, response: &Response, view: &mut View, state: &mut UiState) {
    let scroll = ui.input(|input| input.smooth_scroll_delta());
    if let Some(touch) = ui.input(|input| input.multi_touch())
        && view.area().contains(touch.start_pos)
        && state.dialog.is_none()
    {
        zoom(ui, touch.center_pos, view);
        pan(touch.translation_delta, view, state);
    } else if let Some(position) = ui.input(|input| input.pointer.hover_pos())
        && response.contains_pointer()
    {
        zoom(ui, position, view);
        pan(vec2(scroll.x, 0.0), view, state);
    }
    if response.dragged_by(PointerButton::Middle) || response.dragged_by(PointerButton::Secondary) {
        pan(response.drag_delta(), view, state);
    }
}

fn zoom(ui: &Ui, about: Pos2, view: &mut View) {
    let doublings = ui.input(|input| input.smooth_scroll_delta().y / SCROLL_PER_DOUBLING + input.zoom_delta().log2());
    if doublings != 0.0 {
        view.zoom_about_position(doublings.into(), about);
    }
}

/// With Shift they move cell by cell, and aim at the centre.
pub fn follow_arrow_keys(ui: &Ui, view: &mut View, pointer: &mut Pointer, state: &mut UiState) {
    let widget_has_focus = ui.memory(|memory| memory.focused().is_some());
    if widget_has_focus || !keys::are_free(ui.ctx(), state) {
        return;
    }
    let presses = |key| ui.input(|input| input.num_presses(key) as f32);
    let arrows =
        vec2(presses(Key::ArrowLeft) - presses(Key::ArrowRight), presses(Key::ArrowUp) - presses(Key::ArrowDown));
    if arrows == Vec2::ZERO {
        return;
    }
    if ui.input(|input| input.modifiers.shift) {
        pointer.aim_at_centre();
        pan(arrows * view.points_per_visible_cell(), view, state);
    } else {
        pan(arrows * POINTS_PER_ARROW, view, state);
    }
}
