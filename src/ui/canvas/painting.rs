//! Draws the picture: one texel for each sample, under a repeating stencil that gives cells their shape.
//! So the work here follows the number of samples, and the pixels are left to the graphics card.

use eframe::egui::{
    self, Color32, ColorImage, Painter, Stroke, StrokeKind, TextureHandle, TextureOptions, Ui, Vec2, pos2,
};
use petri_engine::Rect;

use super::Canvas;
use crate::render::{Ink, Palette, Theme};
use crate::ui::desk::Desk;
use crate::ui::style::{accent, colour};

const WHOLE: egui::Rect = egui::Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0));
/// Larger cells stretch a stencil of this side.
const LARGEST_STENCIL: u32 = 256;
/// Cells glow from this many pixels.
const SMALLEST_GLOWING: f64 = 4.0;

#[derive(Default)]
pub struct Textures {
    /// The palette that `cells` and `glow` are up to date for.
    painted: Option<Palette>,
    cells: Option<TextureHandle>,
    glow: Option<TextureHandle>,
    stencil: Option<((Palette, u32), TextureHandle)>,
}

impl Textures {
    pub fn invalidate(&mut self) {
        self.painted = None;
    }
}

fn upload(ui: &Ui, slot: &mut Option<TextureHandle>, image: ColorImage, options: TextureOptions) {
    match slot {
        Some(texture) => texture.set(image, options),
        None => *slot = Some(ui.ctx().load_texture("canvas", image, options)),
    }
}

impl Canvas {
    pub(super) fn paint(&mut self, ui: &Ui, desk: &Desk, highlights: &[Rect]) {
        let (palette, painter, grid) = (desk.palette(), ui.painter_at(self.area), desk.status.world.grid);
        let dish = self.area_of(grid.rect()).intersect(self.area.expand(100.0));
        painter.rect_filled(self.area, 0, colour(palette.bench));
        if dish.is_positive() {
            paint_dish(&painter, dish, &palette);
            self.paint_cells(ui, &painter.with_clip_rect(dish.intersect(self.area)), &palette);
        }

        let outline = |cells: Rect, stroke: Stroke| {
            let area = self.area_of(cells);
            if area.intersects(self.area) {
                painter.rect_stroke(area.expand(1.5), 3, stroke, StrokeKind::Outside);
            }
        };
        highlights.iter().for_each(|&cells| outline(cells, Stroke::new(1.5, colour(palette.stamp))));
        let carried = desk
            .status
            .stamp
            .as_ref()
            .zip(self.pointer)
            .and_then(|(stamp, cell)| Some((stamp.is_lifted, stamp.bounds?.translated(cell))));
        match (carried, desk.status.selection, &desk.status.specimen) {
            (Some((is_lifted, cells)), ..) => outline(
                cells,
                Stroke::new(1.0, colour(palette.stamp).gamma_multiply(if is_lifted { 1.0 } else { 0.35 })),
            ),
            (_, Some(selection), _) => {
                painter.rect_filled(self.area_of(selection), 0, accent(ui).gamma_multiply(0.1));
                outline(selection, Stroke::new(1.5, accent(ui)));
            }
            (_, _, Some(specimen)) => {
                outline(specimen.bounds, Stroke::new(1.0, colour(palette.rim).gamma_multiply(0.5)))
            }
            _ => {}
        }
        if let Some(cell) = self.pointer.filter(|_| self.aims_at_centre) {
            outline(Rect::new(cell, 1, 1), Stroke::new(2.0, accent(ui)));
        }
    }

    fn paint_cells(&mut self, ui: &Ui, painter: &Painter, palette: &Palette) {
        let (viewport, side) = (self.picture.viewport, self.camera.pixels_per_cell());
        let size = [viewport.width as usize, viewport.height as usize];
        if self.picture.inks.is_empty() || size[0].max(size[1]) > ui.input(|input| input.max_texture_side) {
            return;
        }
        let glows = palette.theme() == Theme::Dish && side >= SMALLEST_GLOWING && viewport.scale_log2 == 0;
        if self.textures.painted.replace(*palette) != Some(*palette) {
            let image = |colours: [Color32; 256]| {
                ColorImage::new(size, self.picture.inks.iter().map(|&ink| colours[usize::from(ink)]).collect())
            };
            let colours = palette.colours().map(colour);
            upload(ui, &mut self.textures.cells, image(colours), TextureOptions::NEAREST);
            if glows {
                let is_lit = |ink: usize| [Ink::Live, Ink::Newborn, Ink::Stamp].iter().any(|&lit| lit as usize == ink);
                let halo = std::array::from_fn(|ink| {
                    if is_lit(ink) { colours[ink].gamma_multiply(0.2) } else { Color32::TRANSPARENT }
                });
                upload(ui, &mut self.textures.glow, image(halo), TextureOptions::LINEAR);
            }
        }
        // Until the next picture arrives, the last one is drawn where the camera now puts it.
        let area = self.area_of(viewport.rect());
        if let Some(cells) = &self.textures.cells {
            painter.image(cells.id(), area, WHOLE, Color32::WHITE);
        }
        if side >= 4.0 && palette.theme() != Theme::BlackAndWhite {
            let stencil = self.stencil(ui, palette, (side as u32).min(LARGEST_STENCIL));
            let covered = self.camera.viewport(self.size());
            let repeats =
                egui::Rect::from_min_size(pos2(0.0, 0.0), Vec2::new(covered.width as f32, covered.height as f32));
            painter.image(stencil, self.area_of(covered.rect()), repeats, Color32::WHITE);
        }
        if let Some(glow) = self.textures.glow.as_ref().filter(|glow| glows && glow.resolution() == size) {
            painter.image(glow.id(), area, WHOLE, Color32::WHITE);
        }
    }

    fn stencil(&mut self, ui: &Ui, palette: &Palette, side: u32) -> egui::TextureId {
        self.textures.stencil.take_if(|(made_for, _)| *made_for != (*palette, side));
        let make = || {
            let pixel =
                |index| colour(palette.gap).gamma_multiply(1.0 - palette.coverage(index % side, index / side, side));
            let image = ColorImage::new([side as usize; 2], (0..side * side).map(pixel).collect());
            let options =
                if side == LARGEST_STENCIL { TextureOptions::LINEAR_REPEAT } else { TextureOptions::NEAREST_REPEAT };
            ((*palette, side), ui.ctx().load_texture("stencil", image, options))
        };
        self.textures.stencil.get_or_insert_with(make).1.id()
    }
}

/// The agar, and round it a rim of glass.
fn paint_dish(painter: &Painter, dish: egui::Rect, palette: &Palette) {
    let rim = |strength: f32| colour(palette.rim).gamma_multiply(strength);
    if palette.theme() == Theme::Dish {
        painter.rect_filled(dish.expand(6.0), 16, colour(palette.empty));
        painter.rect_stroke(dish.expand(6.0), 16, Stroke::new(7.0, rim(0.13)), StrokeKind::Outside);
        painter.rect_stroke(dish.expand(6.0), 16, Stroke::new(1.0, rim(0.3)), StrokeKind::Outside);
        painter.rect_stroke(dish.expand(12.0), 22, Stroke::new(1.2, rim(0.6)), StrokeKind::Outside);
    } else {
        painter.rect(dish, 0, colour(palette.empty), Stroke::new(1.5, rim(1.0)), StrokeKind::Outside);
    }
}
