//! Finds the first generation from which a proved future already held.

use std::collections::VecDeque;

use petri_engine::{Blend, Generation, Pattern, Snapshot};

use crate::halt::Halt;
use crate::marks;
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
    let counts = Counts::of(simulator, cohorts, run.end.generation)?;
    let mut search_from = &run.start;
    for checkpoint in run.checkpoints.iter().rev() {
        let is_miscounted =
            counts.as_ref().is_some_and(|counts| counts.at(checkpoint.generation) != marks::counted(checkpoint));
        if is_miscounted || !is_settled(simulator, checkpoint, cohorts)? {
            search_from = checkpoint;
            break;
        }
    }
    // Counts catch a passing disturbance that a search by halves could step over.
    let earliest = match counts {
        Some(counts) => counts.after_last_wrong(simulator, search_from)?,
        None => search_from.clone(),
    };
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

/// The populations that some cohorts have.
struct Counts {
    /// One period of each cohort's. The last entry is that at the end of the run.
    cycles: Vec<Vec<u64>>,
    end: Generation,
}

impl Counts {
    /// `None` if some period is too long.
    fn of(simulator: &mut Simulator, cohorts: &[Cohort], end: Generation) -> Result<Option<Self>, Halt> {
        if cohorts.iter().any(|cohort| cohort.motion.period > LONGEST_PERIOD_COUNTED) {
            return Ok(None);
        }
        let mut cycles = Vec::new();
        for cohort in cohorts {
            let mut cycle = simulator.populations(&cohort.at_end, cohort.motion.period - 1)?;
            cycle.push(marks::counted(&cohort.at_end));
            cycles.push(cycle);
        }
        Ok(Some(Self { cycles, end }))
    }

    fn at(&self, generation: Generation) -> u64 {
        let back = self.end - generation;
        self.cycles.iter().map(|cycle| cycle[cycle.len() - 1 - (back % cycle.len() as Generation) as usize]).sum()
    }

    /// The moment after the last one, from `from` on, whose population is not theirs.
    fn after_last_wrong(&self, simulator: &mut Simulator, from: &Snapshot) -> Result<Snapshot, Halt> {
        if self.end - from.generation > LONGEST_STRETCH_COUNTED {
            return Ok(from.clone());
        }
        let mut generation = from.generation;
        let mut last_wrong = None;
        simulator.count_to(from, self.end, |population| {
            generation += 1;
            if population != self.at(generation) {
                last_wrong = Some(generation);
            }
        })?;
        match last_wrong {
            Some(generation) => simulator.later(from, generation + 1 - from.generation),
            None => Ok(from.clone()),
        }
    }
}

/// The first moment from which the population rises by the same amount in every period.
pub fn first_steady_growth(simulator: &mut Simulator, run: &Run, period: u64) -> Result<Snapshot, Halt> {
    // A long run is likely to have become steady late, so it is counted back from the end a stretch at a time.
    let stretch_starts = run.checkpoints.iter().rev().chain([&run.start]);
    let mut stretch_end = run.end.generation;
    for from in stretch_starts {
        if let Some(generation) = last_change_of_gain(simulator, from, stretch_end, period)? {
            return simulator.later(from, generation + 1 - from.generation);
        }
        stretch_end = from.generation;
    }
    Ok(run.start.clone())
}

/// The last generation, from `from` to `end`, after which two successive periods do not gain the same.
fn last_change_of_gain(
    simulator: &mut Simulator,
    from: &Snapshot,
    end: Generation,
    period: u64,
) -> Result<Option<Generation>, Halt> {
    simulator.memory().check_list(2 * period, size_of::<u64>() as u64)?;
    let target = end + 2 * Generation::from(period);
    let period = period as usize;
    // The populations of two periods, from `generation` on.
    let mut window = VecDeque::from([marks::counted(from)]);
    let mut generation = from.generation;
    let mut last_change = None;
    simulator.count_to(from, target, |population| {
        if window.len() == 2 * period {
            if window[period].wrapping_sub(window[0]) != population.wrapping_sub(window[period]) {
                last_change = Some(generation);
            }
            window.pop_front();
            generation += 1;
        }
        window.push_back(population);
    })?;
    Ok(last_change)
}
