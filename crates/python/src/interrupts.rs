//! Long work, during which other Python threads run and Ctrl-C is heard.

use std::cell::{Cell, OnceCell};
use std::rc::Rc;
use std::time::{Duration, Instant};

use petri::scripting::{Watcher, Worker};
use petri_engine::{Generation, Settings};
use pyo3::prelude::*;

use crate::settings::settings;

/// To listen is to wait for the interpreter, which another thread may keep for milliseconds.
const TIME_BETWEEN_CHECKS: Duration = Duration::from_millis(50);

thread_local! {
    /// It is taken out while it is in use, since a signal handler may call Petri again.
    static IDLE_ANALYST: Cell<Option<Analyst>> = const { Cell::new(None) };
}

/// Runs Python's signal handlers now and then, and calls the work off if one raises.
#[derive(Default)]
pub struct Interrupts {
    last_check: Cell<Option<Instant>>,
    raised: OnceCell<PyErr>,
}

impl Interrupts {
    pub fn is_quiet(&self) -> bool {
        let last_check = self.last_check.get().unwrap_or_else(Instant::now);
        self.last_check.set(Some(last_check));
        if last_check.elapsed() >= TIME_BETWEEN_CHECKS {
            if let Err(raised) = Python::attach(|py| py.check_signals()) {
                self.raised.get_or_init(|| raised);
            }
            self.last_check.set(Some(Instant::now()));
        }
        self.raised.get().is_none()
    }

    fn check(&self) -> PyResult<()> {
        self.raised.get().map_or(Ok(()), |raised| Err(Python::attach(|py| raised.clone_ref(py))))
    }
}

impl Watcher for Interrupts {
    fn keep_going(&self, _: Generation) -> bool {
        self.is_quiet()
    }
}

/// The result of work that was called off is dropped.
pub fn interruptible<T: Send>(py: Python, work: impl FnOnce(&Interrupts) -> PyResult<T> + Send) -> PyResult<T> {
    py.detach(|| {
        let interrupts = Interrupts::default();
        let result = work(&interrupts);
        interrupts.check().and(result)
    })
}

/// The same, with the worker of this thread's last analysis, so that a loop over patterns is as quick as a batch.
pub fn analyse<T: Send>(py: Python, analysis: impl FnOnce(&mut Worker) -> T + Send) -> PyResult<T> {
    let settings = settings();
    py.detach(|| {
        let idle = IDLE_ANALYST.take().filter(|analyst| analyst.has(settings));
        let mut analyst = idle.unwrap_or_else(|| Analyst::new(settings));
        let result = analysis(&mut analyst.worker);
        analyst.interrupts.check()?;
        IDLE_ANALYST.set(Some(analyst));
        Ok(result)
    })
}

struct Analyst {
    worker: Worker<'static>,
    interrupts: Rc<Interrupts>,
}

impl Analyst {
    fn new(settings: Settings) -> Self {
        let interrupts = Rc::new(Interrupts::default());
        Self { worker: Worker::new(settings, interrupts.clone()), interrupts }
    }

    fn has(&self, settings: Settings) -> bool {
        let own = self.worker.settings();
        own.memory_bytes == settings.memory_bytes && own.threads == settings.threads
    }
}
