//! Moving through time: Go, Step, jumps to a generation, and Autoregenerate.

use petri_engine::{Generation, Work};
use web_time::{Duration, Instant};

use super::Workbench;
use super::speed::{Pacer, Speed};
use crate::words::brief;

/// How long the runner steps before it looks at its requests again.
const SLICE: Duration = Duration::from_millis(6);
/// Some work is quicker than it counts as, and must not earn the next slice a budget that it cannot fill in time.
const LARGEST_BUDGET: Work = 12_000_000;
/// Autoregenerate shows a settled colony for this long.
const LINGER: Duration = Duration::from_millis(1200);

/// A jump in time that is under way.
#[derive(Clone, Copy)]
pub struct Journey {
    pub from: Generation,
    pub to: Generation,
    pub started: Instant,
}

impl Journey {
    pub fn share_done(&self, reached: Generation) -> f32 {
        (reached.saturating_sub(self.from) as f64 / self.to.saturating_sub(self.from).max(1) as f64).min(1.0) as f32
    }
}

#[derive(Default)]
pub struct Runner {
    /// Present while the dish runs.
    pacer: Option<Pacer>,
    pub journey: Option<Journey>,
    /// The generation being stepped towards. It holds still over many slices, so that HashLife can finish a leap.
    target: Option<Generation>,
    budget: Work,
    /// Whether Undo already has the state from before the present stretch of running and stepping.
    pub is_remembered: bool,
    pub autoregenerates: bool,
    /// A revision, and the generation from which its fate is known.
    pub settles: Option<(u64, Generation)>,
    settled_since: Option<Instant>,
}

impl Runner {
    pub fn is_running(&self) -> bool {
        self.pacer.is_some()
    }

    /// The work that fills a slice on this machine.
    pub fn budget(&self) -> Work {
        self.budget.max(200_000)
    }

    pub fn stop(&mut self) {
        self.pacer = None;
        self.end_journey();
    }

    pub fn end_journey(&mut self) {
        (self.journey, self.target, self.settled_since) = (None, None, None);
    }
}

impl Workbench {
    fn remember_run(&mut self) {
        if !self.runner.is_remembered {
            self.remember("Run");
            self.runner.is_remembered = true;
        }
    }

    pub(super) fn go(&mut self) {
        self.runner.pacer = Some(Pacer::new(self.options.speed, Instant::now()));
    }

    pub(super) fn stop(&mut self) {
        self.runner.stop();
        self.autosaver.note_edit();
    }

    pub(super) fn go_or_stop(&mut self) {
        if self.runner.is_running() || self.runner.journey.is_some() {
            self.stop();
        } else {
            self.runner.is_remembered = false;
            self.remember_run();
            self.go();
        }
    }

    /// The generation that the dish is at or on its way to, so that held keys add up.
    pub(super) fn destination(&self) -> Generation {
        self.runner.journey.map_or(self.player.generation(), |journey| journey.to)
    }

    pub(super) fn step(&mut self) {
        self.remember_run();
        self.go_to(self.destination() + 1);
    }

    pub(super) fn go_to(&mut self, generation: Generation) {
        let (from, to) = (self.player.generation(), generation.max(self.player.record.timeline.start()));
        if to > self.player.end() {
            self.remember_run();
        }
        self.stroke = None;
        self.runner.stop();
        self.player.approach(to);
        if to != from + 1 {
            self.publisher.forget_traces();
        }
        self.runner.journey = Some(Journey { from: self.player.generation(), to, started: Instant::now() });
    }

    pub(super) fn toggle_autoregenerate(&mut self) {
        self.runner.autoregenerates ^= true;
        if self.runner.autoregenerates && !self.context.is_random {
            self.tell("Autoregenerate replaces only what Random made, so it starts with the next Random.");
        }
    }

    /// Steps for a slice if anything is due, and says when to come back.
    pub(super) fn run(&mut self, now: Instant) -> Option<Duration> {
        if self.player.is_gathering() {
            self.player.gather(self.runner.budget());
            return Some(Duration::ZERO);
        }
        let generation = self.player.generation();
        if self.runner.journey.take_if(|journey| journey.to <= generation).is_some() {
            self.publisher.invalidate();
            self.autosaver.note_edit();
        }
        if let Some(pacer) = self.runner.pacer.as_mut().filter(|pacer| pacer.speed != self.options.speed) {
            (*pacer, self.runner.target) = (Pacer::new(self.options.speed, now), None);
        }
        if self.runner.is_running() && self.has_lingered(now) {
            self.regenerate();
            return Some(Duration::ZERO);
        }
        let target = match (
            self.runner.target.filter(|&target| target > generation),
            self.runner.journey,
            &mut self.runner.pacer,
        ) {
            (Some(target), ..) => target,
            (_, Some(journey), _) => self.waypoint(journey.to),
            (_, _, Some(pacer)) => match pacer.next_batch(now, self.player.leaves()) {
                Ok(generations) => generation + generations,
                Err(wait) => return Some(wait),
            },
            _ => return None,
        };
        self.runner.target = Some(target);
        let counts_all = match self.options.speed {
            _ if self.runner.journey.is_some() => self.player.is_early() || target - generation < 64,
            Speed::PerSecond(_) => true,
            _ => self.player.is_early() && target - generation < 1 << 20,
        };
        self.player.set_open_ended(self.runner.is_running() && !matches!(self.options.speed, Speed::PerSecond(_)));
        let budget = self.runner.budget();
        match self.player.advance(target, budget, counts_all) {
            Ok(work) if work >= budget / 2 => {
                let fitting = work as f64 * SLICE.as_secs_f64() / now.elapsed().as_secs_f64().max(1e-4);
                self.runner.budget = (budget + (fitting as Work).min(4 * budget).min(LARGEST_BUDGET)) / 2;
            }
            Ok(_) => {}
            Err(error) => {
                self.runner.stop();
                self.report(Err(format!("Stopped at generation {}: {error}.", brief(self.player.generation()))));
            }
        }
        self.publisher.invalidate();
        self.autosaver.note_progress();
        Some(Duration::ZERO)
    }

    /// A small pattern's jump into the unknown stops at every doubling of time, so that the plot has points along the way.
    fn waypoint(&self, destination: Generation) -> Generation {
        let (generation, start) = (self.player.generation(), self.player.record.timeline.last_edit().generation);
        if generation < self.player.end() {
            return destination.min(self.player.end());
        } else if !self.player.is_small() {
            return destination;
        }
        destination.min(start + (generation - start + 1).next_power_of_two().max(1 << 12))
    }

    fn has_lingered(&mut self, now: Instant) -> bool {
        let has_settled =
            |(revision, generation)| revision == self.context.revision && generation <= self.player.generation();
        if !(self.runner.autoregenerates && self.context.is_random && self.runner.settles.is_some_and(has_settled)) {
            self.runner.settled_since = None;
            return false;
        }
        now - *self.runner.settled_since.get_or_insert(now) >= LINGER
    }
}
