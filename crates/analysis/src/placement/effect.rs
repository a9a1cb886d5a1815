//! What a placement does, as against what the part and the other cells would do apart.

use std::cmp::Reverse;

use petri_engine::Point;
use serde::{Deserialize, Serialize};

/// Two placements with the same effect are the same outcome.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Effect {
    /// What becomes of the part itself.
    pub part: PartFate,
    /// What happens to spaceships, and to whatever else keeps coming.
    pub traffic: Vec<Traffic>,
    /// New objects, but for those that keep coming.
    pub made: Vec<Objects>,
    /// The still lifes and oscillators that are gone.
    pub removed: Vec<Objects>,
    /// Whether new cells are left that are no object of a census.
    pub makes_more: bool,
    /// Whether something else is changed for good, such as a gun. What is left of it is not listed.
    pub breaks_more: bool,
    /// Whether every cell of the dish dies.
    pub leaves_nothing: bool,
}

/// What becomes of the part.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum PartFate {
    /// It is whole again, time after time, where and as it would have been if left alone.
    Survives,
    /// It is a spaceship, or would not have lasted anyway.
    UsedUp,
    /// Only some of it is left as it would have been.
    Damaged,
    /// It would have stayed, and none of it does.
    Destroyed,
}

/// Objects that are alike, and go the same way.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Kind {
    /// What they are.
    pub apgcode: String,
    /// How far they move in a period.
    pub shift: Point,
}

impl Kind {
    /// Whether they are spaceships.
    pub fn travels(&self) -> bool {
        self.shift != Point::ZERO
    }
}

/// So many of one kind.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Objects {
    /// Which.
    pub kind: Kind,
    /// At least one.
    pub count: u64,
}

/// What happens to the spaceships, or to the output of a gun or puffer, of one kind.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Traffic {
    /// Which.
    pub kind: Kind,
    /// What.
    pub change: TrafficChange,
}

/// A *stream* is objects that keep coming for ever.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum TrafficChange {
    /// There is a stream where there was none, or more come than did.
    Started,
    /// No more get past.
    Stopped,
    /// Fewer get past.
    Thinned,
    /// As many come as did, but not where or when they would have.
    Shifted,
    /// A single spaceship is gone.
    OneRemoved,
    /// More than one is gone, but no stream ends.
    SeveralRemoved,
}

impl Effect {
    /// The kinds to which this happens.
    pub fn kinds(&self, change: TrafficChange) -> impl Iterator<Item = &Kind> {
        self.traffic.iter().filter(move |traffic| traffic.change == change).map(|traffic| &traffic.kind)
    }

    /// The cleanest sort first.
    pub(super) fn untidiness(&self) -> impl Ord + use<> {
        let is_messy = self.breaks_more || self.makes_more;
        let is_broken = matches!(self.part, PartFate::Damaged | PartFate::Destroyed);
        let debris: u64 = self.made.iter().chain(&self.removed).map(|objects| objects.count).sum();
        let starts_a_stream = self.kinds(TrafficChange::Started).next().is_some();
        (is_messy, is_broken, debris, Reverse(starts_a_stream), Reverse(self.leaves_nothing))
    }
}
