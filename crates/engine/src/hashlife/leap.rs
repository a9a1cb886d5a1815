//! The recursion: a node's result from the results of thirteen smaller nodes.
//!
//! A large store is far bigger than the caches, and nearly every look-up waits for memory. So nodes of one level
//! are taken through each stage in batches, and the waits overlap.

use super::frames::Frames;
use super::store::{EMPTY, Id, Leaf, NO_STEP, Store};
use crate::kernel::Kernel;
use crate::{LEAF_LEVEL, Work};

const FRAME_LEVEL: u32 = LEAF_LEVEL + 1;

/// The work of finding the nodes that go into one result.
const NODE_WORK: Work = 110;
/// The work of storing a frame's result, beside stepping it.
const LEAF_WORK: Work = 30;

/// In [`Node::step_log2`](super::store::Node::step_log2), the node is in the batch being gathered.
const PENDING: u8 = NO_STEP - 1;

/// The work ran out, or the memory. All results so far are kept, so the same leap can simply be asked for again.
pub struct Interrupted;

/// Lists that a level of the recursion borrows and gives back, to save allocating them.
#[derive(Default)]
pub struct Scratch {
    ids: Vec<Vec<Id>>,
    keys: Vec<[Id; 4]>,
    leaves: Vec<(Leaf, u64)>,
}

pub struct Leap<'a> {
    pub store: &'a mut Store,
    pub kernel: &'a Kernel,
    pub scratch: &'a mut Scratch,
    pub step_log2: u32,
    pub work: Work,
    pub budget: Work,
    /// After an interruption, the nodes that the unfinished levels were working on.
    pub in_progress: &'a mut Vec<Id>,
}

impl Leap<'_> {
    fn borrow_list(&mut self) -> Vec<Id> {
        self.scratch.ids.pop().unwrap_or_default()
    }

    fn return_list(&mut self, mut list: Vec<Id>) {
        list.clear();
        self.scratch.ids.push(list);
    }

    /// Makes sure that each node knows its result: its middle half, a step later.
    /// A node can go no further than a quarter of its side.
    pub fn solve(&mut self, nodes: &[Id], level: u32) -> Result<(), Interrupted> {
        let step_log2 = self.step_log2.min(level - 2) as u8;
        // A batch in progress survives collections, so a small store takes small ones.
        let batch_size = (self.store.memory_bytes >> 20).clamp(1, 32);
        let (mut batch, mut results) = (self.borrow_list(), self.borrow_list());
        let mut rest = nodes.iter();
        loop {
            // Which nodes are known is unpredictable, so the batch is gathered without branching on it.
            let mut length = 0;
            batch.resize(batch_size, EMPTY);
            for &id in rest.by_ref() {
                let known = &mut self.store.nodes[id as usize].step_log2;
                let is_unknown = (*known != step_log2) & (*known != PENDING) & (id != EMPTY);
                *known = std::hint::select_unpredictable(is_unknown, PENDING, *known);
                batch[length] = id;
                length += usize::from(is_unknown);
                if length == batch_size {
                    break;
                }
            }
            if length == 0 {
                break;
            }
            results.clear();
            if self.compute(&batch[..length], level, &mut results).is_err() {
                batch[..length].iter().for_each(|&id| self.store.nodes[id as usize].step_log2 = NO_STEP);
                self.in_progress.extend(nodes);
                return Err(Interrupted);
            }
            for (&id, &result) in batch.iter().zip(&results) {
                let node = &mut self.store.nodes[id as usize];
                (node.result, node.step_log2) = (result, step_log2);
            }
        }
        self.return_list(batch);
        self.return_list(results);
        Ok(())
    }

    fn compute(&mut self, batch: &[Id], level: u32, results: &mut Vec<Id>) -> Result<(), Interrupted> {
        if level == FRAME_LEVEL {
            let step_log2 = self.step_log2.min(level - 2) as u8;
            self.kernel.run(Frames {
                store: self.store,
                nodes: batch,
                step_log2,
                leaves: &mut self.scratch.leaves,
                results,
            });
            self.work += batch.len() as Work * (LEAF_WORK + (self.kernel.frame_work() << step_log2));
            return Ok(());
        }
        // Only finished nodes count as work, so any budget makes progress.
        if level > FRAME_LEVEL + 1 && (self.work >= self.budget || self.store.needs_collecting()) {
            return Err(Interrupted);
        }
        batch.iter().flat_map(|&id| self.store.quadrants(id)).for_each(|quadrant| self.store.prefetch_node(quadrant));

        // For each node, three by three squares that tile its middle: half a step on if it takes its longest step,
        // and otherwise as they are now.
        let (mut nine, mut four) = (self.borrow_list(), self.borrow_list());
        let takes_longest_step = self.step_log2 >= level - 2;
        if takes_longest_step {
            self.overlapping_halves(batch, &mut nine);
            self.solve(&nine, level - 1)?;
        } else {
            self.middles(batch, level - 1, &mut nine);
        }
        self.scratch.keys.clear();
        for nine in nine.as_chunks::<9>().0 {
            let nine = if takes_longest_step { nine.map(|id| self.store.nodes[id as usize].result) } else { *nine };
            self.scratch
                .keys
                .extend([0, 1, 3, 4].map(|first| [nine[first], nine[first + 1], nine[first + 3], nine[first + 4]]));
        }
        self.store.join_all(&self.scratch.keys, &mut four);
        self.solve(&four, level - 1).inspect_err(|_| self.in_progress.extend(&nine))?;

        self.scratch.keys.clear();
        self.scratch
            .keys
            .extend(four.as_chunks::<4>().0.iter().map(|four| four.map(|id| self.store.nodes[id as usize].result)));
        self.store.join_all(&self.scratch.keys, results);
        self.work += batch.len() as Work * NODE_WORK;
        self.return_list(nine);
        self.return_list(four);
        Ok(())
    }

    /// The quadrants of the nine overlapping squares, half a node's size, that cover it.
    #[inline(always)]
    fn nine_keys(&self, node: Id) -> [[Id; 4]; 9] {
        let [a, b, c, d] = self.store.quadrants(node).map(|quadrant| self.store.quadrants(quadrant));
        let (north, south) = ([a[1], b[0], a[3], b[2]], [c[1], d[0], c[3], d[2]]);
        let (west, east) = ([a[2], a[3], c[0], c[1]], [b[2], b[3], d[0], d[1]]);
        [a, north, b, west, [a[3], b[2], c[1], d[0]], east, c, south, d]
    }

    /// Appends those nine squares of each node. The four in the corners are its quadrants, and need no finding.
    fn overlapping_halves(&mut self, batch: &[Id], nine: &mut Vec<Id>) {
        self.scratch.keys.clear();
        for &node in batch {
            let [_, north, _, west, middle, east, _, south, _] = self.nine_keys(node);
            self.scratch.keys.extend([north, west, middle, east, south]);
        }
        let mut five = self.borrow_list();
        self.store.join_all(&self.scratch.keys, &mut five);
        for (&node, &[north, west, middle, east, south]) in batch.iter().zip(five.as_chunks().0) {
            let [nw, ne, sw, se] = self.store.quadrants(node);
            nine.extend([nw, north, ne, west, middle, east, sw, south, se]);
        }
        self.return_list(five);
    }

    /// Appends the middle halves of those nine squares, which are of this level.
    fn middles(&mut self, batch: &[Id], level: u32, nine: &mut Vec<Id>) {
        self.scratch.keys.clear();
        for &node in batch {
            self.scratch.keys.extend(self.nine_keys(node));
        }
        if level > FRAME_LEVEL {
            self.scratch.keys.iter().flatten().for_each(|&part| self.store.prefetch_node(part));
            self.scratch.keys.iter_mut().for_each(|key| *key = self.store.inner_quadrants(*key));
            return self.store.join_all(&self.scratch.keys, nine);
        }
        self.scratch.leaves.clear();
        for quadrants in &self.scratch.keys {
            let [nw, ne, sw, se] = quadrants.map(|leaf| &self.store.leaf(leaf).0);
            let mut rows = [0; 32];
            for y in 0..16 {
                (rows[y], rows[y + 16]) = (nw[y + 16] >> 16 | ne[y + 16] << 16, sw[y] >> 16 | se[y] << 16);
            }
            self.scratch.leaves.push(self.store.prepare(Leaf(rows)));
        }
        self.store.intern_all(&self.scratch.leaves, nine);
        self.work += batch.len() as Work * 2 * NODE_WORK;
    }
}
