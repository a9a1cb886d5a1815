//! An embedded dish as pixels, for a page that has only a plain canvas.

use petri_engine::{Point, Snapshot};
use serde::Serialize;

use crate::frames::View;
use crate::render::{Colour, Lattice, Layers, Palette, Picture, Raster};

/// Positions are in pixels from the middle of the canvas.
#[derive(Debug, Serialize)]
pub struct Painting {
    /// Red, green, blue and opacity, row by row. They cover the canvas.
    #[serde(skip)]
    pub pixels: Vec<u8>,
    pub width: u32,
    /// The top left one of the pixels.
    pub corner: [f64; 2],
    /// The corners of the dish. Where it has no edge in view, they are off the canvas.
    pub outline: Vec<[f64; 2]>,
    pub bench: Colour,
    pub rim: Colour,
}

impl Painting {
    pub(super) fn of(now: &Snapshot, view: &View, palette: Palette) -> Self {
        let rule = now.world.rule;
        let camera = view.look().camera;
        let lattice = Lattice::of(rule);
        let viewport = camera.viewport(lattice.covering_size(view.look().size));
        let layers = Layers { rule, cells: now.pattern.clone(), earlier: view.earlier(), ..Layers::default() };
        let raster = Raster::new(palette, rule, viewport, camera.pixels_per_cell().max(1.0) as u32);
        let colours = raster.colours().map(|[red, green, blue]| [red, green, blue, u8::MAX]);
        let indices = raster.pixels(&Picture::draw(&layers, viewport));
        let pixels: Vec<_> = indices.into_iter().map(|index| colours[usize::from(index)]).collect();

        let position = |cell| lattice.drawn(camera.pixels_to(cell));
        let pictured = viewport.rect();
        // Hexagons lean, so that the bottom row starts farthest to the left.
        let [left, _] = position(Point::new(pictured.min.x, pictured.end.y));
        let [_, top] = position(pictured.min);
        let dish = now.world.grid.rect().intersection(pictured.expanded(8 << viewport.scale_log2));
        let corners = dish.into_iter().flat_map(|dish| {
            [dish.min, Point::new(dish.end.x, dish.min.y), dish.end, Point::new(dish.min.x, dish.end.y)]
        });
        Self {
            pixels: pixels.into_flattened(),
            width: raster.size()[0],
            corner: [left, top],
            outline: corners.map(position).collect(),
            bench: palette.bench,
            rim: palette.rim,
        }
    }
}
