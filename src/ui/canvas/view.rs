//! The camera, and where it puts cells on the screen.

use eframe::egui::{self, Pos2, Vec2, vec2};
use petri_engine::{Point, Rect, Viewport};

use petri_workbench::protocol::Status;
use petri_workbench::render::Camera;

pub struct View {
    camera: Camera,
    /// Where the canvas was last drawn, in points.
    area: egui::Rect,
    pixels_per_point: f32,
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

impl Default for View {
    fn default() -> Self {
        Self {
            camera: Camera::default(),
            area: egui::Rect::ZERO,
            pixels_per_point: 1.0,
            pending_fit: None,
            is_fitted: false,
        }
    }
}

impl View {
    pub fn camera(&self) -> Camera {
        self.camera
    }

    pub fn area(&self) -> egui::Rect {
        self.area
    }

    pub fn size_in_pixels(&self) -> [f64; 2] {
        [self.area.width(), self.area.height()].map(|points| f64::from((points * self.pixels_per_point).max(1.0)))
    }

    pub fn viewport(&self) -> Viewport {
        self.camera.viewport(self.size_in_pixels())
    }

    /// The side of a cell, or of a pixel if cells are smaller.
    pub fn points_per_visible_cell(&self) -> f32 {
        self.camera.pixels_per_cell().max(1.0) as f32 / self.pixels_per_point
    }

    pub fn cell_at(&self, position: Pos2) -> Point {
        self.camera.cell_at(self.pixels_at(position))
    }

    pub fn area_of(&self, cells: Rect) -> egui::Rect {
        egui::Rect::from_min_max(self.position_of(cells.min), self.position_of(cells.end))
    }

    /// From the middle of the canvas, in physical pixels.
    fn pixels_at(&self, position: Pos2) -> [f64; 2] {
        let offset = (position - self.area.center()) * self.pixels_per_point;
        [offset.x.into(), offset.y.into()]
    }

    /// Where a cell's corner is, on a whole pixel, and not so far off the canvas that drawing loses precision.
    fn position_of(&self, cell: Point) -> Pos2 {
        let [x, y] = self.camera.pixels_to(cell).map(|pixels| pixels.clamp(-50_000.0, 50_000.0) as f32);
        (self.area.center() * self.pixels_per_point + vec2(x, y)).round() / self.pixels_per_point
    }

    /// Takes the canvas's place for this frame, and fits the pattern if that is due.
    pub fn lay_out(&mut self, area: egui::Rect, pixels_per_point: f32, status: &Status) {
        let is_resized = area.size() != self.area.size();
        self.area = area;
        self.pixels_per_point = pixels_per_point;
        if self.pending_fit == Some(PendingFit::Due) {
            self.pending_fit = None;
            self.fit(status);
        } else if is_resized && self.is_fitted && status.world.grid.is_finite() {
            self.fit(status);
        }
    }

    pub fn fit(&mut self, status: &Status) {
        let grid = status.world.grid;
        // In a vast dish the cells matter more than the rim.
        let fits_dish =
            grid.is_finite() && status.bounds.is_none_or(|cells| grid.rect().width() < 100 * cells.width().max(20));
        let cells =
            if fits_dish { grid.rect() } else { status.bounds.unwrap_or(Rect::new(Point::ZERO, 0, 0).expanded(24)) };
        let margin = f64::from(self.pixels_per_point) * if fits_dish { 36.0 } else { 64.0 };
        let room = self.size_in_pixels().map(|side| (side - margin).max(16.0));
        self.camera = Camera::fitting(cells, room);
        self.is_fitted = true;
    }

    pub fn shows_all_of(&self, cells: Rect) -> bool {
        self.area.contains_rect(self.area_of(cells))
    }

    /// Centres on some cells. It zooms out when it must, and never in.
    pub fn bring_into_view(&mut self, cells: Rect) {
        let fitted = Camera::fitting(cells, self.size_in_pixels().map(|side| 0.85 * side));
        self.cancel_fit();
        self.move_to(Camera { zoom: fitted.zoom.min(self.camera.zoom), ..fitted });
    }

    pub fn fit_next_frame(&mut self) {
        self.pending_fit = Some(PendingFit::AwaitingFrame);
    }

    pub fn cancel_fit(&mut self) {
        self.pending_fit = None;
    }

    pub fn note_frame(&mut self) {
        if self.pending_fit.is_some() {
            self.pending_fit = Some(PendingFit::Due);
        }
    }

    pub fn has_pending_fit(&self) -> bool {
        self.pending_fit.is_some()
    }

    pub fn move_to(&mut self, camera: Camera) {
        self.camera = camera;
        self.is_fitted = false;
    }

    /// Moves the cells by so many points.
    pub fn pan(&mut self, points: Vec2) {
        let pixels = -points * self.pixels_per_point;
        self.move_to(self.camera.panned([pixels.x.into(), pixels.y.into()]));
    }

    pub fn zoom_about_position(&mut self, doublings: f64, position: Pos2) {
        self.move_to(self.camera.zoomed(doublings, self.pixels_at(position)));
    }

    pub fn zoom_about_cell(&mut self, doublings: f64, cell: Point) {
        let half_cell = self.camera.pixels_per_cell().floor() / 2.0;
        let middle = self.camera.pixels_to(cell).map(|pixels| pixels + half_cell);
        self.move_to(self.camera.zoomed(doublings, middle));
    }
}
