//! The recursion itself: a node's result from the results of thirteen smaller nodes.
//!
//! A large store is far bigger than the caches, and many look-ups wait for memory. So a batch of nodes is taken
//! through each stage together, and the waits overlap.

use super::layout::Layout;
use super::leap::{Interruption, Leap, Outcome, level_of};
use super::node::{Id, Node, Quadrants};
use super::scratch::{LevelLists, Scratch};
use super::store::SquareStore;
use super::table::{Batch, Item};
use crate::{Work, cost};

/// One level's [`LevelLists`], cut to the size of its batch.
pub struct BatchLists<'a> {
    pub batch: &'a [Id],
    pub nine: &'a mut [Id],
    pub four: &'a mut [Id],
    pub waiting: &'a mut Vec<Id>,
}

pub fn step_base_cases<L: Layout>(leap: &Leap<L>, scratch: &mut Scratch, batch: &[Id], results: &mut [Id]) -> Outcome {
    let step_log2 = leap.step_log2_at(L::BASE_LEVEL);
    scratch.work += leap.layout().step_base_cases(leap.store(), scratch, batch, step_log2, results)?;
    Ok(())
}

/// Leaves the results at the start of `nine`.
#[inline(always)]
pub fn step_nodes<L: Layout>(
    leap: &Leap<L>,
    scratch: &mut Scratch,
    lower: &mut [LevelLists],
    lists: BatchLists,
) -> Outcome {
    let BatchLists { batch, nine, four, waiting } = lists;
    let store = leap.store();
    let items = store.nodes.items();
    let level = level_of(lower) + 1;
    for &node in batch {
        for quadrant in items[node as usize].key().ids() {
            store.nodes.prefetch(quadrant);
        }
    }
    leap.check_budget(scratch)?;

    // For each node, three by three squares that tile its middle: half a step on if it takes its longest step,
    // and otherwise as they are now.
    let takes_longest_step = leap.step_log2_at(level) == level - 2;
    if takes_longest_step {
        overlapping_halves(store, scratch, batch, nine)?;
        if let Err(below) = leap.solve(scratch, lower, nine, waiting) {
            return Err(Interruption { done: below.done / 2.0, ..below });
        }
    } else {
        middles(leap, scratch, batch, level - 1, nine)?;
    }

    // Each two by two of those, stepped, is a quadrant of the result.
    let mut keys = Batch::new(&mut scratch.wanted_nodes, four.len());
    for (index, nine) in nine.as_chunks::<9>().0.iter().enumerate() {
        let nine = if takes_longest_step { results_of(items, nine) } else { *nine };
        for (quadrant, first) in [0, 1, 3, 4].into_iter().enumerate() {
            let key = Quadrants::new([nine[first], nine[first + 1], nine[first + 3], nine[first + 4]]);
            keys.add(key, 4 * index + quadrant, four);
        }
    }
    let second_half = match store.join_all(keys, &mut scratch.reserved_nodes, four) {
        Ok(()) => leap.solve(scratch, lower, four, waiting),
        Err(full) => Err(full.into()),
    };
    if let Err(below) = second_half {
        leap.keep_through_collection(nine, &below);
        let done = if takes_longest_step { 0.5 + below.done / 2.0 } else { below.done };
        return Err(Interruption { done, ..below });
    }

    let mut keys = Batch::new(&mut scratch.wanted_nodes, batch.len());
    for (index, four) in four.as_chunks::<4>().0.iter().enumerate() {
        keys.add(Quadrants::new(results_of(items, four)), index, nine);
    }
    store.join_all(keys, &mut scratch.reserved_nodes, nine)?;
    scratch.work += batch.len() as Work * cost::hashlife::NODE;
    Ok(())
}

/// The nine overlapping squares, half a node's size, that cover it.
#[inline(always)]
fn nine_keys(store: &SquareStore<impl Item>, node: Quadrants) -> [Quadrants; 9] {
    let [nw, ne, sw, se] = store.sixteenths(node);
    let west = nw.towards_south(sw);
    let east = ne.towards_south(se);
    [nw, nw.towards_east(ne), ne, west, west.towards_east(east), east, sw, sw.towards_east(se), se]
}

/// Those nine squares of each node. The four in the corners are its quadrants, and need no finding.
#[inline(always)]
fn overlapping_halves(store: &SquareStore<impl Item>, scratch: &mut Scratch, batch: &[Id], nine: &mut [Id]) -> Outcome {
    let mut keys = Batch::new(&mut scratch.wanted_nodes, 5 * batch.len());
    for (index, &node) in batch.iter().enumerate() {
        let node = store.quadrants(node);
        let squares = nine_keys(store, node);
        let first = 9 * index;
        let own = &mut nine[first..first + 9];
        [own[0], own[2], own[6], own[8]] = node.ids();
        for square in [1, 3, 4, 5, 7] {
            keys.add(squares[square], first + square, nine);
        }
    }
    Ok(store.join_all(keys, &mut scratch.reserved_nodes, nine)?)
}

/// The middle halves of those nine squares, which are of this level.
fn middles<L: Layout>(leap: &Leap<L>, scratch: &mut Scratch, batch: &[Id], level: u32, nine: &mut [Id]) -> Outcome {
    let store = leap.store();
    let squares = batch.iter().flat_map(|&node| nine_keys(store, store.quadrants(node)));
    if level == L::BASE_LEVEL {
        scratch.squares.clear();
        scratch.squares.extend(squares);
        leap.layout().find_middles(store, scratch, nine)?;
        return Ok(());
    }
    for square in squares.clone().step_by(2) {
        for part in square.ids() {
            store.nodes.prefetch(part);
        }
    }
    let mut keys = Batch::new(&mut scratch.wanted_nodes, nine.len());
    for (place, square) in squares.enumerate() {
        keys.add(Quadrants::amid(store.sixteenths(square)), place, nine);
    }
    Ok(store.join_all(keys, &mut scratch.reserved_nodes, nine)?)
}

#[inline(always)]
fn results_of<const N: usize>(nodes: &[Node], ids: &[Id; N]) -> [Id; N] {
    let mut results = *ids;
    for id in &mut results {
        *id = nodes[*id as usize].result();
    }
    results
}
