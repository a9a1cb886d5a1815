//! The work that a universe has done, from which the work to come is foreseen.

use crate::Work;
use crate::stepper::{Stepper, Stride};

/// Each pass leaves the ones before it this much of their weight.
const FADING: f64 = 0.9;
/// A pattern is settling if its rate is below this share of its average.
const SETTLING_SHARE: f64 = 0.7;
/// A denser pattern that is mostly awake may be a young soup, whose cost is about to fall.
const ASH_CELLS_PER_TILE: u64 = 60;
/// Counting cells takes a while, so this much work for each awake tile is done between two surveys.
const SURVEY_GAP: f64 = 500.0;

#[derive(Default)]
pub struct History {
    total: f64,
    stint: f64,
    /// Those of all the passes.
    pass_work: f64,
    pass_generations: f64,
    recent_work: f64,
    recent_generations: f64,
    /// Whether the recent rate is likely to last.
    is_steady: bool,
    /// The total at which to look at the tiles again.
    next_survey: f64,
}

impl History {
    /// All the work since the cells were last replaced.
    pub fn total(&self) -> f64 {
        self.total
    }

    /// The work of the passes since the running stepper took over.
    pub fn stint(&self) -> f64 {
        self.stint
    }

    /// The work of a generation in recent passes.
    pub fn rate(&self) -> f64 {
        self.recent_work / self.recent_generations.max(1.0)
    }

    /// Whether recent passes have been far cheaper than the earlier ones.
    pub fn is_settling(&self) -> bool {
        self.rate() * self.pass_generations < SETTLING_SHARE * self.pass_work
    }

    /// The work that the tiles can be counted on to need for so many generations.
    pub fn foresee(&self, generations: u32) -> f64 {
        if self.is_steady { self.rate() * f64::from(generations) } else { 0.0 }
    }

    pub fn start_stint(&mut self) {
        self.stint = 0.0;
    }

    /// Records a pass of the tiles or the dish.
    pub fn record_pass(&mut self, stride: Stride) {
        let work = stride.work as f64;
        // Converting 128 bits to a float takes as long as a small pass.
        let generations = stride.generations.min(1 << 32) as u64 as f64;
        self.total += work;
        self.stint += work;
        self.pass_work += work;
        self.pass_generations += generations;
        self.recent_work = self.recent_work * FADING + work;
        self.recent_generations = self.recent_generations * FADING + generations;
    }

    pub fn record_leap(&mut self, work: Work) {
        self.total += work as f64;
    }

    /// Stands in for watching the tiles, when the pattern starts in HashLife.
    pub fn assume_rate(&mut self, work_per_generation: f64) {
        self.recent_work = work_per_generation;
        self.recent_generations = 1.0;
        self.is_steady = true;
    }

    /// Notes, now and then, whether the tiles may hold a young soup.
    pub fn survey(&mut self, tiles: &dyn Stepper) {
        if self.total < self.next_survey {
            return;
        }
        let count = tiles.tile_count();
        let awake = tiles.awake_count();
        let is_mostly_asleep = 2 * awake < count;
        self.is_steady = is_mostly_asleep || tiles.cell_count() < ASH_CELLS_PER_TILE * count as u64;
        self.next_survey = self.total + SURVEY_GAP * awake as f64;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_rate_follows_recent_passes_and_ignores_leaps() {
        let mut history = History::default();
        for work in [8000, 80] {
            for _ in 0..100 {
                history.record_pass(Stride { generations: 8, work });
            }
        }
        history.record_leap(1_000_000);
        assert_eq!(history.rate().round(), 10.0);
        assert!(history.is_settling());
        assert_eq!(history.stint(), 808_000.0);
        assert_eq!(history.total(), 1_808_000.0);
    }
}
