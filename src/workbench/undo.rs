//! Undo and redo. A state is mostly shared with its neighbours, so keeping whole states is cheap.

use std::collections::{HashSet, VecDeque};
use std::sync::Arc;

use super::Context;
use super::player::Record;
use super::timeline::Keyframe;

const MOST_STATES: usize = 300;

/// All that Undo brings back.
pub struct State {
    pub now: Arc<Keyframe>,
    pub record: Record,
    pub context: Context,
}

#[derive(Default)]
pub struct UndoStack {
    /// Each with the name of the action that left it.
    past: VecDeque<(String, State)>,
    future: Vec<(String, State)>,
}

impl UndoStack {
    /// Keeps the state before an action. The last one is kept whatever it weighs.
    pub fn push(&mut self, action: &str, state: State, most_bytes: usize) {
        self.future.clear();
        self.past.push_back((action.into(), state));
        let (mut parts, mut bytes) = (HashSet::new(), 0);
        let affordable = self.past.iter().rev().take(MOST_STATES).take_while(|(_, State { now, record, .. })| {
            for (identity, size) in record.timeline.memory().chain(record.history.memory()).chain([now.memory()]) {
                bytes += if parts.insert(identity) { size } else { 0 };
            }
            bytes <= most_bytes
        });
        let kept = affordable.count().max(1);
        self.past.drain(..self.past.len() - kept);
    }

    pub fn undo(&mut self, present: State) -> Option<State> {
        let (action, state) = self.past.pop_back()?;
        self.future.push((action, present));
        Some(state)
    }

    pub fn redo(&mut self, present: State) -> Option<State> {
        let (action, state) = self.future.pop()?;
        self.past.push_back((action, present));
        Some(state)
    }

    /// The actions that Undo and Redo would take back and do again.
    pub fn actions(&self) -> [Option<String>; 2] {
        [self.past.back(), self.future.last()].map(|entry| entry.map(|(action, _)| action.clone()))
    }
}
