//! One leap: which nodes are worked on, in what batches, and by which thread.
//!
//! Threads split a long list of nodes between them, and claim each node before they work on it. One that needs a
//! node which another has claimed does not wait: it works on that node too, and finds the same result.

use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};

use super::layout::Layout;
use super::node::{EMPTY, Id, Node, State};
use super::root::Root;
use super::scratch::{LevelLists, Scratch, ScratchPool};
use super::stages::{self, BatchLists};
use super::store::{Halt, SquareStore};
use super::table::working_space;
use crate::Work;

/// A thread adds its work to the total when it has this much.
const WORK_PER_REPORT: Work = 20_000;
const LARGEST_BATCH: usize = 256;
/// A batch in progress survives collections, so it has one node for each so many bytes of the cap.
const BYTES_PER_BATCHED_NODE: usize = 1 << 20;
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

/// What came of an attempt at a leap.
pub struct Report {
    pub outcome: Outcome,
    pub work: Work,
    /// If the store filled, the nodes that the unfinished levels were working on.
    pub in_progress: Vec<Id>,
}

pub struct Leap<'a, L: Layout> {
    store: &'a SquareStore<L::Leaf>,
    layout: &'a L,
    pool: &'a ScratchPool,
    step_log2: u32,
    budget: Work,
    totals: Totals,
}

/// What threads write, on a cache line away from what they read.
#[derive(Default)]
#[repr(align(128))]
struct Totals {
    work: AtomicU64,
    in_progress: Mutex<Vec<Id>>,
    /// How many more lists may be in other threads' hands at once.
    spare_offers: AtomicUsize,
}

impl Totals {
    fn new(threads: usize) -> Self {
        // A thread that waits for one offer can take another, so they are limited only if rayon has too many threads.
        let uses_every_thread = threads > 1 && threads >= rayon::current_num_threads();
        let spare_offers = if uses_every_thread { usize::MAX } else { threads.saturating_sub(1) };
        Self { spare_offers: spare_offers.into(), ..Self::default() }
    }

    fn take_offer(&self) -> bool {
        self.spare_offers.fetch_update(Relaxed, Relaxed, |spare| spare.checked_sub(1)).is_ok()
    }
}

impl<'a, L: Layout> Leap<'a, L> {
    pub fn new(
        store: &'a SquareStore<L::Leaf>,
        layout: &'a L,
        pool: &'a ScratchPool,
        step_log2: u32,
        budget: Work,
        threads: usize,
    ) -> Self {
        Self { store, layout, pool, step_log2, budget: budget.max(1), totals: Totals::new(threads) }
    }

    /// Works on the root's result: its middle half, a step later.
    pub fn run(self, root: Root) -> Report {
        let outcome =
            self.with_new_scratch(root.level, |scratch, lists| self.solve(scratch, lists, &[root.id], &mut Vec::new()));
        let in_progress = self.totals.in_progress.into_inner().expect("nothing panics while it holds the lock");
        Report { outcome, work: self.totals.work.into_inner(), in_progress }
    }

    #[inline(always)]
    pub fn store(&self) -> &'a SquareStore<L::Leaf> {
        self.store
    }

    pub fn layout(&self) -> &'a L {
        self.layout
    }

    /// A node can go no further than a quarter of its side.
    #[inline(always)]
    pub fn step_log2_at(&self, level: u32) -> u32 {
        self.step_log2.min(level - 2)
    }

    fn with_new_scratch(&self, level: u32, work: impl FnOnce(&mut Scratch, &mut [LevelLists]) -> Outcome) -> Outcome {
        self.pool.lend_with_lists(level, |scratch, lists| {
            let outcome = work(scratch, lists);
            self.report_work(scratch);
            outcome
        })
    }

    fn report_work(&self, scratch: &mut Scratch) {
        self.totals.work.fetch_add(std::mem::take(&mut scratch.work), Relaxed);
    }

    /// Only finished nodes count as work, so any budget makes progress.
    #[inline(always)]
    pub fn check_budget(&self, scratch: &mut Scratch) -> Outcome {
        if scratch.work >= WORK_PER_REPORT.min(self.budget) {
            self.report_work(scratch);
            if self.totals.work.load(Relaxed) >= self.budget {
                return Err(Halt::Paused.into());
            }
        }
        Ok(())
    }

    fn solved(&self, level: u32) -> State {
        State::known(self.step_log2_at(level), self.store.epoch())
    }

    fn batch_size(&self) -> usize {
        (self.store.memory_bytes() / BYTES_PER_BATCHED_NODE).clamp(1, LARGEST_BATCH)
    }

    /// Makes sure that each node knows its result. Here and below, the last of `lists` is for the nodes' level.
    #[inline(always)]
    pub fn solve(
        &self,
        scratch: &mut Scratch,
        lists: &mut [LevelLists],
        nodes: &[Id],
        waiting: &mut Vec<Id>,
    ) -> Outcome {
        let items = self.store.nodes.items();
        let solved = self.solved(level_of(lists));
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

    pub fn keep_through_collection(&self, nodes: &[Id], interruption: &Interruption) {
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
        let level = level_of(lists);
        let (own, offered) = nodes.split_at_mut(nodes.len() / 2);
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
        let items = self.store.nodes.items();
        let solved = self.solved(level_of(lists));
        let claimed = State::claimed(self.store.epoch());
        let batch_size = self.batch_size().min(nodes.len());
        let mut rest = nodes.iter();
        while rest.len() > 0 {
            let batch = working_space(&mut lists[lists.len() - 1].batch, batch_size);
            let mut length = 0;
            for &id in rest.by_ref() {
                let node = &items[id as usize];
                let state = node.state();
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
        let batch = &batch[..length];
        let nine = working_space(nine, 9 * length);
        let four = working_space(four, 4 * length);
        let outcome = if level == L::BASE_LEVEL {
            stages::step_base_cases(self, scratch, batch, nine)
        } else {
            stages::step_nodes(self, scratch, lower, BatchLists { batch, nine, four, waiting })
        };
        let items = self.store.nodes.items();
        let solved = self.solved(level);
        if outcome.is_err() {
            self.give_up_claims(batch, solved);
            return outcome;
        }
        for (&id, &result) in batch.iter().zip(&*nine) {
            let node = &items[id as usize];
            #[cfg(test)]
            assert!(!node.state().is_like(solved) || node.result() == result, "two threads disagree on a result");
            node.set_result(result, solved);
        }
        Ok(())
    }

    #[cold]
    fn give_up_claims(&self, batch: &[Id], solved: State) {
        for &id in batch {
            let node = self.store.nodes.get(id);
            if !node.state().is_like(solved) {
                node.set_state(State::unknown(self.store.epoch()));
            }
        }
    }
}

#[inline(always)]
pub fn level_of(lists: &[LevelLists]) -> u32 {
    lists.len() as u32 - 1
}

/// Lists the nodes that are not in this state, and counts them. That is unpredictable, so it does not branch on it.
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
