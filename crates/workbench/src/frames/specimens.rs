//! Keeping the specimen up to date with the selection and the pointer, one job at a time.

use petri_engine::{Generation, Point, Rect};

use super::Subject;
use crate::dish::{OpenDish, Revision, Selection};
use crate::jobs::{Job, Specimen, SpecimenJob};
use crate::protocol::{Lane, Look, Outbox};

#[derive(Clone, Copy, PartialEq)]
enum Target {
    Selection(Rect),
    Pointer(Point),
}

#[derive(Clone, Copy, PartialEq)]
struct Query {
    revision: Revision,
    generation: Generation,
    target: Target,
}

impl Query {
    fn of(dish: &OpenDish, look: &Look) -> Option<Self> {
        let pointer = look.pointer.filter(|_| look.camera.pixels_per_cell() >= 1.0);
        let selection = dish.selection().map(Selection::area);
        let target = selection.map(Target::Selection).or(pointer.map(Target::Pointer))?;
        Some(Self { revision: dish.revision(), generation: dish.player().latest().generation, target })
    }

    /// Whether only the pointer has moved, so that the old answer may stand until the new one comes.
    fn is_near(&self, other: &Self) -> bool {
        let both_point = matches!((self.target, other.target), (Target::Pointer(_), Target::Pointer(_)));
        both_point && self.revision == other.revision && self.generation == other.generation
    }
}

#[derive(Default)]
pub struct Specimens {
    /// What `shown` is the answer to.
    answered: Option<Query>,
    shown: Option<Specimen>,
    under_way: Option<Query>,
    wanted: Option<Query>,
}

impl Specimens {
    pub fn shown(&self) -> Option<&Specimen> {
        let is_fit_to_show =
            self.answered.zip(self.wanted).is_some_and(|(had, wanted)| had == wanted || had.is_near(&wanted));
        self.shown.as_ref().filter(|_| is_fit_to_show)
    }

    pub fn is_behind(&self) -> bool {
        self.wanted.is_some() && self.wanted != self.answered
    }

    pub fn follow(&mut self, subject: &Subject, outbox: &mut Outbox) {
        let dish = subject.dish;
        let is_calm = subject.playback.is_stopped() && subject.gesture.is_idle();
        self.wanted = Query::of(dish, subject.view.look()).filter(|_| is_calm);
        let Some(query) = self.wanted.filter(|_| self.is_behind()) else { return };
        let now = dish.player().latest();
        let selected = dish.selection().map(|selection| selection.parts(now).selected);
        let job = match (query.target, &selected) {
            (Target::Pointer(cell), _) => SpecimenJob::for_pointer(now, cell),
            (Target::Selection(_), cells) => {
                cells.clone().and_then(|cells| SpecimenJob::for_selection(now.with_pattern(cells)))
            }
        };
        match job {
            None => {
                self.answered = Some(query);
                self.shown = selected.as_ref().and_then(Specimen::unidentified);
            }
            // Ending a job would cost a browser its worker, so the next waits for it.
            Some(_) if self.under_way.is_some() => {}
            Some(job) => {
                self.under_way = Some(query);
                outbox.start(Lane::Specimen, Job::Identify(job));
            }
        }
    }

    pub fn note_identified(&mut self, specimen: Option<Specimen>) {
        let query = self.under_way.take();
        if self.is_behind() {
            self.answered = query;
            self.shown = specimen;
        }
    }
}
