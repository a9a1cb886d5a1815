//! How fast a run goes, and when its next generations are due.

use petri_engine::Generation;
use serde::{Deserialize, Serialize};
use web_time::{Duration, Instant};

use crate::words::grouped;

const RATES: [u32; 13] = [1, 2, 4, 8, 15, 30, 60, 120, 250, 500, 1000, 3000, 10_000];
const LEAPS: [u32; 11] = [10, 12, 14, 16, 20, 24, 30, 40, 50, 64, 80];
const LEAP_INTERVAL: Duration = Duration::from_millis(33);
/// A batch at full speed should take at least this long: more for a large pattern, whose every leap has a high fixed cost.
const BATCH_TIME_PER_LEAF: Duration = Duration::from_micros(3);
const BATCH_TIME: (Duration, Duration) = (Duration::from_millis(50), Duration::from_millis(600));
/// A settled colony would otherwise be at the last generation within a second.
const LARGEST_BATCH: Generation = 1 << 20;
/// An accelerating run doubles its leap after this many.
const LEAPS_PER_DOUBLING: u32 = 6;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Speed {
    PerSecond(u32),
    /// As fast as the machine goes.
    Full,
    /// 2^k generations, thirty times a second.
    Leap(u32),
    Accelerating,
}

impl Default for Speed {
    fn default() -> Self {
        Self::PerSecond(15)
    }
}

impl Speed {
    /// The stops of the speed control, slowest first.
    pub fn ladder() -> Vec<Self> {
        RATES
            .map(Self::PerSecond)
            .into_iter()
            .chain([Self::Full])
            .chain(LEAPS.map(Self::Leap))
            .chain([Self::Accelerating])
            .collect()
    }

    pub fn rung(self) -> usize {
        Self::ladder().iter().position(|&speed| speed == self).unwrap_or(0)
    }

    /// So many stops faster or slower.
    pub fn shifted(self, stops: isize) -> Self {
        let ladder = Self::ladder();
        ladder[self.rung().saturating_add_signed(stops).min(ladder.len() - 1)]
    }

    pub fn label(self) -> String {
        match self {
            Self::PerSecond(rate) => format!("{} gen/s", grouped(rate)),
            Self::Full => "Full speed".into(),
            Self::Leap(log2) => format!("Leaps of 2^{log2}"),
            Self::Accelerating => "Accelerating".into(),
        }
    }
}

/// Hands out a run's generations in batches.
pub struct Pacer {
    pub speed: Speed,
    /// When the next batch is due, and when the last was handed out.
    due: Instant,
    started: Instant,
    batches: u32,
    full_speed_batch: Generation,
}

impl Pacer {
    pub fn new(speed: Speed, now: Instant) -> Self {
        Self { speed, due: now, started: now, batches: 0, full_speed_batch: 8 }
    }

    /// The length of the next batch, or how long to wait for it. A run that falls behind does not try to catch up.
    pub fn next_batch(&mut self, now: Instant, leaves: u32) -> Result<Generation, Duration> {
        if now < self.due {
            return Err(self.due - now);
        }
        let (generations, interval) = match self.speed {
            Speed::PerSecond(rate) => {
                let generations = rate.div_ceil(60).max(1);
                (generations.into(), Duration::from_secs(generations.into()) / rate.max(1))
            }
            Speed::Full => {
                if self.batches > 0 {
                    self.full_speed_batch = resized(self.full_speed_batch, now - self.started, leaves);
                }
                (self.full_speed_batch, Duration::from_millis(1))
            }
            Speed::Leap(log2) => (1 << log2.min(120), LEAP_INTERVAL),
            Speed::Accelerating => (1 << (self.batches / LEAPS_PER_DOUBLING).min(120), LEAP_INTERVAL),
        };
        self.due = if now - self.due < interval.max(LEAP_INTERVAL) { self.due } else { now } + interval;
        (self.started, self.batches) = (now, self.batches.saturating_add(1));
        Ok(generations)
    }
}

/// The batch to follow one that took this long. Long ones let HashLife take long steps, but the picture must move.
fn resized(batch: Generation, taken: Duration, leaves: u32) -> Generation {
    let wanted = (BATCH_TIME_PER_LEAF * leaves).clamp(BATCH_TIME.0, BATCH_TIME.1);
    match wanted.div_duration_f64(taken) {
        // Each new length of step costs HashLife much of what it knows, so it gets there in few.
        room @ 1.0.. => (batch << (room.log2() as u32).min(4) << 1).min(LARGEST_BATCH),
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
            let mut now = Instant::now();
            let mut pacer = Pacer::new(Speed::Full, now);
            for batch in 0..20 {
                let generations = pacer.next_batch(now, 0).unwrap() as u64;
                let taken = Duration::from_nanos(generations * nanoseconds_a_generation);
                assert!(taken <= 2 * BATCH_TIME.0 && (batch < 5 || taken >= BATCH_TIME.0), "batch {batch}: {taken:?}");
                now += taken.max(Duration::from_millis(1));
            }
        }
    }
}
