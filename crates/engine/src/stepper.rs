//! What the three steppers have in common: how time, effort and failure are told.

use serde::{Deserialize, Serialize};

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
}

/// The counts of one generation.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Tally {
    /// Live cells.
    pub population: u64,
    /// Births and deaths together, since the generation before.
    pub changes: u64,
}

impl std::ops::Add for Tally {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self { population: self.population + other.population, changes: self.changes + other.changes }
    }
}

/// How much of each generation's [`Tally`] is wanted. Counting both halves costs about half as much as stepping.
#[derive(Clone, Copy, PartialEq)]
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
}

/// What one call to a stepper got done.
#[derive(Clone, Copy, Default)]
pub(crate) struct Stride {
    pub generations: Generation,
    pub work: Work,
}

/// Folds words into a digest that is only ever a hint: equal digests are confirmed on cells.
pub(crate) fn digest(seed: u64, words: &[crate::kernel::Words]) -> u64 {
    let mix = |state: u64, word: u64| (state ^ word).wrapping_mul(0x9E37_79B9_7F4A_7C15).rotate_left(29);
    let lanes = words.iter().fold([seed; 8], |lanes, words| std::array::from_fn(|i| mix(lanes[i], words.0[i])));
    lanes.into_iter().fold(0, mix)
}
