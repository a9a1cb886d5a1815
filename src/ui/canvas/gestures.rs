//! What the pointer, fingers and arrow keys do on the canvas.

use eframe::egui::{CursorIcon, Event, Key, PointerButton, Popup, Pos2, Response, Ui, Vec2, vec2};
use petri_engine::{Point, Rect};

use super::{Canvas, DraggedShape};
use crate::platform::IS_WEB;
use crate::ui::desk::{Desk, Tool};
use crate::ui::keys;
use crate::workbench::{Command, Request};

/// The wheel doubles the zoom over this many points of scrolling.
const SCROLL_PER_DOUBLING: f32 = 110.0;
/// A press that moves less than this is a click.
const CLICK_SLACK: f32 = 5.0;

/// What the main button is doing while it is down.
#[derive(Clone, Copy)]
pub enum Gesture {
    /// Not yet known to be a click, a drag, or the first finger of a pinch.
    Pressed(Pos2),
    Stroking,
    Selecting(Point),
    /// The stamp or the selection follows the pointer, and lands on release.
    Carrying,
    Panning(Pos2),
}

impl Canvas {
    fn pan(&mut self, points: Vec2, desk: &mut Desk) {
        if points != Vec2::ZERO {
            desk.follows = false;
            self.move_to(
                self.camera.panned([points.x, points.y].map(|points| f64::from(-points * self.pixels_per_point))),
            );
        }
    }

    pub(super) fn navigate(&mut self, ui: &Ui, response: &Response, desk: &mut Desk) {
        let (touch, scroll, pinch, hover) =
            ui.input(|i| (i.multi_touch(), i.smooth_scroll_delta(), i.zoom_delta(), i.pointer.hover_pos()));
        let touch = touch.filter(|touch| self.area.contains(touch.start_pos) && desk.dialog.is_none());
        if let Some(about) = touch.map(|touch| touch.center_pos).or(hover.filter(|_| response.contains_pointer())) {
            let doublings = scroll.y / SCROLL_PER_DOUBLING + pinch.log2();
            if doublings != 0.0 {
                self.move_to(self.camera.zoomed(doublings.into(), self.pixels_at(about)));
            }
            self.pan(touch.map_or(vec2(scroll.x, 0.0), |touch| touch.translation_delta), desk);
        }
        if response.dragged_by(PointerButton::Middle) || response.dragged_by(PointerButton::Secondary) {
            self.pan(response.drag_delta(), desk);
        }
        if keys::are_free(ui.ctx(), desk) && ui.memory(|memory| memory.focused().is_none()) {
            let presses = |key| ui.input(|input| input.num_presses(key) as f32);
            let arrows = vec2(
                presses(Key::ArrowLeft) - presses(Key::ArrowRight),
                presses(Key::ArrowUp) - presses(Key::ArrowDown),
            );
            let is_fine = ui.input(|input| input.modifiers.shift) && arrows != Vec2::ZERO;
            self.aims_at_centre |= is_fine;
            let stride =
                if is_fine { self.camera.pixels_per_cell().max(1.0) as f32 / self.pixels_per_point } else { 48.0 };
            self.pan(arrows * stride, desk);
        }
    }

    /// Does what a click in the middle of the canvas would.
    pub fn act_at_centre(&mut self, desk: &mut Desk) {
        self.aims_at_centre = true;
        self.gesture = Some(Gesture::Pressed(self.area.center()));
        self.release(self.area.center(), desk);
    }

    /// Goes by the raw events, so that a fast stroke follows every position that the pointer reported.
    pub(super) fn use_tool(&mut self, ui: &Ui, response: &Response, desk: &mut Desk) {
        let (events, is_pinching, is_touched) =
            ui.input(|i| (i.events.clone(), i.multi_touch().is_some(), i.any_touches()));
        // The margin is where the panels are dragged to resize them.
        let (inner, is_covered) = (self.area.shrink(4.0), Popup::is_any_open(ui.ctx()) || desk.dialog.is_some());
        let is_on_canvas = |position| {
            !is_covered
                && inner.contains(position)
                && ui.ctx().layer_id_at(position).is_none_or(|layer| layer == ui.layer_id())
        };
        for event in events {
            match event {
                Event::PointerButton { pos, button: PointerButton::Primary, pressed: true, .. }
                    if is_on_canvas(pos) && self.gesture.is_none() =>
                {
                    ui.memory_mut(|memory| memory.stop_text_input());
                    self.gesture = Some(Gesture::Pressed(pos));
                    // A browser reports a finger as a mouse first, and then again as a finger.
                    if !is_touched
                        && !IS_WEB
                        && desk.status.stamp.is_none()
                        && matches!(desk.tool, Tool::Draw | Tool::Erase)
                    {
                        self.begin_drag(pos, desk);
                    }
                }
                Event::PointerButton { pos, button: PointerButton::Primary, pressed: false, .. } => {
                    self.release(pos, desk)
                }
                Event::PointerMoved(position) if !is_pinching => self.drag_to(position, desk),
                _ => {}
            }
            if is_pinching
                && matches!(self.gesture, Some(Gesture::Pressed(_) | Gesture::Panning(_) | Gesture::Carrying))
            {
                self.gesture = None;
            }
        }
        // A release can go unseen, as when the window loses the focus.
        if self.gesture.is_some() && !ui.input(|input| input.pointer.primary_down() || input.any_touches()) {
            self.release(Pos2::new(f32::MIN, f32::MIN), desk);
        }
        let hover = ui
            .input(|input| input.pointer.latest_pos())
            .filter(|_| response.contains_pointer() || self.gesture.is_some());
        self.pointer = hover
            .filter(|_| !self.aims_at_centre)
            .or(self.aims_at_centre.then(|| self.area.center()))
            .map(|at| self.cell_at(at));
        if let Some(cell) = self.pointer.filter(|_| response.dnd_release_payload::<DraggedShape>().is_some()) {
            desk.send(Request::Place(cell));
        }
        if response.hovered() {
            let is_over_selection =
                desk.status.selection.zip(self.pointer).is_some_and(|(area, cell)| area.contains(cell));
            ui.ctx().set_cursor_icon(match desk.tool {
                _ if desk.status.stamp.is_some() => CursorIcon::Default,
                Tool::Pan => CursorIcon::Grab,
                Tool::Select if is_over_selection => CursorIcon::Move,
                _ => CursorIcon::Crosshair,
            });
        }
    }

    fn begin_drag(&mut self, from: Pos2, desk: &mut Desk) {
        let cell = self.cell_at(from);
        self.gesture = Some(match desk.tool {
            _ if desk.status.stamp.is_some() => Gesture::Carrying,
            Tool::Draw | Tool::Erase => {
                desk.send(Request::StartStroke { at: cell, erases: desk.tool == Tool::Erase });
                Gesture::Stroking
            }
            Tool::Select if desk.status.selection.is_some_and(|area| area.contains(cell)) => {
                desk.send(Request::Lift(cell));
                Gesture::Carrying
            }
            Tool::Select => Gesture::Selecting(cell),
            Tool::Pan => Gesture::Panning(from),
        });
    }

    fn drag_to(&mut self, position: Pos2, desk: &mut Desk) {
        self.aims_at_centre = false;
        if let Some(Gesture::Pressed(from)) = self.gesture
            && from.distance(position) > CLICK_SLACK
        {
            self.begin_drag(from, desk);
        }
        match self.gesture {
            Some(Gesture::Stroking) => desk.send(Request::ContinueStroke(self.cell_at(position))),
            Some(Gesture::Selecting(anchor)) => {
                desk.send(Request::Select(Rect::spanning(anchor, self.cell_at(position))))
            }
            Some(Gesture::Panning(last)) => {
                self.pan(position - last, desk);
                self.gesture = Some(Gesture::Panning(position));
            }
            _ => {}
        }
    }

    fn release(&mut self, position: Pos2, desk: &mut Desk) {
        if let Some(Gesture::Pressed(at)) = self.gesture {
            if desk.tool == Tool::Select && desk.status.stamp.is_none() {
                desk.send(Request::SelectObject(self.cell_at(at)));
            } else {
                self.begin_drag(at, desk);
            }
        }
        match self.gesture.take() {
            Some(Gesture::Stroking) => desk.send(Request::EndStroke),
            Some(Gesture::Carrying) if self.area.contains(position) => {
                desk.send(Request::Place(self.cell_at(position)))
            }
            Some(Gesture::Carrying) => desk.run(Command::PutDown),
            _ => {}
        }
    }
}
