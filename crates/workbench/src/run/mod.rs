//! A run: the edits from which any of its generations can be computed again, and its population over time.

mod envelope;
mod history;
mod measurement;
mod memory;
mod pins;
mod shared_list;
mod timeline;

use petri_engine::{Cost, Generation, Snapshot, Work};
use serde::{Deserialize, Serialize};

pub(crate) use envelope::Envelope;
pub use history::{History, Sample, extreme_generations, thinned};
pub(crate) use measurement::Measurement;
pub use measurement::{StateCount, StateCounts};
pub(crate) use memory::MemoryTally;
pub use pins::{LONGEST_PIN_NAME, PinChange, PinId, PinnedRun, Pins};
pub(crate) use timeline::{Checkpoint, Timeline};
pub use timeline::{EditedCells, RecordedEdit};

const WRITING_A_SAMPLE: Work = 500;

/// A run's past and known future. Copies share nearly all of their memory.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(try_from = "RunParts", into = "RunParts")]
pub struct Run {
    pub(crate) timeline: Timeline,
    pub(crate) history: History,
}

/// A run as plain lists, for storing and sending.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RunParts {
    pub edits: Vec<RecordedEdit>,
    pub samples: Vec<Sample>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum RunError {
    #[error("its edits or its history are out of order")]
    OutOfOrder,
    #[error("its first and last edits do not hold all their cells")]
    NoWholeEnds,
    #[error("it has no history")]
    NoHistory,
}

impl Run {
    pub fn starting_at(start: Snapshot) -> Self {
        Self { history: History::starting_with(Sample::first(&start)), timeline: Timeline::starting_at(start) }
    }

    pub fn start(&self) -> Generation {
        self.timeline.start()
    }

    /// The furthest generation reached.
    pub fn end(&self) -> Generation {
        self.history.last().generation
    }

    /// The moment from which the whole future follows.
    pub fn last_edit(&self) -> &Snapshot {
        self.timeline.last_edit()
    }

    pub fn history(&self) -> &History {
        &self.history
    }

    /// The start and each later edit. The last holds all its cells, so that its future is known without a replay.
    pub fn edits(&self) -> Vec<RecordedEdit> {
        let mut edits: Vec<_> = self.timeline.edits().cloned().collect();
        edits.pop();
        edits.push(RecordedEdit::whole(self.last_edit()));
        edits
    }

    /// Changes the cells or the world of one generation, which drops all that came after it.
    pub fn edit(&mut self, before: &Snapshot, after: &Snapshot) {
        self.history.branch(Sample::first(after));
        self.timeline.branch(before, after);
    }

    /// Adds a generation past the end, with the ones between left uncounted.
    pub fn reach(&mut self, sample: Sample) {
        if sample.generation > self.end() {
            let follows_gap = sample.generation > self.end() + 1;
            self.history.push(Sample { follows_gap, ..sample });
        }
    }

    /// What it takes to write the run into a document.
    pub(crate) fn writing_cost(&self) -> Work {
        let patterns = self.timeline.edits().map(RecordedEdit::pattern).chain([&self.last_edit().pattern]);
        let edits: Work = patterns.map(|pattern| Cost::of(pattern).writing()).sum();
        edits + self.history.count() as Work * WRITING_A_SAMPLE
    }

    pub(crate) fn tally_memory(&self, tally: &mut MemoryTally) {
        self.timeline.tally_memory(tally);
        self.history.tally_memory(tally);
    }
}

impl PartialEq for Run {
    fn eq(&self, other: &Self) -> bool {
        self.edits() == other.edits() && self.history.iter().eq(other.history.iter())
    }
}

impl From<Run> for RunParts {
    fn from(run: Run) -> Self {
        Self { edits: run.edits(), samples: run.history.iter().cloned().collect() }
    }
}

impl TryFrom<RunParts> for Run {
    type Error = RunError;

    fn try_from(RunParts { edits, samples }: RunParts) -> Result<Self, RunError> {
        let are_edits_in_order = edits.is_sorted_by(|a, b| a.generation < b.generation);
        let are_samples_in_order = samples.is_sorted_by(|a, b| a.generation < b.generation);
        if !are_edits_in_order || !are_samples_in_order {
            return Err(RunError::OutOfOrder);
        }
        Ok(Self {
            timeline: Timeline::from_edits(edits).ok_or(RunError::NoWholeEnds)?,
            history: History::from_samples(samples).ok_or(RunError::NoHistory)?,
        })
    }
}
