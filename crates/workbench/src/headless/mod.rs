//! A workbench with no window, disk or threads, for tests, benchmarks and fuzzing.

mod memory;

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

pub use memory::{ManualClock, MemoryFiles, MemoryStorage};

use crate::Workbench;
use crate::host::{Host, RulePlaces};
use crate::jobs::JobContext;
use crate::library::Library;
use crate::protocol::{Completion, Curves, Event, Request, Status, Task};

/// What outlives a workbench: its files, its storage and the time. Copies share them.
#[derive(Clone, Default)]
pub struct Machine {
    pub files: Arc<MemoryFiles>,
    pub storage: Arc<MemoryStorage>,
    pub clock: Arc<ManualClock>,
    pub library: Arc<Library>,
    pub rules: RulePlaces,
}

impl Machine {
    pub fn host(&self) -> Host {
        Host {
            files: self.files.clone(),
            clock: self.clock.clone(),
            library: self.library.clone(),
            rules: self.rules.clone(),
            discard: drop,
        }
    }
}

/// Plays the parts of the window and the runner.
pub struct Headless {
    pub workbench: Workbench,
    pub status: Status,
    pub curves: Curves,
    /// All but the frames.
    pub events: Vec<Event>,
    machine: Machine,
    tasks: VecDeque<Task>,
    requests: u64,
}

impl Headless {
    /// It has not been sent [`Request::Start`].
    pub fn new(machine: &Machine) -> Self {
        Self {
            workbench: Workbench::new(machine.host(), 1, 1),
            status: Status::default(),
            curves: Curves::default(),
            events: Vec::new(),
            machine: machine.clone(),
            tasks: VecDeque::new(),
            requests: 0,
        }
    }

    /// Sends a request, and works until a frame shows its whole effect. No time passes.
    pub fn send(&mut self, request: impl Into<Request>) -> &mut Self {
        self.post(request);
        loop {
            self.work();
            let had_task = self.perform_task();
            if !had_task && self.status.requests == self.requests && self.status.has_arrived() {
                return self;
            }
        }
    }

    /// Sends a request, and leaves its tasks waiting.
    pub fn post(&mut self, request: impl Into<Request>) -> &mut Self {
        let request = request.into();
        self.requests += u64::from(request.is_counted());
        self.workbench.handle(request);
        self
    }

    /// Lets time pass, and does all that falls due in it. Work itself takes none, but for a moment between slices.
    pub fn wait(&mut self, time: Duration) -> &mut Self {
        const BETWEEN_SLICES: Duration = Duration::from_millis(1);
        let mut left = time;
        loop {
            let wait = self.work();
            if self.perform_task() {
                continue;
            }
            if left.is_zero() {
                return self;
            }
            let pause = wait.map_or(left, |wait| wait.max(BETWEEN_SLICES).min(left));
            self.machine.clock.advance(pause);
            left -= pause;
        }
    }

    /// One call of [`Workbench::work`].
    pub fn work(&mut self) -> Option<Duration> {
        let wait = self.workbench.work();
        self.tasks.extend(self.workbench.take_tasks());
        for event in self.workbench.take_events() {
            match event {
                Event::Frame(frame) => {
                    self.status = frame.status;
                    self.curves = frame.curves;
                    self.workbench.handle(Request::FrameSeen);
                }
                other => self.events.push(other),
            }
        }
        wait
    }

    /// Does the oldest task, and says whether there was one.
    pub fn perform_task(&mut self) -> bool {
        let Some(task) = self.tasks.pop_front() else { return false };
        self.workbench.complete(match task {
            Task::Job { ticket, job, memory_bytes } => {
                let host = &self.machine.host();
                let context = JobContext { host, memory_bytes, keep_going: &|| true, report: &drop };
                Completion::Job { ticket, outcome: Box::new(job.outcome(context)) }
            }
            Task::Storage(task) => Completion::Storage(pollster::block_on(task.perform(&*self.machine.storage))),
        });
        true
    }

    /// Whether any notice so far holds this text.
    pub fn has_said(&self, text: &str) -> bool {
        self.events.iter().any(|event| matches!(event, Event::Notice(notice) if notice.text.contains(text)))
    }
}
