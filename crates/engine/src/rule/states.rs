//! What a rule's states mean to the eye, and to another rule.

use super::{Family, Rule};
use crate::State;

/// History has the first seven.
const SUPER_STATE_NAMES: [&str; 26] = [
    "dead",
    "alive",
    "has been alive",
    "marked, alive",
    "marked, dead",
    "alive from the start",
    "wall",
    "second mark, alive",
    "second mark, dead",
    "second trail, alive",
    "second trail",
    "third trail, alive",
    "third trail",
    "colour 1",
    "label 1",
    "colour 2",
    "label 2",
    "colour 3",
    "label 3",
    "colour 4",
    "label 4",
    "colour 5",
    "label 5",
    "colour 6",
    "label 6",
    "colour 7",
];

impl Rule {
    /// What to call a state. One that has no name is "state 7".
    pub fn state_name(&self, state: State) -> String {
        let name = match self.family {
            _ if state > self.last_state() => None,
            Family::Table(table) => table.state_name(state),
            Family::History | Family::Super => Some(SUPER_STATE_NAMES[usize::from(state)]),
            _ if state <= 1 => Some(SUPER_STATE_NAMES[usize::from(state)]),
            _ if self.last_state() == 2 => Some("dying"),
            _ => return format!("dying {}", state - 1),
        };
        name.map_or_else(|| format!("state {state}"), String::from)
    }

    /// The red, green and blue that a rule file gives a state.
    pub fn colour(&self, state: State) -> Option<[u8; 3]> {
        let Family::Table(table) = self.family else { return None };
        table.colour(state)
    }

    /// The state that a cell takes when its rule is changed to this one. 0 drops the cell.
    pub fn convert_state(&self, from: &Self, state: State) -> State {
        match (from.has_marks(), self.has_marks()) {
            (true, false) => state % 2,
            (false, true) => State::from(state == 1),
            _ if state <= self.last_state() => state,
            // From Super to History, which has one kind of mark and one of trail.
            (true, true) => match state {
                7 => 3,
                8 => 4,
                10 | 12 => 2,
                _ => state % 2,
            },
            (false, false) => 0,
        }
    }
}
