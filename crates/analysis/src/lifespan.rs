//! Finds the first generation from which a proved future already held.

use petri_engine::{Blend, Generation, Pattern, Snapshot};

use crate::halt::Halt;
use crate::motion::Motion;
use crate::settle::Run;
use crate::simulator::Simulator;

/// The populations of longer periods, or of longer stretches of the run, are not listed: the search goes by cells alone.
const LONGEST_PERIOD_COUNTED: u64 = 1 << 20;
const LONGEST_STRETCH_COUNTED: Generation = 1 << 22;

/// Cells that repeat with one motion, whatever the rest of the pattern does.
pub struct Cohort {
    pub at_end: Snapshot,
    pub motion: Motion,
}

impl Cohort {
    /// Its cells in an earlier generation, had it always been as it is.
    fn traced_back_to(&self, simulator: &mut Simulator, generation: Generation) -> Result<Pattern, Halt> {
        let back = self.at_end.generation - generation;
        let period = Generation::from(self.motion.period);
        let periods = back.div_ceil(period);
        let same_phase = simulator.later(&self.at_end, periods * period - back)?;
        Ok(same_phase.pattern.translated(-self.motion.shift * periods as i128))
    }
}

/// The first moment from which the run is exactly these cohorts, each running as it would alone.
pub fn first_settled(simulator: &mut Simulator, run: &Run, cohorts: &[Cohort]) -> Result<Snapshot, Halt> {
    let mut search_from = &run.start;
    for checkpoint in run.checkpoints.iter().rev() {
        if !is_settled(simulator, checkpoint, cohorts)? {
            search_from = checkpoint;
            break;
        }
    }
    // Counts catch a passing disturbance that a search by halves could step over.
    let earliest = after_last_wrong_count(simulator, search_from, run.end.generation, cohorts)?;
    if is_settled(simulator, &earliest, cohorts)? {
        return Ok(earliest);
    }
    let mut unsettled = earliest;
    let mut settled = run.end.clone();
    // The answer is likely to be near, so the steps start small.
    let mut longest_step = 1;
    while settled.generation - unsettled.generation > 1 {
        let step = longest_step.min((settled.generation - unsettled.generation) / 2);
        let probe = simulator.later(&unsettled, step)?;
        if is_settled(simulator, &probe, cohorts)? {
            settled = probe;
        } else {
            unsettled = probe;
            longest_step = 4 * step;
        }
    }
    Ok(settled)
}

fn is_settled(simulator: &mut Simulator, moment: &Snapshot, cohorts: &[Cohort]) -> Result<bool, Halt> {
    let mut expected = Pattern::default();
    // Counted apart, so that cohorts which overlap do not pass.
    let mut cells = 0;
    for cohort in cohorts {
        let then = cohort.traced_back_to(simulator, moment.generation)?;
        cells += then.cell_count();
        expected = expected.blended(&then, Blend::Or);
    }
    Ok(cells == moment.pattern.cell_count() && expected == moment.pattern)
}

/// The moment after the last one, from `from` on, whose population is not that of the cohorts.
fn after_last_wrong_count(
    simulator: &mut Simulator,
    from: &Snapshot,
    end: Generation,
    cohorts: &[Cohort],
) -> Result<Snapshot, Halt> {
    let has_long_period = cohorts.iter().any(|cohort| cohort.motion.period > LONGEST_PERIOD_COUNTED);
    if has_long_period || end - from.generation > LONGEST_STRETCH_COUNTED {
        return Ok(from.clone());
    }
    // One period of each cohort's populations. The last entry is the phase at the end of the run.
    let mut cycles = Vec::new();
    for cohort in cohorts {
        cycles.push(simulator.populations(&cohort.at_end, end + Generation::from(cohort.motion.period))?);
    }
    let populations = simulator.populations(from, end)?;
    for (back, &population) in populations.iter().rev().enumerate() {
        let expected: u64 = cycles.iter().map(|cycle| cycle[cycle.len() - 1 - back % cycle.len()]).sum();
        if population != expected {
            let last_wrong = end - back as Generation;
            return simulator.later(from, last_wrong + 1 - from.generation);
        }
    }
    Ok(from.clone())
}

/// The first moment from which the population rises by the same amount in every period.
pub fn first_steady_growth(simulator: &mut Simulator, run: &Run, period: u64) -> Result<Snapshot, Halt> {
    let mut populations = simulator.populations(&run.start, run.end.generation + 2 * Generation::from(period))?;
    populations.insert(0, run.start.pattern.cell_count());
    let period = period as usize;
    let gain = |age: usize| populations[age + period].wrapping_sub(populations[age]);
    let last_change = (0..populations.len() - 2 * period).rfind(|&age| gain(age) != gain(age + period));
    let steady_age = last_change.map_or(0, |age| age + 1);
    simulator.later(&run.start, steady_age as Generation)
}
