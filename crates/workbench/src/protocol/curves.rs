//! What the plot draws.

use petri_engine::Generation;
use serde::{Deserialize, Serialize};

use crate::run::{PinnedRun, Pins, Sample};

/// Some generations, with both ends included.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Span {
    pub first: Generation,
    pub last: Generation,
}

impl Span {
    pub fn overlaps(self, other: Self) -> bool {
        self.first <= other.last && self.last >= other.first
    }

    pub fn covers(self, other: Self) -> bool {
        self.first <= other.first && self.last >= other.last
    }
}

/// The plot, thinned to about what its pixels can show.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Curves {
    /// Of everything plotted.
    pub span: Span,
    pub samples: Vec<Sample>,
    pub edits: Vec<Generation>,
    /// Whole, and so sent only if they are not those that the window [has](super::Look::pins_digest).
    pub pins: Option<Pins>,
}

impl Curves {
    pub fn pinned(&self) -> &[PinnedRun] {
        self.pins.as_ref().map_or(&[], Pins::runs)
    }

    pub fn pins_digest(&self) -> u64 {
        self.pins.as_ref().map_or(0, Pins::digest)
    }

    /// Takes in those of a later frame.
    pub fn update(&mut self, later: Self) {
        *self = Self { pins: later.pins.or(self.pins.take()), ..later };
    }
}
