//! One pass over the awake tiles.

use fearless_simd::prelude::*;

use super::banks::PassBanks;
use super::edges::Edges;
use super::map::{Reach, Tile, TileId};
use super::{BANDS, Cells, MOST_CACHED, union};
use crate::kernel::{Block, Circuit, Counter, HALO, Kernel, PlaneSet, SPAN, Vector, VectorJob, Words, part};
use crate::stepper::{Counting, PassOutcome};
use crate::{Tally, memory};

/// How many tiles ahead their cells are fetched.
const PREFETCH_AHEAD: usize = 3;

/// Counters are drained after this many tiles, well before they could overflow.
const TILES_PER_DRAIN: usize = 1 << 16;

const OWN_COLUMNS: u64 = ((1 << SPAN) - 1) << HALO;
/// The tile within any vector of a block.
pub const OWN_CELLS: Words =
    Words([0, OWN_COLUMNS, OWN_COLUMNS, OWN_COLUMNS, OWN_COLUMNS, OWN_COLUMNS, OWN_COLUMNS, 0]);

/// The counts of two generations of a tile.
#[derive(Clone, Copy, Default)]
pub struct TileCounts {
    pub populations: [u16; 2],
    /// The cells in which they differ.
    pub changes: u16,
    /// Whether there is anything in any plane, counted or not.
    pub holds_cells: [bool; 2],
}

impl TileCounts {
    /// The three counts share each word, 16 bits apart, so that the lanes are added up only once.
    #[inline(always)]
    pub fn of<S: Simd>(simd: S, first: &Cells, second: &Cells) -> Self {
        let mut sums = Vector::splat(simd, 0);
        for (first, second) in first.iter().zip(second) {
            let first = first.load(simd);
            let second = second.load(simd);
            sums += first.count_ones() + (second.count_ones() << 16) + ((first ^ second).count_ones() << 32);
        }
        let sums = sums.reduce_sum();
        let populations = [sums as u16, (sums >> 16) as u16];
        Self { populations, changes: (sums >> 32) as u16, holds_cells: [populations[0] > 0, populations[1] > 0] }
    }

    /// From all the planes of each generation, of which the first so many are counted.
    #[inline(always)]
    pub fn of_planes<S: Simd>(simd: S, first: &[Cells], second: &[Cells], counted: usize) -> Self {
        if let ([first], [second]) = (first, second) {
            return Self::of(simd, first, second);
        }
        let counts = Self::of(simd, &union(&first[..counted]), &union(&second[..counted]));
        Self { holds_cells: [union(first) != Cells::default(), union(second) != Cells::default()], ..counts }
    }

    /// That of the first generation, if the second came just before it.
    #[inline(always)]
    pub fn first_tally(self) -> Tally {
        Tally { population: self.populations[0].into(), changes: self.changes.into() }
    }
}

/// The columns within `margin` of a tile's west side, all of them, and those within `margin` of its east side.
#[inline(always)]
const fn thirds(margin: usize) -> [u64; 3] {
    let strip = (1 << margin) - 1;
    [strip << HALO, OWN_COLUMNS, strip << (HALO + SPAN - margin)]
}

/// The reach of a tile in which every live cell is a change.
pub fn reach_of_cells(cells: &Cells) -> Reach {
    let bands = cells.map(|band| band.0.iter().fold(0, |any, row| any | row));
    let all_bands = bands.iter().fold(0, |any, band| any | band);
    let mut reach = 0;
    for (down, rows) in [bands[0], all_bands, bands[BANDS - 1]].into_iter().enumerate() {
        for (across, columns) in thirds(HALO).into_iter().enumerate() {
            reach |= Reach::from(rows & columns != 0) << (3 * down + across);
        }
    }
    reach
}

/// A change reaches a neighbour if it is within one pass of it.
#[inline(always)]
pub fn reach_of_difference<S: Simd>(simd: S, a: &Block<S>, b: &Block<S>, longest_pass: usize) -> Reach {
    // The tile's first rows are in lane 1 of the first vectors, and its last rows in lane 6 of the last.
    let zero = Vector::splat(simd, 0);
    let mut anywhere = zero;
    let mut first = zero;
    let mut last = zero;
    for (index, (&a, &b)) in a.0.iter().zip(&b.0).enumerate() {
        anywhere |= a ^ b;
        first |= if index < longest_pass { a ^ b } else { zero };
        last |= if index >= 8 - longest_pass { a ^ b } else { zero };
    }
    let mut reach = 0;
    for (third, columns) in thirds(longest_pass).into_iter().enumerate() {
        let north = (first & columns).simd_ne(zero).to_bitmask() >> 1 & 1;
        let level = (anywhere & columns).simd_ne(zero).to_bitmask() & 0b0111_1110 != 0;
        let south = (last & columns).simd_ne(zero).to_bitmask() & 1 << 6;
        reach |= (north | u64::from(level) << 3 | south) << third;
    }
    reach as Reach
}

pub struct Pass<'a> {
    pub tiles: &'a [Tile],
    pub edges: &'a Edges,
    pub banks: PassBanks<'a>,
    pub awake: &'a [TileId],
    /// One for each awake tile.
    pub reaches: &'a mut [Reach],
    pub generations: usize,
    pub counting: Counting,
}

impl Pass<'_> {
    /// With more than one thread, `awake` must be in order.
    pub fn run_on(self, kernel: &Kernel, threads: usize) -> PassOutcome {
        if threads == 1 || self.awake.len() < 2 {
            return match self.generations {
                _ if self.banks.planes != PlaneSet::TWO_STATE => self.run_planes(kernel),
                1 => kernel.run(ShortPass(self)).into(),
                _ => kernel.run(LongPass(self)).into(),
            };
        }
        let low_threads = threads / 2;
        let high_threads = threads - low_threads;
        let low_tiles = self.awake.len() * low_threads / threads;
        let (low_awake, high_awake) = self.awake.split_at(low_tiles);
        let (low_reaches, high_reaches) = self.reaches.split_at_mut(low_tiles);
        let (low_banks, high_banks) = self.banks.split_at(high_awake[0]);
        let low = Pass { awake: low_awake, reaches: low_reaches, banks: low_banks, ..self };
        let high = Pass { awake: high_awake, reaches: high_reaches, banks: high_banks, ..self };
        let (low, high) = rayon::join(|| low.run_on(kernel, low_threads), || high.run_on(kernel, high_threads));
        low + high
    }

    /// Starts fetching what a long pass reads and writes for one of a tile's `planes`.
    #[inline(always)]
    pub fn prefetch(&self, id: usize, planes: usize, plane: usize) {
        let [nw, north, ne, west, own, east, sw, south, se] =
            self.tiles[id].neighbours.map(|id| id as usize * planes + plane);
        let source = self.banks.source.as_flattened();
        let written = (id - self.banks.first_written) * planes + plane;
        for band in 0..BANDS {
            memory::prefetch(source, BANDS * west + band);
            memory::prefetch(source, BANDS * own + band);
            memory::prefetch(source, BANDS * east + band);
            memory::prefetch(self.banks.spare.as_flattened(), BANDS * written + band);
            memory::prefetch(self.banks.other_parity.as_flattened(), BANDS * written + band);
        }
        for (above, below) in [(nw, sw), (north, south), (ne, se)] {
            memory::prefetch(source, BANDS * above + BANDS - 1);
            memory::prefetch(source, BANDS * below);
        }
    }

    /// One of a tile's `planes` with its halo, as bands of eight rows.
    #[inline(always)]
    pub fn gather<S: Simd>(&self, simd: S, tile: &Tile, planes: usize, plane: usize) -> [Vector<S>; 8] {
        let mut bands = [Vector::splat(simd, 0); 8];
        for (index, band) in bands.iter_mut().enumerate() {
            // The first band is the last of the tiles above, and the last band is the first of those below.
            let neighbours = &tile.neighbours[3 * index.div_ceil(BANDS)..];
            let from = (index + BANDS - 1) % BANDS;
            let west = self.banks.source[neighbours[0] as usize * planes + plane][from].load(simd);
            let middle = self.banks.source[neighbours[1] as usize * planes + plane][from].load(simd);
            let east = self.banks.source[neighbours[2] as usize * planes + plane][from].load(simd);
            *band = west >> SPAN as u32 | middle | east << SPAN as u32;
        }
        bands
    }

    /// The same, with what lies beyond any edge of the grid.
    #[inline(always)]
    pub fn gather_with_ghosts<S: Simd>(&self, simd: S, id: TileId, planes: usize, plane: usize) -> [Vector<S>; 8] {
        let tile = &self.tiles[id as usize];
        let mut bands = self.gather(simd, tile, planes, plane);
        if tile.is_at_edge {
            for (band, ghosts) in
                bands.iter_mut().zip(&self.edges.get(id).ghost_bands(self.banks.source, planes, plane))
            {
                *band |= ghosts.load(simd);
            }
        }
        bands
    }

    /// Stores the bands that a short pass made of one of a tile's `planes`, and returns those of its changes.
    #[inline(always)]
    pub fn store_next<S: Simd>(
        &mut self,
        simd: S,
        id: TileId,
        planes: usize,
        plane: usize,
        mut now: [Vector<S>; 8],
    ) -> [Vector<S>; 8] {
        let edge = if self.tiles[id as usize].is_at_edge { Some(self.edges.get(id)) } else { None };
        let before = &self.banks.source[id as usize * planes + plane];
        let target = &mut self.banks.other_parity[(id as usize - self.banks.first_written) * planes + plane];
        let mut changed = [Vector::splat(simd, 0); 8];
        for band in 0..target.len() {
            if let Some(edge) = edge {
                now[band + 1] &= edge.inside()[band].load(simd);
            }
            let now = now[band + 1];
            let older = target[band].load(simd);
            changed[band + 1] = if self.banks.is_fresh { now | before[band].load(simd) } else { now ^ older };
        }
        store(target, &now);
        changed
    }

    #[inline(always)]
    fn run_long<S: Simd, C: Circuit>(self, simd: S, circuits: &[C; 2]) -> [Tally; HALO] {
        let mut tallies = [Tally::default(); HALO];
        let mut counters = [Counter::new(simd); HALO];
        // The two generations before the last, by parity. They wait in memory, which leaves the registers to the block.
        let mut earlier = [Block([Vector::splat(simd, 0); 8]); 2];
        for (index, &id) in self.awake.iter().enumerate() {
            if self.tiles.len() > MOST_CACHED
                && let Some(&upcoming) = self.awake.get(index + PREFETCH_AHEAD)
            {
                self.prefetch(upcoming as usize, 1, 0);
            }
            let mut now = Block::from_bands(self.gather(simd, &self.tiles[id as usize], 1, 0));
            for (generation, counter) in counters[..self.generations].iter_mut().enumerate() {
                if generation + 2 >= self.generations {
                    earlier[generation % 2] = now;
                }
                now.step_observed(
                    &circuits[(generation + usize::from(self.banks.from_odd)) % 2],
                    #[inline(always)]
                    |lanes, before, after| {
                        counter.add(self.counting, before, after, &[part(simd, &OWN_CELLS.0, lanes); 8])
                    },
                );
            }
            self.reaches[index] = reach_of_difference(simd, &earlier[0], &now, C::LONGEST_PASS);
            let written = id as usize - self.banks.first_written;
            store(&mut self.banks.spare[written], &now.to_bands());
            store(&mut self.banks.other_parity[written], &earlier[1].to_bands());
            let done = index + 1;
            if self.counting != Counting::Nothing && (done % TILES_PER_DRAIN == 0 || done == self.awake.len()) {
                for (counter, tally) in counters.iter_mut().zip(&mut tallies) {
                    counter.drain_into(tally);
                }
            }
        }
        tallies
    }

    #[inline(always)]
    fn run_short<S: Simd, C: Circuit>(mut self, simd: S, circuit: &C) -> [Tally; HALO] {
        let mut tallies = [Tally::default(); HALO];
        for (index, &id) in self.awake.iter().enumerate() {
            let mut block = Block::from_bands(self.gather_with_ghosts(simd, id, 1, 0));
            block.step(circuit);
            let changed = Block::from_bands(self.store_next(simd, id, 1, 0, block.to_bands()));
            let nothing = Block([Vector::splat(simd, 0); 8]);
            self.reaches[index] = reach_of_difference(simd, &changed, &nothing, C::LONGEST_PASS);
            if self.counting != Counting::Nothing {
                let now = &self.banks.other_parity[id as usize - self.banks.first_written];
                tallies[0] = tallies[0] + TileCounts::of(simd, now, &self.banks.source[id as usize]).first_tally();
            }
        }
        tallies
    }
}

#[inline(always)]
pub fn store<S: Simd>(cells: &mut Cells, bands: &[Vector<S>; 8]) {
    for (words, &band) in cells.iter_mut().zip(&bands[1..]) {
        words.store(band & OWN_COLUMNS);
    }
}

/// Each is a job of its own, since compilers are slow on very large functions.
struct LongPass<'a>(Pass<'a>);
struct ShortPass<'a>(Pass<'a>);

impl VectorJob for LongPass<'_> {
    type Output = [Tally; HALO];

    #[inline(always)]
    fn run<S: Simd, C: Circuit>(self, simd: S, circuits: &[C; 2]) -> Self::Output {
        self.0.run_long(simd, circuits)
    }
}

impl VectorJob for ShortPass<'_> {
    type Output = [Tally; HALO];

    #[inline(always)]
    fn run<S: Simd, C: Circuit>(self, simd: S, circuits: &[C; 2]) -> Self::Output {
        let circuit = &circuits[usize::from(self.0.banks.from_odd)];
        self.0.run_short(simd, circuit)
    }
}
