//! Counts a lab's work, holds it to a limit, and asks the watcher whether to go on.
//!
//! There are two counts. The work *done* times the watcher's calls. The work *charged* is held to the limit, and
//! is the same whatever the lab remembers, so that an analysis is given up at the same point in every lab.

use petri_engine::{Generation, Work};

use crate::effort;
use crate::halt::Halt;

pub struct Meter<'a> {
    done: Work,
    /// Since the analysis began.
    charged: Work,
    limit: Work,
    /// How far the pattern under study has been run.
    progress: Generation,
    next_poll: Work,
    keep_going: Box<dyn FnMut(Generation) -> bool + 'a>,
    is_cancelled: bool,
}

impl<'a> Meter<'a> {
    pub fn new(keep_going: impl FnMut(Generation) -> bool + 'a) -> Self {
        Self {
            done: 0,
            charged: 0,
            limit: Work::MAX,
            progress: 0,
            next_poll: effort::BETWEEN_POLLS,
            keep_going: Box::new(keep_going),
            is_cancelled: false,
        }
    }

    pub fn done(&self) -> Work {
        self.done
    }

    pub fn is_cancelled(&self) -> bool {
        self.is_cancelled
    }

    /// Sets the generation that the watcher is told.
    pub fn report_progress(&mut self, generation: Generation) {
        self.progress = generation;
    }

    /// What has been charged so far counts towards it.
    pub fn set_limit(&mut self, limit: Work) {
        self.limit = limit;
    }

    /// Starts afresh, with nothing charged and no limit.
    pub fn clear_charges(&mut self) {
        self.charged = 0;
        self.limit = Work::MAX;
    }

    /// Counts work that is done, and charges it. Once cancelled, it always fails.
    pub fn spend(&mut self, work: Work) -> Result<(), Halt> {
        self.done = self.done.saturating_add(work);
        if self.done >= self.next_poll && !self.is_cancelled {
            self.next_poll = self.done.saturating_add(effort::BETWEEN_POLLS);
            self.is_cancelled = !(self.keep_going)(self.progress);
        }
        self.charge(work)
    }

    /// Charges work that need not be done, because its result is remembered.
    pub fn charge(&mut self, work: Work) -> Result<(), Halt> {
        self.charged = self.charged.saturating_add(work);
        if self.is_cancelled {
            Err(Halt::Cancelled)
        } else if self.charged > self.limit {
            Err(Halt::WorkLimit)
        } else {
            Ok(())
        }
    }

    /// Takes back work that was just charged.
    pub fn refund(&mut self, work: Work) {
        self.charged -= work;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_watcher_is_asked_now_and_then_and_its_no_is_final() {
        let mut told = Vec::new();
        let mut meter = Meter::new(|generation| {
            told.push(generation);
            generation != 2
        });
        assert_eq!(meter.spend(1), Ok(()));
        for (generation, outcome) in [(1, Ok(())), (2, Err(Halt::Cancelled)), (3, Err(Halt::Cancelled))] {
            meter.report_progress(generation);
            assert_eq!(meter.spend(effort::BETWEEN_POLLS), outcome);
        }
        drop(meter);
        assert_eq!(told, [1, 2]);
    }

    #[test]
    fn remembered_work_counts_towards_the_limit_as_if_it_were_done() {
        let mut meter = Meter::new(|_| true);
        meter.set_limit(100);
        assert_eq!(meter.spend(60), Ok(()));
        assert_eq!(meter.charge(60), Err(Halt::WorkLimit));
        assert_eq!(meter.done(), 60);
        meter.clear_charges();
        assert_eq!(meter.spend(1000), Ok(()));
    }
}
