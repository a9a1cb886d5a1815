//! How long a leap may be, since a longer one has more work in progress to hold.

use super::collect::Room;
use crate::{COORDINATE_LIMIT, StepError};

/// A longer leap could carry cells past what coordinates can hold before the limit is checked.
pub const MAX_STEP_LOG2: u32 = COORDINATE_LIMIT.ilog2() - 1;

pub struct LeapLimit {
    step_log2: u32,
    /// What the last collection found, until a leap has acted on it.
    room: Room,
}

impl LeapLimit {
    pub fn new() -> Self {
        Self { step_log2: MAX_STEP_LOG2, room: Room::Enough }
    }

    pub fn record_room(&mut self, room: Room) {
        self.room = room;
    }

    /// The leap to attempt. It is shorter than the last attempt if that did not fit.
    pub fn step_that_fits(&mut self, wanted_log2: u32) -> Result<u32, StepError> {
        let step_log2 = wanted_log2.min(self.step_log2);
        match std::mem::replace(&mut self.room, Room::Enough) {
            Room::Enough => Ok(step_log2),
            Room::Tight if step_log2 > 0 => {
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
}
