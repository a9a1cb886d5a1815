//! The page's ends of its web workers.

use std::cell::RefCell;
use std::rc::Rc;

use wasm_bindgen::prelude::*;
use web_sys::{MessageEvent, Worker};

use super::Store;
use super::wire::{self, FromWorker, ToWorker};
use crate::platform::Waker;
use petri_workbench::jobs::{Job, Report};
use petri_workbench::protocol::{Event, Request};

/// Written by Trunk beside the page.
const WORKER_SCRIPT: &str = "./petri-worker_loader.js";

pub fn cores() -> usize {
    web_sys::window().map_or(1, |window| window.navigator().hardware_concurrency().max(1.0) as usize)
}

#[derive(Default)]
struct Mailbox {
    /// What waits for the worker to load; `None` once it has.
    unsent: Option<Vec<ToWorker>>,
    received: Vec<FromWorker>,
    has_failed: bool,
}

/// A worker, which ends when this is dropped.
struct Connection {
    worker: Worker,
    mailbox: Rc<RefCell<Mailbox>>,
    _on_message: Closure<dyn FnMut(MessageEvent)>,
    _on_error: Closure<dyn Fn()>,
}

fn post(worker: &Worker, message: &ToWorker) {
    let (data, transfer) = wire::pack(message);
    worker.post_message_with_transfer(&data, &transfer).expect("a buffer can be posted");
}

impl Connection {
    /// `sift` sees each message as it arrives, which is even while the page is hidden and draws no frames.
    fn open(wake: Waker, mut sift: impl FnMut(FromWorker) -> Option<FromWorker> + 'static) -> Self {
        let worker = Worker::new(WORKER_SCRIPT).expect("the browser has workers");
        let mailbox = Rc::new(RefCell::new(Mailbox { unsent: Some(Vec::new()), ..Mailbox::default() }));
        let (inbox, sender, on_arrival) = (mailbox.clone(), worker.clone(), wake.clone());
        let _on_message = Closure::new(move |event| {
            match wire::unpack(&event) {
                FromWorker::Ready => {
                    inbox.borrow_mut().unsent.take().iter().flatten().for_each(|message| post(&sender, message))
                }
                message => inbox.borrow_mut().received.extend(sift(message)),
            }
            on_arrival();
        });
        let inbox = mailbox.clone();
        let _on_error = Closure::new(move || {
            inbox.borrow_mut().has_failed = true;
            wake();
        });
        worker.set_onmessage(Some(_on_message.as_ref().unchecked_ref()));
        worker.set_onerror(Some(_on_error.as_ref().unchecked_ref()));
        Self { worker, mailbox, _on_message, _on_error }
    }

    fn send(&self, message: ToWorker) {
        match &mut self.mailbox.borrow_mut().unsent {
            Some(unsent) => unsent.push(message),
            None => post(&self.worker, &message),
        }
    }

    fn receive(&self) -> impl Iterator<Item = FromWorker> + use<> {
        std::mem::take(&mut self.mailbox.borrow_mut().received).into_iter()
    }
}

impl Drop for Connection {
    fn drop(&mut self) {
        self.worker.set_onmessage(None);
        self.worker.set_onerror(None);
        self.worker.terminate();
    }
}

/// The workbench, in a worker.
pub struct Runner(Connection);

impl Runner {
    pub fn start(store: Store, _threads: usize, wake: Waker) -> Self {
        let mut is_store_failing = false;
        Self(Connection::open(wake, move |message| match message {
            FromWorker::Event(Event::Keep(keepsake, parcel)) => {
                store.keep(keepsake, parcel, &mut is_store_failing).map(Event::Notice).map(FromWorker::Event)
            }
            other => Some(other),
        }))
    }

    pub fn send(&self, request: Request) {
        self.0.send(ToWorker::Request(Box::new(request)));
    }

    pub fn events(&mut self) -> Vec<Event> {
        self.0
            .receive()
            .filter_map(|message| if let FromWorker::Event(event) = message { Some(event) } else { None })
            .collect()
    }

    pub fn has_failed(&self) -> bool {
        self.0.mailbox.borrow().has_failed
    }

    /// A page cannot wait, so this can only ask.
    pub fn finish(&mut self) {
        self.send(Request::Flush);
    }
}

thread_local! {
    /// A worker that finished its job, kept to save starting another.
    static IDLE: RefCell<Option<Connection>> = const { RefCell::new(None) };
}

/// A job under way. Dropping it cancels the job.
pub struct Errand(Option<Connection>);

impl Errand {
    pub fn start(job: Job, wake: Waker) -> Self {
        let connection = IDLE.take().unwrap_or_else(|| Connection::open(wake, Some));
        connection.send(ToWorker::Job(Box::new(job)));
        Self(Some(connection))
    }

    pub fn reports(&mut self) -> Vec<Report> {
        if self.0.take_if(|connection| connection.mailbox.borrow().has_failed).is_some() {
            return vec![
                Report::Failed("A background task failed. The dish is not affected.".into()),
                Report::Finished,
            ];
        }
        let messages = self.0.iter().flat_map(Connection::receive);
        let reports: Vec<_> = messages
            .filter_map(|message| if let FromWorker::Report(report) = message { Some(report) } else { None })
            .collect();
        if let Some(Report::Finished) = reports.last() {
            IDLE.set(self.0.take());
        }
        reports
    }
}
