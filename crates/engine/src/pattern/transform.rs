//! Moving, turning and re-centring patterns.

use rustc_hash::FxHashMap;

use super::{LEAF_LEVEL, LEAF_SIDE, LeafRows, Pattern, Square, level_covering};
use crate::{Orientation, Point};

impl Pattern {
    /// Moved by `offset`, at no cost.
    pub fn translated(&self, offset: Point) -> Self {
        let planes = self.map_planes(|plane| plane.translated(offset));
        Self { centre: self.centre + offset, planes, ..self.occupied() }
    }

    /// Moved so that its bounding box starts at the origin.
    pub fn at_origin(&self) -> Self {
        self.translated(self.bounds().map_or(Point::ZERO, |bounds| -bounds.min))
    }

    /// Moved so that the middle of its bounding box is the origin.
    pub fn centred(&self) -> Self {
        self.translated(self.bounds().map_or(Point::ZERO, |bounds| -bounds.centre()))
    }

    /// Rotated or reflected about the cell at the origin.
    pub fn oriented(&self, orientation: Orientation) -> Self {
        let root = orient(&self.root, self.level, orientation, &mut FxHashMap::default());
        let planes = self.map_planes(|plane| plane.oriented(orientation));
        Self { root, level: self.level, centre: orientation.apply_to_rect(self.extent()).centre(), planes }
    }

    /// The same cells in a tree about another centre.
    pub(crate) fn recentred(&self, centre: Point) -> Self {
        if centre == self.centre {
            return self.clone();
        }
        if self.is_empty() {
            return Self { centre, ..Self::default() };
        }
        let level = level_covering(self.extent(), centre) + 1;
        // The old tree, padded to twice the new root's size, has the new root somewhere inside it.
        let source = self.root_at_level(level + 1);
        let offset = centre - self.centre + Point::diagonal(1 << (level - 1));
        let root = Cutter { offset, known: FxHashMap::default() }.cut(source.quadrants().each_ref(), level);
        Self { planes: self.planes.clone(), ..Self::from_square(root, level, centre) }
    }
}

/// Cuts squares out of 2 by 2 blocks of squares of the same level. Each level uses one bit of `offset`.
struct Cutter {
    offset: Point,
    known: FxHashMap<[usize; 4], Square>,
}

impl Cutter {
    fn cut(&mut self, block: [&Square; 4], level: u32) -> Square {
        let within = |offset: i128| offset & ((1 << level) - 1);
        let x = within(self.offset.x);
        let y = within(self.offset.y);
        if x == 0 && y == 0 {
            return block[0].clone();
        }
        // Squares that the cut misses must not tell otherwise equal blocks apart.
        let is_used = [true, x != 0, y != 0, x != 0 && y != 0];
        let key: [usize; 4] = std::array::from_fn(|q| if is_used[q] { block[q].identity() } else { 0 });
        if key == [0; 4] {
            return Square::EMPTY;
        }
        if let Some(square) = self.known.get(&key) {
            return square.clone();
        }
        let square = if level == LEAF_LEVEL {
            Square::leaf(cut_rows(block, x as usize, y as usize))
        } else {
            let left = (x >> (level - 1)) as usize;
            let top = (y >> (level - 1)) as usize;
            let part = |x: usize, y: usize| &block[y / 2 * 2 + x / 2].quadrants()[y % 2 * 2 + x % 2];
            Square::join(std::array::from_fn(|q| {
                let x = left + q % 2;
                let y = top + q / 2;
                self.cut([part(x, y), part(x + 1, y), part(x, y + 1), part(x + 1, y + 1)], level - 1)
            }))
        };
        self.known.insert(key, square.clone());
        square
    }
}

/// The leaf that starts at this column and row of a block of four.
pub(super) fn cut_rows(block: [&Square; 4], left: usize, top: usize) -> LeafRows {
    let mut rows = [0; 2 * LEAF_SIDE];
    for (half, rows) in rows.chunks_exact_mut(LEAF_SIDE).enumerate() {
        let west = block[2 * half].rows();
        let east = block[2 * half + 1].rows();
        for y in 0..LEAF_SIDE {
            let both = u64::from(east[y]) << LEAF_SIDE | u64::from(west[y]);
            rows[y] = (both >> left) as u32;
        }
    }
    std::array::from_fn(|y| rows[top + y])
}

fn orient(square: &Square, level: u32, turn: Orientation, known: &mut FxHashMap<usize, Square>) -> Square {
    if square.is_empty() {
        return Square::EMPTY;
    }
    if let Some(turned) = known.get(&square.identity()) {
        return turned.clone();
    }
    let turned = if level == LEAF_LEVEL {
        Square::leaf(oriented_rows(*square.rows(), turn))
    } else {
        Square::join(std::array::from_fn(|q| {
            let x = (q % 2) ^ usize::from(turn.flip_x);
            let y = (q / 2) ^ usize::from(turn.flip_y);
            let source = if turn.transpose { 2 * x + y } else { 2 * y + x };
            orient(&square.quadrants()[source], level - 1, turn, known)
        }))
    };
    if square.is_shared() {
        known.insert(square.identity(), turned.clone());
    }
    turned
}

pub(super) fn oriented_rows(mut rows: LeafRows, turn: Orientation) -> LeafRows {
    if turn.transpose {
        rows = transposed(rows);
    }
    if turn.flip_y {
        rows.reverse();
    }
    if turn.flip_x {
        rows = rows.map(u32::reverse_bits);
    }
    rows
}

/// Swaps the north-east and south-west quarters of every block, for blocks of 32, 16, 8, 4 and 2.
fn transposed(mut rows: LeafRows) -> LeafRows {
    for half in [16, 8, 4, 2, 1] {
        let west_columns = u32::MAX / ((1 << half) + 1);
        for north in (0..LEAF_SIDE).filter(|row| row & half == 0) {
            let difference = (rows[north] >> half ^ rows[north + half]) & west_columns;
            rows[north] ^= difference << half;
            rows[north + half] ^= difference;
        }
    }
    rows
}
