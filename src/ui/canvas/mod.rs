//! The canvas: the camera, and what is drawn and done through it.

mod gestures;
mod overlays;
mod painting;

use eframe::egui::{self, Pos2, Role, Sense, Ui, vec2};
use petri_engine::{Point, Rect};

use super::desk::Desk;
use super::widgets::named;
use crate::render::Picture;
use crate::workbench::{Camera, Look, Status};
use gestures::Gesture;
use painting::Textures;

/// The payload of a shape that is being dragged from the library.
pub struct DraggedShape;

pub struct Canvas {
    pub camera: Camera,
    /// Where the canvas was last drawn, in points.
    area: egui::Rect,
    pixels_per_point: f32,
    pointer: Option<Point>,
    /// Whether the keyboard is aiming, with the middle of the canvas standing for the pointer.
    aims_at_centre: bool,
    gesture: Option<Gesture>,
    picture: Picture,
    textures: Textures,
    pending_fit: Option<PendingFit>,
    /// Whether the camera has been left where Fit put it, so that it should fit again if the canvas changes size.
    is_fitted: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum PendingFit {
    /// The frame with the pattern to fit is still to come.
    AwaitingFrame,
    Due,
}

impl Default for Canvas {
    fn default() -> Self {
        Self {
            camera: Camera::default(),
            area: egui::Rect::ZERO,
            pixels_per_point: 1.0,
            pointer: None,
            aims_at_centre: false,
            gesture: None,
            picture: Picture::default(),
            textures: Textures::default(),
            pending_fit: None,
            is_fitted: false,
        }
    }
}

impl Canvas {
    pub fn look(&self) -> Look {
        Look { camera: self.camera, size: self.size(), pointer: self.pointer, ..Look::default() }
    }

    pub fn is_up_to_date(&self) -> bool {
        self.pending_fit.is_none() && self.picture.viewport == self.camera.viewport(self.size())
    }

    pub fn receive(&mut self, picture: Picture, followed: Option<Camera>) {
        self.picture = picture;
        self.textures.invalidate();
        self.pending_fit = self.pending_fit.map(|_| PendingFit::Due);
        followed.into_iter().for_each(|camera| self.move_to(camera));
    }

    /// Moves to a camera or, with none, fits the next frame.
    pub fn show_next(&mut self, camera: Option<Camera>) {
        camera.into_iter().for_each(|camera| self.move_to(camera));
        self.pending_fit = camera.is_none().then_some(PendingFit::AwaitingFrame);
    }

    fn move_to(&mut self, camera: Camera) {
        (self.camera, self.is_fitted) = (camera, false);
    }

    fn size(&self) -> [f64; 2] {
        [self.area.width(), self.area.height()].map(|points| f64::from((points * self.pixels_per_point).max(1.0)))
    }

    /// From the middle of the canvas, in physical pixels.
    fn pixels_at(&self, position: Pos2) -> [f64; 2] {
        let offset = (position - self.area.center()) * self.pixels_per_point;
        [offset.x.into(), offset.y.into()]
    }

    fn cell_at(&self, position: Pos2) -> Point {
        self.camera.cell_at(self.pixels_at(position))
    }

    /// Where a cell's corner is, on a whole pixel, and not so far off the canvas that drawing loses precision.
    fn position_of(&self, cell: Point) -> Pos2 {
        let [x, y] = self.camera.pixels_to(cell).map(|pixels| pixels.clamp(-50_000.0, 50_000.0) as f32);
        (self.area.center() * self.pixels_per_point + vec2(x, y)).round() / self.pixels_per_point
    }

    fn area_of(&self, cells: Rect) -> egui::Rect {
        egui::Rect::from_min_max(self.position_of(cells.min), self.position_of(cells.end))
    }

    pub fn fit(&mut self, Status { world, bounds, .. }: &Status) {
        // In a vast dish the cells matter more than the rim.
        let dish = Some(world.grid.rect()).filter(|dish| {
            world.grid.is_finite() && bounds.is_none_or(|cells| dish.width() < 100 * cells.width().max(20))
        });
        let margin = f64::from(self.pixels_per_point) * if dish.is_some() { 36.0 } else { 64.0 };
        let area = dish.or(*bounds).unwrap_or(Rect::new(Point::ZERO, 0, 0).expanded(24));
        (self.camera, self.is_fitted) =
            (Camera::fitting(area, self.size().map(|side| (side - margin).max(16.0))), true);
    }

    /// Zooms by doublings, about the pointer if it is on the canvas.
    pub fn zoom_step(&mut self, doublings: f64) {
        let about = self.pointer.map_or([0.0; 2], |cell| {
            self.camera.pixels_to(cell).map(|pixels| pixels + self.camera.pixels_per_cell().floor() / 2.0)
        });
        self.move_to(self.camera.zoomed(doublings, about));
    }

    pub fn centre_on(&mut self, cell: Point, desk: &mut Desk) {
        desk.follows = false;
        self.move_to(Camera { centre: cell, fraction: [0.5; 2], zoom: self.camera.zoom.max(2.0) });
    }

    /// Returns the area that it took.
    pub fn show(&mut self, ui: &mut Ui, desk: &mut Desk, highlights: &[Rect]) -> egui::Rect {
        // Not focusable: the dish has the keys whenever nothing else does.
        let (area, response) = ui.allocate_exact_size(ui.available_size(), Sense::CLICK | Sense::DRAG);
        let response = named(response, Role::Canvas, "Canvas");
        let is_resized = area.size() != self.area.size();
        (self.area, self.pixels_per_point) = (area, ui.pixels_per_point());
        if self.pending_fit.take_if(|fit| *fit == PendingFit::Due).is_some()
            || (is_resized && self.is_fitted && desk.status.world.grid.is_finite())
        {
            self.fit(&desk.status);
        }
        self.navigate(ui, &response, desk);
        self.use_tool(ui, &response, desk);
        self.paint(ui, desk, highlights);
        overlays::show(ui, area, desk);
        area
    }
}
