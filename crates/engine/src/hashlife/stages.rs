//! The recursion itself: a node's result from the results of thirteen smaller nodes.
//!
//! A large store is far bigger than the caches, and many look-ups wait for memory. So a batch of nodes is taken
//! through each stage together, and the waits overlap.

use super::base_case::{BaseCases, Middles};
use super::leap::{Interruption, Leap, Outcome, level_of};
use super::node::{Id, Node, Quadrants};
use super::scratch::{LevelLists, Scratch};
use super::table::{Batch, Item};
use crate::{LEAF_LEVEL, Work};

pub const BASE_LEVEL: u32 = LEAF_LEVEL + 1;

/// The work of finding the nodes that go into one result.
const NODE_WORK: Work = 110;
/// The work of storing a base case's result, beside stepping it.
const LEAF_WORK: Work = 30;

impl Leap<'_> {
    pub(super) fn step_base_cases(&self, scratch: &mut Scratch, batch: &[Id], results: &mut [Id]) -> Outcome {
        let step_log2 = self.step_log2.min(BASE_LEVEL - 2);
        self.kernel.run(BaseCases { store: self.store, scratch, nodes: batch, step_log2, results })?;
        scratch.work += batch.len() as Work * (LEAF_WORK + (self.kernel.block_work() << step_log2));
        Ok(())
    }

    /// Leaves the results at the start of `nine`.
    #[inline(always)]
    pub(super) fn step_nodes(
        &self,
        scratch: &mut Scratch,
        lower: &mut [LevelLists],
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
        self.check_budget(scratch)?;

        // For each node, three by three squares that tile its middle: half a step on if it takes its longest step,
        // and otherwise as they are now.
        let takes_longest_step = self.step_log2 >= level - 2;
        if takes_longest_step {
            self.overlapping_halves(scratch, batch, nine)?;
            self.solve(scratch, lower, nine, waiting)
                .map_err(|first| Interruption { done: first.done / 2.0, ..first })?;
        } else {
            self.middles(scratch, batch, level - 1, nine)?;
        }
        let mut keys = Batch::new(&mut scratch.wanted_nodes, four.len());
        for (index, nine) in nine.as_chunks::<9>().0.iter().enumerate() {
            let nine = if takes_longest_step { results_of(items, nine) } else { *nine };
            for (quadrant, first) in [0, 1, 3, 4].into_iter().enumerate() {
                let key = Quadrants::new([nine[first], nine[first + 1], nine[first + 3], nine[first + 4]]);
                keys.add(key, 4 * index + quadrant, four);
            }
        }
        let second_half = self.store.join_all(keys, &mut scratch.reserved_nodes, four).map_err(Interruption::from);
        second_half.and_then(|()| self.solve(scratch, lower, four, waiting)).map_err(|second| {
            self.keep_through_collection(nine, &second);
            Interruption { done: if takes_longest_step { 0.5 + second.done / 2.0 } else { second.done }, ..second }
        })?;

        let mut keys = Batch::new(&mut scratch.wanted_nodes, batch.len());
        for (index, four) in four.as_chunks::<4>().0.iter().enumerate() {
            keys.add(Quadrants::new(results_of(items, four)), index, nine);
        }
        self.store.join_all(keys, &mut scratch.reserved_nodes, nine)?;
        scratch.work += batch.len() as Work * NODE_WORK;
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
    fn overlapping_halves(&self, scratch: &mut Scratch, batch: &[Id], nine: &mut [Id]) -> Outcome {
        let mut keys = Batch::new(&mut scratch.wanted_nodes, 5 * batch.len());
        for (index, &node) in batch.iter().enumerate() {
            let (node, first) = (self.store.quadrants(node), 9 * index);
            let squares = self.nine_keys(node);
            let own = &mut nine[first..first + 9];
            [own[0], own[2], own[6], own[8]] = node.ids();
            for square in [1, 3, 4, 5, 7] {
                keys.add(squares[square], first + square, nine);
            }
        }
        Ok(self.store.join_all(keys, &mut scratch.reserved_nodes, nine)?)
    }

    /// The middle halves of those nine squares, which are of this level.
    fn middles(&self, scratch: &mut Scratch, batch: &[Id], level: u32, nine: &mut [Id]) -> Outcome {
        let squares = batch.iter().flat_map(|&node| self.nine_keys(self.store.quadrants(node)));
        if level == BASE_LEVEL {
            scratch.squares.clear();
            scratch.squares.extend(squares);
            self.kernel.run(Middles { store: self.store, scratch, middles: nine })?;
            return Ok(());
        }
        squares.clone().step_by(2).flat_map(Quadrants::ids).for_each(|part| self.store.nodes.prefetch(part));
        let mut keys = Batch::new(&mut scratch.wanted_nodes, nine.len());
        for (place, square) in squares.enumerate() {
            keys.add(Quadrants::amid(self.store.sixteenths(square)), place, nine);
        }
        Ok(self.store.join_all(keys, &mut scratch.reserved_nodes, nine)?)
    }
}

#[inline(always)]
fn results_of<const N: usize>(nodes: &[Node], ids: &[Id; N]) -> [Id; N] {
    let mut results = *ids;
    for id in &mut results {
        *id = nodes[*id as usize].result();
    }
    results
}
