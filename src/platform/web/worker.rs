//! The inside of a web worker: it is the workbench's runner if it is sent requests, and does a job if sent one.

use std::cell::RefCell;
use std::rc::Rc;

use wasm_bindgen::prelude::*;
use web_sys::{DedicatedWorkerGlobalScope, MessageChannel, MessageEvent};

use super::wire::{self, FromWorker, ToWorker};
use crate::platform::host;
use petri_workbench::Workbench;
use petri_workbench::jobs::JobContext;

fn scope() -> DedicatedWorkerGlobalScope {
    js_sys::global().unchecked_into()
}

fn post(message: &FromWorker) {
    let (data, transfer) = wire::pack(message);
    scope().post_message_with_transfer(&data, &transfer).expect("a buffer can be posted");
}

/// The next call of [`Workbench::work`].
enum Booking {
    None,
    Soon,
    Timer(i32),
}

struct Server {
    workbench: Workbench,
    booking: Booking,
    /// Timers are held back for 4 ms, but a message to oneself comes straight after those from the page.
    to_self: MessageChannel,
    on_due: js_sys::Function,
}

impl Server {
    fn book_soon(&mut self) {
        match std::mem::replace(&mut self.booking, Booking::Soon) {
            Booking::Soon => return,
            Booking::Timer(timer) => scope().clear_timeout_with_handle(timer),
            Booking::None => {}
        }
        self.to_self.port2().post_message(&JsValue::NULL).expect("null can be posted");
    }

    fn work(&mut self) {
        self.booking = Booking::None;
        match self.workbench.work() {
            Some(wait) if wait.is_zero() => self.book_soon(),
            Some(wait) => {
                let timer = scope()
                    .set_timeout_with_callback_and_timeout_and_arguments_0(&self.on_due, wait.as_millis() as i32 + 1);
                self.booking = Booking::Timer(timer.expect("a worker has timers"));
            }
            None => {}
        }
        for task in self.workbench.take_tasks() {
            post(&FromWorker::Task(task));
        }
        for event in self.workbench.take_events() {
            post(&FromWorker::Event(event));
        }
    }
}

/// `web/app/worker.js` calls this before any message is heard.
#[wasm_bindgen]
pub fn serve() {
    let server = Rc::new_cyclic(|server: &std::rc::Weak<RefCell<Server>>| {
        let server = server.clone();
        let on_due = Closure::<dyn Fn()>::new(move || {
            if let Some(server) = server.upgrade() {
                server.borrow_mut().work();
            }
        });
        let on_due = on_due.into_js_value().unchecked_into();
        let to_self = MessageChannel::new().expect("a worker has channels");
        to_self.port1().set_onmessage(Some(&on_due));
        RefCell::new(Server {
            workbench: Workbench::new(host(), js_sys::Math::random().to_bits(), 1),
            booking: Booking::None,
            to_self,
            on_due,
        })
    });
    let on_message = Closure::<dyn Fn(MessageEvent)>::new(move |event| match wire::unpack(&event) {
        ToWorker::Request(request) => {
            let mut server = server.borrow_mut();
            server.workbench.handle(*request);
            server.book_soon();
        }
        ToWorker::Completion(completion) => {
            let mut server = server.borrow_mut();
            server.workbench.complete(completion);
            server.book_soon();
        }
        ToWorker::Job { job, memory_bytes } => {
            let report = |report| post(&FromWorker::Report(report));
            // The page cancels a job by ending the worker.
            job.perform(JobContext { host: &host(), memory_bytes, keep_going: &|| true, report: &report });
        }
    });
    scope().set_onmessage(Some(on_message.into_js_value().unchecked_ref()));
}
