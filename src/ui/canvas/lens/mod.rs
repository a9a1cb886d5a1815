//! The Why lens: a grid, each cell's count of neighbours, what is about to change, and the reason for one cell.

mod key;
mod marks;
mod neighbourhood;

use std::collections::HashMap;

use eframe::egui::{Color32, FontId, Painter, Pos2, Rect, Rgba, Stroke, Ui, Vec2};
use petri_engine::Point;
use petri_workbench::lens::{Change, Lens, SMALLEST_CELL};
use petri_workbench::render::{Lattice, Palette};

use super::painting::DishPainter;
use super::view::View;
use crate::ui::state::UiState;
use crate::ui::style::colour;
use marks::Marks;

/// In points. Numbers are comfortable to read in cells of this side.
const COMFORTABLE_CELL: f32 = 28.0;
const LARGEST_FIGURES: f32 = 64.0;
/// The numbers on places that stay empty are fainter, so that the cells stand out.
const BYSTANDER_STRENGTH: f32 = 0.65;
/// Black is the clearer ink on anything brighter.
const BRIGHTEST_UNDER_WHITE: f32 = 0.18;

#[derive(Default)]
pub struct LensPainter {
    marks: Marks,
}

impl LensPainter {
    pub fn show(&mut self, ui: &Ui, view: &mut View, dish: &DishPainter, state: &UiState) {
        if !is_near_enough(view) {
            if key::offer_zoom(ui, view.area()) {
                zoom_in(view, state);
            }
            return;
        }
        let palette = state.palette();
        self.marks.prepare(ui, view.camera().pixels_per_cell() as usize, palette);
        if let Some(lens) = dish.lens() {
            let painter = ui.painter_at(view.area());
            let places = Places::of(view, lens);
            if view.lattice() == Lattice::Square {
                paint_grid(&painter, view.area_of(lens.area()), places.side, colour(palette.grid_line()));
            }
            self.marks.paint(&painter, lens, &places);
            neighbourhood::paint(ui, &painter, lens, &places, view.lattice());
            paint_counts(&painter, lens, &places, dish);
            neighbourhood::show_sentence(ui, view, lens, state);
        }
        // The progress of a jump has the same place.
        if state.status.jump.is_none() {
            key::show(ui, view.area(), &self.marks, state);
        }
    }
}

/// Hexagons get their grid from the gaps between them.
pub fn palette_with_grid(view: &View, state: &UiState) -> Palette {
    let mut palette = state.palette();
    if state.shows_lens && view.lattice() == Lattice::Hexagonal && is_near_enough(view) {
        palette.gap = palette.grid_line();
    }
    palette
}

fn is_near_enough(view: &View) -> bool {
    view.camera().pixels_per_cell() >= SMALLEST_CELL && f64::from(view.points_per_visible_cell()) >= SMALLEST_CELL
}

/// On the middle of the view or, if the pattern is small, on that.
fn zoom_in(view: &mut View, state: &UiState) {
    let is_small = |cells: &petri_engine::Rect| {
        COMFORTABLE_CELL * cells.width().max(cells.height()) as f32 <= view.area().size().min_elem()
    };
    let middle = state.status.bounds.filter(is_small).map_or(view.camera().centre, |cells| cells.centre());
    view.close_in_on(middle, COMFORTABLE_CELL);
}

/// Where the lens's cells are drawn. It is quicker than asking the view about each.
struct Places {
    first_cell: Point,
    first_middle: Pos2,
    rightwards: Vec2,
    downwards: Vec2,
    side: f32,
    /// A cell whose middle is outside this cannot be seen.
    near_canvas: Rect,
}

impl Places {
    fn of(view: &View, lens: &Lens) -> Self {
        let first_cell = lens.area().min;
        let [top_left, top_right, bottom_right, bottom_left] =
            view.corners_of(petri_engine::Rect::new(first_cell, 1, 1));
        let side = view.points_per_visible_cell();
        Self {
            first_cell,
            first_middle: top_left.lerp(bottom_right, 0.5),
            rightwards: top_right - top_left,
            downwards: bottom_left - top_left,
            side,
            near_canvas: view.area().expand(side),
        }
    }

    /// `None` if the cell is out of sight.
    fn middle(&self, cell: Point) -> Option<Pos2> {
        let Point { x, y } = cell - self.first_cell;
        let middle = self.first_middle + self.rightwards * x as i32 as f32 + self.downwards * y as i32 as f32;
        self.near_canvas.contains(middle).then_some(middle)
    }
}

fn paint_grid(painter: &Painter, area: Rect, side: f32, ink: Color32) {
    let pixel = 1.0 / painter.pixels_per_point();
    let stroke = Stroke::new(pixel, ink);
    let offsets = |length: f32| (0..=(length / side).round() as u32).map(|line| line as f32 * side + pixel / 2.0);
    for offset in offsets(area.width()) {
        painter.vline(area.left() + offset, area.y_range(), stroke);
    }
    for offset in offsets(area.height()) {
        painter.hline(area.x_range(), area.top() + offset, stroke);
    }
}

/// Empty space is left blank, rather than filled with zeros.
fn paint_counts(painter: &Painter, lens: &Lens, places: &Places, dish: &DishPainter) {
    let mut galleys = HashMap::new();
    for (cell, shown) in lens.cells() {
        let Some(count) = shown.count.filter(|&count| count != 0 || shown.is_alive) else { continue };
        let Some(middle) = places.middle(cell) else { continue };
        let galley = galleys.entry(count).or_insert_with(|| {
            let text = count.to_string();
            let share_of_side = (1.05 / text.len() as f32).min(0.62);
            let font = FontId::proportional((share_of_side * places.side).min(LARGEST_FIGURES).round());
            painter.layout_no_wrap(text, font, Color32::PLACEHOLDER)
        });
        let strength = if shown.is_alive || shown.change == Change::Birth { 1.0 } else { BYSTANDER_STRENGTH };
        let ink = ink_on(dish.colour_of(cell)).gamma_multiply(strength);
        painter.galley(middle - galley.size() / 2.0, galley.clone(), ink);
    }
}

fn ink_on(background: Color32) -> Color32 {
    let linear = Rgba::from(background);
    let luminance = 0.2126 * linear.r() + 0.7152 * linear.g() + 0.0722 * linear.b();
    if luminance > BRIGHTEST_UNDER_WHITE { Color32::BLACK } else { Color32::WHITE }
}
