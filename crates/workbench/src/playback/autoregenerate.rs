//! Deciding when a random colony has run its course.

use std::time::Duration;

use petri_engine::Generation;

use crate::clock::Instant;
use crate::dish::{OpenDish, Revision};

/// A settled colony is shown for this long.
const LINGER: Duration = Duration::from_millis(1200);

struct Settling {
    revision: Revision,
    generation: Generation,
}

#[derive(Default)]
pub struct Autoregenerate {
    is_on: bool,
    settling: Option<Settling>,
    settled_since: Option<Instant>,
}

impl Autoregenerate {
    pub fn is_on(&self) -> bool {
        self.is_on
    }

    pub fn switch(&mut self, is_on: bool) {
        self.is_on = is_on;
    }

    /// Notes the generation from which a future holds nothing new.
    pub fn note_settling(&mut self, revision: Revision, generation: Generation) {
        self.settling = Some(Settling { revision, generation });
    }

    /// Whether to replace the colony now.
    pub fn is_due(&mut self, dish: &OpenDish, is_running: bool, now: Instant) -> bool {
        let has_settled = self.settling.as_ref().is_some_and(|settling| {
            settling.revision == dish.revision() && settling.generation <= dish.player().generation()
        });
        if !(self.is_on && is_running && dish.is_random() && has_settled) {
            self.settled_since = None;
            return false;
        }
        now - *self.settled_since.get_or_insert(now) >= LINGER
    }
}
