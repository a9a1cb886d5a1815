//! One pass over the awake tiles.

use fearless_simd::prelude::*;
use rustc_hash::FxHashMap;

use super::{BANDS, Cells, Edge, MOST_CACHED, Tile, TileId};
use crate::kernel::{Block, Circuit, Counter, HALO, Kernel, SPAN, Vector, VectorJob, Words, part};
use crate::stepper::Counting;
use crate::{Tally, memory};

/// The tiles whose blocks a change touches: one bit for each of a tile's three by three `neighbours`.
pub type Reach = u16;

/// How many tiles ahead their cells are fetched.
const PREFETCH_AHEAD: usize = 3;

const OWN_COLUMNS: u64 = ((1 << SPAN) - 1) << HALO;
/// The tile within any vector of a block.
const OWN_CELLS: Words = Words([0, OWN_COLUMNS, OWN_COLUMNS, OWN_COLUMNS, OWN_COLUMNS, OWN_COLUMNS, OWN_COLUMNS, 0]);

/// The tallies of cells that repeat every two generations.
#[derive(Clone, Copy, Default)]
pub struct Counts<T> {
    pub populations: [T; 2],
    changes: T,
}

impl Counts<u64> {
    pub fn tally(&self, phase: usize) -> Tally {
        Tally { population: self.populations[phase % 2], changes: self.changes }
    }

    #[inline(always)]
    pub fn add(&mut self, tile: Counts<u16>) {
        self.populations[0] += u64::from(tile.populations[0]);
        self.populations[1] += u64::from(tile.populations[1]);
        self.changes += u64::from(tile.changes);
    }

    #[inline(always)]
    pub fn subtract(&mut self, tile: Counts<u16>) {
        self.populations[0] -= u64::from(tile.populations[0]);
        self.populations[1] -= u64::from(tile.populations[1]);
        self.changes -= u64::from(tile.changes);
    }
}

#[inline(always)]
pub fn count<S: Simd>(simd: S, first: &Cells, second: &Cells) -> Counts<u16> {
    let mut sums = Vector::splat(simd, 0);
    for (first, second) in first.iter().zip(second) {
        let (first, second) = (first.load(simd), second.load(simd));
        sums += first.count_ones() + (second.count_ones() << 16) + ((first ^ second).count_ones() << 32);
    }
    let sums = sums.reduce_sum();
    Counts { populations: [sums as u16, (sums >> 16) as u16], changes: (sums >> 32) as u16 }
}

/// The columns within `margin` of a tile's west side, all of them, and those within `margin` of its east side.
const fn thirds(margin: usize) -> [u64; 3] {
    let strip = (1 << margin) - 1;
    [strip << HALO, OWN_COLUMNS, strip << (HALO + SPAN - margin)]
}

/// The reach of a tile in which every live cell is a change.
pub fn reach_of_cells(cells: &Cells) -> Reach {
    let bands = cells.map(|band| band.0.iter().fold(0, |any, row| any | row));
    let rows = [bands[0], bands.iter().fold(0, |any, band| any | band), bands[5]];
    (0..9).map(|bit| Reach::from(rows[bit / 3] & thirds(HALO)[bit % 3] != 0) << bit).sum()
}

/// A change reaches a neighbour if it is within one leap of it.
#[inline(always)]
fn reach_of_difference<S: Simd, C: Circuit>(simd: S, a: &Block<S>, b: &Block<S>) -> Reach {
    // The tile's first rows are in lane 1 of the first vectors, and its last rows in lane 6 of the last.
    let zero = Vector::splat(simd, 0);
    let (mut anywhere, mut first, mut last) = (zero, zero, zero);
    for (index, (&a, &b)) in a.0.iter().zip(&b.0).enumerate() {
        anywhere |= a ^ b;
        first |= if index < C::LONGEST_PASS { a ^ b } else { zero };
        last |= if index >= 8 - C::LONGEST_PASS { a ^ b } else { zero };
    }
    let mut reach = 0;
    for (third, columns) in thirds(C::LONGEST_PASS).into_iter().enumerate() {
        let north = (first & columns).simd_ne(zero).to_bitmask() >> 1 & 1;
        let level = (anywhere & columns).simd_ne(zero).to_bitmask() & 0b0111_1110 != 0;
        let south = (last & columns).simd_ne(zero).to_bitmask() & 1 << 6;
        reach |= (north | u64::from(level) << 3 | south) << third;
    }
    reach as Reach
}

pub struct Pass<'a> {
    pub tiles: &'a [Tile],
    pub edges: &'a FxHashMap<TileId, Edge>,
    pub source: &'a [Cells],
    pub awake: &'a [TileId],
    /// One for each awake tile.
    pub reaches: &'a mut [Reach],
    /// The tile at which `other_phase` and `spare` start.
    pub first_written: usize,
    pub other_phase: &'a mut [Cells],
    pub spare: &'a mut [Cells],
    pub generations: usize,
    pub from_odd: bool,
    pub is_fresh: bool,
    pub counting: Counting,
}

impl Pass<'_> {
    /// With more than one thread, `awake` must be in order.
    pub fn run_on(self, kernel: &Kernel, threads: usize) -> [Tally; HALO] {
        if threads == 1 || self.awake.len() < 2 {
            return if self.generations == 1 { kernel.run(Step(self)) } else { kernel.run(Leap(self)) };
        }
        let half = self.awake.len() * (threads / 2) / threads;
        let first_written = self.awake[half] as usize;
        let (awake, reaches) = (self.awake.split_at(half), self.reaches.split_at_mut(half));
        let other_phase = self.other_phase.split_at_mut(first_written - self.first_written);
        let spare = self.spare.split_at_mut(first_written - self.first_written);
        let low = Pass { awake: awake.0, reaches: reaches.0, other_phase: other_phase.0, spare: spare.0, ..self };
        let high = Pass {
            awake: awake.1,
            reaches: reaches.1,
            other_phase: other_phase.1,
            spare: spare.1,
            first_written,
            ..self
        };
        let (low, high) =
            rayon::join(|| low.run_on(kernel, threads / 2), || high.run_on(kernel, threads - threads / 2));
        std::array::from_fn(|generation| low[generation] + high[generation])
    }

    /// Starts fetching what a tile's leap reads and writes.
    #[inline(always)]
    fn prefetch(&self, id: usize) {
        let [nw, north, ne, west, _, east, sw, south, se] = self.tiles[id].neighbours.map(|id| id as usize);
        let (source, written) = (self.source.as_flattened(), id - self.first_written);
        for band in 0..BANDS {
            memory::prefetch(source, BANDS * west + band);
            memory::prefetch(source, BANDS * id + band);
            memory::prefetch(source, BANDS * east + band);
            memory::prefetch(self.spare.as_flattened(), BANDS * written + band);
            memory::prefetch(self.other_phase.as_flattened(), BANDS * written + band);
        }
        for (above, below) in [(nw, sw), (north, south), (ne, se)] {
            memory::prefetch(source, BANDS * above + BANDS - 1);
            memory::prefetch(source, BANDS * below);
        }
    }

    /// A tile with its halo, as bands of eight rows.
    #[inline(always)]
    fn gather<S: Simd>(&self, simd: S, tile: &Tile) -> [Vector<S>; 8] {
        let mut bands = [Vector::splat(simd, 0); 8];
        for (index, band) in bands.iter_mut().enumerate() {
            let (first, from) = match index {
                0 => (0, 5),
                7 => (6, 0),
                _ => (3, index - 1),
            };
            let west = self.source[tile.neighbours[first] as usize][from].load(simd);
            let middle = self.source[tile.neighbours[first + 1] as usize][from].load(simd);
            let east = self.source[tile.neighbours[first + 2] as usize][from].load(simd);
            *band = west >> SPAN as u32 | middle | east << SPAN as u32;
        }
        bands
    }

    #[inline(always)]
    fn leap<S: Simd, C: Circuit>(self, simd: S, circuits: &[C; 2]) -> [Tally; HALO] {
        let mut tallies = [Tally::default(); HALO];
        let mut counters = [Counter::new(simd); HALO];
        // The two generations before the last, by phase. They wait in memory, which leaves the registers to the block.
        let mut earlier = [Block([Vector::splat(simd, 0); 8]); 2];
        for (index, &id) in self.awake.iter().enumerate() {
            if let Some(&upcoming) = self.awake.get(index + PREFETCH_AHEAD).filter(|_| self.tiles.len() > MOST_CACHED) {
                self.prefetch(upcoming as usize);
            }
            let mut now = Block::from_bands(self.gather(simd, &self.tiles[id as usize]));
            for (generation, counter) in counters[..self.generations].iter_mut().enumerate() {
                if generation + 2 >= self.generations {
                    earlier[generation % 2] = now;
                }
                now.step_observed(
                    &circuits[(generation + usize::from(self.from_odd)) % 2],
                    #[inline(always)]
                    |lanes, before, after| {
                        counter.add(self.counting, [before, after, &[part(simd, &OWN_CELLS.0, lanes); 8]])
                    },
                );
            }
            self.reaches[index] = reach_of_difference::<S, C>(simd, &earlier[0], &now);
            store(&mut self.spare[id as usize - self.first_written], &now.to_bands());
            store(&mut self.other_phase[id as usize - self.first_written], &earlier[1].to_bands());
            if self.counting != Counting::Nothing && (index % 0x10000 == 0xFFFF || index + 1 == self.awake.len()) {
                for (counter, tally) in counters.iter_mut().zip(&mut tallies) {
                    counter.drain_into(tally);
                }
            }
        }
        tallies
    }

    #[inline(always)]
    fn step<S: Simd, C: Circuit>(self, simd: S, circuit: &C) -> [Tally; HALO] {
        let mut tallies = [Tally::default(); HALO];
        for (index, &id) in self.awake.iter().enumerate() {
            let tile = &self.tiles[id as usize];
            let edge = if tile.is_at_edge { Some(&self.edges[&id]) } else { None };
            let mut bands = self.gather(simd, tile);
            if let Some(edge) = edge {
                for (band, ghosts) in bands.iter_mut().zip(&edge.ghost_bands(self.source)) {
                    *band |= ghosts.load(simd);
                }
            }
            let mut block = Block::from_bands(bands);
            block.step(circuit);
            let mut now = block.to_bands();
            let (before, target) = (&self.source[id as usize], &mut self.other_phase[id as usize - self.first_written]);
            let mut changed = [Vector::splat(simd, 0); 8];
            for band in 0..target.len() {
                if let Some(edge) = edge {
                    now[band + 1] &= edge.inside[band].load(simd);
                }
                let (now, older) = (now[band + 1], target[band].load(simd));
                changed[band + 1] = if self.is_fresh { now | before[band].load(simd) } else { now ^ older };
            }
            store(target, &now);
            self.reaches[index] =
                reach_of_difference::<S, C>(simd, &Block::from_bands(changed), &Block([Vector::splat(simd, 0); 8]));
            if self.counting != Counting::Nothing {
                let Counts { populations, changes } = count(simd, target, before);
                tallies[0] = tallies[0] + Tally { population: populations[0].into(), changes: changes.into() };
            }
        }
        tallies
    }
}

#[inline(always)]
fn store<S: Simd>(cells: &mut Cells, bands: &[Vector<S>; 8]) {
    for (words, &band) in cells.iter_mut().zip(&bands[1..]) {
        words.store(band & OWN_COLUMNS);
    }
}

/// Each is a job of its own, since compilers are slow on very large functions.
struct Leap<'a>(Pass<'a>);
struct Step<'a>(Pass<'a>);

impl VectorJob for Leap<'_> {
    type Output = [Tally; HALO];

    #[inline(always)]
    fn run<S: Simd, C: Circuit>(self, simd: S, circuits: &[C; 2]) -> Self::Output {
        self.0.leap(simd, circuits)
    }
}

impl VectorJob for Step<'_> {
    type Output = [Tally; HALO];

    #[inline(always)]
    fn run<S: Simd, C: Circuit>(self, simd: S, circuits: &[C; 2]) -> Self::Output {
        let circuit = &circuits[usize::from(self.0.from_odd)];
        self.0.step(simd, circuit)
    }
}
