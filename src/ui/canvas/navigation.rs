//! Moving the camera, whatever the tool: by wheel, fingers, the other buttons and the arrow keys.

use eframe::egui::{Event, Key, Modifiers, PointerButton, Pos2, Response, Ui, Vec2, vec2};
use petri_engine::{Point, Rect};
use petri_workbench::protocol::DishCommand;

use super::gestures::Pointer;
use super::view::View;
use crate::ui::keys;
use crate::ui::state::UiState;

/// The wheel doubles the zoom over this many points of scrolling.
const SCROLL_PER_DOUBLING: f32 = 110.0;
const POINTS_PER_ARROW: f32 = 48.0;
const CELLS_PER_LONG_NUDGE: i128 = 10;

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
        && !state.is_dish_covered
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

/// They nudge the stamp or the selection, if there is one. Otherwise they pan or, with Shift, aim at the centre.
pub fn follow_arrow_keys(ui: &Ui, view: &mut View, pointer: &mut Pointer, state: &mut UiState) {
    let widget_has_focus = ui.memory(|memory| memory.focused().is_some());
    if widget_has_focus || !keys::are_free(ui.ctx(), state) {
        return;
    }
    for (direction, modifiers) in ui.input(|input| input.events.iter().filter_map(arrow).collect::<Vec<_>>()) {
        let nudge = direction * if modifiers.shift { CELLS_PER_LONG_NUDGE } else { 1 };
        let against = -vec2(direction.x as f32, direction.y as f32);
        if state.status.stamp.is_some() {
            let cell = Rect::new(pointer.nudge_stamp(nudge, ui, view), 1, 1);
            if !view.shows_all_of(cell) {
                state.follows = false;
                view.bring_into_view(cell);
            }
        } else if state.status.selection.is_some() {
            state.send(DishCommand::Nudge(nudge).into());
        } else if modifiers.shift {
            pointer.aim_at_centre();
            pan(against * view.points_per_visible_cell(), view, state);
        } else {
            pan(against * POINTS_PER_ARROW, view, state);
        }
    }
}

fn arrow(event: &Event) -> Option<(Point, Modifiers)> {
    let &Event::Key { key, pressed: true, modifiers, .. } = event else { return None };
    let direction = match key {
        Key::ArrowLeft => Point::new(-1, 0),
        Key::ArrowRight => Point::new(1, 0),
        Key::ArrowUp => Point::new(0, -1),
        Key::ArrowDown => Point::new(0, 1),
        _ => return None,
    };
    Some((direction, modifiers))
}
