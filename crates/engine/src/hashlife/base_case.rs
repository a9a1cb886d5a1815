//! The base case: a node of four leaves is exactly a [`Block`], and its result is one leaf.

use fearless_simd::{prelude::*, u32x16};

use super::node::{Id, Quadrants, RowPairs};
use super::scratch::Scratch;
use super::store::SquareStore;
use super::table::{Batch, Full, Item};
use crate::kernel::{Block, Circuit, Vector, VectorJob};

/// How many nodes ahead their leaves are fetched.
const PREFETCH_AHEAD: usize = 4;

/// Steps a batch of such nodes.
pub struct BaseCases<'a> {
    pub store: &'a SquareStore,
    pub scratch: &'a mut Scratch,
    pub nodes: &'a [Id],
    pub step_log2: u32,
    pub results: &'a mut [Id],
}

impl VectorJob for BaseCases<'_> {
    type Output = Result<(), Full>;

    #[inline(always)]
    fn run<S: Simd, C: Circuit>(self, simd: S, [circuit, _]: &[C; 2]) -> Self::Output {
        let Self { store, scratch, nodes, step_log2, results } = self;
        let mut leaves = Batch::new(&mut scratch.wanted_leaves, nodes.len());
        for index in 0..nodes.len() + PREFETCH_AHEAD {
            if let Some(&upcoming) = nodes.get(index) {
                prefetch_leaves(store, store.quadrants(upcoming));
            }
            if let Some(index) = index.checked_sub(PREFETCH_AHEAD) {
                let mut block = load(simd, store, nodes[index]);
                for _ in 0..1 << step_log2 {
                    block.step(circuit);
                }
                leaves.add(middle(block), index, results);
            }
        }
        store.leaves.find_all(leaves, &mut scratch.reserved_leaves, results)
    }
}

/// Finds the middle of each of the `squares` in the scratch space, as it is now.
pub struct Middles<'a> {
    pub store: &'a SquareStore,
    pub scratch: &'a mut Scratch,
    pub middles: &'a mut [Id],
}

impl VectorJob for Middles<'_> {
    type Output = Result<(), Full>;

    #[inline(always)]
    fn run<S: Simd, C: Circuit>(self, _: S, _: &[C; 2]) -> Self::Output {
        let Self { store, scratch, middles } = self;
        let squares = &scratch.squares;
        let mut leaves = Batch::new(&mut scratch.wanted_leaves, squares.len());
        for (index, square) in squares.iter().enumerate() {
            if let Some(&upcoming) = squares.get(index + PREFETCH_AHEAD) {
                prefetch_leaves(store, upcoming);
            }
            leaves.add(RowPairs::amid(square.ids().map(|leaf| store.leaves.get(leaf))), index, middles);
        }
        store.leaves.find_all(leaves, &mut scratch.reserved_leaves, middles)
    }
}

#[inline(always)]
fn prefetch_leaves(store: &SquareStore, square: Quadrants) {
    for leaf in square.ids() {
        store.leaves.prefetch(leaf);
    }
}

#[inline(always)]
fn load<S: Simd>(simd: S, store: &SquareStore, node: Id) -> Block<S> {
    let quadrants = store.quadrants(node).ids();
    let mut bands = [Vector::splat(simd, 0); 8];
    for half in 0..2 {
        let west = store.leaves.get(quadrants[2 * half]).key();
        let east = store.leaves.get(quadrants[2 * half + 1]).key();
        for (pair, rows) in [0..8, 8..16].into_iter().enumerate() {
            let west: u32x16<S> = Vector::from_slice(simd, &west.0[rows.clone()]).bitcast();
            let (upper, lower) = west.interleave(Vector::from_slice(simd, &east.0[rows]).bitcast::<u32x16<S>>());
            bands[4 * half + 2 * pair] = upper.bitcast();
            bands[4 * half + 2 * pair + 1] = lower.bitcast();
        }
    }
    Block::from_bands(bands)
}

#[inline(always)]
fn middle<S: Simd>(block: Block<S>) -> RowPairs {
    let [_, _, a, b, c, d, _, _] = block.to_bands();
    let mut leaf = RowPairs::default();
    (a >> 16).narrow(b >> 16).bitcast::<Vector<S>>().store_slice(&mut leaf.0[..8]);
    (c >> 16).narrow(d >> 16).bitcast::<Vector<S>>().store_slice(&mut leaf.0[8..]);
    leaf
}
