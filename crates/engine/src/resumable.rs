//! Long work that is written straight through, and yet done a budget at a time.
//!
//! Such work is an `async` block that owns what it works on and awaits [`Meter::spend`] as it goes. No executor is
//! involved: [`Resumable::resume`] polls it until the budget is spent.

use std::pin::Pin;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::task::{Context, Poll, Waker};

use crate::Work;

/// Where resumable work reports what it has done.
#[derive(Clone, Default)]
pub struct Meter {
    unpaid: Arc<AtomicU64>,
}

impl Meter {
    /// The work may be paused here.
    pub async fn spend(&self, work: Work) {
        self.unpaid.fetch_add(work, Relaxed);
        let mut has_paused = false;
        let pause_once = |_: &mut Context| {
            if has_paused {
                return Poll::Ready(());
            }
            has_paused = true;
            Poll::Pending
        };
        std::future::poll_fn(pause_once).await;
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
    pub fn resume(&mut self, budget: &mut Budget) -> Result<T, Paused> {
        loop {
            let step = self.steps.as_mut().poll(&mut Context::from_waker(Waker::noop()));
            budget.spend(self.meter.unpaid.swap(0, Relaxed));
            match step {
                Poll::Ready(outcome) => return Ok(outcome),
                Poll::Pending => budget.check()?,
            }
        }
    }
}

/// The budget ran out. What was done is kept, so asking again carries on.
#[derive(Debug, PartialEq)]
pub struct Paused;

/// The work that one call may do, and what it has done.
pub struct Budget {
    limit: Work,
    spent: Work,
}

impl Budget {
    /// Even a limit of 0 allows some work, so that any budget makes progress.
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

#[cfg(test)]
mod tests {
    use super::*;

    fn ten_pieces() -> Resumable<&'static str> {
        Resumable::new(|meter| async move {
            for _ in 0..10 {
                meter.spend(100).await;
            }
            "done"
        })
    }

    #[test]
    fn work_pauses_when_its_budget_is_spent_and_repeats_nothing() {
        let mut work = ten_pieces();
        let mut first = Budget::of(250);
        assert_eq!(work.resume(&mut first), Err(Paused));
        assert_eq!(first.spent(), 300);

        let mut second = Budget::of(5000);
        assert_eq!(work.resume(&mut second), Ok("done"));
        assert_eq!(second.spent(), 700);
    }

    #[test]
    fn an_empty_budget_makes_progress() {
        let mut work = ten_pieces();
        for _ in 0..10 {
            assert_eq!(work.resume(&mut Budget::of(0)), Err(Paused));
        }
        assert_eq!(work.resume(&mut Budget::of(0)), Ok("done"));
    }
}
