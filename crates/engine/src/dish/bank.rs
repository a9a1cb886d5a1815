//! One generation of a dish's cells.

use fearless_simd::dispatch;

use super::layout::{HaloCopy, LANES, Layout, Word, fill_halo};
use crate::kernel::{HALO, Kernel, Words, live_cells};
use crate::memory::Array;
use crate::resumable::Meter;
use crate::stepper::Pieces;
use crate::{Grid, LEAF_SIDE, LeafRows, Pattern, PatternBuilder, Point, Work, cost};

pub struct Bank {
    layout: Layout,
    top_left: Point,
    /// Column after column, with each row's cells in the low bits of its word.
    vectors: Array<Words>,
}

impl Bank {
    pub async fn empty(grid: Grid, meter: &Meter) -> Self {
        let layout = Layout::new(grid);
        let length = layout.columns * layout.column_vectors();
        let mut vectors = Array::default();
        vectors.lengthen_resumably(length, length, 1, meter).await;
        Self { layout, top_left: grid.rect().min, vectors }
    }

    pub async fn add_pattern(&mut self, pattern: &Pattern, halo_copies: &[HaloCopy], meter: &Meter) {
        let owners: Vec<Word> = (0..self.layout.height).map(|y| self.layout.owner_of_row(y)).collect();
        pattern.visit_leaves(meter, |corner, rows| self.add_leaf(corner, rows, &owners)).await;
        for column in self.vectors.chunks_mut(self.layout.column_vectors()) {
            fill_halo(column, halo_copies);
        }
    }

    /// A leaf may stick out of the grid, though its live cells do not.
    fn add_leaf(&mut self, corner: Point, rows: &LeafRows, owners: &[Word]) {
        let layout = self.layout;
        let left = (corner.x - self.top_left.x) as isize;
        let top = (corner.y - self.top_left.y) as isize;
        for column in layout.first_column_near(left.max(0) as usize)..layout.columns {
            let shift = left - layout.column_start(column) as isize;
            if shift <= -(LEAF_SIDE as isize) {
                break;
            }
            let eastwards = shift.max(0);
            let westwards = (-shift).max(0);
            let mask = (1 << layout.column_width(column)) - 1;
            let vectors = &mut self.vectors[column * layout.column_vectors()..];
            for (&row, y) in rows.iter().zip(top..) {
                if row != 0 {
                    *owners[y as usize].within(vectors) |= u64::from(row) << eastwards >> westwards & mask;
                }
            }
        }
    }

    pub fn vectors(&self) -> &[Words] {
        &self.vectors
    }

    pub fn vectors_mut(&mut self) -> &mut [Words] {
        &mut self.vectors
    }

    /// A column's bands, without their halo.
    fn bands(&self, column: usize) -> &[Words] {
        &self.vectors[column * self.layout.column_vectors() + HALO..][..self.layout.band_rows]
    }

    pub fn cell_count(&self, kernel: &Kernel) -> u64 {
        let columns = (0..self.layout.columns).map(|column| self.bands(column));
        let owners = self.layout.last_row_owners();
        let mut counted_twice = 0;
        for bands in columns.clone() {
            let last_rows = bands[bands.len() - 1];
            for lane in 0..LANES {
                counted_twice += u64::from((last_rows.0[lane] & !owners.0[lane]).count_ones());
            }
        }
        dispatch!(kernel.level(), simd => live_cells(simd, columns)) - counted_twice
    }
}

/// Each column is a piece.
impl Pieces for Bank {
    fn piece_count(&self) -> usize {
        self.layout.columns
    }

    fn add_piece(&self, column: usize, builder: &mut PatternBuilder) -> Work {
        let bands = self.bands(column);
        let mut rows = Vec::with_capacity(self.layout.height);
        for lane in 0..LANES {
            rows.extend(bands[..self.layout.own_rows(lane)].iter().map(|words| words.0[lane]));
        }
        builder.add_rows(self.top_left + Point::new(self.layout.column_start(column) as i128, 0), &rows);
        rows.len() as Work * cost::dish::EXPORT_ROW
    }
}
