//! The shapes that say what a cell is about to do: a ring for a birth, a cross for a death and a diamond for any other
//! change. Each leaves its middle clear for the count. They are textures, so thousands cost little.

use eframe::egui::{Color32, ColorImage, Mesh, Painter, Rect, TextureHandle, TextureOptions, Ui, Vec2, vec2};
use petri_workbench::lens::Change;
use petri_workbench::render::Palette;

use super::VisibleCell;
use crate::ui::canvas::stencil::WHOLE_TEXTURE;
use crate::ui::style::colour;

/// In pixels. Larger cells stretch a texture of this side.
const LARGEST_TEXTURE: usize = 128;
/// As shares of a cell's side.
const STROKE_WIDTH: f32 = 0.09;
const HALO_WIDTH: f32 = 0.05;

#[derive(Default)]
pub struct Marks {
    /// The side in pixels and the palette that the textures were made for.
    made_for: Option<(usize, Palette)>,
    textures: Vec<(Change, TextureHandle)>,
}

impl Marks {
    pub fn prepare(&mut self, ui: &Ui, cell_pixels: usize, palette: Palette) {
        let side = cell_pixels.min(LARGEST_TEXTURE);
        if self.made_for.replace((side, palette)) == Some((side, palette)) {
            return;
        }
        let texture = |distance, ink| {
            let image = image(side, distance, colour(ink), colour(palette.empty));
            ui.ctx().load_texture("lens mark", image, TextureOptions::LINEAR)
        };
        self.textures = vec![
            (Change::Birth, texture(from_ring, palette.birth_mark())),
            (Change::Death, texture(from_cross, palette.death_mark())),
            (Change::OtherState, texture(from_diamond, palette.rim)),
        ];
    }

    pub fn paint(&self, painter: &Painter, cells: &[VisibleCell], side: f32) {
        for (change, texture) in &self.textures {
            let mut mesh = Mesh::with_texture(texture.id());
            for cell in cells.iter().filter(|cell| cell.shown.change == *change) {
                let area = Rect::from_center_size(cell.middle, Vec2::splat(side));
                mesh.add_rect_with_uv(area, WHOLE_TEXTURE, Color32::WHITE);
            }
            painter.add(mesh);
        }
    }

    pub fn paint_one(&self, painter: &Painter, area: Rect, change: Change) {
        if let Some((_, texture)) = self.textures.iter().find(|(marked, _)| *marked == change) {
            painter.image(texture.id(), area, WHOLE_TEXTURE, Color32::WHITE);
        }
    }
}

/// A stroke with a halo, which sets it off from a cell of any colour. `distance` is from the stroke's middle line.
fn image(side: usize, distance: fn(Vec2) -> f32, ink: Color32, halo: Color32) -> ColorImage {
    let pixel = |index: usize| {
        let place = vec2((index % side) as f32 + 0.5, (index / side) as f32 + 0.5) / side as f32 - Vec2::splat(0.5);
        let coverage = |reach: f32| ((reach - distance(place)) * side as f32 + 0.5).clamp(0.0, 1.0);
        let halo = halo.gamma_multiply(coverage(STROKE_WIDTH / 2.0 + HALO_WIDTH));
        halo.lerp_to_gamma(ink, coverage(STROKE_WIDTH / 2.0))
    };
    ColorImage::new([side; 2], (0..side * side).map(pixel).collect())
}

fn from_ring(place: Vec2) -> f32 {
    (place.length() - 0.39).abs()
}

/// Only the four ends of the cross are drawn.
fn from_cross(place: Vec2) -> f32 {
    let folded = place.abs();
    let along = (folded.x + folded.y) / 2.0;
    (folded - Vec2::splat(along.clamp(0.24, 0.41))).length()
}

fn from_diamond(place: Vec2) -> f32 {
    (place.x.abs() + place.y.abs() - 0.43).abs() / std::f32::consts::SQRT_2
}
