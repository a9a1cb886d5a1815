//! HashLife, for the endless plane: every distinct square is stored once, with its future.
//!
//! Leaves are 32 by 32 cells. The smallest node, of four leaves, is stepped up to 16 generations as one vector
//! [`Frame`](crate::kernel::Frame), which is quicker than the thirteen look-ups that a smaller base case would need.
//! Nodes are 24 bytes in one array and name each other by 32-bit indices.

mod collect;
mod frames;
mod index;
mod leap;
mod store;

use rustc_hash::FxHashMap;

use crate::kernel::Kernel;
use crate::stepper::Stride;
use crate::{COORDINATE_LIMIT, LEAF_LEVEL, Pattern, Point, Population, Square, StepError, Work};
use collect::Room;
use leap::{Leap, Scratch};
use store::{EMPTY, Id, LEAF_BIT, Leaf, Store, hash_leaf};

/// The root's grandchildren are always nodes.
const MIN_ROOT_LEVEL: u32 = LEAF_LEVEL + 3;

/// A longer leap could carry cells past what coordinates can hold before the limit is checked.
const MAX_STEP_LOG2: u32 = COORDINATE_LIMIT.ilog2() - 1;

pub struct HashLife {
    store: Store,
    kernel: Kernel,
    scratch: Scratch,
    root: Id,
    level: u32,
    centre: Point,
    /// Lowered when a leap does not fit in memory.
    max_step_log2: u32,
    /// The size of the store when the epoch began.
    epoch_start_bytes: usize,
    /// Squares already handed out, so that successive snapshots share them.
    exported: FxHashMap<Id, Square>,
    most_exported: usize,
}

impl HashLife {
    pub fn new(kernel: Kernel, memory_bytes: usize) -> Self {
        Self {
            store: Store::new(memory_bytes),
            kernel,
            scratch: Scratch::default(),
            root: EMPTY,
            level: MIN_ROOT_LEVEL,
            centre: Point::ZERO,
            max_step_log2: MAX_STEP_LOG2,
            epoch_start_bytes: 0,
            exported: FxHashMap::default(),
            most_exported: 0,
        }
    }

    pub fn bytes(&self) -> usize {
        self.store.bytes()
    }

    /// Replaces the pattern. What has been learnt about squares still holds, and is kept if there is room.
    pub fn load(&mut self, pattern: &Pattern) -> Result<(), StepError> {
        let (root, level) = pattern.root();
        self.root = match self.import(root, level, &mut FxHashMap::default()) {
            Some(root) => root,
            None => {
                *self = Self::new(self.kernel.clone(), self.store.memory_bytes);
                self.import(root, level, &mut FxHashMap::default()).ok_or(StepError::OutOfMemory)?
            }
        };
        (self.level, self.centre) = (level, pattern.centre());
        while self.level < MIN_ROOT_LEVEL {
            self.pad();
        }
        Ok(())
    }

    fn import(&mut self, square: &Square, level: u32, known: &mut FxHashMap<usize, Id>) -> Option<Id> {
        let is_shared = square.is_shared();
        if square.is_empty() {
            return Some(EMPTY);
        } else if is_shared && let Some(&id) = known.get(&square.identity()) {
            return Some(id);
        }
        let id = if level == LEAF_LEVEL {
            let leaf = Leaf(*square.rows());
            self.store.intern_leaf(&leaf, hash_leaf(&leaf))
        } else if self.store.is_full() {
            return None;
        } else {
            let mut quadrants = [EMPTY; 4];
            for (id, quadrant) in quadrants.iter_mut().zip(square.quadrants()) {
                *id = self.import(quadrant, level - 1, known)?;
            }
            self.store.join(quadrants)
        };
        if is_shared {
            known.insert(square.identity(), id);
        }
        Some(id)
    }

    pub fn pattern(&mut self) -> Pattern {
        let is_afresh = self.exported.len() >= self.most_exported;
        if is_afresh {
            self.exported.clear();
        }
        let root = self.export(self.root);
        if is_afresh {
            self.most_exported = 2 * self.exported.len() + 4096;
        }
        Pattern::from_square(root, self.level, self.centre)
    }

    fn export(&mut self, id: Id) -> Square {
        if id == EMPTY {
            return Square::EMPTY;
        } else if let Some(square) = self.exported.get(&id) {
            return square.clone();
        }
        let square = match id & LEAF_BIT {
            0 => Square::join(self.store.quadrants(id).map(|quadrant| self.export(quadrant))),
            _ => Square::leaf(self.store.leaf(id).0),
        };
        self.exported.insert(id, square.clone());
        square
    }

    /// Live cells, saturating.
    pub fn cell_count(&mut self) -> u64 {
        self.store.population(self.root)
    }

    pub fn population(&mut self) -> Population {
        match self.cell_count() {
            u64::MAX => self.pattern().population(),
            cells => cells.into(),
        }
    }

    fn pad(&mut self) {
        let [nw, ne, sw, se] = self.store.quadrants(self.root);
        let corners = [
            [EMPTY, EMPTY, EMPTY, nw],
            [EMPTY, EMPTY, ne, EMPTY],
            [EMPTY, sw, EMPTY, EMPTY],
            [se, EMPTY, EMPTY, EMPTY],
        ];
        let quadrants = corners.map(|corner| self.store.join(corner));
        (self.root, self.level) = (self.store.join(quadrants), self.level + 1);
    }

    /// Drops empty margins.
    fn trim(&mut self) {
        while self.level > MIN_ROOT_LEVEL {
            let quadrants = self.store.quadrants(self.root);
            let has_outer = |q: usize| (0..4).any(|i| i != 3 - q && self.store.quadrants(quadrants[q])[i] != EMPTY);
            if (0..4).any(has_outer) {
                break;
            }
            let inner = self.store.inner_quadrants(quadrants);
            (self.root, self.level) = (self.store.join(inner), self.level - 1);
        }
    }

    /// Works on a leap of 2^`step_log2` generations, or a shorter one if memory is tight.
    /// If the budget runs out first, no generations pass, and asking for the same leap again resumes it.
    pub fn leap(&mut self, step_log2: u32, budget: Work) -> Result<Stride, StepError> {
        let step_log2 = step_log2.min(self.max_step_log2);
        let epoch_bytes = self.store.collect_at_bytes / usize::from(Store::EPOCHS_PER_FILL);
        if self.store.bytes() > self.epoch_start_bytes + epoch_bytes {
            (self.store.epoch, self.epoch_start_bytes) = (self.store.epoch.wrapping_add(1), self.store.bytes());
        }
        // A result is the middle half of a node, and cells can spread by one each generation.
        let start = (self.root, self.level);
        while self.level < start.1.max(step_log2 + 1) + 2 {
            self.pad();
        }
        let mut in_progress = Vec::new();
        // Returning now and then lets the epoch move on.
        let budget = budget.clamp(1, epoch_bytes as Work + 1);
        let (store, kernel, scratch) = (&mut self.store, &self.kernel, &mut self.scratch);
        let mut leap = Leap { store, kernel, scratch, step_log2, work: 0, budget, in_progress: &mut in_progress };
        let outcome = leap.solve(&[self.root], self.level);
        let work = leap.work + 20 * Work::from(self.level);
        if outcome.is_err() {
            (self.root, self.level) = start;
            let collecting = if self.store.needs_collecting() { self.make_room(&in_progress, step_log2)? } else { 0 };
            return Ok(Stride { generations: 0, work: work + collecting });
        }
        (self.root, self.level) = (self.store.nodes[self.root as usize].result, self.level - 1);
        self.trim();
        let may_be_too_far = self.level >= MAX_STEP_LOG2 || !(self.centre * 2).is_in_range();
        if may_be_too_far && !self.pattern().bounds().is_none_or(|bounds| bounds.is_in_range()) {
            (self.root, self.level) = start;
            return Err(StepError::CoordinateLimit);
        }
        // Leaps that find all their results are never interrupted, yet each adds a few nodes.
        if self.store.needs_collecting() {
            self.collect(&[]);
        }
        Ok(Stride { generations: 1 << step_log2, work })
    }

    fn collect(&mut self, in_progress: &[Id]) -> Room {
        self.exported = FxHashMap::default();
        self.most_exported = 0;
        let room = self.store.collect(&mut self.root, in_progress);
        (self.store.epoch, self.epoch_start_bytes) = (self.store.epoch.wrapping_add(1), self.store.bytes());
        room
    }

    fn make_room(&mut self, in_progress: &[Id], step_log2: u32) -> Result<Work, StepError> {
        let work = self.store.bytes() as Work / 4;
        match (self.collect(in_progress), step_log2.checked_sub(1)) {
            _ if self.store.is_full() => Err(StepError::OutOfMemory),
            (Room::Enough, _) => Ok(work),
            (Room::Tight, Some(smaller)) => {
                self.max_step_log2 = smaller;
                Ok(work)
            }
            _ => Err(StepError::OutOfMemory),
        }
    }
}
