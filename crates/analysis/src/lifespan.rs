//! Finds the first generation from which a proved future already held.

use petri_engine::{Blend, Generation, Pattern, Snapshot};

use crate::settle::Run;
use crate::{Lab, Motion};

/// Longer periods are not tabulated, and the search goes by cells alone.
const LONGEST_TABLE: u64 = 1 << 20;

/// Cells that repeat with one motion, whatever the rest of the pattern does.
pub struct Cohort {
    pub at_end: Snapshot,
    pub motion: Motion,
}

impl Lab<'_> {
    /// The first moment from which the run is exactly these cohorts, each running as it would alone.
    pub(crate) fn first_settled(&mut self, run: &Run, cohorts: &[Cohort]) -> Option<Snapshot> {
        let mut unsettled = run.checkpoints[0].clone();
        for checkpoint in run.checkpoints[1..].iter().rev() {
            if !self.is_settled(checkpoint, cohorts)? {
                unsettled = checkpoint.clone();
                break;
            }
        }
        // Counts catch a passing disturbance that a search by halves could step over.
        let mut low = self.after_last_wrong_count(unsettled, run.end.generation, cohorts)?;
        if self.is_settled(&low, cohorts)? {
            return Some(low);
        }
        let (mut high, mut stride) = (run.end.clone(), 1);
        while high.generation - low.generation > 1 {
            let generations = stride.min((high.generation - low.generation) / 2);
            let middle = Snapshot {
                generation: low.generation + generations,
                ..low.with_pattern(self.later(&low, generations)?)
            };
            if self.is_settled(&middle, cohorts)? { high = middle } else { (low, stride) = (middle, 4 * generations) }
        }
        Some(high)
    }

    fn is_settled(&mut self, moment: &Snapshot, cohorts: &[Cohort]) -> Option<bool> {
        let (mut expected, mut cells) = (Pattern::default(), 0);
        for Cohort { at_end, motion } in cohorts {
            let (back, period) = (at_end.generation - moment.generation, Generation::from(motion.period));
            let laps = back.div_ceil(period);
            let then = self.later(at_end, laps * period - back)?.translated(-motion.shift * laps as i128);
            cells += then.cell_count();
            expected = expected.blended(&then, Blend::Or);
        }
        Some(cells == moment.pattern.cell_count() && expected == moment.pattern)
    }

    /// The moment after the last one, from `from` on, whose population is not that of the cohorts.
    fn after_last_wrong_count(&mut self, from: Snapshot, end: Generation, cohorts: &[Cohort]) -> Option<Snapshot> {
        if end - from.generation > 4 * Generation::from(LONGEST_TABLE)
            || cohorts.iter().any(|cohort| cohort.motion.period > LONGEST_TABLE)
        {
            return Some(from);
        }
        let table = |cohort: &Cohort| self.populations(&cohort.at_end, end + Generation::from(cohort.motion.period));
        let tables: Vec<_> = cohorts.iter().map(table).collect::<Option<_>>()?;
        // A table's last entry is the phase at the end of the run.
        let expected =
            |back: usize| tables.iter().map(|table| table[table.len() - 1 - back % table.len()]).sum::<u64>();
        let populations = self.populations(&from, end)?;
        let Some(back) = populations.iter().rev().enumerate().position(|(back, &cells)| cells != expected(back)) else {
            return Some(from);
        };
        let generation = end - back as Generation + 1;
        Some(Snapshot { generation, ..from.with_pattern(self.later(&from, generation - from.generation)?) })
    }

    /// The first moment from which the population rises by the same amount in every period.
    pub(crate) fn first_steady_growth(&mut self, run: &Run, period: u64) -> Option<Snapshot> {
        let (start, period) = (&run.checkpoints[0], period as usize);
        let mut populations = self.populations(start, run.end.generation + 2 * period as Generation)?;
        populations.insert(0, start.pattern.cell_count());
        let gain = |index: usize| populations[index + period].wrapping_sub(populations[index]);
        let last_change = (0..populations.len() - 2 * period).rev().find(|&index| gain(index) != gain(index + period));
        let steady = last_change.map_or(0, |index| index + 1) as Generation;
        Some(Snapshot { generation: start.generation + steady, ..start.with_pattern(self.later(start, steady)?) })
    }
}
