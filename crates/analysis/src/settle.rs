//! Runs a pattern in ever longer rounds, and after each tries to prove that its future is known.

use petri_engine::{GENERATION_LIMIT, Generation, Snapshot, Tally, Universe, Work};

use crate::objects::{Object, Patience};
use crate::{Lab, Motion};

/// The work allowed for each generation of the limit, so that a pattern that explodes is given up in time.
const WORK_PER_GENERATION: Work = 20_000;
/// Larger patterns are only run, to see how they grow.
const MOST_CELLS_STUDIED: u64 = 3_000_000;

/// Why the future is known.
pub enum Proof {
    /// The whole pattern repeats.
    Repeats(Motion),
    /// It is objects that never meet again.
    Objects(Vec<Object>),
    /// It is a gun or puffer, and the population gains the same in every `period`.
    Grows { source: Motion, period: u64 },
}

/// A run, as far as it went.
pub struct Run {
    pub proof: Option<Proof>,
    pub end: Snapshot,
    /// Earlier moments, oldest first, starting with the start.
    pub checkpoints: Vec<Snapshot>,
}

/// The population's steps repeat with this period.
struct Rhythm {
    period: u64,
    is_rising: bool,
}

impl Lab<'_> {
    /// Checkpoints are kept from generation `checkpoints_from` on.
    pub(crate) fn settle(&mut self, start: &Snapshot, limit: Generation, checkpoints_from: Generation) -> Run {
        self.forget_if_crowded();
        let mut universe = self.universe(start.clone());
        let mut checkpoints = vec![universe.snapshot()];
        let proof = self.run_rounds(&mut universe, limit, (&mut checkpoints, checkpoints_from));
        Run { proof, end: universe.snapshot(), checkpoints }
    }

    fn run_rounds(
        &mut self,
        universe: &mut Universe,
        limit: Generation,
        (checkpoints, checkpoints_from): (&mut Vec<Snapshot>, Generation),
    ) -> Option<Proof> {
        let (first, world, work_before) = (universe.generation(), universe.world(), self.work);
        let give_up = Work::try_from(limit.max(100_000)).unwrap_or(Work::MAX).saturating_mul(WORK_PER_GENERATION);
        // Only stepping is counted, since the cost of a proof depends on what the lab remembers.
        let (mut stepping, mut next_blind_try, mut tallies) = (0, 4096, Vec::new());
        loop {
            let elapsed = universe.generation() - first;
            let length = (elapsed / 4).max(if elapsed == 0 { 48 } else { 128 });
            let mut target = first.saturating_add((elapsed + length).min(limit)).min(GENERATION_LIMIT - 1);
            target += Generation::from(world.rule.strobes() && target % 2 == 1);
            let is_last = target - first >= limit || target >= GENERATION_LIMIT - 1;
            let is_studied = |universe: &mut Universe| universe.population() <= MOST_CELLS_STUDIED.into();

            let before = self.work;
            let window = if world.grid.is_finite() { 0 } else { (elapsed / 8).clamp(48, 1 << 19) };
            let affordable = (1_000_000_000 * elapsed.max(1) / Generation::from(stepping + 1)).max(48);
            while universe.generation() < target.saturating_sub(window.min(affordable)) {
                let work = universe.advance_towards(target - window.min(affordable), 5_000_000).ok()?;
                self.reached = universe.generation();
                self.spend(work).filter(|()| self.work - work_before < give_up)?;
            }
            tallies.clear();
            if is_studied(universe) {
                self.trace_to(universe, target, &mut tallies)?;
            }
            self.run_to(universe, target)?;
            self.reached = target;
            stepping += self.work - before;

            if let Some(multiple) = universe.repeats_after().and_then(|multiple| u64::try_from(multiple).ok()) {
                let period = self.least_period(&universe.snapshot(), multiple)?;
                return Some(Proof::Repeats(Motion { period, shift: Default::default() }));
            }
            // A mixture of long periods has no rhythm to hear, so now and then it is tried anyway.
            let is_blind_try = is_last || (target - first >= next_blind_try && !world.grid.is_finite());
            // Where a puffer lays oscillators, the steps between their phases grow, and only whole periods show a rhythm.
            let strides = if elapsed < 2000 { &[1][..] } else { &[1, 2, 6] };
            let rhythm = strides
                .iter()
                .find_map(|&stride| rhythm(&tallies, stride))
                .or(is_blind_try.then_some(Rhythm { period: 1, is_rising: false }));
            if is_blind_try {
                next_blind_try *= 4;
            }
            if let Some(rhythm) = rhythm.filter(|_| is_studied(universe))
                && let Some(proof) =
                    self.prove(&universe.snapshot(), &rhythm, (target - first).min(1 << 30) as u64, stepping)
            {
                return Some(proof);
            }
            if is_last || self.is_stopped() {
                return None;
            }
            if target >= checkpoints_from {
                if checkpoints.len() > 8 {
                    checkpoints.remove(1);
                }
                checkpoints.push(universe.snapshot());
            }
        }
    }

    fn prove(&mut self, now: &Snapshot, rhythm: &Rhythm, elapsed: u64, stepping: Work) -> Option<Proof> {
        // Few distinct values, so that what the lab remembers is found again.
        let longest_period =
            4u64.pow((4 * rhythm.period).max(elapsed / 64).max(64).next_power_of_two().ilog2().div_ceil(2));
        let patience = Patience { longest_period, allowance: 300_000 + stepping / 2 };
        if rhythm.is_rising {
            // The population may repeat sooner than the source, or than what it emits.
            let periods = [1, 2, 3, 4, 6, 8, 12].map(|times| rhythm.period * times);
            let is_plausible = |period: &u64| 8 * period <= elapsed && !(now.world.rule.strobes() && period % 2 == 1);
            let periods = periods.into_iter().filter(|period| now.world.grid.is_endless() && is_plausible(period));
            return periods
                .into_iter()
                .find_map(|period| Some(Proof::Grows { source: self.prove_growth(now, period, patience)?, period }));
        }
        if now.world.grid.is_endless()
            && let Some(objects) = self.free_objects(&now.pattern, patience)
        {
            return Some(Proof::Objects(objects));
        }
        self.recurrence(now, longest_period.max(elapsed), patience.allowance).map(Proof::Repeats)
    }
}

/// The shortest period of the steps between every `stride`th tally, if they go through it at least twice.
fn rhythm(tallies: &[Tally], stride: usize) -> Option<Rhythm> {
    let step = |index: usize| {
        let (before, now) = (tallies[index * stride], tallies[(index + 1) * stride]);
        (now.population.wrapping_sub(before.population), now.changes.wrapping_sub(before.changes))
    };
    let steps = (tallies.len().checked_sub(1).map(|steps| steps / stride)).filter(|&steps| steps > 0)?;
    // Knuth, Morris and Pratt: for each prefix, the longest shorter one that is also its suffix.
    let mut borders = vec![0; steps];
    for index in 1..steps {
        let mut border = borders[index - 1];
        while border > 0 && step(index) != step(border) {
            border = borders[border - 1];
        }
        borders[index] = border + usize::from(step(index) == step(border));
    }
    let period = steps - borders[steps - 1];
    let (first, again) = (tallies[0].population, tallies[period * stride].population);
    (2 * period <= steps && again >= first)
        .then_some(Rhythm { period: (period * stride) as u64, is_rising: again > first })
}
