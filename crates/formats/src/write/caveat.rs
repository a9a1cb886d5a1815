//! Files that Petri writes and reads rightly, but other programs do not.

use std::fmt;

use petri_engine::Snapshot;
use serde::{Deserialize, Serialize};

use crate::Format;

/// Something to say when a file is written. It displays as a whole sentence.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Caveat {
    /// Golly opens macrocell with HashLife, which refuses B0 without S8.
    FlashingMacrocell,
}

/// What the user should know about a pattern written in this format, if anything.
pub fn caveat(snapshot: &Snapshot, format: Format) -> Option<Caveat> {
    let flashes = snapshot.world.rule.strobes();
    (format == Format::Macrocell && flashes).then_some(Caveat::FlashingMacrocell)
}

impl fmt::Display for Caveat {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::FlashingMacrocell => {
                write!(f, "Golly cannot open a macrocell under a rule whose background flashes; it can open RLE.")
            }
        }
    }
}
