//! What a rule does beyond telling live cells from dead ones on the 3 by 3 neighbourhood.

use super::{Rule, WideRule};
use crate::{Pattern, State};

/// The kinds of rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
pub enum Family {
    /// Live and dead, and nothing more.
    TwoState,
    /// Seven states, of which the odd ones are alive. The others mark where cells have been.
    History,
    /// History with 19 more states, for colours and labels.
    Super,
    /// A cell that does not survive passes through every state from 2 to `last_state`, and only then is empty.
    Generations {
        /// At least 2.
        last_state: State,
    },
    /// Larger than Life or HROT, at a range above 1. [`Rule::lives`] says nothing about such a rule.
    Wide(&'static WideRule),
}

impl Rule {
    /// The kind of rule.
    pub fn family(&self) -> Family {
        self.family
    }

    /// The definition, if this is a wide rule.
    pub fn wide(&self) -> Option<&'static WideRule> {
        match self.family {
            Family::Wide(wide) => Some(wide),
            _ => None,
        }
    }

    /// This rule's births and survivals in another family. `None` if that family cannot have them, as for B0.
    pub fn with_family(&self, family: Family) -> Option<Self> {
        let is_valid = match family {
            _ if family == self.family => true,
            Family::Wide(_) => false,
            _ if self.wide().is_some() => false,
            Family::TwoState => true,
            Family::History | Family::Super => !self.lives(0),
            Family::Generations { last_state } => !self.lives(0) && last_state >= 2,
        };
        is_valid.then_some(Self { family, ..*self })
    }

    /// The two-state rule that decides births and survivals.
    pub(crate) fn live_part(&self) -> Self {
        Self { family: Family::TwoState, ..*self }
    }

    /// The highest state. It is 1 for two states.
    pub fn last_state(&self) -> State {
        match self.family {
            Family::TwoState => 1,
            Family::History => 6,
            Family::Super => 25,
            Family::Generations { last_state } => last_state,
            Family::Wide(wide) => wide.last_state(),
        }
    }

    /// How far a cell's neighbours reach, which is how far any change can spread in a generation.
    pub fn range(&self) -> u32 {
        self.wide().map_or(1, WideRule::range)
    }

    /// The cells that a population counts, as a two-state pattern: the live ones under History and Super, and otherwise
    /// all that are not in state 0.
    pub fn counted_cells(&self, pattern: &Pattern) -> Pattern {
        if matches!(self.family, Family::History | Family::Super) { pattern.plane(0) } else { pattern.occupied() }
    }
}
