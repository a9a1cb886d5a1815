//! One leap: which nodes are worked on, in what batches, and by which thread.
//!
//! Threads split a long list of nodes between them, and claim each node before they work on it. One that needs a
//! node which another has claimed does not wait: it works on that node too, and finds the same result.

use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};

use super::node::{EMPTY, Id, Node, State};
use super::scratch::{LevelLists, Scratch, ScratchPool};
use super::stages::BASE_LEVEL;
use super::store::{Halt, Store};
use super::table::working_space;
use crate::Work;
use crate::kernel::Kernel;

/// A thread adds its work to the total when it has this much.
const WORK_PER_REPORT: Work = 20_000;
const LARGEST_BATCH: usize = 256;
/// Halves of a shorter list need too many of the same nodes.
const SHORTEST_SHARED_LIST: usize = 48;

pub struct Interruption {
    pub cause: Halt,
    /// Roughly how much of the work was finished, from 0 to 1.
    pub done: f32,
}

impl<T: Into<Halt>> From<T> for Interruption {
    fn from(cause: T) -> Self {
        Self { cause: cause.into(), done: 0.0 }
    }
}

pub type Outcome = Result<(), Interruption>;

pub struct Leap<'a> {
    pub store: &'a Store,
    pub kernel: &'a Kernel,
    pub pool: &'a ScratchPool,
    pub step_log2: u32,
    pub budget: Work,
    pub totals: Totals,
}

/// What threads write, on a cache line away from what they read.
#[derive(Default)]
#[repr(align(128))]
pub struct Totals {
    pub work: AtomicU64,
    /// If the store fills, the nodes that the unfinished levels were working on.
    pub in_progress: Mutex<Vec<Id>>,
    /// How many more lists may be in other threads' hands at once.
    spare_offers: AtomicUsize,
}

impl Totals {
    pub fn new(threads: usize) -> Self {
        // A thread that waits for one offer can take another, so they are limited only if the pool has too many threads.
        let is_whole_pool = threads > 1 && threads >= rayon::current_num_threads();
        Self {
            spare_offers: if is_whole_pool { usize::MAX } else { threads.saturating_sub(1) }.into(),
            ..Self::default()
        }
    }

    fn take_offer(&self) -> bool {
        self.spare_offers.fetch_update(Relaxed, Relaxed, |spare| spare.checked_sub(1)).is_ok()
    }
}

impl Leap<'_> {
    /// Makes sure that a node knows its result: its middle half, a step later.
    pub fn solve_root(&self, root: Id, level: u32) -> Outcome {
        self.with_new_scratch(level, |scratch, lists| self.solve(scratch, lists, &[root], &mut Vec::new()))
    }

    fn with_new_scratch(&self, level: u32, work: impl FnOnce(&mut Scratch, &mut [LevelLists]) -> Outcome) -> Outcome {
        self.pool.lend(level, |scratch, lists| {
            let outcome = work(scratch, lists);
            self.report(scratch);
            outcome
        })
    }

    fn report(&self, scratch: &mut Scratch) {
        self.totals.work.fetch_add(std::mem::take(&mut scratch.work), Relaxed);
    }

    /// Only finished nodes count as work, so any budget makes progress.
    #[inline(always)]
    pub(super) fn check_budget(&self, scratch: &mut Scratch) -> Outcome {
        if scratch.work >= WORK_PER_REPORT.min(self.budget) {
            self.report(scratch);
            if self.totals.work.load(Relaxed) >= self.budget {
                return Err(Halt::Paused.into());
            }
        }
        Ok(())
    }

    /// A node can go no further than a quarter of its side.
    fn solved(&self, level: u32) -> State {
        State::known(self.step_log2.min(level - 2), self.store.epoch)
    }

    /// A batch in progress survives collections, so a small store takes small ones.
    fn batch_size(&self) -> usize {
        (self.store.memory_bytes >> 20).clamp(1, LARGEST_BATCH)
    }

    /// Makes sure that each node knows its result. Here and below, the last of `lists` is for the nodes' level.
    #[inline(always)]
    pub(super) fn solve(
        &self,
        scratch: &mut Scratch,
        lists: &mut [LevelLists],
        nodes: &[Id],
        waiting: &mut Vec<Id>,
    ) -> Outcome {
        let (items, solved) = (&self.store.nodes.items[..], self.solved(level_of(lists)));
        let waiting = working_space(waiting, nodes.len());
        let length = unsolved(items, nodes, solved, waiting);
        if length == 0 {
            return Ok(());
        }
        self.share(scratch, lists, &mut waiting[..length]).map_err(|below| self.note_interruption(nodes, solved, below))
    }

    #[cold]
    fn note_interruption(&self, nodes: &[Id], solved: State, below: Interruption) -> Interruption {
        self.keep_through_collection(nodes, &below);
        let occupied = nodes.iter().filter(|&&id| id != EMPTY);
        let unknown = occupied.clone().filter(|&&id| !self.store.nodes.get(id).state().is_like(solved)).count();
        let left = unknown as f32 - below.done * unknown.min(self.batch_size()) as f32;
        Interruption { done: 1.0 - left / occupied.count() as f32, ..below }
    }

    pub(super) fn keep_through_collection(&self, nodes: &[Id], interruption: &Interruption) {
        if interruption.cause == Halt::Full {
            self.totals.in_progress.lock().expect("nothing panics while it holds the lock").extend(nodes);
        }
    }

    /// Offers half of the nodes to other threads, unless something larger is still on offer.
    fn share(&self, scratch: &mut Scratch, lists: &mut [LevelLists], nodes: &mut [Id]) -> Outcome {
        let has_nothing_on_offer = || rayon_core::current_thread_has_pending_tasks() == Some(false);
        if nodes.len() < SHORTEST_SHARED_LIST || !has_nothing_on_offer() || !self.totals.take_offer() {
            return self.claim_and_compute(scratch, lists, nodes);
        }
        let (level, (own, offered)) = (level_of(lists), nodes.split_at_mut(nodes.len() / 2));
        let outcomes = rayon::join(
            || self.share(scratch, lists, own),
            || self.with_new_scratch(level, |scratch, lists| self.share(scratch, lists, offered)),
        );
        self.totals.spare_offers.fetch_add(1, Relaxed);
        match outcomes {
            (Err(first), Err(second)) if second.cause == Halt::Full => Err(Interruption { cause: Halt::Full, ..first }),
            (first, second) => first.and(second),
        }
    }

    fn claim_and_compute(&self, scratch: &mut Scratch, lists: &mut [LevelLists], nodes: &mut [Id]) -> Outcome {
        let (items, solved) = (&self.store.nodes.items[..], self.solved(level_of(lists)));
        let claimed = State::claimed(self.store.epoch);
        let (mut rest, batch_size) = (nodes.iter(), self.batch_size().min(nodes.len()));
        while rest.len() > 0 {
            let (batch, mut length) = (working_space(&mut lists[lists.len() - 1].batch, batch_size), 0);
            for &id in rest.by_ref() {
                let (node, state) = (&items[id as usize], items[id as usize].state());
                node.set_state(std::hint::select_unpredictable(state.is_like(solved), solved, claimed));
                batch[length] = id;
                length += usize::from(!state.is_like(solved) & !state.is_like(claimed));
                if length == batch_size {
                    break;
                }
            }
            self.compute(scratch, lists, length)?;
        }
        // What is still unknown was claimed by another thread.
        let mut length = 0;
        for index in 0..nodes.len() {
            nodes[length] = nodes[index];
            length += usize::from(!items[nodes[index] as usize].state().is_like(solved));
        }
        if length == 0 {
            return Ok(());
        }
        nodes[..length].sort_unstable();
        let mut rest = nodes[..length].chunk_by(Id::eq).map(|repeats| repeats[0]).peekable();
        while rest.peek().is_some() {
            let batch = &mut lists[lists.len() - 1].batch;
            let unknown = rest.by_ref().filter(|&id| !items[id as usize].state().is_like(solved));
            batch.clear();
            batch.extend(unknown.take(batch_size));
            let length = batch.len();
            self.compute(scratch, lists, length)?;
        }
        Ok(())
    }

    /// Finds the results of the first nodes in the level's `batch`.
    fn compute(&self, scratch: &mut Scratch, lists: &mut [LevelLists], length: usize) -> Outcome {
        if length == 0 {
            return Ok(());
        }
        let level = level_of(lists);
        let (LevelLists { batch, nine, four, waiting }, lower) = lists.split_last_mut().expect("each level has lists");
        let (batch, nine, four) = (&batch[..length], working_space(nine, 9 * length), working_space(four, 4 * length));
        let outcome = match level {
            BASE_LEVEL => self.step_base_cases(scratch, batch, nine),
            _ => self.step_nodes(scratch, lower, batch, (nine, four), waiting),
        };
        let (items, solved) = (&self.store.nodes.items[..], self.solved(level));
        if outcome.is_err() {
            let nodes = batch.iter().map(|&id| &items[id as usize]).filter(|node| !node.state().is_like(solved));
            nodes.for_each(|node| node.set_state(State::unknown(self.store.epoch)));
            return outcome;
        }
        for (&id, &result) in batch.iter().zip(&*nine) {
            items[id as usize].set_result(result, solved);
        }
        Ok(())
    }
}

#[inline(always)]
pub fn level_of(lists: &[LevelLists]) -> u32 {
    lists.len() as u32 - 1
}

/// LevelLists the nodes that are not in this state, and counts them. That is unpredictable, so it does not branch on it.
#[inline(never)]
fn unsolved(nodes: &[Node], ids: &[Id], solved: State, list: &mut [Id]) -> usize {
    let mut length = 0;
    for &id in ids {
        let state = nodes[id as usize].state();
        list[length] = id;
        length += usize::from((state != solved) & (id != EMPTY));
    }
    length
}
