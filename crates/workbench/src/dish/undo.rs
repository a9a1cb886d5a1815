//! Undo and redo. A state is mostly shared with its neighbours, so keeping whole states is cheap.

use std::collections::VecDeque;
use std::sync::Arc;

use super::{Action, Details};
use crate::run::{Checkpoint, MemoryTally, Pins, Run};

const MOST_STEPS: usize = 300;

/// All that Undo brings back.
pub(super) struct UndoState {
    pub now: Arc<Checkpoint>,
    pub run: Run,
    pub details: Details,
    pub pins: Pins,
}

/// An action, and the state on its far side.
struct Step {
    action: Action,
    state: UndoState,
}

#[derive(Default)]
pub(super) struct UndoStack {
    past: VecDeque<Step>,
    future: Vec<Step>,
}

impl UndoStack {
    /// Keeps the state before an action. The last one is kept whatever it weighs.
    pub fn push(&mut self, action: Action, state: UndoState, most_bytes: usize) {
        self.future.clear();
        self.past.push_back(Step { action, state });
        self.shrink_to(most_bytes);
    }

    /// Forgets the oldest steps, but never the last.
    pub fn shrink_to(&mut self, most_bytes: usize) {
        let kept = self.affordable_steps(most_bytes).max(1);
        self.past.drain(..self.past.len().saturating_sub(kept));
    }

    fn affordable_steps(&self, most_bytes: usize) -> usize {
        let mut tally = MemoryTally::default();
        let is_affordable = |step: &&Step| {
            step.state.now.tally_memory(&mut tally);
            step.state.run.tally_memory(&mut tally);
            tally.bytes() <= most_bytes
        };
        self.past.iter().rev().take(MOST_STEPS).take_while(is_affordable).count()
    }

    /// If more than `most` of the latest steps are all one action, forgets the earliest of those.
    pub fn shorten_streak(&mut self, action: &Action, most: usize) {
        let streak = self.past.iter().rev().take_while(|step| step.action == *action).count();
        if streak > most {
            self.past.remove(self.past.len() - streak);
        }
    }

    pub fn undo(&mut self, present: UndoState) -> Option<UndoState> {
        let Step { action, state } = self.past.pop_back()?;
        self.future.push(Step { action, state: present });
        Some(state)
    }

    pub fn redo(&mut self, present: UndoState) -> Option<UndoState> {
        let Step { action, state } = self.future.pop()?;
        self.past.push_back(Step { action, state: present });
        Some(state)
    }

    pub fn next_undo(&self) -> Option<&Action> {
        self.past.back().map(|step| &step.action)
    }

    pub fn next_redo(&self) -> Option<&Action> {
        self.future.last().map(|step| &step.action)
    }

    pub fn state_before(&self) -> Option<&UndoState> {
        self.past.back().map(|step| &step.state)
    }

    pub fn state_after(&self) -> Option<&UndoState> {
        self.future.last().map(|step| &step.state)
    }

    pub fn states(&self) -> impl Iterator<Item = &UndoState> {
        self.past.iter().chain(&self.future).map(|step| &step.state)
    }
}
