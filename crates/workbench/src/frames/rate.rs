//! The measured speed of a run.

use std::time::Duration;

use petri_engine::Generation;

use crate::clock::Instant;

const MEASURED_OVER: Duration = Duration::from_millis(900);

#[derive(Clone, Copy)]
struct Reading {
    time: Instant,
    generation: Generation,
}

#[derive(Default)]
pub struct RateMeter {
    /// Where the present measurement began.
    start: Option<Reading>,
    generations_per_second: f64,
}

impl RateMeter {
    pub fn generations_per_second(&self) -> f64 {
        self.generations_per_second
    }

    pub fn note(&mut self, generation: Generation, time: Instant) {
        let reading = Reading { time, generation };
        let start = self.start.filter(|start| start.generation <= generation).unwrap_or(reading);
        let elapsed = time - start.time;
        if elapsed > MEASURED_OVER && generation > start.generation {
            self.generations_per_second = (generation - start.generation) as f64 / elapsed.as_secs_f64();
            self.start = Some(reading);
        } else {
            self.start = Some(start);
        }
    }
}
