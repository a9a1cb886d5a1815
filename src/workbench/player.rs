//! A universe on a timeline: it replays edits going forwards, and recomputes from a checkpoint going back.

use petri_engine::{Generation, Pattern, Settings, Snapshot, StepError, Universe, Work, World};

use super::history::{History, Sample};
use super::timeline::Timeline;
use crate::platform;

/// Recomputing from a checkpoint takes about this much work at most, until checkpoints are thinned.
const WORK_BETWEEN_CHECKPOINTS: Work = 6_000_000;
/// Every generation is counted only for patterns up to this size; larger ones are better left to HashLife.
pub const MOST_LEAVES_COUNTED: u32 = 50_000;
/// A fast run of a larger pattern is left wholly to the engine, which chooses best when it sees how far there is to go.
const MOST_LEAVES_WHEN_SMALL: u32 = 2000;
/// Even a fast run counts every generation at first, which is when most happens.
const COUNTED_AT_FIRST: (Generation, Work) = (100_000, 40_000_000);

/// A run's past and known future.
#[derive(Clone)]
pub struct Record {
    pub timeline: Timeline,
    pub history: History,
}

impl Record {
    pub fn new(start: Snapshot) -> Self {
        Self { history: History::new(Sample::first(&start)), timeline: Timeline::new(start) }
    }
}

pub struct Player {
    universe: Universe,
    pub record: Record,
    /// The timeline's share of the memory.
    timeline_bytes: usize,
    work_since_checkpoint: Work,
    work_since_edit: Work,
    /// The last moment whose cells were gathered.
    latest: Snapshot,
    /// While the present cells are half gathered, a step would waste that work.
    is_gathering: bool,
}

impl Player {
    pub fn new(now: Snapshot, record: Record, settings: Settings, timeline_bytes: usize) -> Self {
        Self {
            universe: Universe::with_settings(now.clone(), settings),
            record,
            timeline_bytes,
            work_since_checkpoint: 0,
            work_since_edit: 0,
            latest: now,
            is_gathering: false,
        }
    }

    pub fn generation(&self) -> Generation {
        self.universe.generation()
    }

    pub fn world(&self) -> World {
        self.universe.world()
    }

    pub fn generations_under_way(&self) -> Generation {
        self.universe.generations_under_way()
    }

    pub fn pattern(&mut self) -> Pattern {
        self.universe.pattern()
    }

    pub fn snapshot(&mut self) -> Snapshot {
        self.universe.snapshot()
    }

    /// Works for about `budget` on making [`Player::latest`] the present moment, and says whether it is.
    /// That makes a cheap checkpoint too, if one is due.
    pub fn gather(&mut self, budget: Work) -> bool {
        self.is_gathering = self.universe.pattern_within(budget).is_none();
        if self.is_gathering {
            return false;
        }
        if self.latest.generation != self.generation() {
            platform::discard(std::mem::replace(&mut self.latest, self.universe.snapshot()).pattern);
        }
        if self.work_since_checkpoint > WORK_BETWEEN_CHECKPOINTS {
            self.record.timeline.add_checkpoint(self.latest.clone());
            self.record.timeline.trim(self.latest.generation, self.timeline_bytes);
            self.work_since_checkpoint = 0;
        }
        true
    }

    /// Whether [`Player::gather`] should come before the next step.
    pub fn is_gathering(&self) -> bool {
        self.is_gathering
    }

    /// The last moment whose cells were gathered. It may lag behind the present.
    pub fn latest(&self) -> &Snapshot {
        &self.latest
    }

    /// The size of the pattern when it was last looked at.
    pub fn leaves(&self) -> u32 {
        self.latest.pattern.leaf_count()
    }

    /// The furthest generation reached.
    pub fn end(&self) -> Generation {
        self.record.history.last().generation
    }

    /// Jumps to another run, or another moment of this one.
    pub fn restore(&mut self, now: Snapshot) {
        (self.latest, self.is_gathering, self.work_since_checkpoint) = (now.clone(), false, 0);
        self.universe.restore(now);
    }

    pub fn replace(&mut self, now: Snapshot, record: Record) {
        (self.record, self.work_since_edit) = (record, 0);
        self.restore(now);
    }

    /// Changes the present generation, which starts a new future.
    pub fn edit(&mut self, now: Snapshot) {
        let follows_gap =
            self.record.history.iter().any(|sample| sample.generation == now.generation && sample.follows_gap);
        self.record.history.branch(Sample { follows_gap, ..Sample::first(&now) });
        self.record.timeline.branch(now.clone());
        self.record.timeline.trim(now.generation, self.timeline_bytes);
        self.work_since_edit = 0;
        self.restore(now);
    }

    /// Jumps to the nearest known moment at or before `target`, unless the present is nearer.
    pub fn approach(&mut self, target: Generation) {
        let nearest = self.record.timeline.at_or_before(target);
        if self.generation() > target || self.generation() < nearest.generation {
            self.restore(nearest.clone());
        }
    }

    pub fn set_open_ended(&mut self, is_open_ended: bool) {
        self.universe.set_open_ended(is_open_ended);
    }

    pub fn is_small(&self) -> bool {
        self.leaves() <= MOST_LEAVES_WHEN_SMALL
    }

    /// Whether a fast run can still afford to count every generation.
    pub fn is_early(&self) -> bool {
        let since_edit = self.generation().saturating_sub(self.record.timeline.last_edit().generation);
        self.is_small() && since_edit < COUNTED_AT_FIRST.0 && self.work_since_edit < COUNTED_AT_FIRST.1
    }

    /// Steps towards `target` for about `budget`, and returns the work done. New generations go into the history:
    /// all of them if `counts_all` and the pattern's size allow, and otherwise the one reached.
    pub fn advance(&mut self, target: Generation, budget: Work, counts_all: bool) -> Result<Work, StepError> {
        let (from, edit) = (self.generation(), self.record.timeline.edit_after(self.generation()).cloned());
        let target = edit.as_ref().map_or(target, |edit| target.min(edit.generation));
        let outcome = if from < self.end() {
            self.universe.advance_towards(target.min(self.end()), budget)
        } else if counts_all && self.leaves() <= MOST_LEAVES_COUNTED {
            self.advance_counting(target, budget).or_else(|_| self.advance_sampling(target, budget))
        } else {
            self.advance_sampling(target, budget)
        };
        if let Some(edit) = edit.filter(|edit| edit.generation == self.generation()) {
            self.restore(edit);
        }
        let work = outcome?;
        self.work_since_edit += work;
        self.work_since_checkpoint += work;
        let worth_a_snapshot = WORK_BETWEEN_CHECKPOINTS.max(10_000 * Work::from(self.leaves().min(200_000)));
        self.is_gathering = self.work_since_checkpoint > worth_a_snapshot && self.generation() > from;
        Ok(work)
    }

    fn advance_counting(&mut self, target: Generation, budget: Work) -> Result<Work, StepError> {
        const WORK_PER_SAMPLE: Work = 60;
        let target = target.min(self.generation() + Generation::from(budget / WORK_PER_SAMPLE + 1));
        let (mut tallies, history) = (Vec::new(), &mut self.record.history);
        let outcome = self.universe.trace_towards(target, budget, &mut tallies);
        tallies.iter().for_each(|&tally| history.push(history.last().next(tally)));
        Ok(outcome? + WORK_PER_SAMPLE * tallies.len() as Work)
    }

    fn advance_sampling(&mut self, target: Generation, budget: Work) -> Result<Work, StepError> {
        let outcome = self.universe.advance_towards(target, budget);
        let (generation, end) = (self.generation(), self.end());
        if generation > end {
            let population = self.universe.population();
            self.record.history.push(Sample {
                generation,
                population,
                turnover: None,
                size: None,
                follows_gap: generation > end + 1,
            });
        }
        outcome
    }
}
