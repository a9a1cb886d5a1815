//! HashLife, for the endless plane: every distinct square is stored once, with its future.
//!
//! Leaves are 32 by 32 cells. The smallest node, of four leaves, is stepped up to 16 generations as one vector
//! [`Block`](crate::kernel::Block), which is quicker than the thirteen look-ups that a smaller base case would need.
//! Nodes are 24 bytes in one array and name each other by 32-bit indices.
//!
//! Threads share the store without locks, since it never moves under them: when it fills, the leap is interrupted,
//! the store grows or is collected, and the leap starts again and finds its results waiting.

mod base_case;
mod collect;
mod convert;
mod index;
mod leap;
mod node;
mod root;
mod scratch;
mod stages;
mod store;
mod table;

use crate::kernel::Kernel;
use crate::resumable::{Budget, Paused, Resumable};
use crate::stepper::Stride;
use crate::{COORDINATE_LIMIT, Pattern, Point, Population, Rect, StepError, Work};
use collect::Room;
use convert::{Exports, Import, Populations};
use leap::{Leap, Totals};
use node::{EMPTY, Id};
use root::{MIN_ROOT_LEVEL, Root};
use scratch::ScratchPool;
use store::{Halt, Store};

/// A longer leap could carry cells past what coordinates can hold before the limit is checked.
const MAX_STEP_LOG2: u32 = COORDINATE_LIMIT.ilog2() - 1;

/// The leaps of a smaller store are too short to share.
const LEAST_SHARED_BYTES: usize = 4 << 20;

/// What comes back from growing or collecting the store.
struct Upkept {
    store: Store,
    root: Id,
    room: Room,
}

pub struct HashLife {
    /// A stand-in, while `upkeep` has the store.
    store: Store,
    upkeep: Option<Resumable<Upkept>>,
    /// What the last upkeep found, until a leap has acted on it.
    room: Room,
    kernel: Kernel,
    pool: ScratchPool,
    /// The cells, until they are all in the store.
    import: Option<Import>,
    root: Root,
    centre: Point,
    /// Live cells, saturating.
    cell_count: u64,
    /// Lowered when a leap does not fit in memory.
    max_step_log2: u32,
    /// The generations of an unfinished leap that are roughly done.
    generations_under_way: f64,
    exports: Exports,
    populations: Populations,
}

impl HashLife {
    pub fn new(kernel: Kernel, memory_bytes: usize) -> Self {
        Self {
            store: Store::new(memory_bytes),
            upkeep: None,
            room: Room::Enough,
            kernel,
            pool: ScratchPool::default(),
            import: None,
            root: Root { id: EMPTY, level: MIN_ROOT_LEVEL },
            centre: Point::ZERO,
            cell_count: 0,
            max_step_log2: MAX_STEP_LOG2,
            generations_under_way: 0.0,
            exports: Exports::default(),
            populations: Populations::default(),
        }
    }

    pub fn bytes(&self) -> usize {
        if self.upkeep.is_some() { self.store.epoch_start_bytes } else { self.store.bytes() }
    }

    pub fn useful_threads(&self, on_offer: usize) -> usize {
        if self.bytes() < LEAST_SHARED_BYTES { 1 } else { on_offer }
    }

    /// Replaces the pattern. What has been learnt about squares still holds, and is kept while there is room.
    pub fn load(&mut self, pattern: Pattern) {
        (self.centre, self.cell_count, self.generations_under_way) = (pattern.centre(), pattern.cell_count(), 0.0);
        self.import = Some(Import::new(pattern));
    }

    pub fn pattern(&mut self, budget: &mut Budget) -> Result<Pattern, Paused> {
        if let Some(import) = &self.import {
            return Ok(import.pattern.clone());
        }
        self.finish_upkeep(budget)?;
        Ok(Pattern::from_square(self.exports.root(&self.store, self.root.id, budget)?, self.root.level, self.centre))
    }

    pub fn bounds(&mut self) -> Option<Rect> {
        if let Some(import) = &self.import {
            return import.pattern.bounds();
        }
        Budget::unlimited(|budget| self.finish_upkeep(budget));
        self.root.bounds(&self.store, self.centre)
    }

    /// Live cells, saturating.
    pub fn cell_count(&self) -> u64 {
        self.cell_count
    }

    pub fn population(&mut self) -> Population {
        match self.cell_count {
            u64::MAX => Budget::unlimited(|budget| self.pattern(budget)).population(),
            cells => cells.into(),
        }
    }

    pub fn generations_under_way(&self) -> f64 {
        self.generations_under_way
    }

    /// Works on a leap of 2^`step_log2` generations, or a shorter one if memory is tight.
    /// If the budget runs out first, no generations pass, and asking for the same leap again resumes it.
    pub fn leap(&mut self, step_log2: u32, budget: Work, threads: usize) -> Result<Stride, StepError> {
        let (mut budget, mut generations) = (Budget::of(budget), 0);
        if self.finish_upkeep(&mut budget).is_ok() {
            let step_log2 = self.step_that_fits(step_log2)?;
            let mut in_progress = Vec::new();
            match self.try_leap(step_log2, &mut budget, threads, &mut in_progress) {
                Ok(outcome) => generations = outcome.map(|()| 1 << step_log2)?,
                Err(Halt::Full) => self.start_upkeep(in_progress, threads)?,
                Err(Halt::Paused) => {}
            }
        }
        Ok(Stride { generations, work: budget.spent() })
    }

    fn step_that_fits(&mut self, wanted_log2: u32) -> Result<u32, StepError> {
        let step_log2 = wanted_log2.min(self.max_step_log2);
        match (std::mem::replace(&mut self.room, Room::Enough), step_log2.checked_sub(1)) {
            (Room::Enough, _) => Ok(step_log2),
            // It was found for an earlier pattern.
            _ if self.import.is_some() => Ok(step_log2),
            (Room::Tight, Some(smaller)) => {
                self.max_step_log2 = smaller;
                Ok(smaller)
            }
            _ => Err(StepError::OutOfMemory),
        }
    }

    fn try_leap(
        &mut self,
        step_log2: u32,
        budget: &mut Budget,
        threads: usize,
        in_progress: &mut Vec<Id>,
    ) -> Result<Result<(), StepError>, Halt> {
        if self.store.nodes.items.is_empty() {
            return Err(Halt::Full);
        }
        let (store, pool) = (&self.store, &self.pool);
        if let Some(import) = &mut self.import {
            let id = pool.lend(0, |scratch, _| import.finish(store, scratch, budget))?;
            let root = Root { id, level: import.pattern.root().1 };
            self.root = pool.lend(0, |scratch, _| root.padded(MIN_ROOT_LEVEL, store, &mut scratch.reserved_nodes))?;
            self.import = None;
        }
        // A result is the middle half of a node, and cells can spread by one each generation.
        let level = self.root.level.max(step_log2 + 1) + 2;
        let padded = pool.lend(0, |scratch, _| self.root.padded(level, store, &mut scratch.reserved_nodes))?;
        let kernel = &self.kernel;
        let leap = Leap { store, kernel, pool, step_log2, budget: budget.left().max(1), totals: Totals::new(threads) };
        let outcome = leap.solve_root(padded.id, level);
        budget.spend(leap.totals.work.into_inner());
        *in_progress = leap.totals.in_progress.into_inner().expect("nothing panics while it holds the lock");
        in_progress.push(padded.id);
        if let Err(interruption) = outcome {
            let done = f64::from(interruption.done) * f64::from(step_log2).exp2();
            self.generations_under_way = self.generations_under_way.max(done);
            return Err(interruption.cause);
        }
        let result = Root { id: store.nodes.get(padded.id).result(), level: level - 1 };
        let root = pool.lend(0, |scratch, _| result.trimmed(store, &mut scratch.reserved_nodes))?;
        let cell_count = self.populations.of(store, root.id, budget)?;
        let may_be_too_far = root.level >= MAX_STEP_LOG2 || !(self.centre * 2).is_in_range();
        if may_be_too_far && !root.bounds(store, self.centre).is_none_or(|bounds| bounds.is_in_range()) {
            return Ok(Err(StepError::CoordinateLimit));
        }
        budget.spend(20 * Work::from(level));
        (self.root, self.cell_count, self.generations_under_way) = (root, cell_count, 0.0);
        Ok(Ok(()))
    }

    fn start_upkeep(&mut self, in_progress: Vec<Id>, threads: usize) -> Result<(), StepError> {
        let Store { memory_bytes, collect_at_bytes, .. } = self.store;
        // Half a pattern cannot be collected. It may take all the memory, and then what older ones left there.
        if let Some(import) = self.import.as_ref().filter(|_| self.store.wanted_bytes() > memory_bytes) {
            let (pattern, was_alone) = (import.pattern.clone(), self.root.id == EMPTY);
            *self = Self::new(self.kernel.clone(), memory_bytes);
            self.load(pattern);
            return if was_alone { Err(StepError::OutOfMemory) } else { Ok(()) };
        }
        let collects = self.import.is_none() && self.store.wanted_bytes() > collect_at_bytes;
        if collects {
            (self.pool, self.populations) = Default::default();
            self.exports.forget();
        }
        let stand_in = Store { epoch_start_bytes: self.store.bytes(), ..Store::default() };
        let (mut store, mut root) = (std::mem::replace(&mut self.store, stand_in), self.root.id);
        self.upkeep = Some(Resumable::new(|meter| async move {
            let room = if collects { store.collect(&mut root, &in_progress, &meter).await } else { Room::Enough };
            store.grow(threads, &meter).await;
            Upkept { store, root, room }
        }));
        Ok(())
    }

    fn finish_upkeep(&mut self, budget: &mut Budget) -> Result<(), Paused> {
        self.exports.let_go(budget)?;
        if let Some(upkeep) = &mut self.upkeep {
            Upkept { store: self.store, root: self.root.id, room: self.room } = upkeep.work(budget)?;
            self.upkeep = None;
        }
        Ok(())
    }
}
