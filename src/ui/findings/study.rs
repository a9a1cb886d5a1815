//! Working out, in the background, what becomes of one revision of the dish.

use petri_analysis::{Census, Fate, Verdict};
use petri_engine::{Cost, GENERATION_LIMIT, Generation, Snapshot, Work};

use crate::ui::background::{Background, RunningJob};
use crate::ui::state::UiState;
use petri_workbench::jobs::{self, Job, Report};
use petri_workbench::protocol::{DishRequest, Revision, Status};

/// The first look is short, so that a dish left alone soon stops using the processor.
const FIRST_LIMIT: Generation = 100_000;
/// A pattern that costs more for each generation is studied only on request.
const UNASKED_GENERATION_BUDGET: Work = 200_000;

pub struct Outcome {
    pub fate: Fate,
    /// Of the ash, if there is any.
    pub census: Option<Census>,
}

impl Outcome {
    pub fn is_decided(&self) -> bool {
        !matches!(self.fate.verdict, Verdict::Undecided { .. })
    }
}

pub struct Study {
    revision: Revision,
    start: Snapshot,
    limit: Generation,
    job: Option<RunningJob>,
    reached: Generation,
    outcome: Option<Outcome>,
}

impl Study {
    pub fn begin(revision: Revision, start: Snapshot, background: &Background) -> Self {
        let is_cheap = Cost::of(&start.pattern).generation() <= UNASKED_GENERATION_BUDGET;
        let reached = start.generation;
        let mut study = Self { revision, start, limit: FIRST_LIMIT, job: None, reached, outcome: None };
        if is_cheap {
            study.look_further(background);
        }
        study
    }

    /// False once an edit has outdated it.
    pub fn is_of(&self, status: &Status) -> bool {
        self.revision == status.revision
    }

    pub fn start(&self) -> &Snapshot {
        &self.start
    }

    pub fn outcome(&self) -> Option<&Outcome> {
        self.outcome.as_ref()
    }

    /// The generation reached, while it is looking.
    pub fn progress(&self) -> Option<Generation> {
        self.job.as_ref().map(|_| self.reached)
    }

    pub fn stop(&mut self) {
        self.job = None;
    }

    /// Looks from the start again: ten times as far, if there has been an answer.
    pub fn look_further(&mut self, background: &Background) {
        if self.outcome.is_some() {
            self.limit = self.limit.saturating_mul(10).min(GENERATION_LIMIT);
        }
        self.reached = self.start.generation;
        self.job = Some(background.start(Job::Fate { start: self.start.clone(), limit: self.limit }));
    }

    pub fn poll(&mut self, state: &mut UiState) {
        if let Some(job) = &mut self.job {
            let reports = job.take_reports();
            if job.is_finished() {
                self.job = None;
            }
            for report in reports {
                self.receive(report, state);
            }
        }
        if self.job.is_none() && self.is_awaited(&state.status) {
            self.look_further(&state.background);
        }
    }

    fn receive(&mut self, report: Report, state: &mut UiState) {
        match report {
            Report::Progress(generation) => self.reached = generation,
            Report::Finished(Ok(jobs::Outcome::Fate { fate, census })) => {
                if fate.settles() {
                    state.send(DishRequest::Settles { revision: self.revision, generation: fate.generation });
                }
                self.outcome = Some(Outcome { fate: *fate, census });
            }
            Report::Finished(Err(failure)) => state.notices.warn(failure),
            _ => {}
        }
    }

    /// Autoregenerate must learn the fate however long that takes, but need not know it before the run gets there.
    fn is_awaited(&self, status: &Status) -> bool {
        let is_overtaken =
            |outcome: &Outcome| !outcome.is_decided() && outcome.fate.generation / 2 <= status.generation;
        status.autoregenerates && status.is_running && self.outcome.as_ref().is_none_or(is_overtaken)
    }
}
