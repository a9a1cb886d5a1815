//! The changes that can be made to a dish, and what Undo calls them.

use std::fmt;

use petri_engine::{Pattern, Snapshot};
use petri_formats::Notes;

use super::Selection;
use crate::document::Document;
use crate::run::{PinChange, PinnedRun};

pub enum Edit {
    /// New cells for the present generation, and the selection that goes with them.
    Cells {
        /// `None` carries on the last step of Undo, as the rest of a stroke does.
        action: Option<Action>,
        pattern: Pattern,
        selection: Option<Selection>,
    },
    /// The present generation under another rule or on another grid.
    World(Snapshot),
    /// The present becomes generation 0 of a new run.
    Restart,
    Notes(Notes),
    Pins(PinChange),
    Select(Option<Selection>),
    /// Another piece of work. With no action it cannot be undone, which is for the first of a launch.
    Replace {
        action: Option<Action>,
        document: Box<Document>,
    },
    Undo,
    Redo,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Action {
    Draw,
    Erase,
    /// With the shape's name.
    Stamp(String),
    Move,
    Turn,
    AdvanceSelection,
    RewindSelection,
    ClearInside,
    ClearOutside,
    FillAtRandom,
    ChangeRule,
    ChangeGrid,
    Notes,
    /// With the runs that were taken off the plot.
    Unpin(Vec<PinnedRun>),
    Run,
    Restart,
    Open,
    TypeColony,
    Clear,
    Random,
    Autoregenerate,
}

impl Action {
    /// Whether it opens other work, which brings its own pinned runs, rather than start again in the same dish.
    pub(super) fn replaces_pins(&self) -> bool {
        matches!(self, Self::Open)
    }
}

impl fmt::Display for Action {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Stamp(name) => return write!(f, "Stamp {name}"),
            Self::Draw => "Draw",
            Self::Erase => "Erase",
            Self::Move => "Move",
            Self::Turn => "Turn",
            Self::AdvanceSelection => "Advance the selection",
            Self::RewindSelection => "Step the selection back",
            Self::ClearInside => "Clear inside",
            Self::ClearOutside => "Clear outside",
            Self::FillAtRandom => "Fill at random",
            Self::ChangeRule => "Change of rule",
            Self::ChangeGrid => "Change of grid",
            Self::Notes => "Notes",
            Self::Unpin(_) => "Unpin",
            Self::Run => "Run",
            Self::Restart => "Make this generation 0",
            Self::Open => "Open",
            Self::TypeColony => "Typing a colony",
            Self::Clear => "Clear",
            Self::Random => "Random",
            Self::Autoregenerate => "Autoregenerate",
        })
    }
}
