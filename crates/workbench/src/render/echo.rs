//! The cells that are seen beyond a joined edge, which show that a dish wraps round.

use petri_analysis::Seams;
use petri_engine::{Grid, Pattern, Viewport};

/// In cells. No more fit between the edge and the glass.
const DEPTH: i128 = 6;

pub fn echoes(cells: &Pattern, grid: Grid, viewport: Viewport) -> Pattern {
    let in_view = viewport.rect();
    if viewport.scale_log2 > 0 || grid.rect().encloses(in_view) {
        return Pattern::default();
    }
    let Some(area) = grid.rect().expanded(DEPTH).intersection(in_view) else { return Pattern::default() };
    Seams::of(grid).unfold(cells, area).without(grid.rect())
}
