//! Cells as hexagons, which no texture of one texel to a cell can give.

use eframe::egui::{Color32, ColorImage, Mesh, Pos2, Vec2, vec2};
use petri_workbench::render::{Ink, Lattice, Palette, Picture, hexagon};

use crate::ui::style::colour;

/// Smaller cells are too many for a mesh, and too small for their shape to show.
pub const SMALLEST_HEXAGON: f64 = 7.0;

/// A hexagon for each occupied sample. `corners` are those of the whole picture, clockwise from the top left.
pub fn mesh(
    picture: &Picture,
    corners: [Pos2; 4],
    visible: eframe::egui::Rect,
    fill: impl Fn(usize) -> Color32,
) -> Mesh {
    let width = picture.viewport.width as usize;
    let rightwards = (corners[1] - corners[0]) / width as f32;
    let downwards = (corners[3] - corners[0]) / picture.viewport.height as f32;
    let outline: [Vec2; 6] = hexagon().map(|[x, y]| vec2(x as f32, y as f32) * rightwards.x);
    let near_visible = visible.expand(rightwards.x);
    let mut mesh = Mesh::default();
    for index in (0..picture.inks.len()).filter(|&index| picture.inks[index] != Ink::Empty as u8) {
        let column = (index % width) as f32 + 0.5;
        let row = (index / width) as f32 + 0.5;
        let middle = corners[0] + rightwards * column + downwards * row;
        if !near_visible.contains(middle) {
            continue;
        }
        let first = mesh.vertices.len() as u32;
        for corner in outline {
            mesh.colored_vertex(middle + corner, fill(index));
        }
        for triangle in 1..5 {
            mesh.add_triangle(first, first + triangle, first + triangle + 1);
        }
    }
    mesh
}

/// The gaps between hexagons, over one upright cell. Slanted as the cells are, it repeats as a honeycomb.
pub fn stencil(palette: &Palette, cell_side: u32) -> ColorImage {
    let side = cell_side.next_power_of_two();
    let texel = |index: u32| {
        let position = [index % side, index / side].map(|texel| (f64::from(texel) + 0.5) / f64::from(side));
        let [column, row] = Lattice::Hexagonal.nearest_cell(position);
        let from_middle = Lattice::Hexagonal.drawn([position[0] - column - 0.5, position[1] - row - 0.5]);
        colour(palette.gap).gamma_multiply(1.0 - palette.hexagon_coverage(from_middle, cell_side))
    };
    ColorImage::new([side as usize; 2], (0..side * side).map(texel).collect())
}
