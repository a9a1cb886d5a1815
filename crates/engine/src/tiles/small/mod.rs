//! The stepper for scattered activity on the endless plane: tiles of 16 by 8 cells, a generation at a time.
//!
//! A glider keeps two of the large tiles awake, and so has 8,000 cells stepped. It keeps two or three of these awake,
//! which hold 300. Each costs more for its size, so the large tiles win where much is happening.
//!
//! The tiles of odd generations lie one cell to the south-east of those of even ones. So a tile is made from a window
//! of four tiles and not nine, with no halo, and a change wakes at most four:
//!
//! ```text
//!  even tiles   e e e e E E E E      Along either axis, with tiles cut to four cells:
//!  odd tiles      o o o o O O O O    `o` is made from `e` and the first two cells of `E`,
//!  even again   e e e e E E E E      and `E` from `O` and the last two cells of `o`.
//! ```
//!
//! Even and odd count from the starting generation. Each has a bank, so a new tile replaces that of two generations
//! before. Invariant: a tile that is not awake would come out as it already is.
//!
//! Tiles are made and freed in [`Patches`], and the [`Schedule`] says which are awake.

mod patches;
mod schedule;
mod step;

use std::hash::BuildHasher;
use std::ops::Range;

use fearless_simd::{dispatch, prelude::*, u16x8, u32x4};
use rustc_hash::FxBuildHasher;

use super::{MOST_RESTING_TALLIES, SNAPSHOT_BYTES, bounds_of};
use crate::kernel::{Kernel, PlaneSet};
use crate::resumable::{Budget, Meter, Paused, Resumable};
use crate::stepper::{
    AwakeTiles, Conditions, Counting, Estimate, Filling, PieceExport, Pieces, StepRequest, Stepper, StepperFactory,
    Stride,
};
use crate::{Generation, Pattern, PatternBuilder, Point, Rect, StepError, StepperKind, Tally, Work, cost};
use patches::{PATCH_SIDE, Patches};
use schedule::Schedule;
use step::{Outcome, Step};

pub(super) const WIDTH: usize = 16;
pub(super) const HEIGHT: usize = 8;

/// One call steps at most this many generations, so that another stepper gets its chance.
const LONGEST_STRIDE: Generation = 32;
/// It also ends after this much work, so that the rate which the policy sees is recent.
const MOST_STRIDE_WORK: Work = 20_000;
/// More awake tiles than this do not fit in the caches.
const MOST_CACHED: usize = 8000;
/// Filling the patches, and taking a snapshot of them, may pause after this many.
const PATCHES_PER_PIECE: usize = 1024;
const PATCH_BYTES: usize = patches::BYTES + 2 * SNAPSHOT_BYTES;

/// Rows from the top, with the western cell lowest.
#[derive(Clone, Copy, Default, PartialEq)]
#[repr(align(16))]
struct Tile([u16; HEIGHT]);

/// The two columns of a new tile that the tile beside it will read, after a step from each parity,
const BORDER_COLUMNS: [u16; 2] = [0b11 << (WIDTH - 2), 0b11];
/// and the two rows that the one above or below it will.
const BORDER_ROWS: [Range<usize>; 2] = [HEIGHT - 2..HEIGHT, 0..2];

impl Tile {
    #[inline(always)]
    fn load<S: Simd>(&self, simd: S) -> u32x4<S> {
        u16x8::load_array_ref(simd, &self.0).bitcast()
    }

    #[inline(always)]
    fn population(&self) -> u32 {
        let bits = |rows: &[u16; 4]| rows.iter().rev().fold(0, |bits, &row| bits << WIDTH | u64::from(row));
        self.0.as_chunks().0.iter().map(|rows| bits(rows).count_ones()).sum()
    }

    /// For a tile made from this parity, which of its links will read any of these cells.
    fn reaches(self, parity: usize) -> [bool; 4] {
        let columns_of = |rows: &[u16]| rows.iter().fold(0, |any, row| any | row);
        let all = columns_of(&self.0);
        let border = columns_of(&self.0[BORDER_ROWS[parity].clone()]);
        [all, all & BORDER_COLUMNS[parity], border, border & BORDER_COLUMNS[parity]].map(|cells| cells != 0)
    }
}

pub struct SmallTilesFactory;

impl StepperFactory for SmallTilesFactory {
    fn kind(&self) -> StepperKind {
        StepperKind::SmallTiles
    }

    fn can_run(&self, conditions: &Conditions) -> bool {
        let world = conditions.world;
        world.grid.is_endless() && world.rule.wide().is_none() && conditions.planes == PlaneSet::TWO_STATE
    }

    fn can_count(&self) -> bool {
        true
    }

    fn estimate(&self, pattern: &Pattern, conditions: &Conditions) -> Option<Estimate> {
        // A patch is as large as four leaves, but scattered leaves have a patch each.
        let leaves_per_patch = if cost::is_dense(pattern) { 4 } else { 1 };
        let tile_work = cost::small_tiles::tiles(1, conditions.kernel.block_work());
        Some(Estimate {
            bytes: u64::from(pattern.leaf_count()) * PATCH_BYTES as u64 / leaves_per_patch,
            work_per_generation: AwakeTiles::at_first(pattern).small as f64 * tile_work as f64,
        })
    }

    fn fill(&self, pattern: Pattern, generation: Generation, conditions: Conditions) -> Filling {
        Resumable::new(|meter| async move {
            let tiles = SmallTiles::new(pattern, generation, conditions, &meter).await?;
            Ok(Box::new(tiles) as Box<dyn Stepper>)
        })
    }
}

struct SmallTiles {
    patches: Patches,
    schedule: Schedule,
    kernel: Kernel,
    /// That of the present generation.
    parity: usize,
    starts_odd: bool,
    /// How much of the counts is kept up. It is the most that has been asked for, and nothing is known before a step.
    counting: Option<Counting>,
    /// The counts of the present generation. Stepping only shifts them, so sleeping tiles need none of their own.
    tally: Tally,
    population_before: u64,
    export: PieceExport,
}

impl SmallTiles {
    async fn new(
        pattern: Pattern,
        generation: Generation,
        conditions: Conditions,
        meter: &Meter,
    ) -> Result<Self, StepError> {
        let mut patches = Patches::new(pattern.centre(), conditions.memory_bytes / PATCH_BYTES);
        pattern.visit_leaves(meter, |corner, rows| patches.add_leaf(corner, rows)).await;
        let mut schedule = Schedule::default();
        let filled = patches.id_count();
        for first in (0..filled).step_by(PATCHES_PER_PIECE) {
            let ids = first..filled.min(first + PATCHES_PER_PIECE);
            schedule.wake_cells(&mut patches, ids.clone(), 0);
            meter.spend(ids.len() as Work * cost::small_tiles::FIRST_WAKING).await;
        }
        patches.plan_first_sweep();
        patches.check()?;
        // The odd bank starts empty, and stands for the generation before.
        let population = pattern.cell_count();
        Ok(Self {
            patches,
            schedule,
            kernel: conditions.kernel,
            parity: 0,
            starts_odd: generation % 2 == 1,
            counting: None,
            tally: Tally { population, changes: population },
            population_before: 0,
            export: PieceExport::new(pattern),
        })
    }

    fn generation_work(&self) -> Work {
        let awake = self.schedule.awake().len();
        let cache_misses = awake.saturating_sub(MOST_CACHED) as Work * cost::small_tiles::CACHE_MISSES;
        cost::small_tiles::GENERATION_BASE + cost::small_tiles::tiles(awake, self.kernel.block_work()) + cache_misses
    }

    /// Makes sure that so much is counted from now on, and returns the work done.
    fn keep_up(&mut self, wanted: Counting) -> Work {
        let kept = *self.counting.get_or_insert(wanted);
        if wanted <= kept {
            return 0;
        }
        // As at the start, the counts are known if the generation before is taken to be empty.
        let population = self.cell_count();
        self.counting = Some(wanted);
        self.tally = Tally { population, changes: population };
        self.population_before = 0;
        self.patches.clear_bank(1 - self.parity);
        let patches = self.patches.id_count();
        self.schedule.wake_cells(&mut self.patches, 0..patches, self.parity);
        patches as Work * cost::small_tiles::FIRST_WAKING
    }

    fn step_generation(&mut self) {
        let step = Step {
            banks: self.patches.start_generation(self.parity),
            agenda: self.schedule.start_generation(),
            from_odd: self.starts_odd != (self.parity == 1),
            counting: self.counting.unwrap_or(Counting::Nothing),
        };
        let Outcome { reached, shift } = step.run_on(&self.kernel, self.parity);
        self.schedule.finish_generation(reached, &mut self.patches, self.parity);
        self.repeat_generation();
        self.tally.population = self.tally.population.wrapping_add_signed(shift.population);
        self.tally.changes = self.tally.changes.wrapping_add_signed(shift.changes);
    }

    /// Goes on to a generation that is like the one before this.
    fn repeat_generation(&mut self) {
        std::mem::swap(&mut self.tally.population, &mut self.population_before);
        self.parity ^= 1;
    }

    fn rest(&mut self, request: StepRequest, tallies: &mut Vec<Tally>) -> Stride {
        if request.counting == Counting::Nothing {
            if request.generations % 2 == 1 {
                self.repeat_generation();
            }
            return Stride { generations: request.generations, work: cost::tiles::REST };
        }
        let generations = request.generations.min(MOST_RESTING_TALLIES);
        for _ in 0..generations {
            self.repeat_generation();
            tallies.push(self.tally);
        }
        Stride { generations, work: generations as Work * cost::tiles::REST }
    }

    fn present(&self) -> Present<'_> {
        Present { patches: &self.patches, parity: self.parity }
    }
}

impl Stepper for SmallTiles {
    fn kind(&self) -> StepperKind {
        StepperKind::SmallTiles
    }

    fn step(&mut self, request: StepRequest, tallies: &mut Vec<Tally>) -> Result<Stride, StepError> {
        self.patches.check()?;
        self.export.discard();
        let mut stride = Stride { generations: 0, work: self.keep_up(request.counting) };
        if self.schedule.awake().is_empty() {
            return Ok(self.rest(request, tallies));
        }
        // The odd generations go first, which leaves a round number in case HashLife takes over.
        let wanted = (request.generations - 1) % LONGEST_STRIDE + 1;
        let budget = request.budget.min(MOST_STRIDE_WORK);
        loop {
            stride.work += self.generation_work();
            stride.generations += 1;
            self.step_generation();
            if request.counting != Counting::Nothing {
                tallies.push(self.tally);
            }
            if stride.generations == wanted || stride.work >= budget || self.patches.check().is_err() {
                break;
            }
        }
        self.patches.sweep_if_due(|patch| self.schedule.is_asleep(patch));
        Ok(stride)
    }

    fn useful_threads(&self, _: usize) -> usize {
        1
    }

    fn cell_count(&self) -> u64 {
        if self.counting != Some(Counting::Nothing) {
            return self.tally.population;
        }
        let tiles = self.patches.bank(self.parity);
        dispatch!(self.kernel.level(), _ => tiles.iter().map(|tile| u64::from(tile.population())).sum())
    }

    fn bounds(&mut self) -> Option<Rect> {
        let patches = self.present().occupied(0..self.patches.id_count());
        patches.filter_map(|(top_left, rows)| bounds_of(&rows, top_left)).reduce(Rect::union)
    }

    fn export(&mut self, budget: &mut Budget) -> Result<Pattern, Paused> {
        self.export.resume(&Present { patches: &self.patches, parity: self.parity }, budget)
    }

    /// A sum, since the order of the patches depends on their history.
    fn digest(&self) -> u64 {
        let patches = self.present().occupied(0..self.patches.id_count());
        patches.map(|patch| FxBuildHasher.hash_one(patch)).fold(0, u64::wrapping_add)
    }

    fn generations_per_digest(&self) -> Generation {
        (self.patches.count() as Work * cost::small_tiles::DIGEST / self.generation_work()).into()
    }

    fn tile_count(&self) -> usize {
        cost::small_tiles::large_tiles_over(self.patches.count())
    }

    fn awake_count(&self) -> usize {
        cost::small_tiles::large_tiles_over(self.schedule.awake_patches())
    }

    fn awake_tiles(&self) -> Option<AwakeTiles> {
        Some(AwakeTiles { large: self.awake_count(), small: self.schedule.awake().len() })
    }
}

/// The cells of the present generation.
#[derive(Clone, Copy)]
struct Present<'a> {
    patches: &'a Patches,
    parity: usize,
}

impl Present<'_> {
    /// The top left cell and the rows of each of these patches that holds any cells.
    fn occupied(self, ids: Range<usize>) -> impl Iterator<Item = (Point, [u64; PATCH_SIDE])> {
        ids.filter_map(move |patch| self.patches.rows(patch, self.parity))
    }
}

impl Pieces for Present<'_> {
    fn piece_count(&self) -> usize {
        self.patches.id_count().div_ceil(PATCHES_PER_PIECE)
    }

    fn plane_count(&self) -> usize {
        1
    }

    fn add_piece(&self, piece: usize, _: Range<usize>, builder: &mut PatternBuilder) -> Work {
        let first = piece * PATCHES_PER_PIECE;
        let ids = first..self.patches.id_count().min(first + PATCHES_PER_PIECE);
        for (top_left, rows) in self.occupied(ids.clone()) {
            builder.add_rows(top_left, &rows);
        }
        cost::small_tiles::large_tiles_over(ids.len()) as Work * cost::tiles::EXPORT
    }
}
