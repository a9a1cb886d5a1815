//! Notices when a universe that HashLife cannot run has begun to repeat, so that whole periods can be skipped.
//!
//! A cheap digest is taken every few hundred generations. The gaps are uneven, so two digests soon fall in the same
//! phase whatever the period. That is only a suspicion: the cells are then compared one suspected period apart.

use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};
use rustc_hash::FxHashMap;

use crate::resumable::Budget;
use crate::stepper::Stepper;
use crate::{Generation, Pattern};

/// Gaps are a multiple of this: whole passes, and even, so that rules which strobe are compared in one phase.
const GAP_UNIT: Generation = 8;
const SHORTEST_GAP: Generation = 128;
/// The work between two digests is at least this many times that of one.
const WORK_RATIO: Generation = 16;
const MOST_DIGESTS: usize = 50_000;

pub enum Cycle {
    /// Nobody is looking for one.
    Unwatched,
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

impl Witness for dyn Stepper {
    fn digest(&self) -> u64 {
        Stepper::digest(self)
    }

    fn cells(&mut self) -> Pattern {
        Budget::unlimited(|budget| self.export(budget))
    }

    fn generations_per_digest(&self) -> Generation {
        Stepper::generations_per_digest(self)
    }
}

impl Cycle {
    pub fn new(generation: Generation) -> Self {
        Self::Searching { seen: FxHashMap::default(), next_check: generation + SHORTEST_GAP }
    }

    /// A multiple of the period, once it is certain.
    pub fn period(&self) -> Option<Generation> {
        match self {
            Self::Confirmed(period) => Some(*period),
            _ => None,
        }
    }

    /// For a change of stepper, since each has its own digest.
    pub fn forget_digests(&mut self, now: Generation) {
        if matches!(self, Self::Searching { .. }) {
            *self = Self::new(now);
        }
    }

    /// The generation at which [`Cycle::check`] must be called.
    pub fn next_check(&self) -> Generation {
        match self {
            Self::Searching { next_check, .. } | Self::Suspected { next_check, .. } => *next_check,
            Self::Unwatched | Self::Confirmed(_) => Generation::MAX,
        }
    }

    pub fn check(&mut self, now: Generation, universe: &mut (impl Witness + ?Sized)) {
        match self {
            Self::Searching { seen, next_check } => {
                let mut rng = Xoshiro256PlusPlus::seed_from_u64(now as u64);
                if seen.len() == MOST_DIGESTS {
                    seen.retain(|_, _| rng.random());
                }
                if let Some(then) = seen.insert(universe.digest(), now) {
                    let period = now - then;
                    *self = Self::Suspected { pattern: universe.cells(), period, next_check: now + period };
                    return;
                }
                let units = (WORK_RATIO * universe.generations_per_digest()).max(SHORTEST_GAP) / GAP_UNIT;
                *next_check = now + GAP_UNIT * rng.random_range(units..3 * units);
            }
            Self::Suspected { pattern, period, .. } => {
                *self = if universe.cells() == *pattern { Self::Confirmed(*period) } else { Self::new(now) };
            }
            Self::Unwatched | Self::Confirmed(_) => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Point;

    /// One cell that goes round a ring, with a digest that cannot tell its places apart.
    struct Ring {
        length: Generation,
        now: Generation,
    }

    impl Witness for Ring {
        fn digest(&self) -> u64 {
            0
        }

        fn cells(&mut self) -> Pattern {
            Pattern::from_iter([Point::new((self.now % self.length) as i128, 0)])
        }

        fn generations_per_digest(&self) -> Generation {
            1
        }
    }

    fn period_found(length: Generation) -> Option<Generation> {
        let mut cycle = Cycle::new(0);
        for _ in 0..1000 {
            let now = cycle.next_check();
            cycle.check(now, &mut Ring { length, now });
        }
        cycle.period()
    }

    #[test]
    fn equal_digests_give_a_period_only_if_the_cells_repeat() {
        assert_eq!(period_found(7).map(|period| period % 7), Some(0));
        assert_eq!(period_found(1 << 40), None);
    }
}
