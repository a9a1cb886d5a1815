//! Draws the picture: one texel for each sample, under a repeating stencil that gives cells their shape.
//! So the work here follows the number of samples, and the pixels are left to the graphics card.

use eframe::egui::{
    self, Color32, ColorImage, Mesh, Painter, Pos2, Shape, Stroke, TextureHandle, TextureId, TextureOptions, Ui, pos2,
    vec2,
};
use eframe::epaint::Vertex;
use petri_engine::{Grid, Point, Rule, Viewport, World};
use petri_workbench::lens::Lens;
use petri_workbench::render::{Ink, Inks, Lattice, Palette, Picture, Theme};

use super::hexagons::{self, SMALLEST_HEXAGON};
use super::rim::{ECHO_STRENGTH, Rim};
use super::stencil::{Stencil, StencilKind, WHOLE_TEXTURE};
use super::view::View;
use crate::ui::style::colour;

/// Cells have a shape from this many pixels.
const SMALLEST_SHAPED: f64 = 4.0;
/// Cells glow from this many pixels.
const SMALLEST_GLOWING: f64 = 4.0;
const GLOW_STRENGTH: f32 = 0.2;
/// Hexagons stand out from the parallelogram of their cells by less than this many.
const HEXAGON_OVERHANG: f32 = 0.35;

#[derive(Default)]
pub struct DishPainter {
    picture: Picture,
    colours: Option<ColourTable>,
    /// Whether `cells` and `glow` show the picture in those colours.
    is_uploaded: bool,
    cells: Option<TextureHandle>,
    glow: Option<TextureHandle>,
    stencil: Option<Stencil>,
}

impl DishPainter {
    pub fn set_picture(&mut self, picture: Picture) {
        self.picture = picture;
        self.is_uploaded = false;
    }

    /// What the picture is of.
    pub fn viewport(&self) -> Viewport {
        self.picture.viewport
    }

    pub fn lens(&self) -> Option<&Lens> {
        self.picture.lens.as_deref()
    }

    /// Of a cell of a picture that has been painted, with one cell to a sample.
    pub fn colour_of(&self, cell: Point) -> Color32 {
        let Point { x, y } = cell - self.picture.viewport.min;
        let index = y as usize * self.picture.viewport.width as usize + x as usize;
        self.colours.as_ref().expect("they are made before painting").at(&self.picture, index)
    }

    pub fn paint(&mut self, ui: &Ui, view: &View, world: World, palette: &Palette) {
        if self.colours.as_ref().is_none_or(|colours| colours.palette != *palette || colours.rule != world.rule) {
            self.colours = Some(ColourTable::new(*palette, world.rule));
            self.is_uploaded = false;
        }
        let painter = ui.painter_at(view.area());
        painter.rect_filled(view.area(), 0, colour(palette.bench));
        match view.lattice() {
            Lattice::Square => self.paint_squares(ui, &painter, view, world.grid, palette),
            Lattice::Hexagonal => self.paint_hexagons(ui, &painter, view, world.grid, palette),
        }
    }

    fn paint_squares(&mut self, ui: &Ui, painter: &Painter, view: &View, grid: Grid, palette: &Palette) {
        let dish = view.area_of(grid.rect()).intersect(view.area().expand(100.0));
        if !dish.is_positive() {
            return;
        }
        let rim = Rim::of(grid, view.points_per_visible_cell());
        rim.paint_dish(painter, dish, palette);
        let is_near = self.picture.viewport.scale_log2 == 0;
        let glows = palette.theme() == Theme::Dish && view.camera().pixels_per_cell() >= SMALLEST_GLOWING && is_near;
        if self.upload(ui, glows) {
            for strip in rim.echo_strips(dish) {
                self.paint_cells(ui, &painter.with_clip_rect(strip), view, palette, ECHO_STRENGTH);
            }
            let painter = painter.with_clip_rect(dish);
            self.paint_cells(ui, &painter, view, palette, 1.0);
            if glows
                && let Some(glow) = &self.glow
                && glow.resolution() == size_of_image(&self.picture)
            {
                painter.image(glow.id(), view.area_of(self.picture.viewport.rect()), WHOLE_TEXTURE, Color32::WHITE);
            }
        }
        rim.paint_edge(painter, dish, palette);
    }

    fn paint_cells(&mut self, ui: &Ui, painter: &Painter, view: &View, palette: &Palette, strength: f32) {
        // Until the next picture arrives, the last one is drawn where the camera now puts it.
        let area = view.area_of(self.picture.viewport.rect());
        if let Some(cells) = &self.cells {
            painter.image(cells.id(), area, WHOLE_TEXTURE, Color32::WHITE.gamma_multiply(strength));
        }
        if view.camera().pixels_per_cell() >= SMALLEST_SHAPED && palette.theme() != Theme::BlackAndWhite {
            painter.add(self.stencil(ui, palette, view).tiled_over(view));
        }
    }

    fn paint_hexagons(&mut self, ui: &Ui, painter: &Painter, view: &View, grid: Grid, palette: &Palette) {
        // Its edges are out of sight wherever they are not the dish's own.
        let margin = 2 << view.viewport().scale_log2;
        let Some(dish) = grid.rect().intersection(view.viewport().rect().expanded(margin)) else { return };
        let outline = view.corners_around(dish, HEXAGON_OVERHANG);
        painter.add(Shape::convex_polygon(outline.to_vec(), colour(palette.empty), Stroke::NONE));

        let pictured = self.picture.viewport.rect();
        let is_near = self.picture.viewport.scale_log2 == 0;
        if view.camera().pixels_per_cell() >= SMALLEST_HEXAGON && is_near {
            let colours = self.colours.as_ref().expect("they are made before painting");
            let fill = |index: usize| {
                let width = self.picture.viewport.width as usize;
                let cell = pictured.min + Point::new((index % width) as i128, (index / width) as i128);
                let strength = if grid.rect().contains(cell) {
                    1.0
                } else if grid.rect().expanded(1).contains(cell) {
                    ECHO_STRENGTH
                } else {
                    0.0
                };
                colours.at(&self.picture, index).gamma_multiply(strength)
            };
            painter.add(hexagons::mesh(&self.picture, view.corners_of(pictured), view.area(), fill));
            let repeats = egui::Rect::from_min_size(Pos2::ZERO, vec2(dish.width() as f32, dish.height() as f32));
            painter.add(textured(self.stencil(ui, palette, view).texture(), outline, repeats.expand(HEXAGON_OVERHANG)));
        } else if self.upload(ui, false)
            && let Some(cells) = &self.cells
            && let Some(shown) = pictured.intersection(dish)
        {
            let place = |cell: Point| {
                let offset = cell - pictured.min;
                pos2(offset.x as f32 / pictured.width() as f32, offset.y as f32 / pictured.height() as f32)
            };
            let part = egui::Rect::from_min_max(place(shown.min), place(shown.end));
            painter.add(textured(cells.id(), view.corners_of(shown), part));
        }
        Rim::of(grid, view.points_per_visible_cell()).paint_line(painter, outline, palette);
    }

    /// Says whether the picture can be shown as a texture.
    fn upload(&mut self, ui: &Ui, glows: bool) -> bool {
        let longest_side = self.picture.viewport.width.max(self.picture.viewport.height) as usize;
        if self.picture.inks.is_empty() || longest_side > ui.input(|input| input.max_texture_side) {
            return false;
        }
        if let Some(colours) = self.colours.as_ref().filter(|_| !self.is_uploaded) {
            self.is_uploaded = true;
            upload(ui, &mut self.cells, image(&self.picture, &colours.solid), TextureOptions::NEAREST);
            if glows {
                upload(ui, &mut self.glow, image(&self.picture, &colours.glow), TextureOptions::LINEAR);
            }
        }
        true
    }

    fn stencil(&mut self, ui: &Ui, palette: &Palette, view: &View) -> &Stencil {
        let kind = StencilKind::new(palette, view);
        let stencil = self.stencil.take().filter(|stencil| stencil.kind() == kind);
        self.stencil.insert(stencil.unwrap_or_else(|| Stencil::new(ui, kind)))
    }
}

/// For each state, the colour of each ink.
struct ColourTable {
    palette: Palette,
    rule: Rule,
    solid: Vec<[Color32; 256]>,
    glow: Vec<[Color32; 256]>,
}

impl ColourTable {
    fn new(palette: Palette, rule: Rule) -> Self {
        let inks = Inks::new(palette, rule);
        let of_state = |state| std::array::from_fn(|ink| colour(inks.colour(ink as u8, state)));
        let solid: Vec<[Color32; 256]> = if rule.last_state() == 1 {
            vec![of_state(None)]
        } else {
            (0..=rule.last_state()).map(Some).map(of_state).collect()
        };
        let glow = solid.iter().map(glow_colours).collect();
        Self { palette, rule, solid, glow }
    }

    fn at(&self, picture: &Picture, index: usize) -> Color32 {
        let state = picture.states.get(index).map_or(0, |&state| usize::from(state));
        self.solid[state.min(self.solid.len() - 1)][usize::from(picture.inks[index])]
    }
}

fn size_of_image(picture: &Picture) -> [usize; 2] {
    [picture.viewport.width as usize, picture.viewport.height as usize]
}

fn image(picture: &Picture, colours: &[[Color32; 256]]) -> ColorImage {
    let pixels = if picture.states.is_empty() {
        picture.inks.iter().map(|&ink| colours[0][usize::from(ink)]).collect()
    } else {
        let of_state = |state: u8| &colours[usize::from(state).min(colours.len() - 1)];
        picture.inks.iter().zip(&picture.states).map(|(&ink, &state)| of_state(state)[usize::from(ink)]).collect()
    };
    ColorImage::new(size_of_image(picture), pixels)
}

fn glow_colours(colours: &[Color32; 256]) -> [Color32; 256] {
    let mut glow = [Color32::TRANSPARENT; 256];
    for ink in [Ink::Live, Ink::Newborn, Ink::Stamp] {
        glow[ink as usize] = colours[ink as usize].gamma_multiply(GLOW_STRENGTH);
    }
    glow
}

fn upload(ui: &Ui, slot: &mut Option<TextureHandle>, image: ColorImage, options: TextureOptions) {
    match slot {
        Some(texture) => texture.set(image, options),
        None => *slot = Some(ui.ctx().load_texture("canvas", image, options)),
    }
}

/// A part of a texture, stretched over four corners that go clockwise from the top left.
fn textured(texture: TextureId, corners: [Pos2; 4], part: egui::Rect) -> Mesh {
    let mut mesh = Mesh::with_texture(texture);
    let places = [part.left_top(), part.right_top(), part.right_bottom(), part.left_bottom()];
    for (pos, uv) in corners.into_iter().zip(places) {
        mesh.vertices.push(Vertex { pos, uv, color: Color32::WHITE });
    }
    mesh.add_triangle(0, 1, 2);
    mesh.add_triangle(0, 2, 3);
    mesh
}
