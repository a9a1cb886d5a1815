//! When a run's next generations are due.

use std::time::Duration;

use petri_engine::{Cost, Generation};

use super::Speed;
use crate::clock::{Instant, time_for};

/// A run at so many generations a second is handed out in at most this many batches a second.
const BATCHES_PER_SECOND: u32 = 60;
const LEAP_INTERVAL: Duration = Duration::from_millis(33);
const LONGEST_LEAP_LOG2: u32 = 120;
/// A batch at full speed should take as long as a leap's fixed cost, within these bounds.
const SHORTEST_BATCH_TIME: Duration = Duration::from_millis(50);
const LONGEST_BATCH_TIME: Duration = Duration::from_millis(600);
/// A settled colony would otherwise be at the last generation within a second.
const LARGEST_BATCH: Generation = 1 << 20;
const FULL_SPEED_INTERVAL: Duration = Duration::from_millis(1);
/// An accelerating run doubles its leap after this many.
const LEAPS_PER_DOUBLING: u32 = 6;

#[derive(Debug, PartialEq)]
pub enum Pace {
    Step(Generation),
    Wait(Duration),
}

/// Hands out a run's generations in batches. A run that falls behind does not try to catch up.
pub struct Pacer {
    speed: Speed,
    next_due: Instant,
    last_handed_out: Instant,
    batches: u32,
    full_speed_batch: Generation,
}

impl Pacer {
    pub fn new(speed: Speed, now: Instant) -> Self {
        Self { speed, next_due: now, last_handed_out: now, batches: 0, full_speed_batch: 8 }
    }

    pub fn speed(&self) -> Speed {
        self.speed
    }

    pub fn next(&mut self, now: Instant, cost: Cost) -> Pace {
        if now < self.next_due {
            return Pace::Wait(self.next_due - now);
        }
        if self.speed == Speed::Full && self.batches > 0 {
            self.full_speed_batch = resized(self.full_speed_batch, now - self.last_handed_out, cost);
        }
        let generations = self.batch();
        let interval = self.interval();
        let is_keeping_up = now - self.next_due < interval.max(LEAP_INTERVAL);
        self.next_due = if is_keeping_up { self.next_due + interval } else { now + interval };
        self.last_handed_out = now;
        self.batches = self.batches.saturating_add(1);
        Pace::Step(generations)
    }

    fn batch(&self) -> Generation {
        match self.speed {
            Speed::PerSecond(rate) => rate.div_ceil(BATCHES_PER_SECOND).max(1).into(),
            Speed::Full => self.full_speed_batch,
            Speed::Leap(log2) => 1 << log2.min(LONGEST_LEAP_LOG2),
            Speed::Accelerating => 1 << (self.batches / LEAPS_PER_DOUBLING).min(LONGEST_LEAP_LOG2),
        }
    }

    fn interval(&self) -> Duration {
        match self.speed {
            Speed::PerSecond(rate) => Duration::from_secs(self.batch() as u64) / rate.max(1),
            Speed::Full => FULL_SPEED_INTERVAL,
            Speed::Leap(_) | Speed::Accelerating => LEAP_INTERVAL,
        }
    }
}

/// The batch to follow one that took this long. Long ones let HashLife take long steps, but the picture must move.
fn resized(batch: Generation, taken: Duration, cost: Cost) -> Generation {
    let wanted = time_for(cost.leap()).clamp(SHORTEST_BATCH_TIME, LONGEST_BATCH_TIME);
    match wanted.div_duration_f64(taken) {
        room @ 1.0.. => {
            // Each new length of step costs HashLife much of what it knows, so it gets there in few.
            let doublings = (room.log2() as u32).min(4) + 1;
            (batch << doublings).min(LARGEST_BATCH)
        }
        ..0.25 => (batch / 2).max(1),
        _ => batch,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn full_speed_soon_finds_a_batch_that_keeps_the_picture_moving() {
        for nanoseconds_a_generation in [100, 3_000, 2_000_000] {
            let mut now = Instant::default();
            let mut pacer = Pacer::new(Speed::Full, now);
            for batch in 0..20 {
                let Pace::Step(generations) = pacer.next(now, Cost::default()) else { panic!("a batch is due") };
                let taken = Duration::from_nanos(generations as u64 * nanoseconds_a_generation);
                assert!(taken <= 2 * SHORTEST_BATCH_TIME, "batch {batch}: {taken:?}");
                assert!(batch < 5 || taken >= SHORTEST_BATCH_TIME, "batch {batch}: {taken:?}");
                now = now + taken.max(FULL_SPEED_INTERVAL);
            }
        }
    }
}
