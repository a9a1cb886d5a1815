//! Frames go no more often than the window takes them, and never at much cost to the run.

use std::time::Duration;

use crate::clock::Instant;
use crate::dish::Player;
use crate::playback::Playback;

/// A jump in time, or a launch, that ends sooner than this shows only its end. A longer one shows frames this far apart.
const GRACE: Duration = Duration::from_millis(120);
const SHORTEST_INTERVAL: Duration = Duration::from_millis(12);
/// An answer waits this long for the present cells.
const GATHERING_GRACE: Duration = Duration::from_millis(20);
/// The run gets this many times as long as a frame took,
const USUAL_REST: u32 = 23;
/// or as few as this, where frames would otherwise be further apart than `SLOWEST_WANTED`.
const LEAST_REST: u32 = 7;
const SLOWEST_WANTED: Duration = Duration::from_millis(250);

#[derive(Debug, PartialEq)]
pub enum Readiness {
    NotWanted,
    Wait(Duration),
    /// The player's latest moment is the present.
    Present,
    /// A huge pattern takes many slices to gather. Meanwhile the user is answered with the cells as they last were.
    Behind,
}

#[derive(Clone, Copy, Default, PartialEq, PartialOrd)]
enum Need {
    #[default]
    None,
    Routine,
    /// The user is waiting to see the effect of something, so the frame is not held back for the run's sake.
    Urgent,
}

#[derive(Default)]
pub struct FrameTiming {
    need: Need,
    /// Whether the window has yet to take the last frame.
    is_unseen: bool,
    rest_until: Instant,
    gathering_since: Option<Instant>,
}

impl FrameTiming {
    pub fn invalidate(&mut self) {
        if self.need == Need::None {
            self.need = Need::Routine;
        }
    }

    pub fn hurry(&mut self) {
        self.need = Need::Urgent;
    }

    pub fn note_seen(&mut self) {
        self.is_unseen = false;
    }

    /// Gathers the cells if a frame is wanted and may go. `launched` is when a launch that is still going on began.
    pub fn prepare(
        &mut self,
        player: &mut Player,
        playback: &Playback,
        launched: Option<Instant>,
        now: Instant,
    ) -> Readiness {
        if self.need == Need::None || self.is_unseen {
            return Readiness::NotWanted;
        }
        let waiting_since = playback.jump().map(|jump| jump.started).or(launched);
        let mut due = waiting_since.map_or(now, |since| since + GRACE);
        if self.need == Need::Routine && !playback.is_stopped() {
            due = due.max(self.rest_until);
        }
        if due > now {
            return Readiness::Wait(due - now);
        }
        let started = *self.gathering_since.get_or_insert(now);
        // Once gathering has begun, playback carries it on, and a second budget would double the slice.
        if !player.is_gathering() && player.gather(playback.budget()) {
            Readiness::Present
        } else if self.need == Need::Urgent && now - started > GATHERING_GRACE {
            Readiness::Behind
        } else {
            Readiness::Wait(Duration::ZERO)
        }
    }

    pub fn note_sent(&mut self, readiness: &Readiness, playback: &Playback, now: Instant) {
        self.is_unseen = true;
        if *readiness == Readiness::Behind {
            self.need = Need::Routine;
            return;
        }
        self.need = Need::None;
        // A hidden window may have held the frame up for any time.
        let cost = (now - self.gathering_since.take().unwrap_or(now)).min(2 * SLOWEST_WANTED);
        let shortest = if playback.jump().is_some() { GRACE } else { SHORTEST_INTERVAL };
        let longest = (LEAST_REST * cost).max(SLOWEST_WANTED);
        self.rest_until = now + (USUAL_REST * cost).clamp(shortest, longest);
    }
}
