//! Background jobs, as threads.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver};
use std::thread;

use petri_engine::{Cost, Pattern, Work};
use petri_workbench::jobs::{Job, JobContext, JobFailure, Report};

use crate::platform::{Waker, host};

const MOST_WORK_FREED_IN_PLACE: Work = 2_000_000;

pub fn cores() -> usize {
    thread::available_parallelism().map_or(1, usize::from)
}

/// Lets go of a pattern. Freeing a huge one takes a while, which nobody should wait for.
pub fn discard(pattern: Pattern) {
    if Cost::of(&pattern).freeing() > MOST_WORK_FREED_IN_PLACE {
        thread::spawn(move || drop(pattern));
    }
}

/// Dropping it cancels the job.
pub(super) struct JobThread {
    is_cancelled: Arc<AtomicBool>,
}

impl JobThread {
    pub fn start(job: Job, memory_bytes: usize, report: impl Fn(Report) + Send + 'static) -> Self {
        let is_cancelled = Arc::new(AtomicBool::new(false));
        let cancellation = is_cancelled.clone();
        thread::spawn(move || {
            let keep_going = || !cancellation.load(Ordering::Relaxed);
            let context = JobContext { host: &host(), memory_bytes, keep_going: &keep_going, report: &report };
            let outcome = catch_unwind(AssertUnwindSafe(|| job.outcome(context)));
            report(Report::Finished(outcome.unwrap_or(Err(JobFailure::Crashed))));
        });
        Self { is_cancelled }
    }
}

impl Drop for JobThread {
    fn drop(&mut self) {
        self.is_cancelled.store(true, Ordering::Relaxed);
    }
}

/// A job that the window has started. Dropping it cancels the job.
pub struct JobHandle {
    reports: Receiver<Report>,
    _thread: JobThread,
}

impl JobHandle {
    pub fn start(job: Job, memory_bytes: usize, wake: Waker) -> Self {
        let (outbox, reports) = mpsc::channel();
        let _thread = JobThread::start(job, memory_bytes, move |report| {
            if outbox.send(report).is_ok() {
                wake();
            }
        });
        Self { reports, _thread }
    }

    pub fn reports(&mut self) -> Vec<Report> {
        self.reports.try_iter().collect()
    }
}
