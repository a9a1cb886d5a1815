//! What a stepper is, and how time, effort and failure are told.
//!
//! A new stepper is a folder that implements [`StepperFactory`] and [`Stepper`], and a [`StepperKind`].
//! `universe/policy` then says when it should run.

mod export;

use serde::{Deserialize, Serialize};

pub(crate) use export::{PieceExport, Pieces};

use crate::kernel::{HALO, Kernel, PlaneSet, Words};
use crate::resumable::{Budget, Paused, Resumable};
use crate::{Pattern, Population, Rect, World, cost};

/// A generation's number, or a count of generations.
pub type Generation = u128;

/// The last generation that can be reached.
pub const GENERATION_LIMIT: Generation = 1 << 126;

/// Counted effort. One unit is very roughly a nanosecond on a recent desktop core, but it is never measured:
/// the caller finds out how much fits in its time.
pub type Work = u64;

/// The algorithms behind a [`Universe`](crate::Universe). Only tests and benchmarks need to name one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum StepperKind {
    /// Every cell of a plain torus, every generation.
    Dish,
    /// Only the tiles in which something is happening, on any grid.
    Tiles,
    /// Remembered futures of squares, on the endless plane.
    HashLife,
    /// Running sums, for Larger than Life and HROT, which no other stepper runs.
    Wide,
    /// Far smaller tiles, for two states on the endless plane.
    SmallTiles,
}

/// The counts of one generation.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Tally {
    /// Live cells, or with more states, the [counted cells](crate::Rule::counted_cells).
    pub population: u64,
    /// Births and deaths together: the cells that have joined or left those since the generation before.
    pub changes: u64,
}

impl std::ops::Add for Tally {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self { population: self.population + other.population, changes: self.changes + other.changes }
    }
}

/// What a pass of the dish or the tiles found out.
#[derive(Default)]
pub(crate) struct PassOutcome {
    /// One for each generation, if it was counting.
    pub tallies: [Tally; HALO],
    /// Spent on a rule table, beyond the work that could be foreseen.
    pub look_up_work: Work,
}

impl From<[Tally; HALO]> for PassOutcome {
    fn from(tallies: [Tally; HALO]) -> Self {
        Self { tallies, look_up_work: 0 }
    }
}

impl std::ops::Add for PassOutcome {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self {
            tallies: std::array::from_fn(|generation| self.tallies[generation] + other.tallies[generation]),
            look_up_work: self.look_up_work + other.look_up_work,
        }
    }
}

/// How much of each generation's [`Tally`] is wanted. Counting both halves costs about half as much as stepping.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(crate) enum Counting {
    Nothing,
    /// The tallies' `changes` mean nothing.
    Population,
    Everything,
}

/// Why stepping stopped. The universe is left whole, at the last generation it reached.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error, Serialize, Deserialize)]
pub enum StepError {
    /// The pattern itself needs more than the memory cap.
    #[error("the pattern does not fit in the memory limit; raise the limit to go on")]
    OutOfMemory,
    /// A cell would pass [`COORDINATE_LIMIT`](crate::COORDINATE_LIMIT).
    #[error("the pattern would pass the coordinate limit, 2^120 cells from the origin")]
    CoordinateLimit,
    /// The target is past [`GENERATION_LIMIT`].
    #[error("that is past the last generation, 2^126")]
    GenerationLimit,
    /// The world does not pass [`World::check`].
    #[error("this rule cannot run on this grid")]
    UnsupportedWorld,
}

/// What stays the same while cells move from one stepper to another.
#[derive(Clone)]
pub(crate) struct Conditions {
    pub world: World,
    pub kernel: Kernel,
    pub planes: PlaneSet,
    pub memory_bytes: usize,
}

/// What a pattern would take in a stepper.
pub(crate) struct Estimate {
    pub bytes: u64,
    pub work_per_generation: f64,
}

/// A stepper that is taking its cells in.
pub(crate) type Filling = Resumable<Result<Box<dyn Stepper>, StepError>>;

/// A kind of stepper, before it has any cells: what it can run, and what that would cost.
pub(crate) trait StepperFactory: Sync {
    fn kind(&self) -> StepperKind;

    fn can_run(&self, conditions: &Conditions) -> bool;

    /// Whether it can give the [`Tally`] of every generation.
    fn can_count(&self) -> bool;

    /// For conditions that it can run. A stepper whose cost only a trial can tell has no estimate.
    fn estimate(&self, pattern: &Pattern, conditions: &Conditions) -> Option<Estimate>;

    fn fill(&self, pattern: Pattern, generation: Generation, conditions: Conditions) -> Filling;
}

/// An algorithm with cells in it.
pub(crate) trait Stepper: Send + Sync {
    fn kind(&self) -> StepperKind;

    /// Does one pass, or some work on one leap, and appends the tallies that were asked for.
    /// Whatever happens, it leaves a whole generation.
    fn step(&mut self, request: StepRequest, tallies: &mut Vec<Tally>) -> Result<Stride, StepError>;

    /// How many of the threads on offer the next step can keep busy.
    fn useful_threads(&self, on_offer: usize) -> usize;

    /// How many generations an unfinished step has roughly got.
    fn generations_under_way(&self) -> Generation {
        0
    }

    /// The [counted cells](crate::Rule::counted_cells), saturating. `population` and `bounds` go by those too.
    fn cell_count(&self) -> u64;

    fn population(&mut self) -> Population {
        self.cell_count().into()
    }

    fn bounds(&mut self) -> Option<Rect>;

    /// The cells with their states, in a tree about the centre that they came with, so that snapshots share squares and are
    /// compared quickly. Until the next step, asking again carries on, or is free.
    fn export(&mut self, budget: &mut Budget) -> Result<Pattern, Paused>;

    /// The same for equal cells in this one stepper. It is only ever a hint: equal digests are confirmed on cells.
    fn digest(&self) -> u64;

    /// How many generations take as much work as a digest.
    fn generations_per_digest(&self) -> Generation {
        1
    }

    /// How many large tiles there are, or would be, awake or not.
    fn tile_count(&self) -> usize {
        0
    }

    /// How many of those are awake.
    fn awake_count(&self) -> usize {
        0
    }

    /// Nothing, for a stepper that has no tiles.
    fn awake_tiles(&self) -> Option<AwakeTiles> {
        None
    }

    /// What is worth keeping when the cells leave, if anything is.
    fn into_standby(self: Box<Self>) -> Option<Box<dyn Standby>> {
        None
    }
}

/// A stepper without cells, which is kept for what it has learnt about the rule.
pub(crate) trait Standby: Send + Sync {
    fn kind(&self) -> StepperKind;

    fn bytes(&self) -> usize;

    fn refill(self: Box<Self>, pattern: Pattern) -> Filling;
}

/// What one call to a stepper may do.
#[derive(Clone, Copy)]
pub(crate) struct StepRequest {
    /// The most generations to step: at least 1.
    pub generations: Generation,
    /// A pass cannot pause, so it may take more.
    pub budget: Work,
    pub threads: usize,
    pub counting: Counting,
}

impl StepRequest {
    /// As many of the generations as the budget has look-ups for, at so much work for each. A rule table's pass can take
    /// a hundred times as long as a circuit's, so it is cut short. It keeps two, which leaves the parity as it was.
    pub fn affordable_generations(self, look_up_rate: Work) -> Generation {
        let affordable = self.budget.checked_div(look_up_rate).unwrap_or(Work::MAX);
        self.generations.min(affordable.max(2).into())
    }
}

/// What one call to a stepper got done.
#[derive(Clone, Copy, Default)]
pub(crate) struct Stride {
    pub generations: Generation,
    pub work: Work,
}

/// Roughly how many tiles a pattern would keep awake, in each of the two sizes.
#[derive(Clone, Copy)]
pub(crate) struct AwakeTiles {
    pub large: usize,
    pub small: usize,
}

impl AwakeTiles {
    /// A guess for cells that have not been stepped.
    pub fn at_first(pattern: &Pattern) -> Self {
        let leaves = pattern.leaf_count() as usize;
        if cost::is_dense(pattern) {
            Self { large: leaves.div_ceil(2) + leaves.isqrt(), small: 8 * leaves }
        } else {
            Self { large: leaves, small: (pattern.cell_count() as usize / 3).min(8 * leaves) }
        }
    }
}

/// Folds words into a [`Stepper::digest`].
pub(crate) fn digest(seed: u64, vectors: &[Words]) -> u64 {
    let mix = |state: u64, word: u64| (state ^ word).wrapping_mul(0x9E37_79B9_7F4A_7C15).rotate_left(29);
    let mut lanes = [seed; 8];
    for words in vectors {
        lanes = std::array::from_fn(|lane| mix(lanes[lane], words.0[lane]));
    }
    lanes.into_iter().fold(0, mix)
}

#[cfg(test)]
impl Conditions {
    /// Conway's rule on the endless plane.
    pub fn of_life(memory_bytes: usize) -> Self {
        let world = World::default();
        let kernel = Kernel::new(&world.rule, crate::VectorLevel::default());
        Self { world, kernel, planes: PlaneSet::TWO_STATE, memory_bytes }
    }
}
