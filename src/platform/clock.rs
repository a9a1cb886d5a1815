//! The real time.

use petri_workbench::clock::{Clock, Instant};
use web_time::{Duration, SystemTime, UNIX_EPOCH};

pub struct SystemClock {
    start: web_time::Instant,
}

impl Default for SystemClock {
    fn default() -> Self {
        Self { start: web_time::Instant::now() }
    }
}

impl Clock for SystemClock {
    fn now(&self) -> Instant {
        Instant::after_start(self.start.elapsed())
    }

    fn date(&self) -> Duration {
        SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default()
    }
}
