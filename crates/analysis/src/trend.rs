//! Describes how the population of an undecided run was going.
//!
//! A population may swing by orders of magnitude, as a replicator's does, so no two moments show its trend. The run is
//! cut into stretches that each end at twice the age of the one before, and their peaks must all tell the same story.

use num_traits::ToPrimitive;
use petri_engine::{Generation, Population};
use serde::{Deserialize, Serialize};

const STRETCHES_COMPARED: i32 = 4;
/// Steady growth doubles within a stretch, so its peak is not many times its trough.
const WIDEST_STEADY_SWING: f64 = 3.0;

/// How the population behaved towards the end of an undecided run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Growth {
    /// Its peaks did not rise.
    Level,
    /// Roughly in step with time.
    Linear,
    /// Clearly faster than that.
    Faster,
}

#[derive(Clone, Copy)]
struct Sample {
    age: f64,
    cells: f64,
}

impl Sample {
    fn new(age: Generation, population: &Population) -> Self {
        Self { age: age as f64, cells: population.to_f64().unwrap_or(f64::MAX).max(1.0) }
    }
}

struct Stretch {
    /// Of its last sample.
    age: f64,
    peak: f64,
    trough: f64,
}

impl Stretch {
    /// From half the age `end` up to it. `None` if no sample is in it.
    fn ending_at(end: f64, samples: &[Sample]) -> Option<Self> {
        let within = samples.iter().filter(|sample| end / 2.0 < sample.age && sample.age <= end);
        let cells = within.clone().map(|sample| sample.cells);
        Some(Self {
            age: within.map(|sample| sample.age).reduce(f64::max)?,
            peak: cells.clone().reduce(f64::max)?,
            trough: cells.reduce(f64::min)?,
        })
    }

    /// Fits a power of time to the two peaks. `None` between the kinds of growth.
    fn growth_since(&self, earlier: &Self) -> Option<Growth> {
        let power = (self.peak / earlier.peak).ln() / (self.age / earlier.age).ln();
        let is_steady = self.peak <= WIDEST_STEADY_SWING * self.trough;
        match power {
            ..0.1 => Some(Growth::Level),
            0.6..1.3 if is_steady => Some(Growth::Linear),
            1.4.. => Some(Growth::Faster),
            _ => None,
        }
    }
}

/// A few populations from each round.
#[derive(Default)]
pub struct Trend {
    samples: Vec<Sample>,
}

impl Trend {
    /// Notes a population that was seen at this age, or shortly before.
    pub fn record(&mut self, age: Generation, population: &Population) {
        self.samples.push(Sample::new(age, population));
    }

    /// Of a run that ended at this age and population. `None` if it was too short, or its stretches disagree.
    pub fn growth(&self, age: Generation, population: &Population) -> Option<Growth> {
        let last = Sample::new(age, population);
        let samples = [self.samples.as_slice(), &[last]].concat();
        let stretches: Vec<Stretch> = (0..STRETCHES_COMPARED)
            .map(|halvings| Stretch::ending_at(last.age / 2f64.powi(halvings), &samples))
            .collect::<Option<_>>()?;
        let mut steps = stretches.windows(2).map(|pair| pair[0].growth_since(&pair[1]));
        let latest = steps.next()??;
        steps.all(|step| step == Some(latest)).then_some(latest)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn growth(limit: Generation, cells_at: impl Fn(Generation) -> Generation) -> Option<Growth> {
        let mut trend = Trend::default();
        for age in std::iter::successors(Some(100), |age| Some(age + age / 4)).take_while(|&age| age < limit) {
            trend.record(age, &cells_at(age).into());
        }
        trend.growth(limit, &cells_at(limit).into())
    }

    #[test]
    fn a_clear_trend_is_named() {
        assert_eq!(growth(10_000, |age| 500 + age % 7), Some(Growth::Level));
        assert_eq!(growth(10_000, |age| 36 + age / 6), Some(Growth::Linear));
        assert_eq!(growth(10_000, |age| age * age), Some(Growth::Faster));
    }

    #[test]
    fn no_other_is_claimed() {
        assert_eq!(growth(200, |age| age), None);
        assert_eq!(growth(10_000, |age| age.min(3000)), None);
        for limit in [4096, 100_000, 200_000, 1 << 20, 10_000_000] {
            assert_eq!(growth(limit, |age| 22 << (age / 12).count_ones()), None, "{limit}");
        }
    }
}
