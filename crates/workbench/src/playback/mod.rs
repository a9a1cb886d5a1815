//! Moving through time: Go, Step, and jumps to a generation.

mod autoregenerate;
mod pacer;
mod speed;

use std::time::Duration;

use petri_engine::{Generation, StepError, Work};

pub use autoregenerate::Autoregenerate;
pub use speed::Speed;

use crate::clock::{Clock, Instant};
use crate::dish::{Counting, Player};
use crate::words::brief;
use pacer::{Pace, Pacer};

/// How long to step before requests are looked at again.
const SLICE: Duration = Duration::from_millis(6);
const SMALLEST_BUDGET: Work = 200_000;
/// Some work is quicker than it counts as, and must not earn the next slice a budget that it cannot fill in time.
const LARGEST_BUDGET: Work = 12_000_000;
/// A jump shorter than this is counted whenever it is made.
const SHORT_JUMP: Generation = 64;
const FIRST_WAYPOINT: Generation = 1 << 12;

/// A jump in time that is under way.
#[derive(Clone, Copy)]
pub struct Jump {
    from: Generation,
    pub to: Generation,
    pub started: Instant,
}

impl Jump {
    pub fn share_done(&self, reached: Generation) -> f32 {
        let length = self.to.saturating_sub(self.from).max(1);
        (reached.saturating_sub(self.from) as f64 / length as f64).min(1.0) as f32
    }
}

#[derive(Default)]
enum State {
    #[default]
    Stopped,
    Running(Pacer),
    Seeking(Jump),
}

/// What a slice of playback came to.
#[derive(Debug, PartialEq)]
pub enum Slice {
    /// Only a request can set it going.
    Idle,
    /// The next generations are due after this long.
    Waiting(Duration),
    /// There is nothing new to see yet.
    Gathering,
    /// There is something new to see.
    Moved,
}

#[derive(Debug, thiserror::Error)]
#[error("Stopped at generation {}: {error}.", brief(.generation))]
pub struct Stalled {
    generation: Generation,
    error: StepError,
}

#[derive(Default)]
pub struct Playback {
    state: State,
    /// The generation being stepped towards. It holds still over many slices, so that HashLife can finish a leap.
    target: Option<Generation>,
    /// The work that has been found to fill a slice on this machine.
    measured_budget: Work,
}

impl Playback {
    pub fn is_stopped(&self) -> bool {
        matches!(self.state, State::Stopped)
    }

    /// The generation that the dish is at or on its way to, so that held keys add up.
    pub fn destination(&self, player: &Player) -> Generation {
        self.jump().map_or(player.generation(), |jump| jump.to)
    }

    pub fn is_running(&self) -> bool {
        matches!(self.state, State::Running(_))
    }

    pub fn jump(&self) -> Option<Jump> {
        if let State::Seeking(jump) = self.state { Some(jump) } else { None }
    }

    pub fn budget(&self) -> Work {
        self.measured_budget.max(SMALLEST_BUDGET)
    }

    pub fn go(&mut self, speed: Speed, now: Instant) {
        self.enter(State::Running(Pacer::new(speed, now)));
    }

    pub fn stop(&mut self) {
        self.enter(State::Stopped);
    }

    pub fn seek(&mut self, player: &mut Player, generation: Generation, now: Instant) {
        let to = generation.max(player.run().start());
        player.approach(to);
        self.enter(State::Seeking(Jump { from: player.generation(), to, started: now }));
    }

    /// A run carries on from the changed cells, but a jump ends there.
    pub fn note_new_future(&mut self) {
        self.target = None;
        if !self.is_running() {
            self.stop();
        }
    }

    fn enter(&mut self, state: State) {
        self.state = state;
        self.target = None;
    }

    /// Steps for a few milliseconds, if anything is due.
    pub fn play(&mut self, player: &mut Player, speed: Speed, clock: &dyn Clock) -> Result<Slice, Stalled> {
        if player.is_gathering() {
            player.gather(self.budget());
            return Ok(Slice::Gathering);
        }
        let started = clock.now();
        if matches!(&self.state, State::Running(pacer) if pacer.speed() != speed) {
            self.go(speed, started);
        }
        let generation = player.generation();
        let unfinished = self.target.filter(|&target| target > generation);
        let target = match (&mut self.state, unfinished) {
            (State::Stopped, _) => return Ok(Slice::Idle),
            (State::Seeking(jump), _) if jump.to <= generation => {
                self.stop();
                return Ok(Slice::Moved);
            }
            (_, Some(target)) => target,
            (State::Seeking(jump), None) => waypoint(player, jump.to),
            (State::Running(pacer), None) => match pacer.next(started, player.cost()) {
                Pace::Step(generations) => generation + generations,
                Pace::Wait(wait) => return Ok(Slice::Waiting(wait)),
            },
        };
        self.target = Some(target);
        player.set_open_ended(self.is_running() && !matches!(speed, Speed::PerSecond(_)));
        match player.advance(target, self.budget(), self.counting(player, target)) {
            Ok(work) => {
                self.measure(work, clock.now() - started);
                Ok(Slice::Moved)
            }
            Err(error) => {
                self.stop();
                Err(Stalled { generation: player.generation(), error })
            }
        }
    }

    fn counting(&self, player: &Player, target: Generation) -> Counting {
        // Going back must be quick, so only slow steps fill in what was sampled before.
        let is_new_and_early = player.generation() >= player.run().end() && player.is_early();
        let is_slow = match &self.state {
            State::Running(pacer) => matches!(pacer.speed(), Speed::PerSecond(_)),
            State::Seeking(_) | State::Stopped => target - player.generation() < SHORT_JUMP,
        };
        if is_slow || is_new_and_early { Counting::Every } else { Counting::Last }
    }

    fn measure(&mut self, work: Work, taken: Duration) {
        let budget = self.budget();
        if work >= budget / 2 {
            let fitting = work as f64 * SLICE.as_secs_f64() / taken.as_secs_f64().max(1e-4);
            self.measured_budget = (budget + (fitting as Work).min(4 * budget).min(LARGEST_BUDGET)) / 2;
        }
    }
}

/// A small pattern's jump into the unknown stops at every doubling of time, so that the plot has points along the way.
fn waypoint(player: &Player, destination: Generation) -> Generation {
    let generation = player.generation();
    if generation < player.run().end() {
        return destination.min(player.run().end());
    }
    if !player.is_small() {
        return destination;
    }
    let last_edit = player.run().last_edit().generation;
    let doubled = (generation - last_edit + 1).next_power_of_two().max(FIRST_WAYPOINT);
    destination.min(last_edit + doubled)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dish::{OpenDish, Resources};
    use crate::headless::ManualClock;

    fn dish() -> OpenDish {
        OpenDish::new(Resources { memory_bytes: 100_000_000, threads: 1, discard: drop })
    }

    #[test]
    fn a_run_keeps_its_pace_and_does_not_catch_up_after_a_pause() {
        let clock = ManualClock::default();
        let mut dish = dish();
        let mut playback = Playback::default();
        let speed = Speed::PerSecond(4);
        playback.go(speed, clock.now());
        let mut play = || playback.play(dish.player_mut(), speed, &clock).unwrap();

        assert_eq!(play(), Slice::Moved);
        assert_eq!(play(), Slice::Waiting(Duration::from_millis(250)));
        clock.advance(Duration::from_secs(60));
        assert_eq!(play(), Slice::Moved);
        assert_eq!(play(), Slice::Waiting(Duration::from_millis(250)));
        assert_eq!(dish.player().generation(), 2);
    }

    #[test]
    fn a_jump_takes_the_place_of_a_run_and_ends_stopped() {
        let clock = ManualClock::default();
        let mut dish = dish();
        let mut playback = Playback::default();
        playback.go(Speed::Full, clock.now());
        playback.seek(dish.player_mut(), 50, clock.now());
        assert!(!playback.is_running());

        while playback.play(dish.player_mut(), Speed::Full, &clock).unwrap() != Slice::Idle {}
        assert!(playback.is_stopped());
        assert_eq!(dish.player().generation(), 50);
    }
}
