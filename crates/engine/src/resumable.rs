//! Long work that is written straight through, and yet done a budget at a time.
//!
//! Resumable work is an `async` block that owns what it works on and awaits [`Meter::spend`] as it goes. No executor is
//! involved: [`Resumable::work`] polls it until the budget is spent.

use std::pin::Pin;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::task::{Context, Poll, Waker};

use crate::Work;

/// Where resumable work reports its work.
#[derive(Clone, Default)]
pub struct Meter(Arc<AtomicU64>);

impl Meter {
    /// The work may be paused here.
    pub async fn spend(&self, work: usize) {
        self.0.fetch_add(work as Work, Relaxed);
        let mut has_paused = false;
        let pause =
            |_: &mut Context| if std::mem::replace(&mut has_paused, true) { Poll::Ready(()) } else { Poll::Pending };
        std::future::poll_fn(pause).await;
    }
}

pub struct Resumable<T> {
    steps: Pin<Box<dyn Future<Output = T> + Send + Sync>>,
    meter: Meter,
}

impl<T> Resumable<T> {
    pub fn new<F: Future<Output = T> + Send + Sync + 'static>(start: impl FnOnce(Meter) -> F) -> Self {
        let meter = Meter::default();
        Self { steps: Box::pin(start(meter.clone())), meter }
    }

    /// Carries on, and pays for it from `budget`. Once it has given its outcome, it must be dropped.
    pub fn work(&mut self, budget: &mut Budget) -> Result<T, Paused> {
        loop {
            let step = self.steps.as_mut().poll(&mut Context::from_waker(Waker::noop()));
            budget.spend(self.meter.0.swap(0, Relaxed));
            match step {
                Poll::Ready(outcome) => return Ok(outcome),
                Poll::Pending => budget.check()?,
            }
        }
    }
}

/// The budget ran out. What was done is kept, so asking again carries on.
#[derive(Debug)]
pub struct Paused;

/// The work that one call may do, and what it has done.
pub struct Budget {
    limit: Work,
    spent: Work,
}

impl Budget {
    pub fn of(limit: Work) -> Self {
        Self { limit: limit.max(1), spent: 0 }
    }

    /// Runs something that pauses only when its budget is spent.
    pub fn unlimited<T>(work: impl FnOnce(&mut Self) -> Result<T, Paused>) -> T {
        work(&mut Self::of(Work::MAX)).expect("the budget outlasts any machine")
    }

    pub fn spend(&mut self, work: Work) {
        self.spent += work;
    }

    pub fn spent(&self) -> Work {
        self.spent
    }

    pub fn left(&self) -> Work {
        self.limit.saturating_sub(self.spent)
    }

    pub fn check(&self) -> Result<(), Paused> {
        if self.spent < self.limit { Ok(()) } else { Err(Paused) }
    }
}
