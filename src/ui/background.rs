//! Jobs that the panels run in the background. Nothing else in the window holds the platform's handles to them.

use crate::jobs::{Job, Report};
use crate::platform::{self, Errand, Waker};

pub struct Background {
    wake: Waker,
}

impl Background {
    pub fn new(wake: Waker) -> Self {
        Self { wake }
    }

    pub fn start(&self, job: Job) -> RunningJob {
        RunningJob { handle: Errand::start(job, self.wake.clone()), is_finished: false }
    }

    /// How many jobs can run at once without slowing each other.
    pub fn cores(&self) -> usize {
        platform::cores()
    }
}

/// Dropping it cancels the job.
pub struct RunningJob {
    handle: Errand,
    is_finished: bool,
}

impl RunningJob {
    /// What has been reported since the last call.
    pub fn take_reports(&mut self) -> Vec<Report> {
        let reports = self.handle.reports();
        if let Some(Report::Finished) = reports.last() {
            self.is_finished = true;
        }
        reports
    }

    /// Whether the last report has been taken.
    pub fn is_finished(&self) -> bool {
        self.is_finished
    }
}
