//! One pass over a dish's columns.

use fearless_simd::prelude::*;

use super::layout::{HaloCopy, Layout, fill_halo};
use crate::Tally;
use crate::kernel::{
    Circuit, Counter, HALO, Kernel, Native, PlaneSet, Row, Vector, VectorJob, Words, part, parts, store_part,
};
use crate::stepper::{Counting, PassOutcome};

/// Rows stepped together. With their halo they take 17 kB.
const PIECE_ROWS: usize = 256;

pub struct Pass<'a> {
    pub layout: &'a Layout,
    pub halo_copies: &'a [HaloCopy],
    pub source: &'a [Words],
    /// The columns to write, from `first_column` on.
    pub target: &'a mut [Words],
    pub first_column: usize,
    pub generations: usize,
    pub from_odd: bool,
    pub counting: Counting,
}

impl Pass<'_> {
    pub fn run_on(self, kernel: &Kernel, threads: usize) -> PassOutcome {
        if threads == 1 {
            return if self.layout.planes == PlaneSet::TWO_STATE {
                kernel.run(self).into()
            } else {
                self.run_planes(kernel)
            };
        }
        let west_threads = threads / 2;
        let east_threads = threads - west_threads;
        let west_columns = self.target.len() / self.layout.vectors_of_all_planes() * west_threads / threads;
        let (west, east) = self.target.split_at_mut(west_columns * self.layout.vectors_of_all_planes());
        let west = Pass { target: west, ..self };
        let east = Pass { target: east, first_column: self.first_column + west_columns, ..self };
        let (west, east) = rayon::join(|| west.run_on(kernel, west_threads), || east.run_on(kernel, east_threads));
        west + east
    }
}

impl VectorJob for Pass<'_> {
    type Output = [Tally; HALO];

    #[inline(always)]
    fn run<S: Simd, C: Circuit>(self, simd: S, circuits: &[C; 2]) -> Self::Output {
        let Self { layout, generations, .. } = self;
        let length = layout.column_vectors();
        let owns_last_row = layout.last_row_owners();
        let mut tallies = [Tally::default(); HALO];
        for (target, column) in self.target.chunks_exact_mut(length).zip(self.first_column..) {
            let west = (column + layout.columns - 1) % layout.columns;
            let east = (column + 1) % layout.columns;
            let width = layout.column_width(column) as u32;
            let west_width = layout.column_width(west) as u32;
            let cells = Vector::splat(simd, (1 << width) - 1);
            // The target doubles as working space. A piece overwrites the end of the one before, so that is set aside.
            for top in (0..layout.band_rows).step_by(PIECE_ROWS) {
                let rows = PIECE_ROWS.min(layout.band_rows - top);
                let piece = &mut target[top..top + rows + 2 * HALO];
                let finished: [Words; HALO] = *piece.first_chunk().expect("a piece has a halo");
                let source = |column: usize| &self.source[column * length + top..][..rows + 2 * HALO];
                let sources = source(west).iter().zip(source(column)).zip(source(east));
                for (row, ((west, own), east)) in piece.iter_mut().zip(sources) {
                    let west_halo = west.load(simd) >> (west_width - HALO as u32);
                    let east_halo = east.load(simd) << (width + HALO as u32);
                    row.store(west_halo | own.load(simd) << HALO as u32 | east_halo);
                }
                let counted = cells << HALO as u32;
                let last = if top + rows == layout.band_rows { counted & owns_last_row.load(simd) } else { counted };
                for (generation, tally) in tallies[..generations].iter_mut().enumerate() {
                    let circuit = &circuits[(generation + usize::from(self.from_odd)) % 2];
                    let margin = generations - generation;
                    let window = &mut piece[HALO - margin..HALO + rows + margin];
                    for lanes in parts::<S>() {
                        // Apart, so that the uncounted loop is compiled without the counting.
                        if self.counting == Counting::Nothing {
                            step_rows(simd, circuit, window, lanes, &mut Unobserved);
                            continue;
                        }
                        let mut own_rows = OwnRows {
                            counter: Counter::new(simd),
                            counting: self.counting,
                            first: margin - 1,
                            last: margin + rows - 2,
                            cells: part(simd, &counted, lanes),
                            last_cells: part(simd, &last, lanes),
                        };
                        step_rows(simd, circuit, window, lanes, &mut own_rows);
                        own_rows.counter.drain_into(tally);
                    }
                }
                for row in &mut piece[HALO..HALO + rows] {
                    row.store(row.load(simd) >> HALO as u32 & cells);
                }
                piece[..HALO].copy_from_slice(&finished);
            }
            fill_halo(target, self.halo_copies);
        }
        tallies
    }
}

/// Sees rows as they are stepped, with the index of the first among those stepped.
trait Observer<S: Simd> {
    #[inline(always)]
    fn observe<const N: usize>(&mut self, _index: usize, _before: &[Native<S>; N], _now: &[Native<S>; N]) {}
}

struct Unobserved;

impl<S: Simd> Observer<S> for Unobserved {}

/// Counts a piece's own cells, and not its halo.
struct OwnRows<S: Simd> {
    counter: Counter<S>,
    counting: Counting,
    first: usize,
    last: usize,
    cells: Native<S>,
    /// In the last row, some lanes may belong to the next band.
    last_cells: Native<S>,
}

impl<S: Simd> Observer<S> for OwnRows<S> {
    #[inline(always)]
    fn observe<const N: usize>(&mut self, index: usize, before: &[Native<S>; N], now: &[Native<S>; N]) {
        let mut counted = [self.cells; N];
        if index < self.first || index + N > self.last {
            for (counted, row) in counted.iter_mut().zip(index..) {
                if row == self.last {
                    *counted = self.last_cells;
                } else if row < self.first || row > self.last {
                    *counted &= 0;
                }
            }
        }
        self.counter.add(self.counting, before, now, &counted);
    }
}

/// Steps one register's lanes of all but the first and last row in place.
#[inline(always)]
fn step_rows<S: Simd>(
    simd: S,
    circuit: &impl Circuit,
    rows: &mut [Words],
    lanes: usize,
    observer: &mut impl Observer<S>,
) {
    let mut above = row(simd, &rows[0], lanes);
    let mut here = row(simd, &rows[1], lanes);
    let mut done = 0;
    while let Some([_, a, b, c, d, e]) = rows[done..].first_chunk_mut() {
        let batch = [above, here, row(simd, b, lanes), row(simd, c, lanes), row(simd, d, lanes), row(simd, e, lanes)];
        let next: [_; 4] = circuit.next(simd, &batch);
        observer.observe(done, &[batch[1].cells, batch[2].cells, batch[3].cells, batch[4].cells], &next);
        for (index, words) in [a, b, c, d].into_iter().enumerate() {
            store_part::<S>(next[index], &mut words.0, lanes);
        }
        above = batch[4];
        here = batch[5];
        done += 4;
    }
    for index in done..rows.len() - 2 {
        let below = row(simd, &rows[index + 2], lanes);
        let [next] = circuit.next(simd, &[above, here, below]);
        observer.observe(index, &[here.cells], &[next]);
        store_part::<S>(next, &mut rows[index + 1].0, lanes);
        above = here;
        here = below;
    }
}

#[inline(always)]
fn row<S: Simd>(simd: S, words: &Words, lanes: usize) -> Row<Native<S>> {
    Row::new(part(simd, &words.0, lanes))
}
