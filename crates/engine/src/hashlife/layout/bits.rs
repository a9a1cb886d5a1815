//! Two states. A node of four leaves is exactly a [`Block`], and its result is one leaf.

use fearless_simd::{prelude::*, u32x16};

use super::{Cells, Convert, Layout};
use crate::hashlife::node::{Id, Leaf, Quadrants, RowPairs};
use crate::hashlife::scratch::Scratch;
use crate::hashlife::store::SquareStore;
use crate::hashlife::table::{Batch, Full, Item};
use crate::kernel::{Block, Circuit, Kernel, Vector, VectorJob};
use crate::{LEAF_LEVEL, LeafRows, Square, Work, cost};

/// How many nodes ahead their leaves are fetched.
const PREFETCH_AHEAD: usize = 4;

#[derive(Clone)]
pub struct Bits {
    kernel: Kernel,
}

impl Bits {
    pub fn new(kernel: Kernel) -> Self {
        Self { kernel }
    }
}

impl Layout for Bits {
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
        self.kernel.run(BaseCases { store, scratch, nodes, step_log2, results })?;
        let stepping = self.kernel.block_work() << step_log2;
        Ok(nodes.len() as Work * (cost::hashlife::BASE_CASE + stepping))
    }

    fn find_middles(&self, store: &SquareStore<Leaf>, scratch: &mut Scratch, middles: &mut [Id]) -> Result<(), Full> {
        self.kernel.run(Middles { store, scratch, middles })
    }

    fn cell_count(&self, store: &SquareStore<Leaf>, leaf: Id) -> u64 {
        store.leaves.get(leaf).key().cell_count()
    }

    fn rows(&self, store: &SquareStore<Leaf>, leaf: Id, _: Cells) -> LeafRows {
        store.leaves.get(leaf).key().rows()
    }
}

impl Convert<1> for Bits {
    const EXTRA_WORK: Work = 0;

    fn import(
        &self,
        store: &SquareStore<Leaf>,
        scratch: &mut Scratch,
        squares: &[[&Square; 1]],
        ids: &mut [Id],
    ) -> Result<(), Full> {
        let mut leaves = Batch::new(&mut scratch.wanted_leaves, squares.len());
        for (place, [square]) in squares.iter().enumerate() {
            leaves.add(RowPairs::new(square.rows()), place, ids);
        }
        store.leaves.find_all(leaves, &mut scratch.reserved_leaves, ids)
    }

    fn export(&self, store: &SquareStore<Leaf>, leaf: Id) -> [Square; 1] {
        [Square::leaf(self.rows(store, leaf, Cells::Occupied))]
    }
}

struct BaseCases<'a> {
    store: &'a SquareStore<Leaf>,
    scratch: &'a mut Scratch,
    nodes: &'a [Id],
    step_log2: u32,
    results: &'a mut [Id],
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
                let mut block = load(simd, store, store.quadrants(nodes[index]));
                for _ in 0..1 << step_log2 {
                    block.step(circuit);
                }
                leaves.add(middle(block), index, results);
            }
        }
        store.leaves.find_all(leaves, &mut scratch.reserved_leaves, results)
    }
}

struct Middles<'a> {
    store: &'a SquareStore<Leaf>,
    scratch: &'a mut Scratch,
    middles: &'a mut [Id],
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
pub fn prefetch_leaves(store: &SquareStore<Leaf>, square: Quadrants) {
    for leaf in square.ids() {
        store.leaves.prefetch(leaf);
    }
}

#[inline(always)]
pub fn load<S: Simd>(simd: S, store: &SquareStore<Leaf>, square: Quadrants) -> Block<S> {
    let quadrants = square.ids();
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
pub fn middle<S: Simd>(block: Block<S>) -> RowPairs {
    let [_, _, a, b, c, d, _, _] = block.to_bands();
    let mut leaf = RowPairs::default();
    (a >> 16).narrow(b >> 16).bitcast::<Vector<S>>().store_slice(&mut leaf.0[..8]);
    (c >> 16).narrow(d >> 16).bitcast::<Vector<S>>().store_slice(&mut leaf.0[8..]);
    leaf
}
