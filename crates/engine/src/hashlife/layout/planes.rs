//! History, Super and Generations. Each plane of a square is a two-state leaf, and nodes stack the leaves:
//!
//! ```text
//! up to four planes:  (p0 p1 p2 p3)        more:  ((p0 p1 p2 p3) (p4 p5 p6 p7) . .)
//! ```
//!
//! So a stack is stored once and collected as any node is, and squares that differ in one plane share the others. All
//! the stacks of a store are equally deep, so none can be taken for a node of four squares.

use fearless_simd::{Simd, dispatch};

use super::bits::{self, Bits};
use super::{Cells, Convert, Layout, STATE_TREES, state_leaves};
use crate::hashlife::node::{EMPTY, Id, Leaf, Quadrants, RowPairs};
use crate::hashlife::scratch::Scratch;
use crate::hashlife::store::SquareStore;
use crate::hashlife::table::{Batch, Full, Item, working_space};
use crate::kernel::{Kernel, PlaneBlock};
use crate::{Family, LEAF_LEVEL, LeafRows, MOST_PLANES, Rule, Square, Work, cost};

const PLANES_PER_NODE: usize = 4;

#[derive(Clone)]
pub struct Planes {
    kernel: Kernel,
    /// For each plane alone.
    bits: Bits,
    plane_count: usize,
    /// Whether the counted cells are the lowest plane, rather than all that are occupied.
    counts_odd_states: bool,
}

impl Planes {
    /// With planes for all the rule's states, since the store outlives any one pattern.
    pub fn new(kernel: Kernel, rule: &Rule) -> Self {
        Self {
            bits: Bits::new(kernel.clone()),
            kernel,
            plane_count: rule.last_state().ilog2() as usize + 1,
            counts_odd_states: matches!(rule.family(), Family::History | Family::Super),
        }
    }

    fn is_deep(&self) -> bool {
        self.plane_count > PLANES_PER_NODE
    }

    #[inline(always)]
    fn leaves_of(&self, store: &SquareStore<Leaf>, stack: Id) -> [Id; MOST_PLANES] {
        let parts = store.quadrants(stack).ids();
        let mut leaves = [EMPTY; MOST_PLANES];
        if self.is_deep() {
            leaves[..PLANES_PER_NODE].copy_from_slice(&store.quadrants(parts[0]).ids());
            leaves[PLANES_PER_NODE..].copy_from_slice(&store.quadrants(parts[1]).ids());
        } else {
            leaves[..PLANES_PER_NODE].copy_from_slice(&parts);
        }
        leaves
    }

    /// Four stacks, as four leaves for each plane that is in use.
    #[inline(always)]
    fn by_plane(&self, store: &SquareStore<Leaf>, square: Quadrants) -> impl Iterator<Item = Quadrants> + use<> {
        let [nw, ne, sw, se] = square.ids().map(|stack| self.leaves_of(store, stack));
        (0..self.plane_count).map(move |plane| Quadrants::new([nw[plane], ne[plane], sw[plane], se[plane]]))
    }

    /// Finds `stacks` for the leaves that `find_leaves` gives, square by square and within that plane by plane.
    fn stack(
        &self,
        store: &SquareStore<Leaf>,
        scratch: &mut Scratch,
        stacks: &mut [Id],
        find_leaves: impl FnOnce(&mut Scratch, &mut [Id]) -> Result<(), Full>,
    ) -> Result<(), Full> {
        let mut list = std::mem::take(&mut scratch.stack_parts);
        let leaves = working_space(&mut list, stacks.len() * self.plane_count);
        find_leaves(scratch, leaves)?;
        let mut parts_per_stack = self.plane_count;
        if self.is_deep() {
            // The halves are written over the start of the leaves, which has been read by then.
            let mut keys = Batch::new(&mut scratch.wanted_nodes, 2 * stacks.len());
            for index in 0..stacks.len() {
                let (low, high) = leaves[index * self.plane_count..][..self.plane_count].split_at(PLANES_PER_NODE);
                let halves = [low, high].map(padded);
                keys.add(halves[0], 2 * index, leaves);
                keys.add(halves[1], 2 * index + 1, leaves);
            }
            store.join_all(keys, &mut scratch.reserved_nodes, leaves)?;
            parts_per_stack = 2;
        }
        let mut keys = Batch::new(&mut scratch.wanted_nodes, stacks.len());
        for (index, parts) in leaves.chunks(parts_per_stack).take(stacks.len()).enumerate() {
            keys.add(padded(parts), index, stacks);
        }
        scratch.stack_parts = list;
        store.join_all(keys, &mut scratch.reserved_nodes, stacks)
    }

    /// Steps the `squares` in the scratch space, which are the planes of one node after another, and returns the work.
    #[inline(always)]
    fn step_planes<S: Simd>(
        &self,
        simd: S,
        store: &SquareStore<Leaf>,
        scratch: &mut Scratch,
        step_log2: u32,
        results: &mut [Id],
    ) -> Result<Work, Full> {
        let mut work = 0;
        let mut block = PlaneBlock::new(self.plane_count);
        let mut leaves = Batch::new(&mut scratch.wanted_leaves, results.len());
        for (index, planes) in scratch.squares.chunks(self.plane_count).enumerate() {
            let first = index * self.plane_count;
            for &upcoming in scratch.squares.iter().skip(first + self.plane_count).take(self.plane_count) {
                bits::prefetch_leaves(store, upcoming);
            }
            let needed = self.planes_needed(store, planes);
            block.set_plane_count(needed);
            for (plane, &square) in planes[..needed].iter().enumerate() {
                block.set_plane(plane, bits::load(simd, store, square));
            }
            block.advance(&self.kernel, 1 << step_log2);
            for plane in 0..needed {
                leaves.add(bits::middle(block.plane(simd, plane)), first + plane, results);
            }
            results[first + needed..first + self.plane_count].fill(EMPTY);
            work += (needed as Work + 1) * cost::hashlife::BASE_CASE;
            work += self.kernel.plane_block_work(needed) << step_log2;
        }
        store.leaves.find_all(leaves, &mut scratch.reserved_leaves, results)?;
        Ok(work)
    }

    /// Under History and Super, most squares have only the first few states, and are quicker to step for it.
    #[inline(always)]
    fn planes_needed(&self, store: &SquareStore<Leaf>, planes: &[Quadrants]) -> usize {
        let used = planes.iter().rposition(|&plane| plane != Quadrants::default()).map_or(0, |last| last + 1);
        let has_cell_in_every_plane = |quadrant: usize| {
            let mut common = [u64::MAX; 16];
            for plane in &planes[..used] {
                for (common, pair) in common.iter_mut().zip(store.leaves.get(plane.ids()[quadrant]).key().0) {
                    *common &= pair;
                }
            }
            RowPairs(common) != RowPairs::default()
        };
        self.kernel.planes_after(used, || (0..4).any(has_cell_in_every_plane))
    }

    fn plane_rows(&self, store: &SquareStore<Leaf>, stack: Id) -> [LeafRows; MOST_PLANES] {
        self.leaves_of(store, stack).map(|leaf| store.leaves.get(leaf).key().rows())
    }

    /// The leaves that together have these cells.
    fn leaves_with(&self, store: &SquareStore<Leaf>, stack: Id, cells: Cells) -> impl Iterator<Item = Id> + use<> {
        let is_lowest_alone = cells == Cells::Counted && self.counts_odd_states;
        self.leaves_of(store, stack).into_iter().take(if is_lowest_alone { 1 } else { self.plane_count })
    }

    fn union(&self, store: &SquareStore<Leaf>, stack: Id, cells: Cells) -> RowPairs {
        let mut union = RowPairs::default();
        for leaf in self.leaves_with(store, stack, cells) {
            for (any, pair) in union.0.iter_mut().zip(store.leaves.get(leaf).key().0) {
                *any |= pair;
            }
        }
        union
    }
}

/// A node of up to four parts.
fn padded(parts: &[Id]) -> Quadrants {
    Quadrants::new(std::array::from_fn(|index| parts.get(index).copied().unwrap_or(EMPTY)))
}

impl Layout for Planes {
    type Leaf = Leaf;
    const SMALLEST_LEVEL: u32 = LEAF_LEVEL;

    fn step_base_cases(
        &self,
        store: &SquareStore<Leaf>,
        scratch: &mut Scratch,
        nodes: &[Id],
        step_log2: u32,
        results: &mut [Id],
    ) -> Result<Work, Full> {
        scratch.squares.clear();
        scratch.squares.extend(nodes.iter().flat_map(|&node| self.by_plane(store, store.quadrants(node))));
        let mut work = 0;
        self.stack(store, scratch, &mut results[..nodes.len()], |scratch, leaves| {
            work = dispatch!(self.kernel.level(), simd => self.step_planes(simd, store, scratch, step_log2, leaves))?;
            Ok(())
        })?;
        Ok(work)
    }

    fn find_middles(&self, store: &SquareStore<Leaf>, scratch: &mut Scratch, middles: &mut [Id]) -> Result<(), Full> {
        let squares = scratch.squares.iter().flat_map(|&square| self.by_plane(store, square)).collect();
        scratch.squares = squares;
        scratch.work += scratch.squares.len() as Work * cost::hashlife::PLANE_MIDDLE;
        self.stack(store, scratch, middles, |scratch, leaves| self.bits.find_middles(store, scratch, leaves))
    }

    fn cell_count(&self, store: &SquareStore<Leaf>, stack: Id) -> u64 {
        self.union(store, stack, Cells::Counted).cell_count()
    }

    fn rows(&self, store: &SquareStore<Leaf>, stack: Id, cells: Cells) -> LeafRows {
        self.union(store, stack, cells).rows()
    }

    #[cfg(test)]
    fn stack_depth(&self) -> u32 {
        if self.is_deep() { 2 } else { 1 }
    }
}

impl Convert<STATE_TREES> for Planes {
    const EXTRA_WORK: Work = cost::hashlife::CONVERT_PLANES;

    fn import(
        &self,
        store: &SquareStore<Leaf>,
        scratch: &mut Scratch,
        squares: &[[&Square; STATE_TREES]],
        ids: &mut [Id],
    ) -> Result<(), Full> {
        let planes: Vec<_> =
            squares.iter().flat_map(|trees| &trees[1..=self.plane_count]).map(|&leaf| [leaf]).collect();
        self.stack(store, scratch, ids, |scratch, leaves| self.bits.import(store, scratch, &planes, leaves))
    }

    fn export(&self, store: &SquareStore<Leaf>, stack: Id) -> [Square; STATE_TREES] {
        state_leaves(&self.plane_rows(store, stack))
    }
}
