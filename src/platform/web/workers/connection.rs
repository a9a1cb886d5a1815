//! One worker, and the messages to and from it.

use std::rc::Rc;

use gloo_events::EventListener;
use wasm_bindgen::prelude::*;
use web_sys::Worker;

use crate::platform::web::wire::{self, FromWorker, ToWorker};

#[wasm_bindgen]
extern "C" {
    /// From `web/app/page.js`, which has the worker's code in memory, so that this needs no network.
    #[wasm_bindgen(js_name = startPetriWorker)]
    fn start_worker() -> Worker;
}

/// It has crashed.
pub struct WorkerFailure;

/// The worker ends when this is dropped.
pub struct Connection {
    worker: Worker,
    listeners: Vec<EventListener>,
}

impl Connection {
    pub fn open() -> Self {
        Self { worker: start_worker(), listeners: Vec::new() }
    }

    /// In place of any earlier listener. It hears even while the page is hidden and draws no frames.
    pub fn listen(&mut self, hear: impl Fn(Result<FromWorker, WorkerFailure>) + 'static) {
        let hear = Rc::new(hear);
        let hear_failure = hear.clone();
        let on_message =
            EventListener::new(&self.worker, "message", move |event| hear(Ok(wire::unpack(event.unchecked_ref()))));
        let on_error = EventListener::new(&self.worker, "error", move |_| hear_failure(Err(WorkerFailure)));
        self.listeners = vec![on_message, on_error];
    }

    pub fn send(&self, message: ToWorker) {
        let (data, transfer) = wire::pack(&message);
        self.worker.post_message_with_transfer(&data, &transfer).expect("a buffer can be posted");
    }
}

impl Drop for Connection {
    fn drop(&mut self) {
        self.worker.terminate();
    }
}
