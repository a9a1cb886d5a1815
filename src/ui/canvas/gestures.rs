//! What the main button or a finger does with the tool.

use eframe::egui::{CursorIcon, Event, PointerButton, Popup, Pos2, Response, Ui};
use petri_engine::{Point, Rect};

use super::aim::Aim;
use super::view::View;
use super::{DraggedShape, navigation};
use crate::platform::IS_WEB;
use crate::ui::command::Command;
use crate::ui::state::{Tool, UiState};
use petri_workbench::protocol::{Brush, DishRequest};

/// A press that moves less than this is a click.
const CLICK_SLACK: f32 = 5.0;
/// The canvas's margin, where the panels are dragged to resize them.
const RESIZE_MARGIN: f32 = 4.0;
const OFF_CANVAS: Pos2 = Pos2::new(f32::MIN, f32::MIN);

/// What the main button is doing.
#[derive(Clone, Copy, Default, PartialEq)]
enum Gesture {
    #[default]
    Idle,
    /// It went down on something else, or to close a menu. A browser reports a finger's press twice, and the menu may
    /// be gone by the second.
    Elsewhere,
    /// Not yet known to be a click, a drag, or the first finger of a pinch.
    Pressed {
        at: Pos2,
    },
    Stroking,
    Selecting {
        anchor: Point,
    },
    /// The stamp or the selection follows the pointer, and lands on release.
    Carrying,
    Panning {
        last: Pos2,
    },
}

#[derive(Default)]
pub struct Pointer {
    cell: Option<Point>,
    aim: Aim,
    /// Whether Shift was held when the button went down.
    draws_straight: bool,
    gesture: Gesture,
    /// In the last frame. A quick click closes a menu before the canvas sees its press.
    was_blocked: bool,
}

impl Pointer {
    pub fn cell(&self) -> Option<Point> {
        self.cell
    }

    pub fn aims_at_centre(&self) -> bool {
        self.aim == Aim::Centre
    }

    pub fn aim_at_centre(&mut self) {
        self.aim = Aim::Centre;
    }

    /// Moves the stamp from where it is shown, or else from the middle of the canvas. Returns where it now is.
    pub fn nudge_stamp(&mut self, offset: Point, ui: &Ui, view: &View) -> Point {
        let cell = self.cell.unwrap_or_else(|| view.cell_at(view.area().center())) + offset;
        self.aim = Aim::Nudged { cell, pointer: ui.input(|input| input.pointer.latest_pos()) };
        self.cell = Some(cell);
        cell
    }

    pub fn click_at_aim(&mut self, view: &View, state: &mut UiState) {
        if let Aim::Nudged { cell, .. } = self.aim {
            return state.send(DishRequest::Place(cell));
        }
        self.aim_at_centre();
        let centre = view.area().center();
        self.gesture = Gesture::Pressed { at: centre };
        self.release(centre, view, state);
    }

    pub fn use_tool(&mut self, ui: &Ui, response: &Response, view: &mut View, state: &mut UiState) {
        if state.status.stamp.is_none() && matches!(self.aim, Aim::Nudged { .. }) {
            self.aim = Aim::Pointer;
        }
        self.follow_events(ui, view, state);
        self.was_blocked = is_blocked(ui, state);
        // A release can go unseen, as when the window loses the focus.
        let is_down = ui.input(|input| input.pointer.primary_down() || input.any_touches());
        if !is_down {
            self.release(OFF_CANVAS, view, state);
        }
        self.cell = self.aim.cell(view).or_else(|| self.position(ui, response).map(|position| view.cell_at(position)));
        if let Some(cell) = self.cell
            && response.dnd_release_payload::<DraggedShape>().is_some()
        {
            state.send(DishRequest::Place(cell));
        }
        if response.hovered() {
            ui.ctx().set_cursor_icon(self.cursor_icon(state));
        }
    }

    /// Goes by the raw events, so that a fast stroke follows every position that the pointer reported.
    fn follow_events(&mut self, ui: &Ui, view: &mut View, state: &mut UiState) {
        let is_pinching = ui.input(|input| input.multi_touch().is_some());
        for event in ui.input(|input| input.events.clone()) {
            match event {
                Event::PointerButton { pos, button: PointerButton::Primary, pressed: true, modifiers } => {
                    self.draws_straight = modifiers.shift;
                    self.press(ui, pos, view, state);
                }
                Event::PointerButton { pos, button: PointerButton::Primary, pressed: false, .. } => {
                    self.release(pos, view, state);
                }
                Event::PointerMoved(position) if !is_pinching => self.drag_to(position, view, state),
                _ => {}
            }
            let gives_way_to_pinch =
                matches!(self.gesture, Gesture::Pressed { .. } | Gesture::Panning { .. } | Gesture::Carrying);
            if is_pinching && gives_way_to_pinch {
                self.gesture = Gesture::Idle;
            }
        }
    }

    fn position(&self, ui: &Ui, response: &Response) -> Option<Pos2> {
        if response.contains_pointer() || !matches!(self.gesture, Gesture::Idle | Gesture::Elsewhere) {
            ui.input(|input| input.pointer.latest_pos())
        } else {
            None
        }
    }

    fn cursor_icon(&self, state: &UiState) -> CursorIcon {
        match state.active_tool() {
            None => CursorIcon::Default,
            Some(Tool::Pan) => CursorIcon::Grab,
            Some(Tool::Select) if self.cell.is_some_and(|cell| is_selected(cell, state)) => CursorIcon::Move,
            Some(Tool::Draw | Tool::Erase | Tool::Select) => CursorIcon::Crosshair,
        }
    }

    fn press(&mut self, ui: &Ui, at: Pos2, view: &View, state: &mut UiState) {
        if self.gesture != Gesture::Idle {
            return;
        }
        if self.was_blocked || is_blocked(ui, state) || !is_on_canvas(ui, at, view) {
            self.gesture = Gesture::Elsewhere;
            return;
        }
        ui.memory_mut(|memory| memory.stop_text_input());
        self.gesture = Gesture::Pressed { at };
        // A browser reports a finger as a mouse first, and then again as a finger.
        let may_be_finger = IS_WEB || ui.input(|input| input.any_touches());
        if !may_be_finger && matches!(state.active_tool(), Some(Tool::Draw | Tool::Erase)) {
            self.begin_drag(at, view, state);
        }
    }

    fn begin_drag(&mut self, from: Pos2, view: &View, state: &mut UiState) {
        let cell = view.cell_at(from);
        self.gesture = match state.active_tool() {
            None => Gesture::Carrying,
            Some(tool @ (Tool::Draw | Tool::Erase)) => {
                let brush = if tool == Tool::Erase { Brush::Erase } else { Brush::Draw(state.drawing_state()) };
                if self.draws_straight {
                    state.send(DishRequest::StartLine { at: cell, brush });
                } else {
                    state.send(DishRequest::StartStroke { at: cell, brush });
                }
                Gesture::Stroking
            }
            Some(Tool::Select) if is_selected(cell, state) => {
                state.send(DishRequest::Lift(cell));
                Gesture::Carrying
            }
            Some(Tool::Select) => Gesture::Selecting { anchor: cell },
            Some(Tool::Pan) => Gesture::Panning { last: from },
        };
    }

    fn drag_to(&mut self, position: Pos2, view: &mut View, state: &mut UiState) {
        self.aim = self.aim.after_move(position);
        if let Gesture::Pressed { at } = self.gesture
            && at.distance(position) > CLICK_SLACK
        {
            self.begin_drag(at, view, state);
        }
        match self.gesture {
            Gesture::Stroking => state.send(DishRequest::ContinueStroke(view.cell_at(position))),
            Gesture::Selecting { anchor } => {
                state.send(DishRequest::Select(Rect::spanning(anchor, view.cell_at(position))));
            }
            Gesture::Panning { last } => {
                navigation::pan(position - last, view, state);
                self.gesture = Gesture::Panning { last: position };
            }
            Gesture::Idle | Gesture::Elsewhere | Gesture::Pressed { .. } | Gesture::Carrying => {}
        }
    }

    fn release(&mut self, position: Pos2, view: &View, state: &mut UiState) {
        // A click picks an object, or else is a drag that goes nowhere.
        if let Gesture::Pressed { at } = self.gesture {
            if state.active_tool() == Some(Tool::Select) {
                state.send(DishRequest::SelectObject(view.cell_at(at)));
            } else {
                self.begin_drag(at, view, state);
            }
        }
        match self.gesture {
            Gesture::Stroking => state.send(DishRequest::EndStroke),
            Gesture::Carrying if view.area().contains(position) => {
                state.send(DishRequest::Place(self.aim.cell(view).unwrap_or(view.cell_at(position))))
            }
            Gesture::Carrying => state.run(Command::PutDown),
            Gesture::Idle
            | Gesture::Elsewhere
            | Gesture::Pressed { .. }
            | Gesture::Selecting { .. }
            | Gesture::Panning { .. } => {}
        }
        self.gesture = Gesture::Idle;
    }
}

fn is_selected(cell: Point, state: &UiState) -> bool {
    state.status.selection.as_ref().is_some_and(|selection| selection.contains(cell))
}

fn is_blocked(ui: &Ui, state: &UiState) -> bool {
    Popup::is_any_open(ui.ctx()) || state.dialog.is_some()
}

fn is_on_canvas(ui: &Ui, position: Pos2, view: &View) -> bool {
    let is_covered = ui.ctx().layer_id_at(position).is_some_and(|layer| layer != ui.layer_id());
    !is_covered && view.area().shrink(RESIZE_MARGIN).contains(position)
}
