//! What this crate's own steps cost, and how much each question may take, in the engine's units of [`Work`].
//!
//! Stepping reports its own work, and [`petri_engine::Cost`] estimates whatever goes by a pattern's leaves.

use petri_engine::{Family, Generation, Rule, Work};

/// The watcher is asked after about this much work.
pub const BETWEEN_POLLS: Work = 5_000_000;

/// Listing one cell and finding its island.
pub const LISTING_PER_CELL: Work = 100;
/// Finding the neighbours of one group of islands.
pub const JOINING_PER_GROUP: Work = 200;
/// Testing whether two objects are near, and whether their lanes cross.
pub const PER_PAIR_OF_NEIGHBOURS: Work = 2;
pub const PER_PAIR_OF_LANES: Work = 40;
/// Putting one cell into a pattern or a shape.
pub const GATHERING_PER_CELL: Work = 20;
/// Writing one cell into an apgcode, in every orientation.
pub const ENCODING_PER_CELL: Work = 300;
/// The least that a trial takes, for each cell of the shape.
pub const LEAST_TRIAL_PER_CELL: Work = 64;

/// Looking over a field after a lap of a quick run,
pub const PER_LAP: Work = 300;
/// and finding one clump of its ash.
pub const PER_CLUMP: Work = 150;
/// A quick run is given up after this much stepping.
pub const QUICK_RUN: Work = 20_000_000;

/// The longest period of a trial is at least this, and one of few values, so that earlier trials are found again.
pub const SHORTEST_TRIAL: u64 = 64;

/// Tracing a round's last generations may take about this much, judged by the run so far.
pub const TRACING_PER_ROUND: Work = 1_000_000_000;
/// Looking at every phase of a gun or puffer, to tell it from what merely lies near it.
pub const WATCHING_A_SOURCE: Work = 50_000_000;

/// How hard to look for objects.
#[derive(Clone, Copy)]
pub struct Patience {
    pub longest_period: u64,
    /// The work that may go into groups that turn out not to repeat.
    pub allowance: Work,
}

impl Patience {
    pub const CENSUS: Self = Self { longest_period: 1024, allowance: 300_000_000 };
    /// For the object under the pointer.
    pub const POINTING: Self = Self { longest_period: 256, allowance: 3_000_000 };
    /// For the objects within a gun or puffer, which as a whole never repeats.
    pub const SOURCE: Self = Self { longest_period: 64, allowance: 3_000_000 };
    pub const IDENTIFYING: Self = Self { longest_period: 4096, allowance: 8_000_000 };

    /// For a proof, after `stepping` has gone into the run.
    pub fn for_proof(longest_period: u64, stepping: Work) -> Self {
        Self { longest_period, allowance: 300_000 + stepping / 2 }
    }

    /// For a whole dish whose counts repeat with this short period. Its cells may take a few times as long.
    ///
    /// Under a table the counts may tell nothing, since cells change state and stay occupied. There it goes by the age.
    pub fn for_rhythm(period: u64, rule: Rule, age: u64) -> Self {
        let regardless = if matches!(rule.family(), Family::Table(_)) { age / 4 } else { 0 };
        Self { longest_period: regardless.max(4 * period), allowance: Work::MAX }
    }

    /// For a soup's ash, which as a whole has this period.
    pub fn for_ash(period: u64) -> Self {
        Self { longest_period: period.max(64), allowance: 100_000_000 }
    }

    /// For one shape, run alone.
    pub fn for_trial(longest_period: u64, cells: u64) -> Self {
        Self { longest_period, allowance: 20_000 + longest_period * (300 + 10 * cells) }
    }

    /// The allowances are for two states on the 3 by 3 neighbourhood. Each step under another rule costs more.
    pub fn under(self, rule: Rule) -> Self {
        let times = match rule.family() {
            Family::TwoState | Family::History | Family::Super => 1,
            Family::Generations { .. } => 4,
            Family::Table(_) | Family::Wide(_) => 64,
        };
        Self { allowance: self.allowance.saturating_mul(times), ..self }
    }
}

/// The work allowed for a run: for its stepping and all its attempts at a proof.
#[derive(Clone, Copy)]
pub struct RunAllowance {
    pub usual: Work,
    /// For a pattern that has outgrown its start. Each generation is dearer than the last, so more work buys few more.
    pub outgrown: Work,
}

impl RunAllowance {
    /// In proportion to the generations to look ahead.
    pub fn for_limit(limit: Generation) -> Self {
        const FEWEST_GENERATIONS: Generation = 100_000;
        let generations = Work::try_from(limit.max(FEWEST_GENERATIONS)).unwrap_or(Work::MAX);
        Self { usual: generations.saturating_mul(20_000), outgrown: generations.saturating_mul(2_000) }
    }
}
