//! Draws the picture: one texel for each sample, under a repeating stencil that gives cells their shape.
//! So the work here follows the number of samples, and the pixels are left to the graphics card.

use eframe::egui::{
    self, Color32, ColorImage, Painter, Stroke, StrokeKind, TextureHandle, TextureId, TextureOptions, Ui, pos2, vec2,
};
use petri_engine::{Grid, Viewport};

use super::view::View;
use crate::ui::style::colour;
use petri_workbench::render::{Ink, Palette, Picture, Theme};

const WHOLE_TEXTURE: egui::Rect = egui::Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0));
/// Larger cells stretch a stencil of this side.
const LARGEST_STENCIL: u32 = 256;
/// Cells have a shape from this many pixels.
const SMALLEST_SHAPED: f64 = 4.0;
/// Cells glow from this many pixels.
const SMALLEST_GLOWING: f64 = 4.0;

#[derive(Default)]
pub struct DishPainter {
    picture: Picture,
    /// The palette in which `cells` and `glow` show the picture, unless they are out of date.
    uploaded_with: Option<Palette>,
    cells: Option<TextureHandle>,
    glow: Option<TextureHandle>,
    stencil: Option<Stencil>,
}

impl DishPainter {
    pub fn set_picture(&mut self, picture: Picture) {
        self.picture = picture;
        self.uploaded_with = None;
    }

    /// What the picture is of.
    pub fn viewport(&self) -> Viewport {
        self.picture.viewport
    }

    pub fn paint(&mut self, ui: &Ui, view: &View, grid: Grid, palette: &Palette) {
        let painter = ui.painter_at(view.area());
        painter.rect_filled(view.area(), 0, colour(palette.bench));
        let dish = view.area_of(grid.rect()).intersect(view.area().expand(100.0));
        if dish.is_positive() {
            paint_dish(&painter, dish, palette);
            self.paint_cells(ui, &painter.with_clip_rect(dish.intersect(view.area())), view, palette);
        }
    }

    fn paint_cells(&mut self, ui: &Ui, painter: &Painter, view: &View, palette: &Palette) {
        let viewport = self.picture.viewport;
        let longest_side = viewport.width.max(viewport.height) as usize;
        if self.picture.inks.is_empty() || longest_side > ui.input(|input| input.max_texture_side) {
            return;
        }
        let cell_side = view.camera().pixels_per_cell();
        let glows = palette.theme() == Theme::Dish && cell_side >= SMALLEST_GLOWING && viewport.scale_log2 == 0;
        if self.uploaded_with != Some(*palette) {
            self.uploaded_with = Some(*palette);
            let colours = palette.colours().map(colour);
            upload(ui, &mut self.cells, image(&self.picture, &colours), TextureOptions::NEAREST);
            if glows {
                upload(ui, &mut self.glow, image(&self.picture, &glow_colours(&colours)), TextureOptions::LINEAR);
            }
        }

        // Until the next picture arrives, the last one is drawn where the camera now puts it.
        let area = view.area_of(viewport.rect());
        if let Some(cells) = &self.cells {
            painter.image(cells.id(), area, WHOLE_TEXTURE, Color32::WHITE);
        }
        if cell_side >= SMALLEST_SHAPED && palette.theme() != Theme::BlackAndWhite {
            let stencil = self.stencil(ui, palette, (cell_side as u32).min(LARGEST_STENCIL));
            let covered = view.viewport();
            let repeats = egui::Rect::from_min_size(pos2(0.0, 0.0), vec2(covered.width as f32, covered.height as f32));
            painter.image(stencil, view.area_of(covered.rect()), repeats, Color32::WHITE);
        }
        if glows
            && let Some(glow) = &self.glow
            && glow.resolution() == size_of_image(&self.picture)
        {
            painter.image(glow.id(), area, WHOLE_TEXTURE, Color32::WHITE);
        }
    }

    fn stencil(&mut self, ui: &Ui, palette: &Palette, side: u32) -> TextureId {
        let stencil = match self.stencil.take() {
            Some(stencil) if stencil.palette == *palette && stencil.side == side => stencil,
            _ => Stencil::new(ui, palette, side),
        };
        self.stencil.insert(stencil).texture.id()
    }
}

/// The gap round one cell.
struct Stencil {
    palette: Palette,
    side: u32,
    texture: TextureHandle,
}

impl Stencil {
    fn new(ui: &Ui, palette: &Palette, side: u32) -> Self {
        let pixel = |index| {
            let coverage = palette.coverage(index % side, index / side, side);
            colour(palette.gap).gamma_multiply(1.0 - coverage)
        };
        let image = ColorImage::new([side as usize; 2], (0..side * side).map(pixel).collect());
        let options =
            if side == LARGEST_STENCIL { TextureOptions::LINEAR_REPEAT } else { TextureOptions::NEAREST_REPEAT };
        Self { palette: *palette, side, texture: ui.ctx().load_texture("stencil", image, options) }
    }
}

fn size_of_image(picture: &Picture) -> [usize; 2] {
    [picture.viewport.width as usize, picture.viewport.height as usize]
}

fn image(picture: &Picture, colours: &[Color32; 256]) -> ColorImage {
    let pixels = picture.inks.iter().map(|&ink| colours[usize::from(ink)]).collect();
    ColorImage::new(size_of_image(picture), pixels)
}

fn glow_colours(colours: &[Color32; 256]) -> [Color32; 256] {
    let mut glow = [Color32::TRANSPARENT; 256];
    for ink in [Ink::Live, Ink::Newborn, Ink::Stamp] {
        glow[ink as usize] = colours[ink as usize].gamma_multiply(0.2);
    }
    glow
}

fn upload(ui: &Ui, slot: &mut Option<TextureHandle>, image: ColorImage, options: TextureOptions) {
    match slot {
        Some(texture) => texture.set(image, options),
        None => *slot = Some(ui.ctx().load_texture("canvas", image, options)),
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
