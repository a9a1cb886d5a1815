//! Futures that run one after another, whether or not the page is drawing.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::pin::Pin;
use std::rc::Rc;

use wasm_bindgen_futures::spawn_local;

type Work = Pin<Box<dyn Future<Output = ()>>>;

#[derive(Clone, Default)]
pub struct Queue {
    waiting: Rc<RefCell<VecDeque<Work>>>,
    is_running: Rc<Cell<bool>>,
}

impl Queue {
    pub fn push(&self, work: impl Future<Output = ()> + 'static) {
        self.waiting.borrow_mut().push_back(Box::pin(work));
        let was_running = self.is_running.replace(true);
        if !was_running {
            spawn_local(self.clone().run());
        }
    }

    async fn run(self) {
        while let Some(work) = self.take_next() {
            work.await;
        }
        self.is_running.set(false);
    }

    fn take_next(&self) -> Option<Work> {
        self.waiting.borrow_mut().pop_front()
    }
}
