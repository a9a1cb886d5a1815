//! Soups of several kinds, run to their end and compared.

mod quartiles;
mod summary;

use petri_engine::Generation;
use serde::{Deserialize, Serialize};

use crate::search::{RowOptions, Search};

pub use quartiles::Quartiles;
pub use summary::{Lead, Summary};

/// Each generation that is counted is later than the last by this share of it, or else by one.
const SHARE_BETWEEN_COUNTS: Generation = 12;

/// Some searches that differ in one thing, and are run on the same seeds.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Experiment {
    /// One for each value of what is varied.
    pub searches: Vec<Search>,
    /// How many soups each search runs.
    pub soups_each: u64,
    /// Picks the soups.
    pub seed: u64,
    /// A soup is followed no further than this generation.
    pub limit: Generation,
}

impl Experiment {
    /// Populations are counted from generation 0 to the limit: often at first, when they change fastest.
    pub fn row_options(&self) -> RowOptions {
        let next = |&generation: &Generation| {
            let step = (generation / SHARE_BETWEEN_COUNTS).max(1);
            (generation < self.limit).then(|| self.limit.min(generation + step))
        };
        RowOptions { limit: self.limit, populations_at: std::iter::successors(Some(0), next).collect() }
    }
}
