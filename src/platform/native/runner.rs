//! The workbench on a thread of its own, with another for its storage and one for each of its jobs.

use std::collections::HashMap;
use std::hash::{BuildHasher, RandomState};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use petri_workbench::Workbench;
use petri_workbench::jobs::Report;
use petri_workbench::protocol::{Completion, Event, Lane, Request, Task};
use petri_workbench::storage::StorageTask;

use super::Store;
use super::jobs::JobThread;
use crate::platform::{Waker, host};

enum Input {
    Request(Request),
    Completion(Completion),
    /// The thread is to end, once all is written.
    Finish,
}

/// Dropping it waits for a last autosave.
pub struct Runner {
    inputs: Sender<Input>,
    events: Receiver<Event>,
    thread: Option<JoinHandle<()>>,
    has_failed: Arc<AtomicBool>,
}

impl Runner {
    pub fn start(store: Store, threads: usize, wake: Waker) -> Self {
        let (inputs, inbox) = mpsc::channel();
        let (outbox, events) = mpsc::channel();
        let (to_storage, storage_tasks) = mpsc::channel();
        let has_failed = Arc::new(AtomicBool::new(false));
        let server = Server {
            workbench: Workbench::new(host(), RandomState::new().hash_one(0), threads),
            inbox,
            completions: inputs.clone(),
            outbox,
            to_storage,
            jobs: HashMap::new(),
            wake: wake.clone(),
            is_finishing: false,
        };
        let completions = inputs.clone();
        let failure = has_failed.clone();
        let thread = thread::Builder::new().name("runner".into()).spawn(move || {
            let outcome = thread::scope(|scope| {
                scope.spawn(move || serve_storage(&store, storage_tasks, &completions));
                catch_unwind(AssertUnwindSafe(|| server.serve()))
            });
            failure.store(outcome.is_err(), Ordering::Relaxed);
            wake();
        });
        Self { inputs, events, thread: Some(thread.expect("the system has a thread to spare")), has_failed }
    }

    /// A runner that has failed takes no requests; [`Runner::has_failed`] tells.
    pub fn send(&self, request: Request) {
        _ = self.inputs.send(Input::Request(request));
    }

    pub fn events(&mut self) -> Vec<Event> {
        self.events.try_iter().collect()
    }

    pub fn has_failed(&self) -> bool {
        self.has_failed.load(Ordering::Relaxed)
    }

    /// Waits for the saves that are under way, and a last autosave.
    pub fn finish(&mut self) {
        _ = self.inputs.send(Input::Finish);
        if let Some(thread) = self.thread.take() {
            _ = thread.join();
        }
    }
}

impl Drop for Runner {
    fn drop(&mut self) {
        self.finish();
    }
}

fn serve_storage(store: &Store, tasks: Receiver<StorageTask>, completions: &Sender<Input>) {
    for task in tasks {
        let report = pollster::block_on(task.perform(store));
        _ = completions.send(Input::Completion(Completion::Storage(report)));
    }
}

struct Server {
    workbench: Workbench,
    inbox: Receiver<Input>,
    completions: Sender<Input>,
    outbox: Sender<Event>,
    to_storage: Sender<StorageTask>,
    jobs: HashMap<Lane, JobThread>,
    wake: Waker,
    is_finishing: bool,
}

impl Server {
    fn serve(mut self) {
        let mut wait = None;
        while !(self.is_finishing && self.workbench.is_at_rest()) {
            if let Ok(input) = self.inbox.recv_timeout(wait.unwrap_or(Duration::MAX)) {
                self.take_in(input);
            }
            while let Ok(input) = self.inbox.try_recv() {
                self.take_in(input);
            }
            wait = self.workbench.work();
            for task in self.workbench.take_tasks() {
                self.start(task);
            }
            for event in self.workbench.take_events() {
                if self.outbox.send(event).is_ok() {
                    (self.wake)();
                }
            }
        }
    }

    fn take_in(&mut self, input: Input) {
        match input {
            Input::Request(request) => self.workbench.handle(request),
            Input::Completion(completion) => self.workbench.complete(completion),
            Input::Finish => {
                self.is_finishing = true;
                self.workbench.handle(Request::PrepareToQuit);
            }
        }
    }

    fn start(&mut self, task: Task) {
        match task {
            Task::Storage(task) => self.to_storage.send(task).expect("the storage thread outlives the server"),
            Task::Job { ticket, job, memory_bytes } => {
                let completions = self.completions.clone();
                let thread = JobThread::start(*job, memory_bytes, move |report| {
                    if let Report::Finished(outcome) = report {
                        _ = completions.send(Input::Completion(Completion::Job { ticket, outcome: Box::new(outcome) }));
                    }
                });
                self.jobs.insert(ticket.lane, thread);
            }
        }
    }
}
