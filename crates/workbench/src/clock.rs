//! Time, as the workbench is told it.

use std::ops::{Add, Sub};
use std::time::Duration;

pub trait Clock: Send + Sync {
    /// Never goes backwards.
    fn now(&self) -> Instant;

    /// The date, as the time since 1970.
    fn date(&self) -> Duration;
}

/// A reading of a [`Clock`]. Unlike the standard library's, it can be made without asking the system.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Instant {
    since_start: Duration,
}

impl Instant {
    pub fn after_start(since_start: Duration) -> Self {
        Self { since_start }
    }
}

impl Add<Duration> for Instant {
    type Output = Self;

    fn add(self, later_by: Duration) -> Self {
        Self { since_start: self.since_start + later_by }
    }
}

impl Sub for Instant {
    type Output = Duration;

    /// Zero if `earlier` is the later of the two.
    fn sub(self, earlier: Self) -> Duration {
        self.since_start.saturating_sub(earlier.since_start)
    }
}

/// About how long some counted work takes.
pub(crate) fn time_for(work: petri_engine::Work) -> Duration {
    Duration::from_nanos(work)
}
