//! Runs of bricks, laid end to end with their halos, and stepped as if they were one tall column.
//!
//! What spills from one run into the next spoils only the halos.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::u32x16;

use super::Outgrown;
use super::bricks::{BrickSet, Group, Run};
use super::layout::{BRICK_WIDTH, BRICKS_PER_VECTOR, Bricks, GROUPS_PER_COLUMN, OWN_CELLS, REACH, Sheet, zeroed};
use crate::Work;
use crate::kernel::{Circuit, Native, Row, VectorJob};

/// With a brick above and one below, it fills a vector.
const LONGEST_RUN: u32 = BRICKS_PER_VECTOR as u32 - 2;

const WEST_CELLS: u32 = ((1 << REACH) - 1) << REACH;
const EAST_CELLS: u32 = WEST_CELLS << (BRICK_WIDTH - REACH);

/// A tape holds three generations. The first is the one that was gathered, until a pass ends there.
const STAGES: usize = 3;
const FIRST: usize = 0;
const ODD: usize = 1;
const TWO_ON: usize = 2;

/// In bricks. It is an odd number of vectors, which keeps the strips out of each other's way in the cache.
const STRIP: usize = 129 * BRICKS_PER_VECTOR;
/// A vector may be written at the end, and one after that is read.
const LONGEST_TAPE: usize = STRIP - 3 * BRICKS_PER_VECTOR;
const STAGE: usize = REACH * STRIP;
const WORDS: usize = STAGES * STAGE;

pub struct Tape {
    runs: Vec<Run>,
    /// In bricks, halos included.
    length: usize,
    /// From where a vector would be aligned, a strip for each stage and each row of a brick.
    words: Box<[u32; WORDS + BRICKS_PER_VECTOR]>,
}

impl Default for Tape {
    fn default() -> Self {
        Self { runs: Vec::new(), length: 0, words: zeroed() }
    }
}

#[inline(always)]
fn aligned(words: &mut [u32; WORDS + BRICKS_PER_VECTOR]) -> &mut [u32] {
    let start = words.as_ptr().align_offset(size_of::<[u32; BRICKS_PER_VECTOR]>()) % BRICKS_PER_VECTOR;
    &mut words[start..][..WORDS]
}

/// A brick past the end of the tape is given the last place.
#[inline(always)]
fn place(stage: usize, row: usize, brick: usize) -> Range<usize> {
    let start = stage * STAGE + row * STRIP + brick.min(STRIP - BRICKS_PER_VECTOR);
    start..start + BRICKS_PER_VECTOR
}

#[inline(always)]
fn load<S: Simd>(simd: S, words: &[u32], stage: usize, brick: usize) -> Bricks<S> {
    let mut bricks = [u32x16::splat(simd, 0); REACH];
    for (row, vector) in bricks.iter_mut().enumerate() {
        *vector = u32x16::from_slice(simd, &words[place(stage, row, brick)]);
    }
    bricks
}

impl Tape {
    pub const BYTES: usize = size_of::<[u32; WORDS]>();

    /// The work of a pass over what was last gathered, given that of one generation of a block.
    pub fn pass_work(&self, block_work: Work) -> Work {
        const BASE: Work = 20;
        const PER_RUN: Work = 10;
        // So many bricks take as long for a whole pass as a block takes for one generation.
        const BRICKS_PER_BLOCK: Work = 8;
        BASE + self.runs.len() as Work * PER_RUN + self.length as Work * block_work / BRICKS_PER_BLOCK
    }

    /// It takes all the groups, and fails if they do not fit.
    #[inline(always)]
    pub fn gather<S: Simd>(
        &mut self,
        simd: S,
        cells: &Sheet,
        groups: impl Iterator<Item = Group>,
    ) -> Result<(), Outgrown> {
        let words = aligned(&mut self.words);
        let mut length = 0;
        self.runs.clear();
        for group in groups {
            for run in group.runs(LONGEST_RUN) {
                for (row, vector) in cells.load_with_halo(simd, run.first - 1).into_iter().enumerate() {
                    vector.store_slice(&mut words[place(FIRST, row, length)]);
                }
                self.runs.push(run);
                length += run.length + 2;
            }
        }
        self.length = length;
        if length <= LONGEST_TAPE { Ok(()) } else { Err(Outgrown) }
    }

    /// After a whole pass: stores the cells, and wakes all that is within reach of a change in the last two generations.
    #[inline(always)]
    pub fn finish_pass<S: Simd>(&mut self, simd: S, cells: &mut Sheet, awake: &mut BrickSet) {
        let words = aligned(&mut self.words);
        let mut brick = 1;
        for &run in &self.runs {
            let now = load(simd, words, FIRST, brick);
            let before = load(simd, words, TWO_ON, brick);
            let changes = (now[0] ^ before[0]) | (now[1] ^ before[1]) | (now[2] ^ before[2]) | (now[3] ^ before[3]);
            cells.store(simd, run, now);
            for (across, columns) in [(-1, WEST_CELLS), (0, OWN_CELLS), (1, EAST_CELLS)] {
                let mut reached = run.group((changes & columns).simd_ne(0).to_bitmask() & run.mask());
                reached.index = reached.index.wrapping_add_signed(across * GROUPS_PER_COLUMN as isize);
                awake.add_spread(reached);
            }
            brick += run.length + 2;
        }
    }

    /// After half a pass: stores the cells that are live in any of its three generations.
    #[inline(always)]
    pub fn store_trails<S: Simd>(&mut self, simd: S, trails: &mut Sheet) {
        let words = aligned(&mut self.words);
        let mut brick = 1;
        for &run in &self.runs {
            let mut any = load(simd, words, FIRST, brick);
            for stage in [ODD, TWO_ON] {
                for (any, row) in any.iter_mut().zip(load(simd, words, stage, brick)) {
                    *any |= row;
                }
            }
            trails.store(simd, run, any);
            brick += run.length + 2;
        }
    }

    #[inline(always)]
    fn step<S: Simd>(&mut self, simd: S, circuit: &impl Circuit, from: usize, to: usize) {
        let lanes = S::u32s::LEN;
        let words = aligned(&mut self.words);
        let mut first = row(simd, &words[from * STAGE..]);
        // At the top of the tape, any row will do.
        let mut previous_last = first;
        let mut brick = 0;
        while brick < self.length {
            let source = &words[from * STAGE + brick..][..(REACH - 1) * STRIP + lanes];
            let last = row(simd, &source[3 * STRIP..]);
            let next_first = row(simd, &source[lanes..]);
            let above = previous_last.zip(last, from_previous_bricks::<S>);
            let below = first.zip(next_first, from_next_bricks::<S>);
            let rows = [above, first, row(simd, &source[STRIP..]), row(simd, &source[2 * STRIP..]), last, below];
            previous_last = last;
            first = next_first;
            let next: [_; REACH] = circuit.next(simd, &rows);
            let target = &mut words[to * STAGE + brick..][..(REACH - 1) * STRIP + lanes];
            for (row, next) in next.into_iter().enumerate() {
                next.bitcast::<S::u32s>().store_slice(&mut target[row * STRIP..][..lanes]);
            }
            brick += lanes;
        }
    }
}

/// The first words of a strip. Circuits take two words as one, so each spills into the halo of the other.
#[inline(always)]
fn row<S: Simd>(simd: S, words: &[u32]) -> Row<Native<S>> {
    Row::new(S::u32s::from_slice(simd, &words[..S::u32s::LEN]).bitcast::<Native<S>>())
}

/// Each word takes the one before it, and the first takes the last of `before`.
#[inline(always)]
fn from_previous_bricks<S: Simd>(before: Native<S>, own: Native<S>) -> Native<S> {
    let before: S::u32s = before.bitcast();
    let own: S::u32s = own.bitcast();
    match S::u32s::LEN {
        4 => before.slide::<3>(own).bitcast(),
        8 => before.slide::<7>(own).bitcast(),
        _ => before.slide::<15>(own).bitcast(),
    }
}

/// Each word takes the one after it, and the last takes the first of `after`.
#[inline(always)]
fn from_next_bricks<S: Simd>(own: Native<S>, after: Native<S>) -> Native<S> {
    own.bitcast::<S::u32s>().slide::<1>(after.bitcast::<S::u32s>()).bitcast()
}

/// Steps a tape on from an even generation, by up to [`REACH`].
pub struct Stepping<'a> {
    pub tape: &'a mut Tape,
    pub generations: usize,
}

impl VectorJob for Stepping<'_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd, C: Circuit>(self, simd: S, circuits: &[C; 2]) {
        const ORDER: [usize; REACH + 1] = [FIRST, ODD, TWO_ON, ODD, FIRST];
        for generation in 0..self.generations {
            self.tape.step(simd, &circuits[generation % 2], ORDER[generation], ORDER[generation + 1]);
        }
    }
}
