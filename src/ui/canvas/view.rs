//! The camera, and where it puts cells on the screen.

use eframe::egui::{self, Pos2, Vec2, vec2};
use petri_engine::{Point, Rect, Viewport};

use petri_workbench::protocol::Status;
use petri_workbench::render::{Camera, Lattice};

/// In points, for both sides together.
const DISH_MARGIN: f32 = 40.0;
const PATTERN_MARGIN: f32 = 64.0;

pub struct View {
    camera: Camera,
    lattice: Lattice,
    /// Where the canvas was last drawn, in points.
    area: egui::Rect,
    pixels_per_point: f32,
    pending_fit: Option<PendingFit>,
    /// What that fit is of, if not the whole dish or pattern.
    cells_to_fit: Option<Rect>,
    /// Whether the camera has been left where Fit put it, so that it should fit again if the canvas changes size.
    is_fitted: bool,
    /// The points at the top of the canvas that a bar of tools covers.
    covered_height: f32,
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
            lattice: Lattice::Square,
            area: egui::Rect::ZERO,
            pixels_per_point: 1.0,
            pending_fit: None,
            cells_to_fit: None,
            is_fitted: false,
            covered_height: 0.0,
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
        self.camera.viewport(self.lattice.covering_size(self.size_in_pixels()))
    }

    /// The side of a cell, or of a pixel if cells are smaller.
    pub fn points_per_visible_cell(&self) -> f32 {
        self.camera.pixels_per_cell().max(1.0) as f32 / self.pixels_per_point
    }

    pub fn lattice(&self) -> Lattice {
        self.lattice
    }

    pub fn cell_at(&self, position: Pos2) -> Point {
        let there = self.camera.panned(self.pixels_at(position));
        let [x, y] = self.lattice.nearest_cell(there.fraction.map(|fraction| fraction.min(0.999)));
        there.centre + Point::new(x as i128, y as i128)
    }

    /// The box round some cells.
    pub fn area_of(&self, cells: Rect) -> egui::Rect {
        egui::Rect::from_points(&self.corners_of(cells))
    }

    /// Clockwise from the top left.
    pub fn corners_of(&self, cells: Rect) -> [Pos2; 4] {
        self.corners_around(cells, 0.0)
    }

    /// The same, with a margin of some part of a cell.
    pub fn corners_around(&self, cells: Rect, margin: f32) -> [Pos2; 4] {
        let margin = f64::from(margin) * self.camera.pixels_per_cell();
        // Not so far off the canvas that drawing loses precision.
        let near = |pixels: f64| pixels.clamp(-50_000.0, 50_000.0);
        let [left, top] = self.camera.pixels_to(cells.min).map(|pixels| near(pixels - margin));
        let [right, bottom] = self.camera.pixels_to(cells.end).map(|pixels| near(pixels + margin));
        [[left, top], [right, top], [right, bottom], [left, bottom]].map(|corner| self.position_of(corner))
    }

    /// From the middle of the canvas, in physical pixels, as if the cells were square.
    fn pixels_at(&self, position: Pos2) -> [f64; 2] {
        let offset = (position - self.area.center()) * self.pixels_per_point;
        self.lattice.upright([offset.x.into(), offset.y.into()])
    }

    /// The opposite. Squares lie on whole pixels, so that they do not shimmer.
    fn position_of(&self, pixels: [f64; 2]) -> Pos2 {
        let [x, y] = self.lattice.drawn(pixels);
        let position = self.area.center() * self.pixels_per_point + vec2(x as f32, y as f32);
        let position = if self.lattice == Lattice::Square { position.round() } else { position };
        position / self.pixels_per_point
    }

    fn fitting(&self, cells: Rect, room: [f64; 2]) -> Camera {
        Camera::fitting(cells, self.lattice.fitting_size([cells.width() as f64, cells.height() as f64], room))
    }

    /// Takes the canvas's place for this frame, and fits the pattern if that is due.
    pub fn lay_out(&mut self, area: egui::Rect, pixels_per_point: f32, status: &Status) {
        let lattice = Lattice::of(status.world.rule);
        let is_resized = area.size() != self.area.size() || lattice != self.lattice;
        self.lattice = lattice;
        self.area = area;
        self.pixels_per_point = pixels_per_point;
        if self.pending_fit == Some(PendingFit::Due) {
            self.pending_fit = None;
            match self.cells_to_fit {
                Some(cells) => self.move_to(self.fitting(cells, self.size_in_pixels())),
                None => self.fit(status),
            }
        } else if is_resized && self.is_fitted && status.world.grid.is_finite() {
            self.fit(status);
        }
    }

    pub fn fit(&mut self, status: &Status) {
        let grid = status.world.grid;
        // In a vast dish the cells matter more than the rim.
        let fits_dish =
            grid.is_finite() && status.bounds.is_none_or(|cells| grid.rect().width() < 100 * cells.width().max(20));
        if fits_dish {
            self.fit_dish(grid.rect());
        } else {
            let cells = status.bounds.unwrap_or(Rect::new(Point::ZERO, 0, 0).expanded(24));
            self.camera = self.fitting(cells, self.room_within(Vec2::splat(PATTERN_MARGIN)));
        }
        self.is_fitted = true;
    }

    fn fit_dish(&mut self, dish: Rect) {
        self.camera = self.fitting(dish, self.room_within(Vec2::splat(DISH_MARGIN)));
        if self.is_covered(dish) {
            let taken = vec2(DISH_MARGIN, DISH_MARGIN / 2.0 + self.covered_height);
            self.camera = self.fitting(dish, self.room_within(taken));
            self.pan(vec2(0.0, self.covered_height / 2.0));
        }
        self.is_fitted = true;
    }

    /// In pixels, once so many points are taken off the canvas.
    fn room_within(&self, taken: Vec2) -> [f64; 2] {
        let room = (self.area.size() - taken) * self.pixels_per_point;
        [room.x, room.y].map(|pixels| f64::from(pixels).max(16.0))
    }

    fn is_covered(&self, cells: Rect) -> bool {
        self.area_of(cells).top() < self.area.top() + self.covered_height
    }

    /// Moves a dish that is wholly in view from under a bar of this height, and back when the bar goes.
    /// Says whether the camera moved.
    pub fn keep_dish_below(&mut self, bar_height: f32, status: &Status) -> bool {
        let before = self.camera;
        let has_changed = std::mem::replace(&mut self.covered_height, bar_height) != bar_height;
        let grid = status.world.grid;
        if has_changed && grid.is_finite() && self.shows_all_of(grid.rect()) {
            let is_due = self.is_fitted || self.is_covered(grid.rect());
            if is_due {
                self.fit_dish(grid.rect());
            }
        }
        self.camera != before
    }

    pub fn shows_all_of(&self, cells: Rect) -> bool {
        self.area.contains_rect(self.area_of(cells))
    }

    /// Centres on some cells. It zooms out when it must, and never in.
    pub fn bring_into_view(&mut self, cells: Rect) {
        let fitted = self.fitting(cells, self.size_in_pixels().map(|side| 0.85 * side));
        self.cancel_fit();
        self.move_to(Camera { zoom: fitted.zoom.min(self.camera.zoom), ..fitted });
    }

    /// Centres on a cell, at so many points to a cell.
    pub fn close_in_on(&mut self, cell: Point, cell_side: f32) {
        let zoom = f64::from(cell_side * self.pixels_per_point).log2();
        self.move_to(Camera { centre: cell, fraction: [0.5; 2], zoom });
    }

    pub fn fit_next_frame(&mut self) {
        self.pending_fit = Some(PendingFit::AwaitingFrame);
        self.cells_to_fit = None;
    }

    pub fn fit_only(&mut self, cells: Rect) {
        self.cells_to_fit = Some(cells);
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
        self.move_to(self.camera.panned(self.lattice.upright([pixels.x.into(), pixels.y.into()])));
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
