//! One worker, and the messages to and from it.

use std::cell::RefCell;
use std::rc::Rc;

use gloo_events::EventListener;
use wasm_bindgen::JsCast;
use web_sys::Worker;

use crate::platform::web::wire::{self, FromWorker, ToWorker};

/// Written by Trunk beside the page.
const WORKER_SCRIPT: &str = "./petri-worker_loader.js";

/// It could not be loaded, or has crashed.
pub struct WorkerFailure;

/// The worker ends when this is dropped.
pub struct Connection {
    worker: Worker,
    /// What waits for the worker to load; `None` once it has.
    unsent: Rc<RefCell<Option<Vec<ToWorker>>>>,
    listeners: Vec<EventListener>,
}

impl Connection {
    pub fn open() -> Self {
        Self {
            worker: Worker::new(WORKER_SCRIPT).expect("the browser has workers"),
            unsent: Rc::new(RefCell::new(Some(Vec::new()))),
            listeners: Vec::new(),
        }
    }

    /// In place of any earlier listener. It hears even while the page is hidden and draws no frames.
    pub fn listen(&mut self, hear: impl Fn(Result<FromWorker, WorkerFailure>) + 'static) {
        let hear = Rc::new(hear);
        let hear_failure = hear.clone();
        let worker = self.worker.clone();
        let unsent = self.unsent.clone();
        let on_message = EventListener::new(&self.worker, "message", move |event| {
            let message = wire::unpack(event.unchecked_ref());
            for waiting in unsent.take().unwrap_or_default() {
                post(&worker, &waiting);
            }
            hear(Ok(message));
        });
        let on_error = EventListener::new(&self.worker, "error", move |_| hear_failure(Err(WorkerFailure)));
        self.listeners = vec![on_message, on_error];
    }

    pub fn send(&self, message: ToWorker) {
        match &mut *self.unsent.borrow_mut() {
            Some(unsent) => unsent.push(message),
            None => post(&self.worker, &message),
        }
    }
}

impl Drop for Connection {
    fn drop(&mut self) {
        self.worker.terminate();
    }
}

fn post(worker: &Worker, message: &ToWorker) {
    let (data, transfer) = wire::pack(message);
    worker.post_message_with_transfer(&data, &transfer).expect("a buffer can be posted");
}
