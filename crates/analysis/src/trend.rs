//! Describes how the population of an undecided run was going.

use std::collections::VecDeque;

use num_traits::ToPrimitive;
use petri_engine::{Generation, Population};
use serde::{Deserialize, Serialize};

/// The end of a run is compared with the end of the round so many before.
const ROUNDS_COMPARED: usize = 8;

/// How the population behaved towards the end of an undecided run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Growth {
    /// No clear rise.
    Level,
    /// Roughly in step with time.
    Linear,
    /// Clearly faster than that.
    Faster,
}

struct Sample {
    age: f64,
    cells: f64,
}

impl Sample {
    fn new(age: Generation, population: &Population) -> Self {
        Self { age: age as f64, cells: population.to_f64().unwrap_or(f64::MAX).max(1.0) }
    }
}

/// The populations at the ends of the last few rounds.
#[derive(Default)]
pub struct Trend {
    samples: VecDeque<Sample>,
}

impl Trend {
    pub fn record(&mut self, age: Generation, population: &Population) {
        if self.samples.len() == ROUNDS_COMPARED {
            self.samples.pop_front();
        }
        self.samples.push_back(Sample::new(age, population));
    }

    /// Fits a power of time to the oldest sample and this one. `None` if there is no older one.
    pub fn growth(&self, age: Generation, population: &Population) -> Option<Growth> {
        let now = Sample::new(age, population);
        let then = self.samples.front().filter(|then| then.age < now.age)?;
        let power = (now.cells / then.cells).ln() / (now.age / then.age).ln();
        Some(match power {
            1.4.. => Growth::Faster,
            0.4.. => Growth::Linear,
            _ => Growth::Level,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_trend_takes_two_moments() {
        let mut trend = Trend::default();
        assert_eq!(trend.growth(100, &50u32.into()), None);
        trend.record(100, &50u32.into());
        assert_eq!(trend.growth(100, &50u32.into()), None);
        assert_eq!(trend.growth(400, &55u32.into()), Some(Growth::Level));
        assert_eq!(trend.growth(400, &200u32.into()), Some(Growth::Linear));
        assert_eq!(trend.growth(400, &800u32.into()), Some(Growth::Faster));
    }
}
