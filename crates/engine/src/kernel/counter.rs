//! Counting live cells and changes as they are stepped.

use fearless_simd::prelude::*;

use super::{Native, Words, gates, outlined, part, parts};
use crate::Tally;
use crate::stepper::Counting;

/// More counts of eight would overflow a byte.
pub const MOST_PARTIAL_COUNTS: usize = 31;

/// How a generation's counts differ from those that it would have if it were like the generation before last.
#[derive(Clone, Copy, Default)]
pub struct Shift {
    pub population: i64,
    pub changes: i64,
}

/// Adds up a [`Shift`], over at most [`MOST_PARTIAL_COUNTS`] registers. Each cell that differs from the generation
/// before last is one more or one fewer in each count.
pub struct ShiftCounter<S: Simd> {
    differing: Native<S>,
    live: Native<S>,
    changed: Native<S>,
}

impl<S: Simd> ShiftCounter<S> {
    #[inline(always)]
    pub fn new(simd: S) -> Self {
        let none = Native::<S>::splat(simd, 0);
        Self { differing: none, live: none, changed: none }
    }

    #[inline(always)]
    pub fn add(&mut self, counting: Counting, before: Native<S>, now: Native<S>, differing: Native<S>) {
        if counting == Counting::Nothing {
            return;
        }
        self.differing += partial_counts::<S>(differing);
        self.live += partial_counts::<S>(now & differing);
        if counting == Counting::Everything {
            self.changed += partial_counts::<S>(gates::differ_within(before, now, differing));
        }
    }

    #[inline(always)]
    pub fn add_to(self, counting: Counting, shift: &mut Shift) {
        if counting == Counting::Nothing {
            return;
        }
        // Each is under 2^16, so they share a word while the lanes are added up.
        let lanes = whole_counts::<S>(self.differing)
            | whole_counts::<S>(self.live) << 16
            | whole_counts::<S>(self.changed) << 32;
        let sums: u64 = lanes.as_slice().iter().sum();
        let sum = |place: u32| i64::from((sums >> place) as u16);
        shift.population += 2 * sum(16) - sum(0);
        shift.changes += 2 * sum(32) - sum(0);
    }
}

/// Adds up a [`Tally`] lane by lane: live cells in the low half of each word and changes in the high half.
#[derive(Clone, Copy)]
pub struct Counter<S: Simd>(Native<S>);

impl<S: Simd> Counter<S> {
    #[inline(always)]
    pub fn new(simd: S) -> Self {
        Self(Native::<S>::splat(simd, 0))
    }

    /// Adds the cells within `masks` of some rows.
    #[inline(always)]
    pub fn add<const N: usize>(
        &mut self,
        counting: Counting,
        before: &[Native<S>; N],
        now: &[Native<S>; N],
        masks: &[Native<S>; N],
    ) {
        const { assert!(N <= MOST_PARTIAL_COUNTS) };
        let none = Native::<S>::splat(self.0.token(), 0);
        if counting != Counting::Nothing {
            let mut live = none;
            for row in 0..N {
                live += partial_counts::<S>(now[row] & masks[row]);
            }
            self.0 += whole_counts::<S>(live);
        }
        if counting == Counting::Everything {
            let mut changed = none;
            for row in 0..N {
                changed += partial_counts::<S>(gates::differ_within(before[row], now[row], masks[row]));
            }
            self.0 += whole_counts::<S>(changed) << 32;
        }
    }

    /// Call this before 2^32 cells have been added.
    #[inline(always)]
    pub fn drain_into(&mut self, tally: &mut Tally) {
        let sum: u64 = self.0.as_slice().iter().sum();
        tally.population += sum & u64::from(u32::MAX);
        tally.changes += sum >> 32;
        *self = Self::new(self.0.token());
    }
}

/// The tally of a block's cells within some masks.
#[inline(always)]
pub fn tally_of<S: Simd>(
    simd: S,
    counting: Counting,
    before: &[Words; 8],
    now: &[Words; 8],
    masks: &[Words; 8],
) -> Tally {
    let mut counter = Counter::new(simd);
    for lanes in parts::<S>() {
        counter.add(
            counting,
            &parts_of(simd, before, lanes),
            &parts_of(simd, now, lanes),
            &parts_of(simd, masks, lanes),
        );
    }
    let mut tally = Tally::default();
    counter.drain_into(&mut tally);
    tally
}

#[inline(always)]
fn parts_of<S: Simd>(simd: S, vectors: &[Words; 8], lanes: usize) -> [Native<S>; 8] {
    let mut rows = [Native::<S>::splat(simd, 0); 8];
    for (row, words) in rows.iter_mut().zip(vectors) {
        *row = part(simd, &words.0, lanes);
    }
    rows
}

/// The live cells in some vectors at rest.
#[inline(always)]
pub fn live_cells<S: Simd>(simd: S, groups: impl Iterator<Item: AsRef<[Words]>>) -> u64 {
    let none = Native::<S>::splat(simd, 0);
    let mut sums = none;
    for group in groups {
        for rows in group.as_ref().chunks(MOST_PARTIAL_COUNTS / parts::<S>().len()) {
            let mut partial = none;
            for words in rows {
                for index in parts::<S>() {
                    partial += partial_counts::<S>(part(simd, &words.0, index));
                }
            }
            sums += whole_counts::<S>(partial);
        }
    }
    sums.as_slice().iter().sum()
}

/// Only AVX-512 counts a whole word in one instruction. The others count bytes, which are added up later.
#[inline(always)]
fn partial_counts<S: Simd>(cells: Native<S>) -> Native<S> {
    outlined(
        cells.token(),
        #[inline(always)]
        || {
            if gates::is_avx512(cells.token()) {
                cells.count_ones()
            } else {
                Bytes::from_bytes(cells.to_bytes().count_ones())
            }
        },
    )
}

#[inline(always)]
fn whole_counts<S: Simd>(partial: Native<S>) -> Native<S> {
    const LOW_BYTES: u64 = 0x00FF_00FF_00FF_00FF;
    if gates::is_avx512(partial.token()) {
        return partial;
    }
    let pairs = (partial & LOW_BYTES) + (partial >> 8 & LOW_BYTES);
    let fours = pairs + (pairs << 16);
    (fours + (fours << 32)) >> 48
}
