//! Visiting every live cell. The cost follows [`Pattern::leaf_count`], which can be astronomical: check it first.

use super::{LEAF_LEVEL, LEAF_SIDE, LEAVES_PER_PIECE, LeafRows, Pattern, Square, square::quadrant_offset};
use crate::resumable::Meter;
use crate::{Point, Work, cost};

impl Pattern {
    /// Calls `visit` with the top left cell and the rows of each occupied leaf.
    pub fn for_each_leaf(&self, mut visit: impl FnMut(Point, &LeafRows)) {
        visit_leaves(&self.root, self.level, self.extent().min, &mut visit);
    }

    /// [`Pattern::for_each_leaf`], as part of resumable work.
    pub(crate) async fn visit_leaves(&self, meter: &Meter, mut visit: impl FnMut(Point, &LeafRows)) {
        let mut unvisited = vec![Piece { square: &self.root, level: self.level, min: self.extent().min }];
        while let Some(Piece { square, level, min }) = unvisited.pop() {
            if square.leaf_count() <= LEAVES_PER_PIECE {
                visit_leaves(square, level, min, &mut visit);
                meter.spend(Work::from(square.leaf_count()) * cost::leaf::TRANSFER).await;
                continue;
            }
            for (q, quadrant) in square.quadrants().iter().enumerate().rev() {
                unvisited.push(Piece { square: quadrant, level: level - 1, min: min + quadrant_offset(q, level) });
            }
        }
    }

    /// Calls `visit` with the start and length of each horizontal run of live cells, in reading order.
    pub fn for_each_run(&self, mut visit: impl FnMut(Point, u64)) {
        let min = self.extent().min;
        visit_band(&[InBand { left: min.x, square: &self.root }], self.level, min.y, &mut visit);
    }

    /// The live cells in reading order.
    pub fn cells(&self) -> Vec<Point> {
        let mut cells = Vec::new();
        self.for_each_run(|start, length| cells.extend((0..length).map(|x| start + Point::new(x.into(), 0))));
        cells
    }
}

/// A square with its place.
struct Piece<'a> {
    square: &'a Square,
    level: u32,
    min: Point,
}

fn visit_leaves(square: &Square, level: u32, min: Point, visit: &mut impl FnMut(Point, &LeafRows)) {
    if square.is_empty() {
        return;
    }
    if level == LEAF_LEVEL {
        visit(min, square.rows());
        return;
    }
    for (q, quadrant) in square.quadrants().iter().enumerate() {
        visit_leaves(quadrant, level - 1, min + quadrant_offset(q, level), visit);
    }
}

/// One of a band: the occupied squares that share some rows, from left to right.
#[derive(Clone, Copy)]
struct InBand<'a> {
    left: i128,
    square: &'a Square,
}

fn visit_band(band: &[InBand], level: u32, top: i128, visit: &mut impl FnMut(Point, u64)) {
    if level == LEAF_LEVEL {
        for row in 0..LEAF_SIDE {
            visit_row(band, row, top + row as i128, visit);
        }
        return;
    }
    let half = 1 << (level - 1);
    let mut narrower = Vec::new();
    for down in 0..2 {
        narrower.clear();
        for &InBand { left, square } in band {
            for across in 0..2 {
                let part = &square.quadrants()[2 * down + across];
                if !part.is_empty() {
                    narrower.push(InBand { left: left + across as i128 * half, square: part });
                }
            }
        }
        if !narrower.is_empty() {
            visit_band(&narrower, level - 1, top + down as i128 * half, visit);
        }
    }
}

fn visit_row(leaves: &[InBand], row: usize, y: i128, visit: &mut impl FnMut(Point, u64)) {
    let mut start = 0;
    let mut length = 0;
    for &InBand { left, square } in leaves {
        let mut bits = u64::from(square.rows()[row]);
        while bits != 0 {
            let column = bits.trailing_zeros();
            let cells = (bits >> column).trailing_ones();
            // The carry clears the run.
            bits &= bits + (1 << column);
            let x = left + i128::from(column);
            // A run may carry on from the leaf to the left.
            if x != start + i128::from(length) {
                if length > 0 {
                    visit(Point::new(start, y), length);
                }
                start = x;
                length = 0;
            }
            length += u64::from(cells);
        }
    }
    if length > 0 {
        visit(Point::new(start, y), length);
    }
}
