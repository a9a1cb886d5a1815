//! The moments from which any generation of a run can be computed again.

use std::sync::Arc;

use petri_engine::{Generation, Snapshot};

use crate::platform;

const MOST_CHECKPOINTS: usize = 96;
const MOST_EDITS: usize = 4096;

/// A moment, with about the memory that it adds to the one before.
pub struct Keyframe {
    pub snapshot: Snapshot,
    /// An edit cannot be computed from what came before. A checkpoint can, and only saves time.
    pub is_edit: bool,
    pub bytes: usize,
}

impl Keyframe {
    pub fn memory(self: &Arc<Self>) -> (usize, usize) {
        (Arc::as_ptr(self).addr(), self.bytes)
    }
}

/// Keyframes in order, at most one to a generation. The first is an edit: the start.
#[derive(Clone)]
pub struct Timeline {
    keyframes: Vec<Arc<Keyframe>>,
}

impl Timeline {
    pub fn new(start: Snapshot) -> Self {
        let mut timeline = Self { keyframes: Vec::new() };
        timeline.branch(start);
        timeline
    }

    pub fn start(&self) -> Generation {
        self.keyframes[0].snapshot.generation
    }

    pub fn edits(&self) -> impl DoubleEndedIterator<Item = &Arc<Keyframe>> {
        self.keyframes.iter().filter(|keyframe| keyframe.is_edit)
    }

    /// The moment from which the run's whole future follows.
    pub fn last_edit(&self) -> &Snapshot {
        &self.edits().next_back().expect("the start is an edit").snapshot
    }

    pub fn memory(&self) -> impl Iterator<Item = (usize, usize)> {
        self.keyframes.iter().map(Keyframe::memory)
    }

    fn count_up_to(&self, generation: Generation) -> usize {
        self.keyframes.partition_point(|keyframe| keyframe.snapshot.generation <= generation)
    }

    /// The nearest moment from which to compute a generation.
    pub fn at_or_before(&self, generation: Generation) -> &Snapshot {
        &self.keyframes[self.count_up_to(generation).saturating_sub(1)].snapshot
    }

    pub fn edit_after(&self, generation: Generation) -> Option<&Snapshot> {
        self.keyframes[self.count_up_to(generation)..]
            .iter()
            .find(|keyframe| keyframe.is_edit)
            .map(|edit| &edit.snapshot)
    }

    /// Weighs a moment against the nearest keyframe, with which it may share squares.
    pub fn keyframe(&self, snapshot: Snapshot, is_edit: bool) -> Arc<Keyframe> {
        let base = if self.keyframes.is_empty() {
            &Default::default()
        } else {
            &self.at_or_before(snapshot.generation).pattern
        };
        Arc::new(Keyframe { bytes: size_of::<Keyframe>() + snapshot.pattern.bytes_beyond(base), snapshot, is_edit })
    }

    /// Records an edit, which replaces the future.
    pub fn branch(&mut self, snapshot: Snapshot) {
        let edit = self.keyframe(snapshot, true);
        self.keyframes.retain(|keyframe| keyframe.snapshot.generation < edit.snapshot.generation);
        self.keyframes.push(edit);
    }

    pub fn add_checkpoint(&mut self, snapshot: Snapshot) {
        if self.at_or_before(snapshot.generation).generation < snapshot.generation {
            let index = self.count_up_to(snapshot.generation);
            self.keyframes.insert(index, self.keyframe(snapshot, false));
        }
    }

    /// Drops checkpoints until the timeline fits, and only then the oldest edits, which moves its start.
    pub fn trim(&mut self, now: Generation, most_bytes: usize) {
        loop {
            let edits = self.edits().count();
            let is_too_heavy = self.memory().map(|(_, bytes)| bytes).sum::<usize>() > most_bytes;
            let checkpoints = self.keyframes.len() - edits;
            if checkpoints > MOST_CHECKPOINTS || (is_too_heavy && checkpoints > 0) {
                let least_missed = (1..self.keyframes.len()).filter(|&index| !self.keyframes[index].is_edit);
                let least_missed = least_missed.min_by(|&a, &b| self.worth(a, now).total_cmp(&self.worth(b, now)));
                let dropped = Arc::into_inner(self.keyframes.remove(least_missed.expect("there is a checkpoint")));
                dropped.into_iter().for_each(|checkpoint| platform::discard(checkpoint.snapshot.pattern));
            } else if let Some(second) = self.edit_after(self.start()).map(|edit| edit.generation)
                && (is_too_heavy || edits > MOST_EDITS)
                && second <= now
            {
                self.keyframes.retain(|keyframe| keyframe.snapshot.generation >= second);
            } else {
                return;
            }
        }
    }

    /// The gap that dropping a checkpoint would leave. Gaps near the present matter more, for stepping back.
    fn worth(&self, index: usize, now: Generation) -> f64 {
        let generation = |index: usize| self.keyframes.get(index).map(|keyframe| keyframe.snapshot.generation);
        let (before, own) = (generation(index - 1).unwrap_or(0), generation(index).unwrap_or(0));
        let gap = generation(index + 1).map_or(f64::INFINITY, |after| (after - before) as f64);
        gap / (own.abs_diff(now) as f64 + 1.0).sqrt()
    }
}
