//! Where the view is: a whole cell plus a fraction, so that it is as exact at 2^100 as at the origin.

use petri_engine::{COORDINATE_LIMIT, Point, Rect, Viewport};
use serde::{Deserialize, Serialize};

/// Far enough to see all that coordinates can hold.
const FARTHEST_ZOOM: f64 = -113.0;
/// Near enough for one cell to fill any screen.
const NEAREST_ZOOM: f64 = 12.0;
/// In pixels. At the farthest zoom a longer move would overflow.
const LONGEST_PAN: f64 = 6000.0;
/// Fitting a small pattern stops here, to leave it room to grow.
const NEAREST_FIT: f64 = 24.0;

/// Distances on the screen are in physical pixels from the middle of the canvas.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Camera {
    /// The cell in the middle of the canvas.
    pub centre: Point,
    /// Where in that cell, from 0 to 1.
    pub fraction: [f64; 2],
    /// The base-2 logarithm of the pixels to a cell, before rounding.
    pub zoom: f64,
}

impl Default for Camera {
    fn default() -> Self {
        Self { centre: Point::ZERO, fraction: [0.0; 2], zoom: 3.0 }
    }
}

impl Camera {
    pub fn within_limits(self) -> Self {
        let limit = |position: i128| position.clamp(-COORDINATE_LIMIT, COORDINATE_LIMIT);
        Self {
            centre: Point::new(limit(self.centre.x), limit(self.centre.y)),
            fraction: self.fraction.map(|fraction| fraction.clamp(0.0, 1.0)),
            zoom: self.zoom.clamp(FARTHEST_ZOOM, NEAREST_ZOOM),
        }
    }

    /// A whole number of pixels to a cell, or a power of two of cells to a pixel, so that nothing shimmers.
    pub fn pixels_per_cell(&self) -> f64 {
        if self.zoom >= 0.0 { self.zoom.exp2().round() } else { self.zoom.round().exp2() }
    }

    /// The camera whose centre is this far from the present one.
    pub fn panned(&self, [right, down]: [f64; 2]) -> Self {
        let cells = |pixels: f64| pixels.clamp(-LONGEST_PAN, LONGEST_PAN) / self.pixels_per_cell();
        let x = self.fraction[0] + cells(right);
        let y = self.fraction[1] + cells(down);
        let centre = self.centre + Point::new(x.floor() as i128, y.floor() as i128);
        Self { centre, fraction: [x - x.floor(), y - y.floor()], zoom: self.zoom }.within_limits()
    }

    pub fn cell_at(&self, pixels: [f64; 2]) -> Point {
        self.panned(pixels).centre
    }

    /// Where a cell's top left corner is.
    pub fn pixels_to(&self, cell: Point) -> [f64; 2] {
        let Point { x, y } = cell - self.centre;
        let cells = [x as f64 - self.fraction[0], y as f64 - self.fraction[1]];
        cells.map(|cells| cells * self.pixels_per_cell())
    }

    /// Zooms in by some doublings, keeping what is at `pixels` in place.
    pub fn zoomed(&self, doublings: f64, pixels: [f64; 2]) -> Self {
        let on_the_spot = Self { zoom: self.zoom + doublings, ..self.panned(pixels) }.within_limits();
        on_the_spot.panned(pixels.map(|pixels| -pixels))
    }

    /// Shows all of an area on a canvas of this size.
    pub fn fitting(area: Rect, [width, height]: [f64; 2]) -> Self {
        let pixels = (width / area.width() as f64).min(height / area.height() as f64).min(NEAREST_FIT);
        let zoom = if pixels >= 1.0 { pixels.floor().log2() } else { pixels.log2().floor() };
        let fraction = [area.width(), area.height()].map(|side| (side % 2) as f64 / 2.0);
        Self { centre: area.centre(), fraction, zoom }.within_limits()
    }

    /// Where to move, if an area is about to leave the view. It zooms out when it must, and never in.
    pub fn following(&self, area: Rect, size: [f64; 2]) -> Option<Self> {
        let is_well_inside =
            |corner| self.pixels_to(corner).iter().zip(size).all(|(pixels, side)| pixels.abs() <= 0.46 * side);
        if is_well_inside(area.min) && is_well_inside(area.end) {
            return None;
        }
        let fitted = Self::fitting(area, size.map(|side| 0.75 * side));
        Some(Self { zoom: fitted.zoom.min(self.zoom), ..fitted })
    }

    /// The samples that cover a canvas of this size.
    pub fn viewport(&self, size: [f64; 2]) -> Viewport {
        let scale_log2 = (-self.zoom).round().max(0.0) as u32;
        let [across, down] = size.map(|pixels| (pixels / self.pixels_per_cell().max(1.0)) as u32 + 3);
        // On a fixed lattice, so that panning does not change which cells share a sample.
        let start = |centre: i128, samples: u32| ((centre >> scale_log2) - i128::from(samples / 2)) << scale_log2;
        let min = Point::new(start(self.centre.x, across), start(self.centre.y, down));
        Viewport { min, scale_log2, width: across + 1, height: down + 1 }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_cell_under_the_pointer_is_exact_far_away_and_through_any_zoom() {
        let mut camera = Camera { centre: Point::diagonal(1 << 60), ..Camera::default() };
        let pointer = [83.0, -20.0];
        let cell = Point::diagonal(1 << 60) + Point::new(10, -3);
        assert_eq!(camera.cell_at(pointer), cell);
        camera = camera.zoomed(2.5, pointer).zoomed(-3.0, pointer);
        assert_eq!(camera.cell_at(pointer), cell);
        for doublings in [-1.0; 300].into_iter().chain([1.0; 300]) {
            camera = camera.zoomed(doublings, pointer);
            assert!(camera.viewport([1920.0, 1080.0]).rect().contains(camera.cell_at([-959.0, 539.0])));
        }
    }
}
