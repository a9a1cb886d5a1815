//! Shifting and turning cells within their grid.

use petri_analysis::Seams;
use petri_engine::{Orientation, Pattern, Point, Snapshot, StepError, Topology};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::errors::Raise;

pub fn shifted(start: &Snapshot, mut offset: Point) -> PyResult<Pattern> {
    let grid = start.world.grid;
    if grid.topology() == Topology::Torus {
        let within_a_lap = |distance: i128, side: u32| distance.checked_rem(side.into()).unwrap_or(distance);
        offset = Point::new(within_a_lap(offset.x, grid.width()), within_a_lap(offset.y, grid.height()));
    }
    on_the_grid(start, start.pattern.translated(offset))
}

/// About the cell at the origin, or the middle of a bounded side, so that a flip takes a grid onto itself.
pub fn turned(start: &Snapshot, orientation: Orientation) -> PyResult<Pattern> {
    let grid = start.world.grid;
    // The middle of an even side is half a cell before the origin.
    let half_cells = |side: u32| if side > 0 && side.is_multiple_of(2) { -1 } else { 0 };
    let twice_the_middle = Point::new(half_cells(grid.width()), half_cells(grid.height()));
    let twice_the_offset = twice_the_middle - orientation.apply(twice_the_middle);
    let offset = Point::new(twice_the_offset.x / 2, twice_the_offset.y / 2);
    on_the_grid(start, start.pattern.oriented(orientation).translated(offset))
}

/// Cells pass through joined edges. None may be lost.
fn on_the_grid(start: &Snapshot, moved: Pattern) -> PyResult<Pattern> {
    let grid = start.world.grid;
    let Some(bounds) = moved.bounds() else { return Ok(Pattern::default()) };
    if !bounds.is_in_range() {
        return Err(StepError::CoordinateLimit.raise());
    }
    if grid.is_endless() {
        return Ok(moved);
    }
    let folded = Seams::of(grid).fold(&moved);
    if folded.population() != moved.population() {
        return Err(PyValueError::new_err(format!("that would lie past the edge of the grid {grid}")));
    }
    Ok(folded)
}
