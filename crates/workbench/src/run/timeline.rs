//! The edits of a run, and checkpoints that save replaying them all.
//!
//! ```text
//! edits         W - - - - f f f - - - - f           W holds all its cells, and f only those that it flipped
//! checkpoints             c   c     c     L    c    L is the moment after the last edit, and is always kept
//! ```

use std::sync::Arc;

use petri_engine::{Generation, Pattern, Snapshot, World};
use serde::{Deserialize, Serialize};

use super::MemoryTally;
use super::shared_list::SharedList;

const MOST_CHECKPOINTS: usize = 96;
/// Drawing on a running dish makes an edit in every generation.
const MOST_EDITS: usize = 20_000;

/// What the user did in one generation. It cannot be computed from what came before.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RecordedEdit {
    pub generation: Generation,
    pub world: World,
    pub cells: EditedCells,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum EditedCells {
    /// The live cells after the edit.
    Whole(Pattern),
    /// The bits of their states that differ from what the run had come to.
    Flipped(Pattern),
}

impl RecordedEdit {
    pub fn whole(moment: &Snapshot) -> Self {
        Self { generation: moment.generation, world: moment.world, cells: EditedCells::Whole(moment.pattern.clone()) }
    }

    /// The moment after the edit, if that is known without replaying the run.
    pub fn moment(&self) -> Option<Snapshot> {
        match &self.cells {
            EditedCells::Whole(pattern) => Some(self.moment_with(pattern.clone())),
            EditedCells::Flipped(_) => None,
        }
    }

    /// The moment after the edit, given a way to get the cells that the run has come to.
    pub fn replay(&self, before: impl FnOnce() -> Pattern) -> Snapshot {
        self.moment_with(match &self.cells {
            EditedCells::Whole(pattern) => pattern.clone(),
            EditedCells::Flipped(flipped) => self.within_world(before().flipped_by(flipped)),
        })
    }

    /// The flips in a damaged document may lead off the grid, or to states that the rule lacks.
    fn within_world(&self, pattern: Pattern) -> Pattern {
        let on_grid = pattern.clipped(self.world.grid.rect());
        let last_state = self.world.rule.last_state();
        if on_grid.highest_state() <= last_state {
            return on_grid;
        }
        on_grid.with_states_converted(|state| if state <= last_state { state } else { 0 })
    }

    /// False if it is known to change only the rule or the grid.
    pub fn changes_cells(&self) -> bool {
        !matches!(&self.cells, EditedCells::Flipped(flipped) if flipped.is_empty())
    }

    pub fn pattern(&self) -> &Pattern {
        let (EditedCells::Whole(pattern) | EditedCells::Flipped(pattern)) = &self.cells;
        pattern
    }

    fn moment_with(&self, pattern: Pattern) -> Snapshot {
        Snapshot { pattern, world: self.world, generation: self.generation }
    }
}

#[derive(Debug)]
struct WeighedEdit {
    edit: RecordedEdit,
    bytes: usize,
}

impl WeighedEdit {
    fn new(edit: RecordedEdit, shares_with: &Pattern) -> Arc<Self> {
        let bytes = size_of::<Self>() + edit.pattern().bytes_beyond(shares_with);
        Arc::new(Self { edit, bytes })
    }
}

/// A moment, with about the memory that it adds to the nearest known one.
#[derive(Debug)]
pub struct Checkpoint {
    pub snapshot: Snapshot,
    bytes: usize,
}

impl Checkpoint {
    /// For a moment whose memory is counted elsewhere.
    fn weightless(snapshot: Snapshot) -> Arc<Self> {
        Arc::new(Self { snapshot, bytes: 0 })
    }

    pub fn tally_memory(self: &Arc<Self>, tally: &mut MemoryTally) {
        tally.add(self, self.bytes);
    }

    fn generation(&self) -> Generation {
        self.snapshot.generation
    }
}

#[derive(Clone, Debug)]
pub struct Timeline {
    /// In order, at most one to a generation. The first is the start, and is whole.
    edits: SharedList<Arc<WeighedEdit>>,
    last_edit: Arc<Checkpoint>,
    /// In order. One in the generation of an edit is from after that edit.
    checkpoints: Vec<Arc<Checkpoint>>,
}

impl Timeline {
    pub(super) fn starting_at(start: Snapshot) -> Self {
        Self::from_edits(vec![RecordedEdit::whole(&start)]).expect("its one edit is whole")
    }

    /// `None` unless the first and the last are whole.
    pub(super) fn from_edits(edits: Vec<RecordedEdit>) -> Option<Self> {
        edits.first()?.moment()?;
        let last_edit = Checkpoint::weightless(edits.last()?.moment()?);
        let edits = edits.into_iter().map(|edit| WeighedEdit::new(edit, &Pattern::default())).collect();
        Some(Self { edits, last_edit, checkpoints: Vec::new() })
    }

    pub fn start(&self) -> Generation {
        self.edits.first().expect("the start is an edit").edit.generation
    }

    pub fn edits(&self) -> impl Iterator<Item = &RecordedEdit> {
        self.edits.iter().map(|weighed| &weighed.edit)
    }

    pub fn last_edit(&self) -> &Snapshot {
        &self.last_edit.snapshot
    }

    pub fn edit_after(&self, generation: Generation) -> Option<&RecordedEdit> {
        self.edits_after(generation).next()
    }

    pub fn edits_after(&self, generation: Generation) -> impl Iterator<Item = &RecordedEdit> {
        self.edits.after(move |weighed| weighed.edit.generation <= generation).map(|weighed| &weighed.edit)
    }

    /// The nearest moment from which to compute a generation.
    pub fn at_or_before(&self, generation: Generation) -> Snapshot {
        let generation = generation.max(self.start());
        let known = self.checkpoints.iter().chain([&self.last_edit]).filter(|known| known.generation() <= generation);
        let checkpoint = known.max_by_key(|known| known.generation()).map(|known| &known.snapshot);
        let is_nearer = |edit: &&RecordedEdit| checkpoint.is_none_or(|known| edit.generation > known.generation);
        let edits = self.edits.backwards_through(|weighed| weighed.edit.generation <= generation);
        let whole_edit = edits.map(|weighed| &weighed.edit).take_while(is_nearer).find_map(RecordedEdit::moment);
        whole_edit.or_else(|| checkpoint.cloned()).expect("the start is whole")
    }

    /// Weighs a moment against the nearest known one, with which it may share squares.
    pub fn weigh(&self, snapshot: Snapshot) -> Arc<Checkpoint> {
        let nearest = self.at_or_before(snapshot.generation);
        let bytes = size_of::<Checkpoint>() + snapshot.pattern.bytes_beyond(&nearest.pattern);
        Arc::new(Checkpoint { snapshot, bytes })
    }

    /// Records an edit, which replaces the future.
    pub(super) fn branch(&mut self, before: &Snapshot, after: &Snapshot) {
        let generation = after.generation;
        let weighed = self.weigh(after.clone());
        let replaced = self.edits.split_off(|weighed| weighed.edit.generation < generation);
        let earlier_edit = replaced.first().map(|weighed| &weighed.edit).filter(|edit| edit.generation == generation);
        let flipped = || before.pattern.flipped_by(&after.pattern);
        let cells = match earlier_edit.map(|edit| &edit.cells) {
            Some(EditedCells::Whole(_)) => EditedCells::Whole(after.pattern.clone()),
            Some(EditedCells::Flipped(earlier)) => EditedCells::Flipped(earlier.flipped_by(&flipped())),
            None => EditedCells::Flipped(flipped()),
        };
        let shares_with = earlier_edit.map(RecordedEdit::pattern).cloned().unwrap_or_default();
        self.edits.push(WeighedEdit::new(RecordedEdit { generation, world: after.world, cells }, &shares_with));

        let previous_edit = std::mem::replace(&mut self.last_edit, weighed);
        self.insert_checkpoint(previous_edit);
        self.checkpoints.retain(|checkpoint| checkpoint.generation() < generation);
    }

    pub fn add_checkpoint(&mut self, snapshot: Snapshot) {
        if self.at_or_before(snapshot.generation).generation < snapshot.generation {
            self.insert_checkpoint(self.weigh(snapshot));
        }
    }

    fn insert_checkpoint(&mut self, checkpoint: Arc<Checkpoint>) {
        let place = self.checkpoints.binary_search_by_key(&checkpoint.generation(), |known| known.generation());
        if let Err(index) = place {
            self.checkpoints.insert(index, checkpoint);
        }
    }

    /// Drops checkpoints until the timeline fits, and returns the cells that nothing else holds.
    pub fn drop_checkpoints(&mut self, now: Generation, most_bytes: usize) -> Vec<Pattern> {
        let room = most_bytes.saturating_sub(self.bytes_of_edits());
        let mut dropped = Vec::new();
        while self.checkpoints.len() > MOST_CHECKPOINTS || self.bytes_of_checkpoints() > room {
            let indices = 0..self.checkpoints.len();
            let least_missed = indices.min_by(|&a, &b| self.worth(a, now).total_cmp(&self.worth(b, now)));
            let checkpoint = self.checkpoints.remove(least_missed.expect("there is a checkpoint"));
            if let Some(checkpoint) = Arc::into_inner(checkpoint) {
                dropped.push(checkpoint.snapshot.pattern);
            }
        }
        dropped
    }

    /// If the edits are too many or too heavy, moves the start past the older half of them and returns it.
    pub fn drop_old_edits(&mut self, most_bytes: usize) -> Option<Snapshot> {
        let count = self.edits.len();
        if count == 1 || (count <= MOST_EDITS && self.bytes_of_edits() <= most_bytes) {
            return None;
        }
        let middle = self.edits().nth(count / 2)?.generation;
        let known = self.checkpoints.iter().chain([&self.last_edit]).filter(|known| known.generation() >= middle);
        let start = known.min_by_key(|known| known.generation())?.snapshot.clone();
        let later = self.edits.split_off(|weighed| weighed.edit.generation <= start.generation);
        self.edits = SharedList::from_iter([WeighedEdit::new(RecordedEdit::whole(&start), &Pattern::default())]);
        self.edits.append(later);
        self.checkpoints.retain(|checkpoint| checkpoint.generation() > start.generation);
        Some(start)
    }

    pub(super) fn tally_memory(&self, tally: &mut MemoryTally) {
        for checkpoint in self.checkpoints.iter().chain([&self.last_edit]) {
            checkpoint.tally_memory(tally);
        }
        for chunk in self.edits.chunks() {
            if tally.add(chunk, size_of_val(chunk.as_slice())) {
                for edit in chunk.iter() {
                    tally.add(edit, edit.bytes);
                }
            }
        }
    }

    fn bytes_of_edits(&self) -> usize {
        self.edits.iter().map(|weighed| weighed.bytes).fold(0, usize::saturating_add)
    }

    fn bytes_of_checkpoints(&self) -> usize {
        self.checkpoints.iter().map(|checkpoint| checkpoint.bytes).fold(0, usize::saturating_add)
    }

    /// The gap that dropping a checkpoint would leave. Gaps near the present matter more, for stepping back.
    fn worth(&self, index: usize, now: Generation) -> f64 {
        let own = self.checkpoints[index].generation();
        let before = self.checkpoints[..index].last().map_or(self.start(), |before| before.generation());
        let gap = self.checkpoints.get(index + 1).map_or(f64::INFINITY, |after| (after.generation() - before) as f64);
        gap / (own.abs_diff(now) as f64 + 1.0).sqrt()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn moment(generation: Generation, picture: &str) -> Snapshot {
        Snapshot { generation, ..Snapshot::of(Pattern::from_picture(picture)) }
    }

    #[test]
    fn edits_in_one_generation_add_up_to_one_difference() {
        let mut timeline = Timeline::starting_at(moment(0, "oo oo"));
        timeline.branch(&moment(5, "oo oo"), &moment(5, "oo..o oo"));
        timeline.branch(&moment(5, "oo..o oo"), &moment(5, ".o..o oo"));

        let edit = timeline.edit_after(0).unwrap();
        assert_eq!(edit.cells, EditedCells::Flipped(Pattern::from_picture("o...o")));
        assert_eq!(edit.replay(|| Pattern::from_picture("oo oo")), moment(5, ".o..o oo"));
        assert_eq!(timeline.edits().count(), 2);
    }

    #[test]
    fn checkpoints_go_before_any_edit_does() {
        let mut timeline = Timeline::starting_at(moment(0, "oo oo"));
        for generation in 1..=10 {
            timeline.branch(&moment(generation, "oo oo"), &moment(generation, "oo..o oo"));
        }
        let just_the_edits = timeline.bytes_of_edits();
        timeline.drop_checkpoints(10, just_the_edits);
        assert_eq!(timeline.drop_old_edits(just_the_edits), None);
        assert_eq!(timeline.at_or_before(9).generation, 0);

        assert_eq!(timeline.drop_old_edits(just_the_edits - 1), Some(moment(10, "oo..o oo")));
        assert_eq!(timeline.start(), 10);
    }
}
