//! Why an analysis ended without its answer.

use petri_engine::StepError;
use serde::{Deserialize, Serialize};

/// What stopped an analysis. It says nothing about the pattern, so it is never remembered as if it did.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Halt {
    /// It looked as many generations ahead as it was asked to, or as there are.
    GenerationLimit,
    /// It did all the work that it may.
    WorkLimit,
    /// The pattern has more cells than can be taken apart.
    TooManyCells,
    /// The pattern does not fit in the memory limit.
    OutOfMemory,
    /// A cell would pass [`petri_engine::COORDINATE_LIMIT`].
    CoordinateLimit,
    /// The lab's watcher called it off.
    Cancelled,
    /// The rule cannot run on the grid.
    UnsupportedWorld,
}

impl From<StepError> for Halt {
    fn from(error: StepError) -> Self {
        match error {
            StepError::OutOfMemory => Self::OutOfMemory,
            StepError::CoordinateLimit => Self::CoordinateLimit,
            StepError::GenerationLimit => Self::GenerationLimit,
            StepError::UnsupportedWorld => Self::UnsupportedWorld,
        }
    }
}
