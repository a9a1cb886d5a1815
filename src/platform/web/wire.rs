//! Messages between the page and a worker, as buffers that are handed over rather than copied.

use js_sys::{Array, Uint8Array};
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use wasm_bindgen::JsValue;
use web_sys::MessageEvent;

use petri_workbench::jobs::{Job, Report};
use petri_workbench::protocol::{Completion, Event, Request, Task};

#[derive(Serialize, Deserialize)]
pub enum ToWorker {
    Request(Box<Request>),
    Completion(Completion),
    Job { job: Box<Job>, memory_bytes: usize },
}

#[derive(Serialize, Deserialize)]
pub enum FromWorker {
    Event(Event),
    Task(Task),
    Report(Report),
}

/// The message, and the list of what to transfer with it.
pub fn pack(message: &impl Serialize) -> (JsValue, Array) {
    let bytes = Uint8Array::from(&postcard::to_stdvec(message).expect("messages are plain data")[..]);
    let transfer = Array::of1(&bytes.buffer());
    (bytes.into(), transfer)
}

pub fn unpack<T: DeserializeOwned>(event: &MessageEvent) -> T {
    postcard::from_bytes(&Uint8Array::from(event.data()).to_vec()).expect("the page and its workers are built together")
}
