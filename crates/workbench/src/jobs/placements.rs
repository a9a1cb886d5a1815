//! One searcher's share of the places at which a part is tried.

use petri_engine::{Pattern, Snapshot};
use serde::{Deserialize, Serialize};

use super::{JobContext, Outcome};

/// A part that is to be placed, and what it is to be placed among.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct PlacementScene {
    /// The part's.
    pub name: String,
    /// Where the user holds it, in one piece, which may hang over a joined edge.
    pub part: Pattern,
    /// The dish without it.
    pub rest: Snapshot,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct PlacementShare {}

#[derive(Debug, Serialize, Deserialize)]
pub struct PlacementReport {}

impl PlacementShare {
    pub(super) fn run(&self, _context: JobContext) -> Outcome {
        Outcome::Searched
    }
}
