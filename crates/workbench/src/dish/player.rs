//! A universe on a timeline: it replays edits going forwards, and recomputes from a checkpoint going back.

use petri_engine::{Cost, Generation, Rect, Snapshot, StepError, Tally, Universe, Work, World};

use super::Resources;
use crate::run::{Measurement, Run, Sample};

/// Recomputing from a checkpoint takes about this much work at most, until checkpoints are thinned.
const WORK_BETWEEN_CHECKPOINTS: Work = 6_000_000;
/// A snapshot is taken for a checkpoint's own sake only after this many times its cost in stepping,
const STEPPING_PER_SNAPSHOT: Work = 33;
/// or after this much in any case.
const MOST_WORK_BETWEEN_CHECKPOINTS: Work = 2_000_000_000;
/// Every generation is counted only up to this cost; dearer patterns are better left to HashLife.
const DEAREST_COUNTED_GENERATION: Work = 500_000;
/// A fast run of a dearer pattern is left wholly to the engine, which chooses best when it sees how far there is to go.
const DEAREST_SMALL_GENERATION: Work = 20_000;
/// Even a fast run counts every generation at first, which is when most happens.
const EARLY_GENERATIONS: Generation = 100_000;
const EARLY_WORK: Work = 40_000_000;
const WORK_PER_SAMPLE: Work = 60;
/// For this long after an edit, a small pattern is stepped a generation at a time so that its box can be measured.
const MEASURED_GENERATIONS: Generation = 10_000;
const DEAREST_MEASURED_GENERATION: Work = 3_000;
const WORK_PER_SIZE: Work = 600;

/// Which of the generations that are stepped go into the history.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Counting {
    /// As far as the pattern's size allows.
    Every,
    /// The one that is reached.
    Last,
}

pub struct Player {
    universe: Universe,
    run: Run,
    resources: Resources,
    work_since_checkpoint: Work,
    work_since_edit: Work,
    /// The last moment whose cells were gathered.
    latest: Snapshot,
    /// While the present cells are half gathered, a step would waste that work.
    is_gathering: bool,
}

impl Player {
    pub(super) fn new(now: Snapshot, run: Run, resources: Resources) -> Self {
        Self {
            universe: Universe::with_settings(now.clone(), resources.stepping()),
            run,
            resources,
            work_since_checkpoint: 0,
            work_since_edit: 0,
            latest: now,
            is_gathering: false,
        }
    }

    pub fn resources(&self) -> Resources {
        self.resources
    }

    pub fn set_resources(&mut self, resources: Resources) {
        *self = Self::new(self.snapshot(), self.run.clone(), resources);
    }

    pub fn run(&self) -> &Run {
        &self.run
    }

    pub fn generation(&self) -> Generation {
        self.universe.generation()
    }

    pub fn world(&self) -> World {
        self.universe.world()
    }

    /// The present generation, and those that an unfinished leap has roughly got through.
    pub fn generation_under_way(&self) -> Generation {
        self.generation() + self.universe.generations_under_way()
    }

    pub fn snapshot(&mut self) -> Snapshot {
        self.universe.snapshot()
    }

    /// Works for about `budget` on making [`Player::latest`] the present moment, and says whether it is.
    /// That makes a cheap checkpoint too, if one is due.
    pub fn gather(&mut self, budget: Work) -> bool {
        self.is_gathering = self.universe.pattern_within(budget).is_none();
        if self.is_gathering {
            return false;
        }
        if self.latest.generation != self.generation() {
            let outdated = std::mem::replace(&mut self.latest, self.universe.snapshot());
            (self.resources.discard)(outdated.pattern);
        }
        if self.work_since_checkpoint > WORK_BETWEEN_CHECKPOINTS {
            self.run.timeline.add_checkpoint(self.latest.clone());
            self.drop_checkpoints();
            self.work_since_checkpoint = 0;
        }
        true
    }

    /// Whether [`Player::gather`] should come before the next step.
    pub fn is_gathering(&self) -> bool {
        self.is_gathering
    }

    /// The last moment whose cells were gathered. It may lag behind the present.
    pub fn latest(&self) -> &Snapshot {
        &self.latest
    }

    /// The costs of the pattern when it was last looked at.
    pub fn cost(&self) -> Cost {
        Cost::of(&self.latest.pattern)
    }

    pub fn is_small(&self) -> bool {
        self.cost().generation() <= DEAREST_SMALL_GENERATION
    }

    /// Whether a fast run can still afford to count every generation.
    pub fn is_early(&self) -> bool {
        let since_edit = self.generation().saturating_sub(self.run.last_edit().generation);
        self.is_small() && since_edit < EARLY_GENERATIONS && self.work_since_edit < EARLY_WORK
    }

    /// Puts the latest moment, whose cells have these bounds, on the plot.
    pub fn measure_latest(&mut self, bounds: Option<Rect>) {
        let has_states = self.latest.world.rule.last_state() > 1;
        let measurement =
            if has_states { Measurement::with_states(&self.latest) } else { Measurement::of_bounds(bounds) };
        self.run.history.note(self.latest.generation, measurement);
    }

    pub fn set_open_ended(&mut self, is_open_ended: bool) {
        self.universe.set_open_ended(is_open_ended);
    }

    /// Jumps to the nearest known moment at or before `target`, unless the present is nearer.
    pub fn approach(&mut self, target: Generation) {
        let nearest = self.run.timeline.at_or_before(target);
        if self.generation() > target || self.generation() < nearest.generation {
            self.restore(nearest);
        }
    }

    /// Steps towards `target` for about `budget`, and returns the work done.
    pub fn advance(&mut self, target: Generation, budget: Work, counting: Counting) -> Result<Work, StepError> {
        let from = self.generation();
        let next_edit = self.run.timeline.edit_after(from).cloned();
        let target = next_edit.as_ref().map_or(target, |edit| target.min(edit.generation));
        let counts = counting == Counting::Every && self.cost().generation() <= DEAREST_COUNTED_GENERATION;
        let outcome = if from < self.run.end() {
            self.replay(target.min(self.run.end()), budget, counts)
        } else if counts {
            self.count(target, budget).or_else(|_| self.sample(target, budget))
        } else {
            self.sample(target, budget)
        };
        if let Some(edit) = next_edit.filter(|edit| edit.generation == self.generation()) {
            let edited = edit.replay(|| self.universe.pattern());
            self.restore(edited);
        }
        let work = outcome?;
        self.work_since_edit += work;
        self.work_since_checkpoint += work;
        let worth_a_snapshot = STEPPING_PER_SNAPSHOT * self.cost().snapshot();
        let checkpoint_interval = worth_a_snapshot.clamp(WORK_BETWEEN_CHECKPOINTS, MOST_WORK_BETWEEN_CHECKPOINTS);
        self.is_gathering = self.work_since_checkpoint > checkpoint_interval && self.generation() > from;
        Ok(work)
    }

    /// Jumps to another run.
    pub(super) fn replace(&mut self, now: Snapshot, run: Run) {
        self.run = run;
        self.work_since_edit = 0;
        self.work_since_checkpoint = 0;
        self.restore(now);
    }

    /// Changes the present generation, which starts a new future. Returns the run's new start, if that had to move.
    pub(super) fn edit(&mut self, now: Snapshot) -> Option<Generation> {
        let before = self.snapshot();
        self.run.edit(&before, &now);
        self.work_since_edit = 0;
        self.work_since_checkpoint = 0;
        self.restore(now);
        self.drop_checkpoints();
        let start = self.run.timeline.drop_old_edits(self.resources.bytes_for_snapshots())?;
        self.run.history.restart_at(Sample::first(&start));
        Some(start.generation)
    }

    fn restore(&mut self, now: Snapshot) {
        self.latest = now.clone();
        self.is_gathering = false;
        self.universe.restore(now);
    }

    fn drop_checkpoints(&mut self) {
        self.drop_checkpoints_beyond(self.resources.bytes_for_snapshots());
    }

    pub(super) fn drop_checkpoints_beyond(&mut self, most_bytes: usize) {
        for pattern in self.run.timeline.drop_checkpoints(self.latest.generation, most_bytes) {
            (self.resources.discard)(pattern);
        }
    }

    /// Goes over generations that were reached before. Those that went uncounted then are counted now, if wanted.
    fn replay(&mut self, target: Generation, budget: Work, counts: bool) -> Result<Work, StepError> {
        if counts && self.has_uncounted_up_to(target) {
            self.count(target, budget).or_else(|_| self.universe.advance_towards(target, budget))
        } else {
            self.universe.advance_towards(target, budget)
        }
    }

    fn has_uncounted_up_to(&self, target: Generation) -> bool {
        let mut ahead = self.run.history.since(self.generation() + 1);
        let decisive = ahead.find(|sample| sample.follows_gap || sample.generation >= target);
        decisive.is_some_and(|sample| sample.follows_gap)
    }

    fn count(&mut self, target: Generation, budget: Work) -> Result<Work, StepError> {
        let from = self.generation();
        let target = target.min(from + Generation::from(budget / WORK_PER_SAMPLE + 1));
        let is_at_end = from == self.run.end();
        let present = (!is_at_end).then(|| Sample::new(from, self.universe.population()));
        let mut tallies = Vec::new();
        let mut measurements = Vec::new();
        let outcome = if self.is_cheap_to_measure() {
            self.trace_and_measure(target, budget, &mut tallies, &mut measurements)
        } else {
            self.universe.trace_towards(target, budget, &mut tallies)
        };
        let next =
            |before: &Sample, index: usize| before.next(tallies[index]).measured(measurements.get(index).cloned());
        let history = &mut self.run.history;
        if let Some(present) = present {
            let mut counted = vec![present];
            for index in 0..tallies.len() {
                counted.push(next(&counted[index], index));
            }
            history.fill_in(counted);
        } else {
            for index in 0..tallies.len() {
                history.push(next(history.last(), index));
            }
        }
        Ok(outcome? + WORK_PER_SAMPLE * tallies.len() as Work)
    }

    fn is_cheap_to_measure(&self) -> bool {
        let since_edit = self.generation().saturating_sub(self.run.last_edit().generation);
        since_edit < MEASURED_GENERATIONS && self.cost().generation() <= DEAREST_MEASURED_GENERATION
    }

    /// Gives a measurement for each tally.
    fn trace_and_measure(
        &mut self,
        target: Generation,
        budget: Work,
        tallies: &mut Vec<Tally>,
        measurements: &mut Vec<Measurement>,
    ) -> Result<Work, StepError> {
        let mut work = 0;
        while self.generation() < target && work < budget {
            work += self.universe.trace_towards(self.generation() + 1, budget - work, tallies)?;
            if measurements.len() == tallies.len() {
                // The budget ran out part of the way through the generation.
                break;
            }
            let (measurement, measuring) = self.measure();
            measurements.push(measurement);
            work += measuring;
        }
        Ok(work)
    }

    /// With the work that it took.
    fn measure(&mut self) -> (Measurement, Work) {
        if self.world().rule.last_state() == 1 {
            return (Measurement::of_bounds(self.universe.bounds()), WORK_PER_SIZE);
        }
        let now = self.snapshot();
        (Measurement::with_states(&now), Measurement::work_with_states(&now))
    }

    fn sample(&mut self, target: Generation, budget: Work) -> Result<Work, StepError> {
        let outcome = self.universe.advance_towards(target, budget);
        if self.generation() > self.run.end() {
            let measured = self.is_small().then(|| self.measure());
            let sample = Sample::new(self.universe.generation(), self.universe.population());
            self.run.reach(sample.measured(measured.map(|(measurement, _)| measurement)));
        }
        outcome
    }
}
