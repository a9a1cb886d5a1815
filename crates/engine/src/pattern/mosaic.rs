//! Builds a pattern that fills a known rectangle, in little more memory than the pattern itself will take.

use super::transform::{cut_rows, oriented_rows};
use super::{LEAF_LEVEL, LEAF_SIDE, LeafRows, Pattern, Square};
use crate::{Orientation, Point, Rect};

const SIDE: i128 = LEAF_SIDE as i128;

/// The squares of one level that cover an area from its top left cell. They are leaves until the pattern is made.
pub struct Mosaic {
    area: Rect,
    level: u32,
    columns: usize,
    rows: usize,
    /// In reading order.
    squares: Vec<Square>,
}

impl Mosaic {
    /// The most memory that it and its pattern take at once, saturating.
    pub fn bytes_for(area: Rect) -> u64 {
        let width = area.width().max(0) as u128;
        let height = area.height().max(0) as u128;
        let squares_at = |level: u32| width.div_ceil(1 << level).saturating_mul(height.div_ceil(1 << level));
        let bytes_at = |level: u32, each: usize| squares_at(level).saturating_mul(each as u128);

        // The lists of two levels are held at once.
        let mut bytes = bytes_at(LEAF_LEVEL, Square::LEAF_BYTES + 3 * size_of::<Square>() / 2);
        let mut level = LEAF_LEVEL;
        while squares_at(level) > 1 {
            level += 1;
            bytes = bytes.saturating_add(bytes_at(level, Square::BRANCH_BYTES));
        }
        bytes.try_into().unwrap_or(u64::MAX)
    }

    /// No cell is live. The area must not be empty.
    pub fn new(area: Rect) -> Self {
        let leaves = |cells: i128| usize::try_from((cells + SIDE - 1) / SIDE).unwrap_or(usize::MAX);
        let columns = leaves(area.width());
        let rows = leaves(area.height());
        Self { area, level: LEAF_LEVEL, columns, rows, squares: vec![Square::EMPTY; columns.saturating_mul(rows)] }
    }

    /// Adds cells, which must be in the area, to the leaf that starts so far from the area's top left cell.
    pub fn add_leaf(&mut self, offset: Point, cells: LeafRows) {
        if cells == LeafRows::default() {
            return;
        }
        let leaf = &mut self.squares[(offset.y / SIDE) as usize * self.columns + (offset.x / SIDE) as usize];
        let rows = std::array::from_fn(|y| leaf.rows()[y] | cells[y]);
        if rows != *leaf.rows() {
            *leaf = Square::leaf(rows);
        }
    }

    /// Adds the image of the cells under a turn that takes the area onto itself.
    /// It works in place, so it may add some images of those images too.
    pub fn add_image(&mut self, turn: Orientation) {
        let undo = turn.inverse();
        let whole = self.area.translated(-self.area.min);
        let back = -undo.apply_to_rect(whole).min;
        for row in 0..self.rows {
            for column in 0..self.columns {
                let target = Rect::new(Point::new(column as i128, row as i128) * SIDE, SIDE, SIDE);
                let source = undo.apply_to_rect(target).min + back;
                self.add_leaf(target.min, oriented_rows(self.cells_at(source), turn));
            }
        }
    }

    pub fn into_pattern(mut self) -> Pattern {
        while self.squares.len() > 1 {
            self = self.joined();
        }
        let root = Square::join([Square::EMPTY, Square::EMPTY, Square::EMPTY, self.square(0, 0).clone()]);
        Pattern::from_square(root, self.level + 1, self.area.min)
    }

    /// A leaf's worth of cells, from any offset.
    fn cells_at(&self, offset: Point) -> LeafRows {
        let block = self.four_from((offset.x >> LEAF_LEVEL) as isize, (offset.y >> LEAF_LEVEL) as isize);
        cut_rows(block, offset.x as usize % LEAF_SIDE, offset.y as usize % LEAF_SIDE)
    }

    /// The same cells, one level up.
    fn joined(self) -> Self {
        let columns = self.columns.div_ceil(2);
        let rows = self.rows.div_ceil(2);
        let mut squares = Vec::with_capacity(columns * rows);
        for row in 0..rows as isize {
            for column in 0..columns as isize {
                squares.push(Square::join(self.four_from(2 * column, 2 * row).map(Square::clone)));
            }
        }
        Self { area: self.area, level: self.level + 1, columns, rows, squares }
    }

    /// Two by two squares.
    fn four_from(&self, column: isize, row: isize) -> [&Square; 4] {
        std::array::from_fn(|quadrant| self.square(column + quadrant as isize % 2, row + quadrant as isize / 2))
    }

    /// Empty outside the area.
    fn square(&self, column: isize, row: isize) -> &Square {
        static OUTSIDE: Square = Square::EMPTY;
        let is_inside = (0..self.columns as isize).contains(&column) && (0..self.rows as isize).contains(&row);
        if is_inside { &self.squares[row as usize * self.columns + column as usize] } else { &OUTSIDE }
    }
}
