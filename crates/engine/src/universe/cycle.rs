//! Notices when a universe that HashLife cannot run has begun to repeat, so that whole periods can be skipped.
//!
//! A cheap digest is taken every few hundred generations. The gaps are uneven, so two digests soon fall in the same
//! phase whatever the period. That is only a suspicion: the cells are then compared one suspected period apart.

use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};
use rustc_hash::FxHashMap;

use crate::{Generation, Pattern};

/// Gaps are a multiple of this: whole passes, and even, so that rules which strobe are compared in one phase.
const GAP_UNIT: Generation = 8;
const SHORTEST_GAP: Generation = 128;
const MOST_DIGESTS: usize = 50_000;

pub enum Cycle {
    Searching {
        seen: FxHashMap<u64, Generation>,
        next_check: Generation,
    },
    Suspected {
        pattern: Pattern,
        period: Generation,
        next_check: Generation,
    },
    /// A multiple of the period.
    Confirmed(Generation),
}

/// What the search needs to see of the universe.
pub trait Witness {
    fn digest(&self) -> u64;
    fn cells(&mut self) -> Pattern;
    /// How many generations take as much work as a digest.
    fn generations_per_digest(&self) -> Generation;
}

impl Cycle {
    pub fn new(generation: Generation) -> Self {
        Self::Searching { seen: FxHashMap::default(), next_check: generation + SHORTEST_GAP }
    }

    /// The generation at which [`Cycle::check`] must be called.
    pub fn next_check(&self) -> Generation {
        match self {
            Self::Searching { next_check, .. } | Self::Suspected { next_check, .. } => *next_check,
            Self::Confirmed(_) => Generation::MAX,
        }
    }

    pub fn check(&mut self, now: Generation, universe: &mut impl Witness) {
        match self {
            Self::Searching { seen, next_check } => {
                let mut rng = Xoshiro256PlusPlus::seed_from_u64(now as u64);
                if seen.len() == MOST_DIGESTS {
                    seen.retain(|_, _| rng.random());
                }
                if let Some(then) = seen.insert(universe.digest(), now) {
                    *self =
                        Self::Suspected { pattern: universe.cells(), period: now - then, next_check: 2 * now - then };
                    return;
                }
                let units = (16 * universe.generations_per_digest()).max(SHORTEST_GAP) / GAP_UNIT;
                *next_check = now + GAP_UNIT * rng.random_range(units..3 * units);
            }
            Self::Suspected { pattern, period, .. } => {
                *self = if universe.cells() == *pattern { Self::Confirmed(*period) } else { Self::new(now) };
            }
            Self::Confirmed(_) => {}
        }
    }
}
