//! How long a leap may be, since a longer one has more work in progress to hold.
//!
//! A pattern's needs change: a soup that fills the memory in a hundred generations leaves ash that can leap for ever.
//! So the limit rises again, as often as the work lost on leaps that did not fit stays a small share of the whole.

use super::collect::Room;
use crate::stepper::Stride;
use crate::{COORDINATE_LIMIT, StepError, Work};

/// A longer leap could carry cells past what coordinates can hold before the limit is checked.
pub const MAX_STEP_LOG2: u32 = COORDINATE_LIMIT.ilog2() - 1;

/// Before the limit rises, finished leaps must have done this many times the work that was lost.
const WORK_PER_LOST_WORK: Work = 4;

pub struct LeapLimit {
    step_log2: u32,
    /// What the last collection found, until a leap has acted on it.
    room: Room,
    /// The work put into the unfinished leap.
    leap_work: Work,
    /// The work still to be done before the limit may rise.
    debt: Work,
}

impl LeapLimit {
    pub fn new() -> Self {
        Self { step_log2: MAX_STEP_LOG2, room: Room::Enough, leap_work: 0, debt: 0 }
    }

    pub fn record_room(&mut self, room: Room) {
        self.room = room;
    }

    /// Records work on a leap, which may have finished it.
    pub fn record_stride(&mut self, stride: Stride) {
        self.leap_work += stride.work;
        if stride.generations == 0 {
            return;
        }
        self.debt = self.debt.saturating_sub(std::mem::take(&mut self.leap_work));
        // A shorter leap than the limit shows nothing about a longer one.
        if self.debt == 0 && stride.generations.ilog2() == self.step_log2 {
            self.step_log2 = (self.step_log2 + 1).min(MAX_STEP_LOG2);
        }
    }

    /// The leap to attempt. It is shorter than the last attempt if that did not fit.
    pub fn step_that_fits(&mut self, wanted_log2: u32) -> Result<u32, StepError> {
        let step_log2 = wanted_log2.min(self.step_log2);
        match std::mem::replace(&mut self.room, Room::Enough) {
            Room::Enough => Ok(step_log2),
            Room::Tight if step_log2 > 0 => {
                self.debt += WORK_PER_LOST_WORK * std::mem::take(&mut self.leap_work);
                self.step_log2 = step_log2 - 1;
                Ok(self.step_log2)
            }
            Room::Tight | Room::None => Err(StepError::OutOfMemory),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_leap_that_does_not_fit_is_halved_down_to_one_generation() {
        let mut limit = LeapLimit::new();
        assert_eq!(limit.step_that_fits(2), Ok(2));
        for expected in [Ok(1), Ok(0), Err(StepError::OutOfMemory)] {
            limit.record_room(Room::Tight);
            assert_eq!(limit.step_that_fits(2), expected);
        }
    }

    #[test]
    fn the_limit_rises_again_once_the_lost_work_is_made_up_for() {
        let mut limit = LeapLimit::new();
        limit.record_stride(Stride { generations: 0, work: 1000 });
        limit.record_room(Room::Tight);
        assert_eq!(limit.step_that_fits(4), Ok(3));

        let mut steps = Vec::new();
        for _ in 0..7 {
            let step_log2 = limit.step_that_fits(60).unwrap();
            limit.record_stride(Stride { generations: 1 << step_log2, work: 1000 });
            steps.push(step_log2);
        }
        assert_eq!(steps, [3, 3, 3, 3, 4, 5, 6]);
    }
}
