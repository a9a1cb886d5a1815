//! Background jobs, as workers.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::mpsc::{self, Receiver};

use petri_workbench::jobs::{Job, JobFailure, Report};

use super::connection::{Connection, WorkerFailure};
use crate::platform::Waker;
use crate::platform::web::window;
use crate::platform::web::wire::{FromWorker, ToWorker};

/// One for the window's jobs and one for the workbench's. A worker never gives back the memory that it has used.
const MOST_IDLE_WORKERS: usize = 2;

thread_local! {
    /// Workers that have finished their jobs, kept to save starting others.
    static IDLE: RefCell<Vec<Connection>> = const { RefCell::new(Vec::new()) };
}

pub fn cores() -> usize {
    window().navigator().hardware_concurrency().max(1.0) as usize
}

/// Dropping it cancels the job.
pub(super) struct JobWorker {
    /// `None` once the job is over.
    _connection: Rc<RefCell<Option<Connection>>>,
}

impl JobWorker {
    pub fn start(job: Box<Job>, memory_bytes: usize, report: impl Fn(Report) + 'static) -> Self {
        let slot = Rc::new(RefCell::new(None));
        let own_slot = Rc::downgrade(&slot);
        let take_connection = move || own_slot.upgrade()?.take();
        let mut connection = IDLE.with_borrow_mut(Vec::pop).unwrap_or_else(Connection::open);
        connection.listen(move |message| match message {
            Ok(FromWorker::Report(last @ Report::Finished(_))) => {
                if let Some(connection) = take_connection() {
                    keep_idle(connection);
                }
                report(last);
            }
            Ok(FromWorker::Report(progress)) => report(progress),
            Ok(FromWorker::Event(_) | FromWorker::Task(_)) => {}
            Err(WorkerFailure) => {
                drop(take_connection());
                report(Report::Finished(Err(JobFailure::Crashed)));
            }
        });
        connection.send(ToWorker::Job { job, memory_bytes });
        slot.replace(Some(connection));
        Self { _connection: slot }
    }
}

fn keep_idle(connection: Connection) {
    IDLE.with_borrow_mut(|idle| {
        if idle.len() < MOST_IDLE_WORKERS {
            idle.push(connection);
        }
    });
}

/// A job that the window has started. Dropping it cancels the job.
pub struct JobHandle {
    reports: Receiver<Report>,
    _worker: JobWorker,
}

impl JobHandle {
    pub fn start(job: Job, memory_bytes: usize, wake: Waker) -> Self {
        let (outbox, reports) = mpsc::channel();
        let _worker = JobWorker::start(Box::new(job), memory_bytes, move |report| {
            if outbox.send(report).is_ok() {
                wake();
            }
        });
        Self { reports, _worker }
    }

    pub fn reports(&mut self) -> Vec<Report> {
        self.reports.try_iter().collect()
    }
}
