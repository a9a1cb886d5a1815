//! One generation of a dish's cells.

use std::borrow::Cow;
use std::ops::Range;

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
    pub async fn empty(layout: Layout, grid: Grid, meter: &Meter) -> Self {
        let length = layout.columns * layout.vectors_of_all_planes();
        let mut vectors = Array::default();
        vectors.lengthen_resumably(length, length, 1, meter).await;
        Self { layout, top_left: grid.rect().min, vectors }
    }

    pub async fn add_pattern(&mut self, pattern: &Pattern, halo_copies: &[HaloCopy], meter: &Meter) {
        let owners: Vec<Word> = (0..self.layout.height).map(|y| self.layout.owner_of_row(y)).collect();
        for plane in 0..self.layout.planes.stored {
            let cells = self.layout.planes.starting_cells(pattern, plane);
            cells.visit_leaves(meter, |corner, rows| self.add_leaf(plane, corner, rows, &owners)).await;
        }
        for column in self.vectors.chunks_mut(self.layout.column_vectors()) {
            fill_halo(column, halo_copies);
        }
    }

    /// A leaf may stick out of the grid, though its live cells do not.
    fn add_leaf(&mut self, plane: usize, corner: Point, rows: &LeafRows, owners: &[Word]) {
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
            let vectors = &mut self.vectors[layout.plane_start(column, plane)..];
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

    /// A column's bands, without their halo: the cells that are in any of these planes.
    fn bands(&self, column: usize, planes: Range<usize>) -> Cow<'_, [Words]> {
        let plane = |plane| &self.vectors[self.layout.plane_start(column, plane) + HALO..][..self.layout.band_rows];
        let mut cells = Cow::Borrowed(plane(planes.start));
        for other in planes.skip(1) {
            for (cells, words) in cells.to_mut().iter_mut().zip(plane(other)) {
                *cells |= words;
            }
        }
        cells
    }

    pub fn cell_count(&self, kernel: &Kernel) -> u64 {
        let owners = self.layout.last_row_owners();
        let mut counted_twice = 0;
        let columns = (0..self.layout.columns).map(|column| self.bands(column, 0..self.layout.planes.counted));
        let columns = columns.inspect(|bands| {
            let last_rows = bands[bands.len() - 1];
            for lane in 0..LANES {
                counted_twice += u64::from((last_rows.0[lane] & !owners.0[lane]).count_ones());
            }
        });
        let cells = dispatch!(kernel.level(), simd => live_cells(simd, columns));
        cells - counted_twice
    }
}

/// Each column is a piece.
impl Pieces for Bank {
    fn piece_count(&self) -> usize {
        self.layout.columns
    }

    fn plane_count(&self) -> usize {
        self.layout.planes.states
    }

    fn add_piece(&self, column: usize, planes: Range<usize>, builder: &mut PatternBuilder) -> Work {
        let bands = self.bands(column, planes);
        let mut rows = Vec::with_capacity(self.layout.height);
        for lane in 0..LANES {
            rows.extend(bands[..self.layout.own_rows(lane)].iter().map(|words| words.0[lane]));
        }
        builder.add_rows(self.top_left + Point::new(self.layout.column_start(column) as i128, 0), &rows);
        rows.len() as Work * cost::dish::EXPORT_ROW
    }
}
