//! Visiting every live cell. The cost follows [`Pattern::leaf_count`], which can be astronomical: check it first.

use super::{LEAF_LEVEL, LEAF_SIDE, LEAF_WORK, LEAVES_PER_PIECE, LeafRows, Pattern, Square, square::quadrant_offset};
use crate::Point;
use crate::resumable::Meter;

impl Pattern {
    /// Calls `visit` with the top left cell and the rows of each occupied leaf.
    pub fn for_each_leaf(&self, mut visit: impl FnMut(Point, &LeafRows)) {
        visit_leaves(&self.root, self.level, self.extent().min, &mut visit);
    }

    /// Squares of at most [`LEAVES_PER_PIECE`] occupied leaves each, which together hold all the cells, as patterns.
    fn pieces(&self) -> impl Iterator<Item = Self> + use<> {
        let mut rest = vec![self.clone()];
        std::iter::from_fn(move || {
            loop {
                let Self { root, level, centre } = rest.pop()?;
                if root.leaf_count() <= LEAVES_PER_PIECE {
                    return Some(Self { root, level, centre });
                }
                let first_centre = centre - Point::diagonal(1 << (level - 2));
                let parts = root.quadrants().iter().enumerate().rev().filter(|(_, part)| !part.is_empty());
                rest.extend(parts.map(|(q, part)| Self {
                    root: part.clone(),
                    level: level - 1,
                    centre: first_centre + quadrant_offset(q, level),
                }));
            }
        })
    }

    /// [`Pattern::for_each_leaf`], as part of resumable work.
    pub(crate) async fn visit_leaves(&self, meter: &Meter, mut visit: impl FnMut(Point, &LeafRows)) {
        for piece in self.pieces() {
            piece.for_each_leaf(&mut visit);
            meter.spend(piece.leaf_count() as usize * LEAF_WORK).await;
        }
    }

    /// Calls `visit` with the start and length of each horizontal run of live cells, in reading order.
    pub fn for_each_run(&self, mut visit: impl FnMut(Point, u64)) {
        let min = self.extent().min;
        visit_band(&[(min.x, &self.root)], self.level, min.y, &mut visit);
    }

    /// The live cells in reading order.
    pub fn cells(&self) -> Vec<Point> {
        let mut cells = Vec::new();
        self.for_each_run(|start, length| cells.extend((0..length).map(|x| start + Point::new(x.into(), 0))));
        cells
    }
}

fn visit_leaves(square: &Square, level: u32, min: Point, visit: &mut impl FnMut(Point, &LeafRows)) {
    if square.is_empty() {
    } else if level == LEAF_LEVEL {
        visit(min, square.rows());
    } else {
        for (q, quadrant) in square.quadrants().iter().enumerate() {
            visit_leaves(quadrant, level - 1, min + quadrant_offset(q, level), visit);
        }
    }
}

/// A band is the occupied squares that share some rows, from left to right, each with its first column.
fn visit_band(band: &[(i128, &Square)], level: u32, top: i128, visit: &mut impl FnMut(Point, u64)) {
    if level == LEAF_LEVEL {
        return (0..LEAF_SIDE).for_each(|row| visit_row(band, row, top + row as i128, visit));
    }
    let half = 1 << (level - 1);
    for (first, top) in [(0, top), (2, top + half)] {
        let parts = band.iter().flat_map(|&(x, s)| [(x, &s.quadrants()[first]), (x + half, &s.quadrants()[first + 1])]);
        let narrower: Vec<_> = parts.filter(|(_, square)| !square.is_empty()).collect();
        if !narrower.is_empty() {
            visit_band(&narrower, level - 1, top, visit);
        }
    }
}

fn visit_row(leaves: &[(i128, &Square)], row: usize, y: i128, visit: &mut impl FnMut(Point, u64)) {
    let (mut start, mut length) = (0, 0);
    for &(left, leaf) in leaves {
        let mut bits = u64::from(leaf.rows()[row]);
        while bits != 0 {
            let column = bits.trailing_zeros();
            let cells = (bits >> column).trailing_ones();
            bits &= bits + (1 << column);
            let x = left + i128::from(column);
            // A run may carry on from the leaf to the left.
            if x != start + i128::from(length) {
                if length > 0 {
                    visit(Point::new(start, y), length);
                }
                (start, length) = (x, 0);
            }
            length += u64::from(cells);
        }
    }
    if length > 0 {
        visit(Point::new(start, y), length);
    }
}
