//! The dense stepper, for a plain torus that is busy all over.
//!
//! The dish is cut into columns of up to 48 cells, so that a row of one fits in a word with a halo of 8 on each
//! side. Each column is cut into 8 bands, one to a vector lane:
//!
//! ```text
//!            column 0   column 1   ..
//! lane 0   | vector 0 | vector 0 |        rows 0, 1, ..
//!          | vector 1 | vector 1 |
//! lane 1   | vector 0 | vector 0 |        rows height/8, height/8 + 1, ..
//!          | vector 1 | vector 1 |
//! ```
//!
//! No neighbour is ever in another lane. A pass takes a piece of a column, with its halo, into the first-level
//! cache and steps it 8 generations there, so memory is crossed and threads meet only once in 8 generations.

mod pass;

use fearless_simd::dispatch;

use crate::kernel::{HALO, Kernel, SPAN, Words, live_cells};
use crate::resumable::Meter;
use crate::stepper::{self, Counting, Stride};
use crate::{
    Generation, Grid, LEAF_SIDE, LeafRows, PatternBuilder, Point, Snapshot, Tally, Topology, Work, memory, threads,
};
use pass::Pass;

const LANES: usize = 8;

/// Where each cell of a dish is kept.
#[derive(Clone, Copy)]
struct Layout {
    width: usize,
    height: usize,
    columns: usize,
    /// Rows in a band. Where 8 does not divide the height, some bands end with the next one's first row.
    band_rows: usize,
}

impl Layout {
    fn new(grid: Grid) -> Self {
        let (width, height) = (grid.width() as usize, grid.height() as usize);
        Self { width, height, columns: width.div_ceil(SPAN), band_rows: height.div_ceil(LANES) }
    }

    /// Columns share the width evenly, so that none is narrower than a halo.
    fn column_start(&self, column: usize) -> usize {
        (column as u64 * self.width as u64 / self.columns as u64) as usize
    }

    fn column_width(&self, column: usize) -> usize {
        self.column_start(column + 1) - self.column_start(column)
    }

    fn band_start(&self, lane: usize) -> usize {
        (lane as u64 * self.height as u64 / LANES as u64) as usize
    }

    /// The rows of a band that the next band does not hold too.
    fn own_rows(&self, lane: usize) -> usize {
        self.band_start(lane + 1) - self.band_start(lane)
    }

    /// All ones in the lanes whose last row is their own.
    fn last_row_owners(&self) -> Words {
        Words(std::array::from_fn(|lane| if self.own_rows(lane) == self.band_rows { u64::MAX } else { 0 }))
    }

    /// A column's vectors: its bands, with a halo of rows above and below.
    fn column_vectors(&self) -> usize {
        self.band_rows + 2 * HALO
    }

    /// The vector and lane that own row `y`.
    fn place(&self, y: usize) -> (usize, usize) {
        let lane = (1..LANES).filter(|&lane| self.band_start(lane) <= y).count();
        (HALO + y - self.band_start(lane), lane)
    }

    /// Every word of a column that copies another, as (copy, original).
    fn halo_copies(&self) -> Vec<[(u32, u8); 2]> {
        let copies = (0..LANES).flat_map(|lane| {
            (0..HALO).chain(HALO + self.own_rows(lane)..self.column_vectors()).map(move |vector| {
                let y = (self.band_start(lane) as i64 + vector as i64 - HALO as i64).rem_euclid(self.height as i64);
                [(vector, lane), self.place(y as usize)].map(|(vector, lane)| (vector as u32, lane as u8))
            })
        });
        copies.collect()
    }
}

#[inline(always)]
fn fill_halo(column: &mut [Words], copies: &[[(u32, u8); 2]]) {
    for &[(copy, copy_lane), (original, lane)] in copies {
        column[copy as usize].0[usize::from(copy_lane) % LANES] =
            column[original as usize].0[usize::from(lane) % LANES];
    }
}

pub struct Dish {
    layout: Layout,
    top_left: Point,
    halo_copies: Vec<[(u32, u8); 2]>,
    /// Column after column, with each row's cells in the low bits of its word.
    cells: Vec<Words>,
    spare: Vec<Words>,
    kernel: Kernel,
    is_odd: bool,
}

impl Dish {
    /// The memory that a dish on this grid takes, if it can run there.
    pub fn bytes_for(grid: Grid) -> Option<u64> {
        let suits = grid.topology() == Topology::Torus && grid.is_finite() && grid.width() as usize >= HALO;
        let layout = Layout::new(grid);
        suits.then(|| (layout.columns as u64 * layout.column_vectors() as u64).saturating_mul(2 * 64))
    }

    /// The work of one generation on a grid that [`Dish::bytes_for`] accepts.
    pub fn work_per_generation(grid: Grid, kernel: &Kernel) -> Work {
        let layout = Layout::new(grid);
        (layout.columns as Work * (layout.band_rows as Work + 14)).saturating_mul(kernel.block_work()) / 8
    }

    pub async fn new(snapshot: &Snapshot, kernel: Kernel, meter: &Meter) -> Self {
        let (layout, top_left) = (Layout::new(snapshot.world.grid), snapshot.world.grid.rect().min);
        let (mut cells, mut spare): (Vec<Words>, _) = (Vec::new(), Vec::new());
        let length = layout.columns * layout.column_vectors();
        for bank in [&mut cells, &mut spare] {
            memory::lengthen(bank, length, length * size_of::<Words>(), 1, meter).await;
        }
        let places: Vec<_> = (0..layout.height).map(|y| layout.place(y)).collect();
        let add_leaf = |corner: Point, rows: &LeafRows| {
            let (left, top) = ((corner.x - top_left.x) as isize, (corner.y - top_left.y) as isize);
            let first = (left.max(0) as u64 * layout.columns as u64 / layout.width as u64) as usize;
            for column in first..layout.columns {
                let shift = left - layout.column_start(column) as isize;
                if shift <= -(LEAF_SIDE as isize) {
                    break;
                }
                let (up, down, mask) = (shift.max(0), (-shift).max(0), (1 << layout.column_width(column)) - 1);
                for (&row, y) in rows.iter().zip(top..).filter(|(row, _)| **row != 0) {
                    let (vector, lane) = places[y as usize];
                    cells[column * layout.column_vectors() + vector].0[lane] |= u64::from(row) << up >> down & mask;
                }
            }
        };
        snapshot.pattern.visit_leaves(meter, add_leaf).await;
        let halo_copies = layout.halo_copies();
        cells.chunks_mut(layout.column_vectors()).for_each(|column| fill_halo(column, &halo_copies));
        Self { layout, top_left, halo_copies, cells, spare, kernel, is_odd: snapshot.generation % 2 == 1 }
    }

    /// The work of a full pass.
    pub fn pass_work(&self) -> Work {
        self.layout.columns as Work * (self.layout.band_rows as Work + 14) * self.kernel.block_work()
    }

    /// Steps up to 8 of the generations wanted.
    pub fn pass(&mut self, wanted: Generation, threads: usize, counting: Counting, tallies: &mut Vec<Tally>) -> Stride {
        let generations = wanted.min(HALO as Generation) as usize;
        let work = self.pass_work() * (generations as Work + 2) / 10 + 20;
        let pass = Pass {
            layout: &self.layout,
            halo_copies: &self.halo_copies,
            source: &self.cells,
            target: &mut self.spare,
            first_column: 0,
            generations,
            from_odd: self.is_odd,
            counting,
        };
        let counted = pass.run_on(&self.kernel, threads::threads_for(work, threads));
        if counting != Counting::Nothing {
            tallies.extend_from_slice(&counted[..generations]);
        }
        std::mem::swap(&mut self.cells, &mut self.spare);
        self.is_odd ^= generations % 2 == 1;
        Stride { generations: generations as Generation, work }
    }

    /// A column's bands, without their halo.
    fn bands(&self, column: usize) -> Option<&[Words]> {
        self.cells
            .chunks(self.layout.column_vectors())
            .nth(column)
            .map(|column| &column[HALO..HALO + self.layout.band_rows])
    }

    pub fn population(&self) -> u64 {
        let (columns, owners) = ((0..).map_while(|column| self.bands(column)), self.layout.last_row_owners());
        let last_rows = columns.clone().flat_map(|bands| bands[bands.len() - 1].0.iter().zip(&owners.0));
        let counted_twice: u64 = last_rows.map(|(row, owned)| u64::from((row & !owned).count_ones())).sum();
        dispatch!(self.kernel.level(), simd => live_cells(simd, columns)) - counted_twice
    }

    /// Adds one piece of the cells, a column, to a snapshot, and gives the work done. `None` if there is no such piece.
    pub fn add_piece(&self, column: usize, builder: &mut PatternBuilder) -> Option<Work> {
        let (bands, mut rows) = (self.bands(column)?, Vec::with_capacity(self.layout.height));
        for lane in 0..LANES {
            rows.extend(bands[..self.layout.own_rows(lane)].iter().map(|words| words.0[lane]));
        }
        builder.add_rows(self.top_left + Point::new(self.layout.column_start(column) as i128, 0), &rows);
        Some(6 * rows.len() as Work)
    }

    pub fn digest(&self) -> u64 {
        stepper::digest(0, &self.cells)
    }
}
