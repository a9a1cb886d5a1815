//! The gaps between cells, which give them their shape.
//!
//! WebGL 1 draws a repeating texture black unless its side is a power of two. Squares need one texel to a pixel, so
//! theirs does not repeat but is laid as tiles. Hexagons are stretched anyway, so theirs has such a side.

use eframe::egui::{Color32, ColorImage, Mesh, Rect, TextureHandle, TextureId, TextureOptions, Ui, Vec2, pos2, vec2};
use petri_workbench::render::{Lattice, Palette};

use super::hexagons;
use super::view::View;
use crate::ui::style::colour;

pub const WHOLE_TEXTURE: Rect = Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0));
/// In texels. Larger cells stretch a stencil of this side.
const LARGEST_SIDE: u32 = 256;

#[derive(Clone, Copy, PartialEq)]
pub struct StencilKind {
    palette: Palette,
    lattice: Lattice,
    cell_side: u32,
}

impl StencilKind {
    pub fn new(palette: &Palette, view: &View) -> Self {
        let cell_side = (view.camera().pixels_per_cell() as u32).min(LARGEST_SIDE);
        Self { palette: *palette, lattice: view.lattice(), cell_side }
    }

    fn cells_across_a_tile(self) -> u32 {
        LARGEST_SIDE / self.cell_side
    }

    fn tile(self) -> ColorImage {
        let Self { palette, cell_side, .. } = self;
        let side = self.cells_across_a_tile() * cell_side;
        let texel = |index: u32| {
            let coverage = palette.coverage(index % cell_side, index / side % cell_side, cell_side);
            colour(palette.gap).gamma_multiply(1.0 - coverage)
        };
        ColorImage::new([side as usize; 2], (0..side * side).map(texel).collect())
    }
}

pub struct Stencil {
    kind: StencilKind,
    texture: TextureHandle,
}

impl Stencil {
    pub fn new(ui: &Ui, kind: StencilKind) -> Self {
        let (image, options) = match kind.lattice {
            Lattice::Square if kind.cell_side < LARGEST_SIDE => (kind.tile(), TextureOptions::NEAREST),
            Lattice::Square => (kind.tile(), TextureOptions::LINEAR),
            Lattice::Hexagonal => (hexagons::stencil(&kind.palette, kind.cell_side), TextureOptions::LINEAR_REPEAT),
        };
        Self { kind, texture: ui.ctx().load_texture("stencil", image, options) }
    }

    pub fn kind(&self) -> StencilKind {
        self.kind
    }

    pub fn texture(&self) -> TextureId {
        self.texture.id()
    }

    /// For squares, over the whole canvas.
    pub fn tiled_over(&self, view: &View) -> Mesh {
        let cells = view.viewport();
        let area = view.area_of(cells.rect());
        let cells_across = self.kind.cells_across_a_tile();
        let side = area.width() / cells.width as f32 * cells_across as f32;
        let mut mesh = Mesh::with_texture(self.texture());
        for row in 0..cells.height.div_ceil(cells_across) {
            for column in 0..cells.width.div_ceil(cells_across) {
                let corner = area.min + side * vec2(column as f32, row as f32);
                mesh.add_rect_with_uv(Rect::from_min_size(corner, Vec2::splat(side)), WHOLE_TEXTURE, Color32::WHITE);
            }
        }
        mesh
    }
}
