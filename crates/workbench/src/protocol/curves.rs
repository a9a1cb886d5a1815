//! What the plot draws.

use petri_engine::Generation;
use serde::{Deserialize, Serialize};

use crate::run::Sample;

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
    pub pinned: Vec<Sample>,
    pub edits: Vec<Generation>,
}
