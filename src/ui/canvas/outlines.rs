//! The boxes drawn round cells: highlighted objects, the stamp, the selection and the keyboard's aim.

use eframe::egui::{self, Shape, Stroke, StrokeKind, Ui, Vec2};
use petri_analysis::Seams;
use petri_engine::Rect;
use petri_workbench::render::Lattice;

use super::gestures::Pointer;
use super::view::View;
use crate::ui::state::UiState;
use crate::ui::style::{accent, colour};

/// In points. From far away, an object is smaller than a box that can be seen.
const SMALLEST_HIGHLIGHT: Vec2 = Vec2::splat(7.0);
/// In cells. Hexagons stand out from the parallelogram of their cells.
const HEXAGON_MARGIN: f32 = 0.15;

pub fn paint(ui: &Ui, view: &View, pointer: &Pointer, state: &UiState, highlights: &[Rect]) {
    let painter = ui.painter_at(view.area());
    let palette = state.palette();
    let status = &state.status;
    let frame = |area: egui::Rect, stroke: Stroke| {
        if area.intersects(view.area()) {
            painter.rect_stroke(area.expand(1.5), 3, stroke, StrokeKind::Outside);
        }
    };
    let outline = |cells: Rect, stroke: Stroke| match view.lattice() {
        Lattice::Square => frame(view.area_of(cells), stroke),
        Lattice::Hexagonal => {
            painter.add(Shape::closed_line(view.corners_around(cells, HEXAGON_MARGIN).to_vec(), stroke));
        }
    };

    for &cells in highlights {
        let area = view.area_of(cells);
        let visible = egui::Rect::from_center_size(area.center(), area.size().max(SMALLEST_HIGHLIGHT));
        frame(visible, Stroke::new(1.5, colour(palette.stamp)));
    }
    if let Some(stamp) = &status.stamp
        && let Some(bounds) = stamp.bounds
        && let Some(cell) = pointer.cell()
    {
        let strength = if stamp.is_lifted { 1.0 } else { 0.35 };
        outline(bounds.translated(cell), Stroke::new(1.0, colour(palette.stamp).gamma_multiply(strength)));
    } else if let Some(selection) = &status.selection {
        for &part in &selection.outlines {
            let tint = accent(ui).gamma_multiply(0.1);
            painter.add(Shape::convex_polygon(view.corners_of(part).to_vec(), tint, Stroke::NONE));
            outline(part, Stroke::new(1.5, accent(ui)));
        }
    } else if let Some(specimen) = &status.specimen {
        for part in Seams::of(status.world.grid).fold_rect(specimen.bounds) {
            outline(part, Stroke::new(1.0, colour(palette.rim).gamma_multiply(0.5)));
        }
    }
    if let Some(cell) = pointer.cell()
        && pointer.aims_at_centre()
    {
        outline(Rect::new(cell, 1, 1), Stroke::new(2.0, accent(ui)));
    }
}
