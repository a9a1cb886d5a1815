//! The Why lens: a grid, each cell's count of neighbours, what is about to change, and the reason for one cell.

mod key;
mod marks;
mod neighbourhood;

use std::collections::BTreeMap;
use std::sync::Arc;

use eframe::egui::{Color32, FontId, Galley, Painter, Pos2, Rect, Rgba, Shape, Stroke, Ui};
use petri_engine::Point;
use petri_workbench::lens::{Change, Lens, LensCell, SMALLEST_CELL};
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
            let side = view.points_per_visible_cell();
            let cells = visible_cells(view, lens);
            if view.lattice() == Lattice::Square {
                paint_grid(&painter, view.area_of(lens.area()), side, colour(palette.grid_line()));
            }
            self.marks.paint(&painter, &cells, side);
            // A stamp has the pointer for itself.
            if state.status.stamp.is_none() {
                neighbourhood::paint(&painter, view, lens, &cells, colour(palette.stamp));
                neighbourhood::show_sentence(ui, view, lens, state);
            }
            paint_counts(&painter, &cells, side, dish);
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

struct VisibleCell {
    cell: Point,
    middle: Pos2,
    shown: LensCell,
}

/// It steps from the first, which is quicker than asking the view about each.
fn visible_cells(view: &View, lens: &Lens) -> Vec<VisibleCell> {
    let first = lens.area().min;
    let [top_left, top_right, bottom_right, bottom_left] = view.corners_of(petri_engine::Rect::new(first, 1, 1));
    let first_middle = top_left.lerp(bottom_right, 0.5);
    let rightwards = top_right - top_left;
    let downwards = bottom_left - top_left;
    let near_canvas = view.area().expand(view.points_per_visible_cell());
    let mut cells = Vec::new();
    for (row, y) in lens.rows().zip(0u16..) {
        let mut middle = first_middle + downwards * f32::from(y);
        let mut cell = first + Point::new(0, y.into());
        for &shown in row {
            if near_canvas.contains(middle) {
                cells.push(VisibleCell { cell, middle, shown });
            }
            middle += rightwards;
            cell.x += 1;
        }
    }
    cells
}

/// The outermost lines are the dish's edge, or out of sight.
fn paint_grid(painter: &Painter, area: Rect, side: f32, ink: Color32) {
    let pixel = 1.0 / painter.pixels_per_point();
    let stroke = Stroke::new(pixel, ink);
    let offsets = |length: f32| (1..(length / side).round() as u32).map(|line| line as f32 * side + pixel / 2.0);
    for offset in offsets(area.width()) {
        painter.vline(area.left() + offset, area.y_range(), stroke);
    }
    for offset in offsets(area.height()) {
        painter.hline(area.x_range(), area.top() + offset, stroke);
    }
}

/// Empty space is left blank, rather than filled with zeros.
fn paint_counts(painter: &Painter, cells: &[VisibleCell], side: f32, dish: &DishPainter) {
    let mut galleys = BTreeMap::new();
    let mut numbers = Vec::with_capacity(cells.len());
    for &VisibleCell { cell, middle, shown } in cells {
        let Some(count) = shown.count.filter(|&count| count != 0 || shown.is_alive) else { continue };
        let galley = galleys.entry(count).or_insert_with(|| lay_out_count(painter, count, side));
        let strength = if shown.is_alive || shown.change == Change::Birth { 1.0 } else { BYSTANDER_STRENGTH };
        let ink = ink_on(dish.colour_of(cell)).gamma_multiply(strength);
        numbers.push(Shape::galley(middle - galley.size() / 2.0, galley.clone(), ink));
    }
    painter.extend(numbers);
}

fn lay_out_count(painter: &Painter, count: i32, side: f32) -> Arc<Galley> {
    let text = count.to_string();
    let share_of_side = (1.05 / text.len() as f32).min(0.62);
    let font = FontId::proportional((share_of_side * side).clamp(1.0, LARGEST_FIGURES).round());
    painter.layout_no_wrap(text, font, Color32::PLACEHOLDER)
}

fn ink_on(background: Color32) -> Color32 {
    let linear = Rgba::from(background);
    let luminance = 0.2126 * linear.r() + 0.7152 * linear.g() + 0.0722 * linear.b();
    if luminance > BRIGHTEST_UNDER_WHITE { Color32::BLACK } else { Color32::WHITE }
}
