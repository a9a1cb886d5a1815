//! Stepping to the end of a run. A document that was rewound meets its later edits on the way, as in the window.

use std::collections::VecDeque;

use petri_engine::{Generation, Population, Settings, Snapshot, StepError, Universe, Work};
use petri_workbench::run::RecordedEdit;

use super::Watcher;

const WORK_BETWEEN_REPORTS: Work = 30_000_000;
/// With samples this close together it is quicker to count as the cells are stepped.
const COUNTED_UP_TO: Generation = 16;

pub struct Replay<'a> {
    universe: Universe,
    /// In order, all after the present.
    edits: VecDeque<RecordedEdit>,
    end: Generation,
    stop: Option<Stop>,
    /// Counting rules out HashLife, so it may fail where stepping does not.
    can_count: bool,
    watcher: &'a dyn Watcher,
}

#[derive(Clone, Copy)]
enum Stop {
    Limit(StepError),
    CalledOff,
}

/// A population. For a small pattern, making a big integer would take longer than the stepping.
pub enum Count {
    Word(u64),
    Big(Population),
}

impl<'a> Replay<'a> {
    pub fn new(start: Snapshot, end: Generation, settings: Settings, watcher: &'a dyn Watcher) -> Self {
        watcher.begin(start.generation..end);
        let universe = Universe::with_settings(start, settings);
        Self { universe, edits: VecDeque::new(), end, stop: None, can_count: true, watcher }
    }

    /// They are in order, and all after the start.
    pub fn with_edits(self, edits: Vec<RecordedEdit>) -> Self {
        Self { edits: edits.into(), ..self }
    }

    /// Goes as far as the limits and the watcher allow.
    pub fn run(&mut self) {
        self.advance_to(self.end);
    }

    /// Runs too, and gives the population at the start, every so many generations after it, and at the last one reached.
    pub fn sample<E>(
        &mut self,
        every: Generation,
        mut take: impl FnMut(Generation, Count) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut last_taken = self.universe.generation();
        take(last_taken, Count::Big(self.universe.population()))?;
        let mut populations = Vec::new();
        while self.stop.is_none() && !self.is_at_end() {
            let from = self.universe.generation();
            if every <= COUNTED_UP_TO {
                self.count_on(&mut populations);
            }
            if populations.is_empty() && self.stop.is_none() {
                self.advance_to(self.end.min(last_taken.saturating_add(every)));
                if self.universe.generation() > last_taken {
                    last_taken = self.universe.generation();
                    take(last_taken, Count::Big(self.universe.population()))?;
                }
                self.ask_watcher();
            }
            for (generation, population) in (from + 1..).zip(populations.drain(..)) {
                if generation == last_taken + every || generation == self.end {
                    last_taken = generation;
                    take(generation, Count::Word(population))?;
                }
            }
        }
        Ok(())
    }

    pub fn is_at_end(&self) -> bool {
        self.universe.generation() == self.end
    }

    /// The limit that ended the run early, if one did.
    pub fn limit_met(&self) -> Option<StepError> {
        match self.stop {
            Some(Stop::Limit(error)) => Some(error),
            Some(Stop::CalledOff) | None => None,
        }
    }

    pub fn into_universe(self) -> Universe {
        self.watcher.finish();
        self.universe
    }

    /// Steps for a while and appends the population of each generation. Appends none where it cannot count, which
    /// includes the generation of an edit.
    fn count_on(&mut self, populations: &mut Vec<u64>) {
        let last = self.edits.front().map_or(self.end, |edit| edit.generation - 1);
        while self.stop.is_none() && self.can_count && populations.is_empty() && self.universe.generation() < last {
            self.can_count = self.universe.count_towards(last, WORK_BETWEEN_REPORTS / 4, populations).is_ok();
            self.ask_watcher();
        }
    }

    fn advance_to(&mut self, target: Generation) {
        while let Some(edit) = self.edits.pop_front_if(|edit| edit.generation <= target) {
            self.step_to(edit.generation);
            if self.stop.is_some() {
                return;
            }
            let edited = edit.replay(|| self.universe.pattern());
            self.universe.restore(edited);
        }
        self.step_to(target);
    }

    fn step_to(&mut self, target: Generation) {
        while self.stop.is_none() && self.universe.generation() < target {
            if let Err(error) = self.universe.advance_towards(target, WORK_BETWEEN_REPORTS) {
                self.stop = Some(Stop::Limit(error));
            } else if self.universe.generation() < target {
                self.ask_watcher();
            }
        }
    }

    fn ask_watcher(&mut self) {
        let reached = self.universe.generation() + self.universe.generations_under_way();
        if !self.watcher.keep_going(reached) {
            self.stop.get_or_insert(Stop::CalledOff);
        }
    }
}
