//! Stepping to the end of a run. A document that was rewound meets its later edits on the way, as in the window.

use std::collections::VecDeque;

use petri_engine::{Generation, Population, Settings, Snapshot, StepError, Universe};
use petri_workbench::run::RecordedEdit;

use crate::cli::progress::{Progress, WORK_BETWEEN_REPORTS};

pub struct Replay {
    universe: Universe,
    /// In order, all after the present.
    edits: VecDeque<RecordedEdit>,
    end: Generation,
    stop: Option<StepError>,
    /// Counting rules out HashLife, so it may fail where stepping does not.
    can_count: bool,
    progress: Progress,
}

impl Replay {
    pub fn new(start: Snapshot, edits: Vec<RecordedEdit>, end: Generation, settings: Settings) -> Self {
        Self {
            progress: Progress::new("generation", start.generation..end),
            universe: Universe::with_settings(start, settings),
            edits: edits.into(),
            end,
            stop: None,
            can_count: true,
        }
    }

    pub fn generation(&self) -> Generation {
        self.universe.generation()
    }

    pub fn population(&mut self) -> Population {
        self.universe.population()
    }

    pub fn end(&self) -> Generation {
        self.end
    }

    /// The limit that ended the run early, if one did.
    pub fn stop(&self) -> Option<StepError> {
        self.stop
    }

    pub fn is_over(&self) -> bool {
        self.stop.is_some() || self.generation() == self.end
    }

    /// Goes as far as the limits allow.
    pub fn advance_to(&mut self, target: Generation) {
        self.stop = self.try_advance_to(target).err();
    }

    /// Steps for a while and appends the population of each generation. Appends none where it cannot count, which
    /// includes the generation of an edit.
    pub fn count_on(&mut self, populations: &mut Vec<u64>) {
        let last = self.edits.front().map_or(self.end, |edit| edit.generation - 1);
        while self.can_count && populations.is_empty() && self.generation() < last {
            self.can_count = self.universe.count_towards(last, WORK_BETWEEN_REPORTS / 4, populations).is_ok();
            self.progress.show(self.universe.generation());
        }
    }

    pub fn into_universe(self) -> Universe {
        self.universe
    }

    fn try_advance_to(&mut self, target: Generation) -> Result<(), StepError> {
        while let Some(edit) = self.edits.pop_front_if(|edit| edit.generation <= target) {
            self.progress.follow(&mut self.universe, edit.generation)?;
            let edited = edit.replay(|| self.universe.pattern());
            self.universe.restore(edited);
        }
        self.progress.follow(&mut self.universe, target)
    }
}
