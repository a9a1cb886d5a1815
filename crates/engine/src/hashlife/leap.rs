//! The recursion: a node's result from the results of thirteen smaller nodes.
//!
//! A large store is far bigger than the caches, and many look-ups wait for memory. So nodes of one level are taken
//! through each stage in batches, and the waits overlap.
//!
//! Threads split a long list of nodes between them, and claim each node before they work on it. One that needs a
//! node which another has claimed does not wait: it works on that node too, and finds the same result.

use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::crew::{Crew, Hand, Lists};
use super::frames::{Frames, Middles};
use super::node::{EMPTY, Id, Node, Quadrants, State};
use super::store::{Halt, Store};
use super::table::{Batch, Item, room};
use crate::kernel::Kernel;
use crate::{LEAF_LEVEL, Work};

const FRAME_LEVEL: u32 = LEAF_LEVEL + 1;

/// The work of finding the nodes that go into one result.
const NODE_WORK: Work = 110;
/// The work of storing a frame's result, beside stepping it.
const LEAF_WORK: Work = 30;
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

type Outcome = Result<(), Interruption>;

pub struct Leap<'a> {
    pub store: &'a Store,
    pub kernel: &'a Kernel,
    pub crew: &'a Crew,
    pub step_log2: u32,
    /// Whether other threads of rayon's pool may help.
    pub is_shared: bool,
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
}

impl Leap<'_> {
    /// Makes sure that a node knows its result: its middle half, a step later.
    pub fn solve_root(&self, root: Id, level: u32) -> Outcome {
        self.with_new_hand(level, |hand, lists| self.solve(hand, lists, &[root], &mut Vec::new()))
    }

    fn with_new_hand(&self, level: u32, work: impl FnOnce(&mut Hand, &mut [Lists]) -> Outcome) -> Outcome {
        self.crew.lend(level, |hand, lists| {
            let outcome = work(hand, lists);
            self.report(hand);
            outcome
        })
    }

    fn report(&self, hand: &mut Hand) {
        self.totals.work.fetch_add(std::mem::take(&mut hand.work), Relaxed);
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
    fn solve(&self, hand: &mut Hand, lists: &mut [Lists], nodes: &[Id], waiting: &mut Vec<Id>) -> Outcome {
        let (items, solved) = (&self.store.nodes.items[..], self.solved(level_of(lists)));
        let waiting = room(waiting, nodes.len());
        let length = unsolved(items, nodes, solved, waiting);
        if length == 0 {
            return Ok(());
        }
        self.share(hand, lists, &mut waiting[..length]).map_err(|below| self.note_interruption(nodes, solved, below))
    }

    #[cold]
    fn note_interruption(&self, nodes: &[Id], solved: State, below: Interruption) -> Interruption {
        self.keep_through_collection(nodes, &below);
        let occupied = nodes.iter().filter(|&&id| id != EMPTY);
        let unknown = occupied.clone().filter(|&&id| !self.store.nodes.get(id).state().is_like(solved)).count();
        let left = unknown as f32 - below.done * unknown.min(self.batch_size()) as f32;
        Interruption { done: 1.0 - left / occupied.count() as f32, ..below }
    }

    fn keep_through_collection(&self, nodes: &[Id], interruption: &Interruption) {
        if interruption.cause == Halt::Full {
            self.totals.in_progress.lock().expect("nothing panics while it holds the lock").extend(nodes);
        }
    }

    /// Offers half of the nodes to other threads, unless something larger is still on offer.
    fn share(&self, hand: &mut Hand, lists: &mut [Lists], nodes: &mut [Id]) -> Outcome {
        if !self.is_shared
            || nodes.len() < SHORTEST_SHARED_LIST
            || rayon_core::current_thread_has_pending_tasks() != Some(false)
        {
            return self.claim_and_compute(hand, lists, nodes);
        }
        let (level, (own, offered)) = (level_of(lists), nodes.split_at_mut(nodes.len() / 2));
        let outcomes = rayon::join(
            || self.share(hand, lists, own),
            || self.with_new_hand(level, |hand, lists| self.share(hand, lists, offered)),
        );
        match outcomes {
            (Err(first), Err(second)) if second.cause == Halt::Full => Err(Interruption { cause: Halt::Full, ..first }),
            (first, second) => first.and(second),
        }
    }

    fn claim_and_compute(&self, hand: &mut Hand, lists: &mut [Lists], nodes: &mut [Id]) -> Outcome {
        let (items, solved) = (&self.store.nodes.items[..], self.solved(level_of(lists)));
        let claimed = State::claimed(self.store.epoch);
        let (mut rest, batch_size) = (nodes.iter(), self.batch_size().min(nodes.len()));
        while rest.len() > 0 {
            let (batch, mut length) = (room(&mut lists[lists.len() - 1].batch, batch_size), 0);
            for &id in rest.by_ref() {
                let (node, state) = (&items[id as usize], items[id as usize].state());
                node.set_state(std::hint::select_unpredictable(state.is_like(solved), solved, claimed));
                batch[length] = id;
                length += usize::from(!state.is_like(solved) & !state.is_like(claimed));
                if length == batch_size {
                    break;
                }
            }
            self.compute(hand, lists, length)?;
        }
        // What is still unknown was claimed by another thread, or by a leap that was interrupted.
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
            self.compute(hand, lists, length)?;
        }
        Ok(())
    }

    /// Finds the results of the first nodes in the level's `batch`.
    fn compute(&self, hand: &mut Hand, lists: &mut [Lists], length: usize) -> Outcome {
        if length == 0 {
            return Ok(());
        }
        let level = level_of(lists);
        let (Lists { batch, nine, four, waiting }, lower) = lists.split_last_mut().expect("each level has lists");
        let (batch, nine, four) = (&batch[..length], room(nine, 9 * length), room(four, 4 * length));
        let outcome = match level {
            FRAME_LEVEL => self.step_frames(hand, batch, nine),
            _ => self.step_nodes(hand, lower, batch, (nine, four), waiting),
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

    fn step_frames(&self, hand: &mut Hand, batch: &[Id], results: &mut [Id]) -> Outcome {
        let step_log2 = self.step_log2.min(FRAME_LEVEL - 2);
        self.kernel.run(Frames { store: self.store, hand, nodes: batch, step_log2, results })?;
        hand.work += batch.len() as Work * (LEAF_WORK + (self.kernel.frame_work() << step_log2));
        Ok(())
    }

    /// Leaves the results at the start of `nine`.
    #[inline(always)]
    fn step_nodes(
        &self,
        hand: &mut Hand,
        lower: &mut [Lists],
        batch: &[Id],
        (nine, four): (&mut [Id], &mut [Id]),
        waiting: &mut Vec<Id>,
    ) -> Outcome {
        let (nodes, level) = (&self.store.nodes, level_of(lower) + 1);
        let items = &nodes.items[..];
        for &node in batch {
            for quadrant in items[node as usize].key().ids() {
                nodes.prefetch(quadrant);
            }
        }
        // Only finished nodes count as work, so any budget makes progress.
        if hand.work >= WORK_PER_REPORT.min(self.budget) {
            self.report(hand);
            if self.totals.work.load(Relaxed) >= self.budget {
                return Err(Halt::Paused.into());
            }
        }

        // For each node, three by three squares that tile its middle: half a step on if it takes its longest step,
        // and otherwise as they are now.
        let takes_longest_step = self.step_log2 >= level - 2;
        if takes_longest_step {
            self.overlapping_halves(hand, batch, nine)?;
            self.solve(hand, lower, nine, waiting).map_err(|first| Interruption { done: first.done / 2.0, ..first })?;
        } else {
            self.middles(hand, batch, level - 1, nine)?;
        }
        let mut keys = Batch::new(&mut hand.wanted_nodes, four.len());
        for (index, nine) in nine.as_chunks::<9>().0.iter().enumerate() {
            let nine = if takes_longest_step { results_of(items, nine) } else { *nine };
            for (quadrant, first) in [0, 1, 3, 4].into_iter().enumerate() {
                let key = Quadrants::new([nine[first], nine[first + 1], nine[first + 3], nine[first + 4]]);
                keys.add(key, 4 * index + quadrant, four);
            }
        }
        let second_half = self.store.join_all(keys, &mut hand.node_plot, four).map_err(Interruption::from);
        second_half.and_then(|()| self.solve(hand, lower, four, waiting)).map_err(|second| {
            self.keep_through_collection(nine, &second);
            Interruption { done: if takes_longest_step { 0.5 + second.done / 2.0 } else { second.done }, ..second }
        })?;

        let mut keys = Batch::new(&mut hand.wanted_nodes, batch.len());
        for (index, four) in four.as_chunks::<4>().0.iter().enumerate() {
            keys.add(Quadrants::new(results_of(items, four)), index, nine);
        }
        self.store.join_all(keys, &mut hand.node_plot, nine)?;
        hand.work += batch.len() as Work * NODE_WORK;
        Ok(())
    }

    /// The nine overlapping squares, half a node's size, that cover it.
    #[inline(always)]
    fn nine_keys(&self, node: Quadrants) -> [Quadrants; 9] {
        let [a, b, c, d] = self.store.sixteenths(node);
        let (west, east) = (a.towards_south(c), b.towards_south(d));
        [a, a.towards_east(b), b, west, west.towards_east(east), east, c, c.towards_east(d), d]
    }

    /// Those nine squares of each node. The four in the corners are its quadrants, and need no finding.
    #[inline(always)]
    fn overlapping_halves(&self, hand: &mut Hand, batch: &[Id], nine: &mut [Id]) -> Outcome {
        let mut keys = Batch::new(&mut hand.wanted_nodes, 5 * batch.len());
        for (index, &node) in batch.iter().enumerate() {
            let (node, first) = (self.store.quadrants(node), 9 * index);
            let squares = self.nine_keys(node);
            let own = &mut nine[first..first + 9];
            [own[0], own[2], own[6], own[8]] = node.ids();
            for square in [1, 3, 4, 5, 7] {
                keys.add(squares[square], first + square, nine);
            }
        }
        Ok(self.store.join_all(keys, &mut hand.node_plot, nine)?)
    }

    /// The middle halves of those nine squares, which are of this level.
    fn middles(&self, hand: &mut Hand, batch: &[Id], level: u32, nine: &mut [Id]) -> Outcome {
        let squares = batch.iter().flat_map(|&node| self.nine_keys(self.store.quadrants(node)));
        if level == FRAME_LEVEL {
            self.kernel.run(Middles {
                store: self.store,
                hand,
                squares: &squares.collect::<Vec<_>>(),
                middles: nine,
            })?;
            return Ok(());
        }
        squares.clone().step_by(2).flat_map(Quadrants::ids).for_each(|part| self.store.nodes.prefetch(part));
        let mut keys = Batch::new(&mut hand.wanted_nodes, nine.len());
        for (place, square) in squares.enumerate() {
            keys.add(Quadrants::amid(self.store.sixteenths(square)), place, nine);
        }
        Ok(self.store.join_all(keys, &mut hand.node_plot, nine)?)
    }
}

#[inline(always)]
fn level_of(lists: &[Lists]) -> u32 {
    lists.len() as u32 - 1
}

#[inline(always)]
fn results_of<const N: usize>(nodes: &[Node], ids: &[Id; N]) -> [Id; N] {
    let mut results = *ids;
    for id in &mut results {
        *id = nodes[*id as usize].result();
    }
    results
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
