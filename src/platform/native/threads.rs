//! The workbench's runner and background jobs, as threads.

use std::hash::{BuildHasher, RandomState};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use petri_engine::Pattern;

use super::Store;
use crate::jobs::{Job, Report};
use crate::platform::Waker;
use crate::workbench::{Event, Request, Workbench};

pub fn cores() -> usize {
    thread::available_parallelism().map_or(1, usize::from)
}

/// Lets go of a pattern. Freeing a huge one takes a while, which nobody should wait for.
pub fn discard(pattern: Pattern) {
    const MOST_LEAVES_FREED_IN_PLACE: u32 = 50_000;
    if pattern.leaf_count() > MOST_LEAVES_FREED_IN_PLACE {
        thread::spawn(move || drop(pattern));
    }
}

/// The workbench, on its own thread. Dropping it waits for a last autosave.
pub struct Runner {
    requests: Option<Sender<Request>>,
    events: Receiver<Event>,
    thread: Option<JoinHandle<()>>,
    has_failed: Arc<AtomicBool>,
}

impl Runner {
    pub fn start(store: Store, threads: usize, wake: Waker) -> Self {
        let ((requests, inbox), (outbox, events)) = (mpsc::channel(), mpsc::channel());
        let has_failed = Arc::new(AtomicBool::new(false));
        let failure = has_failed.clone();
        let thread = thread::Builder::new().name("runner".into()).spawn(move || {
            let tell = |event| outbox.send(event).into_iter().for_each(|()| wake());
            let (to_keeper, parcels) = mpsc::channel();
            thread::scope(|scope| {
                // Packing and writing a large dish must not hold up the run.
                scope.spawn(|| {
                    let mut is_failing = false;
                    let failures = parcels
                        .into_iter()
                        .filter_map(|(keepsake, parcel)| store.keep(keepsake, parcel, &mut is_failing));
                    failures.map(Event::Notice).for_each(tell);
                });
                let deliver = move |event| match event {
                    Event::Keep(keepsake, parcel) => drop(to_keeper.send((keepsake, parcel))),
                    other => tell(other),
                };
                let workbench = Workbench::new(RandomState::new().hash_one(0), threads);
                failure.store(
                    catch_unwind(AssertUnwindSafe(|| serve(workbench, &inbox, &deliver))).is_err(),
                    Ordering::Relaxed,
                );
            });
            wake();
        });
        Self {
            requests: Some(requests),
            events,
            thread: Some(thread.expect("the system has a thread to spare")),
            has_failed,
        }
    }

    /// A runner that has failed takes no requests; [`Runner::has_failed`] tells.
    pub fn send(&self, request: Request) {
        self.requests.iter().zip([request]).for_each(|(requests, request)| drop(requests.send(request)));
    }

    pub fn events(&mut self) -> Vec<Event> {
        self.events.try_iter().collect()
    }

    pub fn has_failed(&self) -> bool {
        self.has_failed.load(Ordering::Relaxed)
    }

    /// Waits for a last autosave.
    pub fn finish(&mut self) {
        self.send(Request::Flush);
        self.requests = None;
        self.thread.take().map(JoinHandle::join);
    }
}

impl Drop for Runner {
    fn drop(&mut self) {
        self.finish();
    }
}

fn serve(mut workbench: Workbench, inbox: &Receiver<Request>, deliver: &impl Fn(Event)) {
    let mut wait = None;
    loop {
        match inbox.recv_timeout(wait.unwrap_or(Duration::MAX)) {
            Ok(request) => {
                std::iter::once(request).chain(inbox.try_iter()).for_each(|request| workbench.handle(request))
            }
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => return,
        }
        wait = workbench.work();
        workbench.take_events().into_iter().for_each(deliver);
    }
}

/// A job under way. Dropping it cancels the job.
pub struct Errand {
    reports: Receiver<Report>,
    is_cancelled: Arc<AtomicBool>,
}

impl Errand {
    pub fn start(job: Job, wake: Waker) -> Self {
        let ((outbox, reports), is_cancelled) = (mpsc::channel(), Arc::new(AtomicBool::new(false)));
        let cancelled = is_cancelled.clone();
        thread::spawn(move || {
            let report = |report| outbox.send(report).into_iter().for_each(|()| wake());
            if catch_unwind(AssertUnwindSafe(|| job.perform(&|| !cancelled.load(Ordering::Relaxed), &report))).is_err()
            {
                report(Report::Failed("A background task failed. The dish is not affected.".into()));
                report(Report::Finished);
            }
        });
        Self { reports, is_cancelled }
    }

    pub fn reports(&mut self) -> Vec<Report> {
        self.reports.try_iter().collect()
    }
}

impl Drop for Errand {
    fn drop(&mut self) {
        self.is_cancelled.store(true, Ordering::Relaxed);
    }
}
