//! The workbench as its runner sees it: what goes in, what comes out, and what is done in between.

mod active_dish;
mod dispatcher;
mod parked_dish;
mod questions;
mod sharer;
mod sower;
mod stamp_reader;
mod tabs;
mod world_changer;

use std::time::Duration;

use petri_engine::Snapshot;

use crate::clock::Instant;
use crate::dish::{OpenDish, Resources};
use crate::frames::{FrameTiming, LaneFinder, Readiness, Scene, Specimens};
use crate::host::Host;
use crate::jobs::{JobContext, JobFailure, Outcome};
use crate::persistence::Delivery;
use crate::playback::Slice;
use crate::protocol::{Activity, Completion, DishRequest, Event, Lane, Options, Outbox, Request, Task};
use active_dish::ActiveDish;
use dispatcher::{Dispatcher, Pending};
use tabs::Tabs;

enum Phase {
    /// The last launch's tabs are on their way. What can wait for them does, and edits are dropped.
    Restoring {
        since: Instant,
        waiting: Vec<DishRequest>,
    },
    Open,
    /// The last writes are under way.
    Quitting,
}

/// A runner (a thread, or a web worker) passes in requests and completions, calls [`Workbench::work`] in between,
/// and then takes the events and tasks. Each call returns within a few milliseconds.
pub struct Workbench {
    host: Host,
    options: Options,
    phase: Phase,
    active: ActiveDish,
    tabs: Tabs,
    pending: Pending,
    timing: FrameTiming,
    specimens: Specimens,
    lanes: LaneFinder,
    requests: u64,
    outbox: Outbox,
}

impl Workbench {
    /// An empty plane, until [`Request::Start`].
    pub fn new(host: Host, seed: u64, threads: usize) -> Self {
        let options = Options::default();
        let resources = Resources { memory_bytes: options.memory_bytes(), threads, discard: host.discard };
        Self {
            active: ActiveDish::new(resources, host.clock.clone()),
            host,
            options,
            phase: Phase::Open,
            tabs: Tabs::new(options.memory_bytes()),
            pending: Pending::new(seed),
            timing: FrameTiming::default(),
            specimens: Specimens::default(),
            lanes: LaneFinder::default(),
            requests: 0,
            outbox: Outbox::new(options.memory_bytes_for_a_job()),
        }
    }

    /// The present moment.
    pub fn snapshot(&mut self) -> Snapshot {
        self.active.read(OpenDish::snapshot)
    }

    /// Whether the runner may end without cutting a write short.
    pub fn is_at_rest(&self) -> bool {
        self.active.subject().persistence.is_at_rest()
    }

    pub fn take_events(&mut self) -> Vec<Event> {
        self.outbox.take_events()
    }

    pub fn take_tasks(&mut self) -> Vec<Task> {
        self.outbox.take_tasks()
    }

    pub fn handle(&mut self, request: Request) {
        if request.is_counted() {
            self.requests += 1;
            self.timing.hurry();
        }
        match request {
            Request::Start(pace) => {
                self.phase = Phase::Restoring { since: self.host.clock.now(), waiting: Vec::new() };
                self.active.persistence().restore(pace, &mut self.outbox);
            }
            Request::Configure(options) => {
                self.options = options;
                self.tabs.limit_memory(options.memory_bytes(), &mut self.active);
                self.outbox.limit_jobs(options.memory_bytes_for_a_job());
            }
            Request::Look(look) if look.tab.is_some_and(|tab| tab != self.active.tab()) => {}
            Request::Look(look) => {
                self.active.view().note_pointer(look.pointer, self.host.clock.now());
                let has_moved = self.active.view().set_look(look);
                if has_moved || self.active.subject().gesture.held().is_some() {
                    self.timing.hurry();
                } else {
                    self.timing.invalidate();
                }
            }
            Request::FrameSeen => self.timing.note_seen(),
            Request::Flush => self.tabs.flush(&mut self.active),
            Request::PrepareToQuit => {
                self.phase = Phase::Quitting;
                self.active.stop();
                self.tabs.flush(&mut self.active);
                self.active.persistence().retry_now();
            }
            Request::Dish(request) => match &mut self.phase {
                Phase::Restoring { waiting, .. } if request.can_wait_for_the_dish() => waiting.push(request),
                Phase::Restoring { .. } => {}
                Phase::Open | Phase::Quitting => self.dispatcher().request(request),
            },
        }
        self.do_quick_jobs();
    }

    pub fn complete(&mut self, completion: Completion) {
        self.take_in(completion);
        self.do_quick_jobs();
    }

    /// Does whatever is due. Returns when to call again, or `None` if only a request or a completion can matter.
    pub fn work(&mut self) -> Option<Duration> {
        let playing = self.play();
        let tracing = self.trace_envelope();
        let studying = self.active.study(&mut self.outbox);
        let autosaving = self.active.autosave();
        let autosaving_tabs = self.tabs.autosave(self.pending.last_dish(), &mut self.active);
        let writing = self.active.persistence().write(&mut self.outbox);
        self.do_quick_jobs();
        if matches!(self.phase, Phase::Quitting) && self.is_at_rest() {
            self.phase = Phase::Open;
            self.timing.hurry();
            let would_lose_work = self.active.subject().persistence.is_at_risk();
            self.outbox.send(Event::ReadyToQuit { would_lose_work });
        }
        let publishing = self.publish();
        [playing, tracing, studying, autosaving, autosaving_tabs, writing, publishing].into_iter().flatten().min()
    }

    fn dispatcher(&mut self) -> Dispatcher<'_> {
        Dispatcher {
            active: &mut self.active,
            tabs: &mut self.tabs,
            pending: &mut self.pending,
            options: &self.options,
            outbox: &mut self.outbox,
        }
    }

    fn play(&mut self) -> Option<Duration> {
        if self.active.is_due_to_regenerate() {
            self.dispatcher().sower().regenerate();
        }
        match self.active.play(self.options.speed, &mut self.outbox) {
            Slice::Idle => None,
            Slice::Waiting(wait) => Some(wait),
            Slice::Gathering => Some(Duration::ZERO),
            Slice::Moved => {
                self.timing.invalidate();
                Some(Duration::ZERO)
            }
        }
    }

    fn trace_envelope(&mut self) -> Option<Duration> {
        if !self.active.trace_envelope(&mut self.outbox) {
            return None;
        }
        self.timing.invalidate();
        Some(Duration::ZERO)
    }

    fn do_quick_jobs(&mut self) {
        while let Some((ticket, job)) = self.outbox.take_quick_job() {
            let memory_bytes = self.options.memory_bytes_for_a_job();
            let context = JobContext { host: &self.host, memory_bytes, keep_going: &|| true, report: &drop };
            let outcome = Box::new(job.outcome(context));
            self.take_in(Completion::Job { ticket, outcome });
        }
    }

    fn take_in(&mut self, completion: Completion) {
        let before = self.active.subject().file_status();
        let delivery = match completion {
            Completion::Storage(report) => self.active.persistence().note_storage(report, &mut self.outbox),
            Completion::Job { ticket, outcome } if self.outbox.redeem(ticket) => match *outcome {
                Ok(outcome) => self.take_in_outcome(ticket.lane, outcome),
                Err(failure) => self.take_in_failure(ticket.lane, failure),
            },
            Completion::Job { .. } => None,
        };
        if self.active.subject().file_status() != before {
            self.timing.hurry();
        }
        let Some(delivery) = delivery else { return };
        self.dispatcher().deliver(delivery);
        if let Phase::Restoring { waiting, .. } = &mut self.phase {
            let waiting = std::mem::take(waiting);
            self.phase = Phase::Open;
            for request in waiting {
                self.dispatcher().request(request);
            }
        }
    }

    fn take_in_outcome(&mut self, lane: Lane, outcome: Outcome) -> Option<Delivery> {
        let persistence = self.active.persistence();
        match outcome {
            Outcome::Opened(opened) if lane == Lane::Stamp => {
                self.timing.hurry();
                self.dispatcher().deliver_stamp(Ok(*opened));
            }
            Outcome::Opened(opened) => return persistence.note_opened(*opened),
            Outcome::OpenedRule(opened) => {
                self.timing.hurry();
                self.dispatcher().deliver_rule(lane, *opened);
            }
            Outcome::Unpacked(document) => return persistence.note_unpacked(*document, &mut self.outbox),
            Outcome::Saved(file) => return persistence.note_saved(Ok(file), &mut self.outbox),
            Outcome::Packed(packed) => persistence.note_packed(Ok(packed), &mut self.outbox),
            Outcome::Summarised(summary) => persistence.note_summary(Ok(summary), &mut self.outbox),
            Outcome::Identified(specimen) => {
                self.timing.invalidate();
                self.specimens.note_identified(specimen);
            }
            _ => {
                unreachable!("only the window starts these jobs")
            }
        }
        None
    }

    fn take_in_failure(&mut self, lane: Lane, failure: JobFailure) -> Option<Delivery> {
        let persistence = self.active.persistence();
        match lane {
            Lane::Open => return persistence.note_not_opened(failure, &mut self.outbox),
            Lane::Stamp => {
                self.timing.hurry();
                self.dispatcher().deliver_stamp(Err(failure));
            }
            Lane::Save => return persistence.note_saved(Err(failure), &mut self.outbox),
            Lane::Autosave => persistence.note_packed(Err(failure), &mut self.outbox),
            Lane::Summary => persistence.note_summary(Err(failure), &mut self.outbox),
            Lane::Specimen => return self.take_in_outcome(lane, Outcome::Identified(None)),
        }
        None
    }

    /// Sends a frame if one is wanted and may go, and says when to try again.
    fn publish(&mut self) -> Option<Duration> {
        let launched = if let Phase::Restoring { since, .. } = self.phase { Some(since) } else { None };
        let readiness = self.active.prepare_frame(&mut self.timing, launched);
        match readiness {
            Readiness::NotWanted => return None,
            Readiness::Wait(wait) => return Some(wait),
            Readiness::Present | Readiness::Behind => {}
        }
        let subject = self.active.subject();
        self.specimens.follow(&subject, &mut self.outbox);
        let scene = Scene {
            subject,
            specimens: &self.specimens,
            lanes: self.lanes.near_held(&subject),
            options: &self.options,
            requests: self.requests,
            is_present: readiness == Readiness::Present,
            activity: self.activity(),
        };
        let mut frame = scene.frame();
        frame.status.tabs = self.tabs.list(&self.active);
        self.timing.note_sent(&readiness, subject.playback, self.host.clock.now());
        self.outbox.send(Event::Frame(Box::new(frame)));
        None
    }

    fn activity(&self) -> Option<Activity> {
        let quitting = matches!(self.phase, Phase::Quitting).then_some(Activity::Quitting);
        let reading_stamp = self.pending.stamp_name().map(Activity::Opening);
        self.active.subject().persistence.activity().or(quitting).or(reading_stamp)
    }
}
