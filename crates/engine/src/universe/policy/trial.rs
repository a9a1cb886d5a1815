//! HashLife's turn, for as long as it does better than the tiles would.
//!
//! It starts with an allowance, earns what the tiles would have spent on the generations that it covers, and pays for
//! its own work. The trial is lost when the balance runs out.

use crate::stepper::Stride;
use crate::{GENERATION_LIMIT, Generation, Work};

/// A leap that earns far more than it costs makes the next one up to 2^this times as long, and one doubling more.
const MOST_DOUBLINGS: f64 = 6.0;
/// An extension allows at least this much work.
const LEAST_EXTENSION: f64 = 1e6;

pub struct Trial {
    allowance: f64,
    balance: f64,
    /// How far the balance may fall below nothing. Unlike the allowance, it is not held against later trials.
    credit: f64,
    /// What the tiles spent on a generation, for each live cell.
    rate_per_cell: f64,
    cells: f64,
    step_log2: u32,
    /// The work put into the unfinished leap.
    leap_work: f64,
}

pub struct NextLeap {
    pub step_log2: u32,
    /// How much more work it may take before the trial is lost.
    pub budget: Work,
}

impl Trial {
    /// `tile_rate` is what the tiles spend on a generation of so many cells.
    pub fn new(allowance: f64, step_log2: u32, tile_rate: f64, cells: u64) -> Self {
        let cells = cells.max(1) as f64;
        Self {
            allowance,
            balance: allowance,
            credit: 0.0,
            rate_per_cell: tile_rate / cells,
            cells,
            step_log2,
            leap_work: 0.0,
        }
    }

    pub fn with_credit(self, credit: f64) -> Self {
        Self { credit, ..self }
    }

    pub fn allowance(&self) -> f64 {
        self.allowance
    }

    pub fn next_leap(&self, remaining: Generation) -> NextLeap {
        let step_log2 = self.step_log2.min(remaining.trailing_zeros());
        let budget = self.balance + self.credit + self.earnings(step_log2) - self.leap_work;
        NextLeap { step_log2, budget: budget as Work }
    }

    /// Records work on a leap. `total_work` is all that the universe has done.
    pub fn record(&mut self, stride: Stride, cells: u64, total_work: f64) {
        self.leap_work += stride.work as f64;
        if stride.generations == 0 {
            return;
        }
        let step_log2 = stride.generations.ilog2();
        let work = std::mem::take(&mut self.leap_work);
        let earnings = self.earnings(step_log2);
        // Old winnings must not hide a turn to chaos for long.
        let highest_balance = self.allowance.max(total_work / 4.0);
        self.balance = (self.balance + earnings - work).min(highest_balance);
        self.cells = cells.max(1) as f64;

        let mut doublings = (earnings / work).log2().clamp(0.0, MOST_DOUBLINGS) as u32;
        if earnings > work || 2.0 * work < self.balance {
            doublings += 1;
        }
        self.step_log2 = (step_log2 + doublings).clamp(self.step_log2, GENERATION_LIMIT.ilog2());
    }

    /// Writes off the work on the unfinished leap.
    pub fn forgive_leap(&mut self) {
        self.leap_work = 0.0;
    }

    /// Carries on for as long again.
    pub fn extend(&mut self, total_work: f64) {
        self.balance = 2.0 * self.leap_work + total_work + LEAST_EXTENSION;
    }

    fn earnings(&self, step_log2: u32) -> f64 {
        self.rate_per_cell * self.cells * f64::from(step_log2).exp2()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const FAR: Generation = 1 << 60;

    /// Its first leap, of 16 generations, earns 1,600.
    fn trial() -> Trial {
        Trial::new(10_000.0, 4, 100.0, 50)
    }

    #[test]
    fn leaps_lengthen_while_they_pay_but_never_pass_the_target() {
        let mut trial = trial();
        trial.record(Stride { generations: 16, work: 200 }, 50, 200.0);
        assert_eq!(trial.next_leap(FAR).step_log2, 8);
        assert_eq!(trial.next_leap(FAR + 4).step_log2, 2);
    }

    #[test]
    fn a_trial_is_lost_when_a_leap_spends_the_allowance_and_its_own_earnings() {
        let mut trial = trial();
        trial.record(Stride { generations: 0, work: 11_000 }, 50, 11_000.0);
        assert_eq!(trial.next_leap(FAR).budget, 600);
        trial.record(Stride { generations: 0, work: 700 }, 50, 11_700.0);
        assert_eq!(trial.next_leap(FAR).budget, 0);
        trial.extend(11_700.0);
        assert!(trial.next_leap(FAR).budget > 11_700);
    }
}
