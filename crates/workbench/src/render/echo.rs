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

#[cfg(test)]
mod tests {
    use petri_engine::Point;

    use super::*;

    #[test]
    fn a_cell_on_one_edge_is_seen_beyond_the_edge_that_is_joined_to_it() {
        let cells: Pattern = [Point::new(3, -10)].into_iter().collect();
        let viewport = Viewport { min: Point::diagonal(-20), scale_log2: 0, width: 40, height: 40 };
        let seen = |grid: &str| echoes(&cells, grid.parse().unwrap(), viewport).cells();
        assert_eq!(seen("T20,20"), [Point::new(3, 10)]);
        assert_eq!(seen("K20*,20"), [Point::new(-4, 10)]);
        assert_eq!(seen("P20,20"), []);
    }
}
