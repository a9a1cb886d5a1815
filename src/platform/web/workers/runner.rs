//! The workbench in a worker. The page performs its tasks as they arrive, and so even while it is hidden.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::rc::{Rc, Weak};

use gloo_events::{EventListener, EventListenerOptions};
use petri_workbench::files::Source;
use petri_workbench::jobs::{Job, Report};
use petri_workbench::protocol::{Completion, DishRequest, Event, Lane, Request, Task, Ticket};
use petri_workbench::storage::{StorageReport, StorageTask};

use super::autosave_watch::{AutosaveWatch, Content};
use super::connection::{Connection, WorkerFailure};
use super::jobs::JobWorker;
use crate::platform::Waker;
use crate::platform::web::wire::{FromWorker, ToWorker};
use crate::platform::web::{Store, window};

pub struct Runner {
    server: Rc<Server>,
    _before_unload: EventListener,
}

impl Runner {
    pub fn start(store: Store, _threads: usize, wake: Waker) -> Self {
        let server = Rc::new_cyclic(|server: &Weak<Server>| {
            let server = server.clone();
            let mut connection = Connection::open();
            connection.listen(move |message| {
                if let Some(server) = server.upgrade() {
                    server.hear(message);
                }
            });
            Server {
                connection,
                store,
                wake,
                jobs: RefCell::default(),
                events: RefCell::default(),
                watch: RefCell::default(),
                has_failed: Cell::new(false),
            }
        });
        let leaver = server.clone();
        let options = EventListenerOptions::enable_prevent_default();
        let _before_unload =
            EventListener::new_with_options(&window(), "beforeunload", options, move |event| leaver.leave(event));
        Self { server, _before_unload }
    }

    pub fn send(&self, request: Request) {
        self.server.request(request);
    }

    pub fn events(&mut self) -> Vec<Event> {
        self.server.events.take()
    }

    pub fn has_failed(&self) -> bool {
        self.server.has_failed.get()
    }

    /// A page cannot wait, so this can only ask.
    pub fn finish(&mut self) {
        self.send(Request::Flush);
    }
}

struct Server {
    connection: Connection,
    store: Store,
    wake: Waker,
    jobs: RefCell<HashMap<Lane, JobWorker>>,
    events: RefCell<Vec<Event>>,
    watch: RefCell<AutosaveWatch>,
    has_failed: Cell<bool>,
}

impl Server {
    fn request(&self, request: Request) {
        match &request {
            Request::Dish(DishRequest::Open(source)) if source.is_link() => self.watch.borrow_mut().note_link(),
            Request::Dish(DishRequest::OpenPasted(text)) if Source::pasted(text.clone()).is_link() => {
                self.watch.borrow_mut().note_link();
            }
            // The window sends these of its own accord.
            Request::Dish(DishRequest::Settles { .. }) => {}
            Request::Dish(DishRequest::GoTo(generation)) if Some(*generation) == self.store.generation_left_at() => {}
            Request::Dish(_) => self.store.note_use(),
            _ => {}
        }
        self.connection.send(ToWorker::Request(Box::new(request)));
    }

    fn complete(&self, completion: Completion) {
        self.connection.send(ToWorker::Completion(completion));
    }

    fn leave(&self, before_unload: &web_sys::Event) {
        self.request(Request::Flush);
        if self.watch.borrow().would_leaving_lose_work() {
            // The browser then asks whether to leave.
            before_unload.prevent_default();
        }
    }

    fn hear(self: Rc<Self>, message: Result<FromWorker, WorkerFailure>) {
        match message {
            Ok(FromWorker::Event(event)) => self.pass_on(event),
            Ok(FromWorker::Task(Task::Storage(task))) => self.perform(task),
            Ok(FromWorker::Task(Task::Job { ticket, job, memory_bytes })) => self.start(ticket, job, memory_bytes),
            Ok(FromWorker::Report(_)) => {}
            Err(WorkerFailure) => {
                self.has_failed.set(true);
                (self.wake)();
            }
        }
    }

    fn pass_on(&self, event: Event) {
        match &event {
            Event::Frame(frame) => self.update_watch(|watch| watch.note_frame(&frame.status)),
            Event::Autosaved { tab, revision } => self.update_watch(|watch| watch.note_autosaved(*tab, *revision)),
            _ => {}
        }
        self.events.borrow_mut().push(event);
        (self.wake)();
    }

    fn perform(self: Rc<Self>, task: StorageTask) {
        let content = Content::of(&task);
        self.store.clone().in_turn(async move {
            let report = task.perform(&self.store).await;
            if let StorageReport::Written(Ok(())) = report {
                self.update_watch(|watch| watch.note_written(content));
            }
            self.complete(Completion::Storage(report));
        });
    }

    fn start(self: Rc<Self>, ticket: Ticket, job: Box<Job>, memory_bytes: usize) {
        if ticket.lane == Lane::Autosave {
            self.update_watch(AutosaveWatch::note_packing_job);
        }
        let server = Rc::downgrade(&self);
        let worker = JobWorker::start(job, memory_bytes, move |report| {
            if let Report::Finished(outcome) = report
                && let Some(server) = server.upgrade()
            {
                server.complete(Completion::Job { ticket, outcome: Box::new(outcome) });
            }
        });
        self.jobs.borrow_mut().insert(ticket.lane, worker);
    }

    fn update_watch(&self, update: impl FnOnce(&mut AutosaveWatch)) {
        let mut watch = self.watch.borrow_mut();
        update(&mut watch);
        self.store.note_generation_on_screen(watch.generation_to_resume());
    }
}
