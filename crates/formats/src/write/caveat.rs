//! Files that Petri writes and reads rightly, but other programs do not.

use std::fmt;

use petri_engine::{Family, Snapshot};
use serde::{Deserialize, Serialize};

use crate::Format;

/// Something to say when a file is written. It displays as a whole sentence.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Caveat {
    /// Golly opens macrocell with HashLife, which refuses B0 without S8.
    FlashingMacrocell,
    /// Golly's Larger than Life reads no macrocell.
    WideMacrocell,
    /// Golly takes a rule file from the end of an RLE, but not from a macrocell's comments.
    TableInMacrocell,
}

/// What the user should know about a pattern written in this format, if anything.
pub fn caveat(snapshot: &Snapshot, format: Format) -> Option<Caveat> {
    let rule = snapshot.world.rule;
    match format {
        Format::Macrocell if rule.strobes() => Some(Caveat::FlashingMacrocell),
        Format::Macrocell if matches!(rule.family(), Family::Wide(_)) => Some(Caveat::WideMacrocell),
        Format::Macrocell if rule.rule_file().is_some() => Some(Caveat::TableInMacrocell),
        _ => None,
    }
}

impl fmt::Display for Caveat {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::FlashingMacrocell => {
                write!(f, "Golly cannot open a macrocell under a rule whose background flashes; it can open RLE.")
            }
            Self::WideMacrocell => {
                write!(f, "Golly cannot open a macrocell under a Larger than Life rule; it can open RLE.")
            }
            Self::TableInMacrocell => write!(f, "Golly opens this macrocell only if it has the rule file already."),
        }
    }
}
