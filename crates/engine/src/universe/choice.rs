//! Which stepper should run, judged by counted work alone.
//!
//! The cost of the dish is known in advance and that of the tiles can be watched, but the only way to learn what
//! HashLife would cost is to try it. So a trial is given an *allowance*, a small share of the work done and foreseen.
//! HashLife earns what the tiles would have spent on the generations it covers, pays for its own work, and hands
//! back when the balance runs out. Its memory outlives a trial, so the next one starts warm.

use crate::kernel::HALO;
use crate::stepper::Stride;
use crate::{Generation, Work};

/// Trials may waste this share of the work done so far.
const TRIAL_SHARE: f64 = 0.1;
/// The first trials may also stake this share of what the tiles would need to finish,
const FORESEEN_SHARE: f64 = 0.04;
/// counting at most this many generations ahead.
const FORESIGHT: f64 = 400_000.0;
/// HashLife has much to learn before it wins on even a short run, which may stake this share, up to this much work.
const SMALL_STAKE: (f64, f64) = (0.3, 2e6);
/// A denser pattern that is mostly awake may be a young soup, whose cost is about to fall, so nothing is foreseen for it.
const ASH_CELLS_PER_TILE: u64 = 60;
/// The work of moving one leaf from one stepper to another.
const CONVERSION_WORK: f64 = 400.0;
/// A pattern that starts in HashLife is large, so each leap has a high fixed cost, and the first is no shorter than this.
const FIRST_STAKED_STEP_LOG2: u32 = 8;

#[derive(Default)]
pub struct StepperPolicy {
    /// All the work since the cells were last replaced.
    total: f64,
    /// The allowances of the trials that failed.
    wasted: f64,
    /// The tiles' recent work and generations; both fade.
    recent: (f64, f64),
    /// What was spent on the stepper that is running.
    stint: f64,
    is_steady: bool,
    next_survey: f64,
    /// The generation last asked for.
    target: Generation,
    /// Whether the caller means to go on far past each target.
    pub is_open_ended: bool,
    trial: Option<Trial>,
}

struct Trial {
    allowance: f64,
    balance: f64,
    /// What the tiles spent on a generation, for each live cell.
    rate_per_cell: f64,
    cells: f64,
    step_log2: u32,
    /// The work put into the unfinished leap.
    leap_work: f64,
}

impl StepperPolicy {
    /// Records a pass of the tiles or the dish.
    pub fn record_pass(&mut self, Stride { generations, work }: Stride) {
        self.total += work as f64;
        self.stint += work as f64;
        self.recent = (self.recent.0 * 0.9 + work as f64, self.recent.1 * 0.9 + generations.min(1 << 32) as u64 as f64);
    }

    /// Stands in for watching the tiles, when the pattern starts in HashLife.
    pub fn assume_rate(&mut self, work_per_generation: f64) {
        (self.recent, self.is_steady) = ((work_per_generation, 1.0), true);
    }

    pub fn start_stint(&mut self) {
        self.stint = 0.0;
    }

    fn rate(&self) -> f64 {
        self.recent.0 / self.recent.1.max(1.0)
    }

    /// Notes whether the tiles may hold a young soup. Counting takes a while, so it is done only now and then.
    pub fn survey(&mut self, tiles: usize, awake: usize, cells: impl FnOnce() -> u64) {
        if self.total >= self.next_survey {
            self.is_steady = 2 * awake < tiles || cells() < ASH_CELLS_PER_TILE * tiles as u64;
            self.next_survey = self.total + 500.0 * awake as f64;
        }
    }

    fn allowance(&self, remaining: Generation) -> f64 {
        let ahead = if self.is_open_ended { FORESIGHT } else { (remaining.min(1 << 32) as u64 as f64).min(FORESIGHT) };
        let foreseen = if self.is_steady { self.rate() * ahead } else { 0.0 };
        let stake = (foreseen * FORESEEN_SHARE).max((foreseen * SMALL_STAKE.0).min(SMALL_STAKE.1));
        self.total * TRIAL_SHARE + stake - self.wasted
    }

    /// Whether HashLife can be given a trial worth having, and no shorter than all the earlier ones together.
    pub fn can_afford_trial(&self, remaining: Generation, tiles: usize) -> bool {
        let (conversion, allowance) = (CONVERSION_WORK * (2 * tiles + 75) as f64, self.allowance(remaining));
        // Short leaps cost HashLife nearly as much as long ones, so the tiles take the odd generations first.
        let is_aligned =
            (remaining / HALO as Generation).trailing_zeros() + HALO.ilog2() >= self.first_step_log2(allowance);
        self.stint > conversion / 4.0 && allowance > (10.0 * conversion).max(self.wasted) && is_aligned
    }

    fn first_step_log2(&self, allowance: f64) -> u32 {
        (allowance / 8.0 / self.rate().max(1.0)).log2().clamp(4.0, 30.0) as u32
    }

    /// `stake` is work that the tiles would have to do before their first generation.
    pub fn start_trial(&mut self, remaining: Generation, cells: u64, stake: f64) {
        let (allowance, cells) = (self.allowance(remaining).max(0.0) + stake, cells.max(1) as f64);
        let step_log2 = self.first_step_log2(allowance).max(if stake > 0.0 { FIRST_STAKED_STEP_LOG2 } else { 0 });
        let rate_per_cell = self.rate() / cells;
        self.trial = Some(Trial { allowance, balance: allowance, rate_per_cell, cells, step_log2, leap_work: 0.0 });
    }

    /// The leap to take next, and how much more work it may take before it counts as lost.
    /// Short leaps come first, while a growing pattern is at its smallest.
    pub fn next_leap(&self, remaining: Generation) -> (u32, Work) {
        let Some(trial) = &self.trial else { return (remaining.trailing_zeros(), Work::MAX) };
        let step_log2 = trial.step_log2.min(remaining.trailing_zeros());
        (step_log2, (trial.balance + trial.earnings(step_log2) - trial.leap_work) as Work)
    }

    /// Records work on a leap.
    pub fn record_leap(&mut self, Stride { generations, work }: Stride, cells: u64) {
        self.total += work as f64;
        let Some(trial) = &mut self.trial else { return };
        trial.leap_work += work as f64;
        if generations == 0 {
            return;
        }
        let (step_log2, work) = (generations.ilog2(), std::mem::take(&mut trial.leap_work));
        let earnings = trial.earnings(step_log2);
        // Old winnings must not hide a turn to chaos for long.
        trial.balance = (trial.balance + earnings - work).min(trial.allowance.max(self.total / 4.0));
        trial.cells = cells.max(1) as f64;
        let longer =
            (earnings / work).log2().clamp(0.0, 6.0) as u32 + u32::from(earnings > work || 2.0 * work < trial.balance);
        trial.step_log2 = (step_log2 + longer).clamp(trial.step_log2, 126);
    }

    /// A leap that the caller gave up is not HashLife's failure, so its work is not charged to the next.
    pub fn aim_at(&mut self, target: Generation) {
        if std::mem::replace(&mut self.target, target) != target {
            self.trial.iter_mut().for_each(|trial| trial.leap_work = 0.0);
        }
    }

    /// Writes off the trial.
    pub fn end_trial(&mut self) {
        self.wasted += self.trial.take().map_or(0.0, |trial| trial.allowance);
    }

    /// Carries on with HashLife for as long again, because the tiles cannot take the pattern.
    pub fn extend_trial(&mut self, remaining: Generation, cells: u64) {
        if self.trial.is_none() {
            self.start_trial(remaining, cells, 0.0);
        }
        if let Some(trial) = &mut self.trial {
            trial.balance = 2.0 * trial.leap_work + self.total + 1e6;
        }
    }

    /// On a torus, whether the tiles have had a fair try and cost more than the dish would.
    pub fn dish_would_win(&self, dish_rate: Work) -> bool {
        self.stint > 100.0 * dish_rate as f64 && self.rate() > 1.1 * dish_rate as f64
    }

    /// Whether the dish has run long enough to see if it has gone quiet. A look costs about 1,000 generations.
    pub fn can_afford_tiles(&self, dish_rate: Work) -> bool {
        dish_rate > 300 && self.stint > (10_000.0 * dish_rate as f64).max(self.total / 2.0)
    }
}

impl Trial {
    fn earnings(&self, step_log2: u32) -> f64 {
        self.rate_per_cell * self.cells * f64::from(step_log2).exp2()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_leap_that_the_caller_gives_up_does_not_lose_the_trial() {
        let mut policy = StepperPolicy::default();
        policy.assume_rate(1000.0);
        policy.aim_at(1 << 30);
        policy.start_trial(1 << 30, 100, 0.0);
        policy.record_leap(Stride { generations: 0, work: policy.next_leap(1 << 30).1 }, 100);
        policy.aim_at(1 << 30);
        assert_eq!(policy.next_leap(8).1, 0);
        policy.aim_at(8);
        assert!(policy.next_leap(8).1 > 0);
    }
}
