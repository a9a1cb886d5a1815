//! Notices when a universe that HashLife cannot run has begun to repeat, so that whole periods can be skipped.
//!
//! This is Brent's method on a cheap digest, taken every so many generations. A matching digest is only a suspicion:
//! the cells are then compared one suspected period apart.

use crate::{Generation, Pattern};

/// Even, so that rules which strobe are compared in the same phase.
const MIN_INTERVAL: Generation = 256;

pub enum Cycle {
    Searching {
        anchor: Option<(Generation, u64)>,
        checks_left: u64,
        patience: u64,
        interval: Generation,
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
        let next_check = generation + MIN_INTERVAL;
        Self::Searching { anchor: None, checks_left: 0, patience: 1, interval: MIN_INTERVAL, next_check }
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
            Self::Searching { anchor, checks_left, patience, interval, next_check } => {
                let digest = universe.digest();
                if let Some((then, _)) = anchor.filter(|&(_, earlier)| earlier == digest) {
                    let period = now - then;
                    *self = Self::Suspected { pattern: universe.cells(), period, next_check: now + period };
                    return;
                }
                if *checks_left == 0 {
                    *patience += *patience / 2 + 1;
                    (*anchor, *checks_left) = (Some((now, digest)), *patience);
                    *interval = (32 * universe.generations_per_digest()).next_power_of_two().max(MIN_INTERVAL);
                }
                *checks_left -= 1;
                *next_check = now + *interval;
            }
            Self::Suspected { pattern, period, .. } => {
                *self = if universe.cells() == *pattern { Self::Confirmed(*period) } else { Self::new(now) };
            }
            Self::Confirmed(_) => {}
        }
    }
}
