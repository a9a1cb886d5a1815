//! Keeping the envelope up with the dish, for as long as it is shown or waited for.

use petri_engine::{Generation, Pattern, Settings, StepError, Work};

use crate::dish::{OpenDish, Revision};
use crate::run::Envelope;

#[derive(Clone, Copy, PartialEq)]
struct Moment {
    revision: Revision,
    generation: Generation,
}

impl Moment {
    fn of(dish: &OpenDish) -> Self {
        Self { revision: dish.revision(), generation: dish.player().generation() }
    }
}

#[derive(Default)]
pub struct EnvelopeKeeper {
    envelope: Envelope,
    followed: Option<Revision>,
    /// Tracing failed on the way to this moment, so it would on the way to any later one.
    failed_at: Option<Moment>,
    /// When a copy with the envelope was asked for.
    copy_of: Option<Moment>,
}

impl EnvelopeKeeper {
    pub fn ask_for_copy(&mut self, dish: &OpenDish) {
        self.copy_of = Some(Moment::of(dish));
        self.failed_at = None;
    }

    /// Whether a copy is still wanted. It no longer is once the dish has moved on.
    pub fn awaits_copy(&self, dish: &OpenDish) -> bool {
        self.copy_of == Some(Moment::of(dish)) && !self.has_failed(dish)
    }

    /// The envelope for the copy, once it is whole.
    pub fn take_copy(&mut self, dish: &OpenDish) -> Option<Pattern> {
        if !self.awaits_copy(dish) || self.is_behind(dish) {
            return None;
        }
        self.copy_of = None;
        Some(self.cells(dish))
    }

    /// As much as is known for the present generation.
    pub fn cells(&self, dish: &OpenDish) -> Pattern {
        let is_of_the_past = self.envelope.generation() <= Some(dish.player().generation());
        if self.followed != Some(dish.revision()) || !is_of_the_past {
            return Pattern::default();
        }
        self.envelope.cells().clipped(dish.player().world().grid.rect())
    }

    pub fn is_behind(&self, dish: &OpenDish) -> bool {
        let is_level =
            self.followed == Some(dish.revision()) && self.envelope.generation() == Some(dish.player().generation());
        !is_level && !self.has_failed(dish)
    }

    /// How far it has been traced.
    pub fn generation(&self) -> Generation {
        self.envelope.generation().unwrap_or_default()
    }

    pub fn trace(&mut self, dish: &OpenDish, budget: Work) -> Result<(), StepError> {
        let player = dish.player();
        if self.followed != Some(dish.revision()) {
            self.followed = Some(dish.revision());
            self.envelope.follow(&player.run().timeline);
        }
        let resources = player.resources();
        let settings = Settings { memory_bytes: resources.bytes_for_snapshots(), ..resources.stepping() };
        let outcome = self.envelope.trace(player.generation(), budget, settings);
        if outcome.is_err() {
            self.failed_at = Some(Moment::of(dish));
        }
        outcome
    }

    fn has_failed(&self, dish: &OpenDish) -> bool {
        let now = Moment::of(dish);
        self.failed_at.is_some_and(|failed| failed.revision == now.revision && failed.generation <= now.generation)
    }
}
