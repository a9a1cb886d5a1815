//! All the planes of a pattern side by side, for those who need each cell's whole state.

use super::{LEAF_LEVEL, LEAF_SIDE, MOST_PLANES, Pattern, Square, State};
use crate::Point;

/// The same square of each plane, lowest bit first.
pub type PlaneSquares = [Square; MOST_PLANES];

/// Cells of one state, next to each other in a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct StateRun {
    /// The leftmost cell.
    pub start: Point,
    /// At least 1.
    pub length: u64,
    /// Never 0.
    pub state: State,
}

impl Pattern {
    /// Each plane's tree, all at one level, for the square whose south-east quadrant starts at `centre`.
    pub fn to_plane_squares(&self, centre: Point) -> (PlaneSquares, u32) {
        let planes: [Self; MOST_PLANES] = std::array::from_fn(|bit| self.plane(bit).recentred(centre));
        let level = planes.iter().map(Self::level).max().expect("there are planes");
        (planes.map(|plane| plane.root_at_level(level)), level)
    }

    /// Calls `visit` with each longest run, in reading order. It costs as [`Pattern::for_each_run`] does.
    pub fn for_each_state_run(&self, mut visit: impl FnMut(StateRun)) {
        let (roots, level) = self.to_plane_squares(self.centre);
        let corner = self.centre - Point::diagonal(1 << (level - 1));
        visit_band(&[InBand { left: corner.x, planes: roots.each_ref() }], level, corner.y, &mut visit);
    }
}

/// One of a band: the occupied squares that share some rows, from left to right.
struct InBand<'a> {
    left: i128,
    planes: [&'a Square; MOST_PLANES],
}

fn visit_band(band: &[InBand], level: u32, top: i128, visit: &mut impl FnMut(StateRun)) {
    if level == LEAF_LEVEL {
        for row in 0..LEAF_SIDE {
            visit_row(band, row, top + row as i128, visit);
        }
        return;
    }
    let half = 1 << (level - 1);
    for down in 0..2 {
        let mut narrower = Vec::new();
        for square in band {
            for across in 0..2 {
                let planes = square.planes.map(|plane| &plane.quadrants()[2 * down + across]);
                if !planes.iter().all(|plane| plane.is_empty()) {
                    narrower.push(InBand { left: square.left + across as i128 * half, planes });
                }
            }
        }
        if !narrower.is_empty() {
            visit_band(&narrower, level - 1, top + down as i128 * half, visit);
        }
    }
}

fn visit_row(leaves: &[InBand], row: usize, y: i128, visit: &mut impl FnMut(StateRun)) {
    // Held back, since it may carry on in the next leaf.
    let mut latest: Option<StateRun> = None;
    for leaf in leaves {
        let words = leaf.planes.map(|plane| plane.rows()[row]);
        let mut unvisited = words.iter().fold(0, |any, word| any | word);
        while unvisited != 0 {
            let column = unvisited.trailing_zeros();
            let state = words.iter().rev().fold(0, |state, word| state << 1 | (word >> column & 1) as State);
            let alike =
                words.iter().fold(!0, |alike, &word| alike & if word >> column & 1 == 1 { word } else { !word });
            let length = (alike >> column).trailing_ones();
            unvisited &= u32::MAX.unbounded_shl(column + length);

            let start = Point::new(leaf.left + i128::from(column), y);
            if let Some(run) = &mut latest
                && run.state == state
                && run.start.x + i128::from(run.length) == start.x
            {
                run.length += u64::from(length);
            } else if let Some(finished) = latest.replace(StateRun { start, length: length.into(), state }) {
                visit(finished);
            }
        }
    }
    if let Some(run) = latest {
        visit(run);
    }
}
