//! The strips that spaceships are about to sweep.

use eframe::egui::{Color32, Painter, Shape, Stroke, Ui, vec2};
use petri_analysis::lanes::Lane;
use petri_engine::{Grid, Point, Rect};

use super::view::View;
use crate::ui::state::UiState;
use crate::ui::style::colour;

const FILL_STRENGTH: f32 = 0.08;
const EDGE_STRENGTH: f32 = 0.4;
/// In points. It takes a lane off the canvas from wherever a ship can be drawn.
const ENDLESS: f32 = 100_000.0;

pub fn paint(ui: &Ui, view: &View, state: &UiState) {
    let palette = state.palette();
    let grid = state.status.world.grid;
    let painter = ui.painter_at(view.area().intersect(view.area_of(grid.rect())));
    let lanes = &state.status.lanes;
    for (lanes, ink) in [(&lanes.nearby, palette.live), (&lanes.of_held, palette.stamp)] {
        for &lane in lanes {
            for lap in grid.laps() {
                paint_lane(&painter, view, lane, lap, grid, colour(ink));
            }
        }
    }
}

fn paint_lane(painter: &Painter, view: &View, lane: Lane, lap: Point, grid: Grid, ink: Color32) {
    let middle_of = |cell: Point| view.area_of(Rect::new(cell + lap, 1, 1)).center();
    let [x, y] = view.lattice().drawn([lane.motion.shift.x as f64, lane.motion.shift.y as f64]);
    let heading = vec2(x as f32, y as f32).normalized();
    let outwards = heading.rot90() * view.points_per_visible_cell() / 2.0;
    // Both edges start level with the ship.
    let ship = middle_of(lane.bounds.centre());
    let level = |side: Point| middle_of(side) - heading * (middle_of(side) - ship).dot(heading);
    let left = level(lane.sides[0]) + outwards;
    let right = level(lane.sides[1]) - outwards;
    // Round a dish it is drawn once, or it would cover everything.
    let length = if grid.is_finite() { view.area_of(grid.rect()).size().min_elem() } else { ENDLESS };
    let ahead = heading * lane.end.map_or(length, |end| (middle_of(end) - ship).dot(heading).min(length));

    let corners = vec![left, left + ahead, right + ahead, right];
    painter.add(Shape::convex_polygon(corners, ink.gamma_multiply(FILL_STRENGTH), Stroke::NONE));
    for start in [left, right] {
        painter.line_segment([start, start + ahead], Stroke::new(1.0, ink.gamma_multiply(EDGE_STRENGTH)));
    }
}
