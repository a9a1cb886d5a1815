//! The recursion: a node's result from the results of thirteen smaller nodes.

use fearless_simd::{prelude::*, u32x16};

use super::store::{EMPTY, Id, Leaf, Store, hash_leaf};
use crate::kernel::{Circuit, Frame, Job, Kernel, Vector};
use crate::{LEAF_LEVEL, Work, memory};

/// A node of four leaves is exactly a [`Frame`].
const FRAME_LEVEL: u32 = LEAF_LEVEL + 1;

/// The work of finding the nodes that go into one result.
const NODE_WORK: Work = 170;
/// The work of storing a frame's result, beside stepping it.
const LEAF_WORK: Work = 50;

/// The work ran out, or the memory. All results so far are kept, so the same leap can simply be asked for again.
pub struct Interrupted;

pub struct Leap<'a> {
    pub store: &'a mut Store,
    pub kernel: &'a mut Kernel,
    pub step_log2: u32,
    pub work: Work,
    pub budget: Work,
    /// After an interruption, the nodes that the unfinished levels were working on.
    pub in_progress: &'a mut Vec<Id>,
}

impl Leap<'_> {
    /// A node can go no further than a quarter of its side.
    #[inline(always)]
    fn step_at(&self, level: u32) -> u8 {
        self.step_log2.min(level - 2) as u8
    }

    /// The middle half of each node, a step later.
    #[inline(always)]
    pub fn results<const N: usize>(&mut self, nodes: [Id; N], level: u32) -> Result<[Id; N], Interrupted> {
        let step = self.step_at(level);
        let mut unknown = 0u32;
        for (index, &id) in nodes.iter().enumerate() {
            unknown |= u32::from((self.store.nodes[id as usize].step_log2 != step) & (id != EMPTY)) << index;
        }
        if unknown != 0 {
            self.compute_all(&nodes, unknown, level)?;
        }
        let mut results = [EMPTY; N];
        for (result, &id) in results.iter_mut().zip(&nodes) {
            *result = self.store.nodes[id as usize].result;
        }
        Ok(results)
    }

    /// `unknown` has a bit for each of the nodes that lacks its result.
    fn compute_all(&mut self, nodes: &[Id], unknown: u32, level: u32) -> Result<(), Interrupted> {
        let step_log2 = self.step_at(level);
        if level == FRAME_LEVEL {
            let frames = self.kernel.run(Frames { store: self.store, nodes, unknown, step_log2 });
            self.work += frames * (LEAF_WORK + (self.kernel.frame_work() << step_log2));
            return Ok(());
        }
        for id in set_bits(unknown).map(|index| nodes[index]) {
            for quadrant in self.store.quadrants(id) {
                memory::prefetch(&self.store.nodes, quadrant as usize);
            }
        }
        for id in set_bits(unknown).map(|index| nodes[index]) {
            // It may have been one of the earlier nodes too.
            if self.store.nodes[id as usize].step_log2 != step_log2 {
                let result = self.compute(id, level).inspect_err(|_| self.in_progress.extend(nodes))?;
                let node = &mut self.store.nodes[id as usize];
                (node.result, node.step_log2) = (result, step_log2);
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn compute(&mut self, node: Id, level: u32) -> Result<Id, Interrupted> {
        // Only finished nodes count as work, so any budget makes progress.
        if level > FRAME_LEVEL + 1 && (self.work >= self.budget || self.store.is_full()) {
            return Err(Interrupted);
        }
        let [nw, ne, sw, se] = self.store.quadrants(node);
        let (a, b) = (self.store.quadrants(nw), self.store.quadrants(ne));
        let (c, d) = (self.store.quadrants(sw), self.store.quadrants(se));
        // The squares that straddle the quadrants: north, west, middle, east and south.
        let straddling = [
            [a[1], b[0], a[3], b[2]],
            [a[2], a[3], c[0], c[1]],
            [a[3], b[2], c[1], d[0]],
            [b[2], b[3], d[0], d[1]],
            [c[1], d[0], c[3], d[2]],
        ];
        // Three by three squares that tile the middle: half a step on if this node takes its longest step, else as now.
        let nine = if self.step_log2 >= level - 2 {
            let [north, west, middle, east, south] = self.store.join_all(straddling);
            self.results([nw, north, ne, west, middle, east, sw, south, se], level - 1)?
        } else {
            let [north, west, middle, east, south] = straddling;
            self.middles([a, north, b, west, middle, east, c, south, d], level - 1)
        };
        let block = |first: usize| [nine[first], nine[first + 1], nine[first + 3], nine[first + 4]];
        let four = self.store.join_all([block(0), block(1), block(3), block(4)]);
        let first_half = if self.step_log2 >= level - 2 { Some(straddling) } else { None };
        let quadrants = self.results(four, level - 1).inspect_err(|_| self.keep_first_half(node, first_half))?;
        self.work += NODE_WORK;
        Ok(self.store.join(quadrants))
    }

    #[cold]
    fn keep_first_half(&mut self, node: Id, straddling: Option<[[Id; 4]; 5]>) {
        if let Some(straddling) = straddling {
            self.in_progress.extend(self.store.quadrants(node));
            self.in_progress.extend(self.store.join_all(straddling));
        }
    }

    /// The middle half of each square of this level, given by its quadrants.
    fn middles(&mut self, squares: [[Id; 4]; 9], level: u32) -> [Id; 9] {
        if level > FRAME_LEVEL {
            let inner = squares.map(|quadrants| self.store.inner_quadrants(quadrants));
            return self.store.join_all(inner);
        }
        let leaves = squares.map(|quadrants| {
            let [nw, ne, sw, se] = quadrants.map(|leaf| &self.store.leaf(leaf).0);
            let mut rows = [0; 32];
            for y in 0..16 {
                (rows[y], rows[y + 16]) = (nw[y + 16] >> 16 | ne[y + 16] << 16, sw[y] >> 16 | se[y] << 16);
            }
            let hash = hash_leaf(&Leaf(rows));
            self.store.leaf_index.prefetch(hash);
            (Leaf(rows), hash)
        });
        self.work += NODE_WORK;
        leaves.each_ref().map(|(leaf, hash)| self.store.intern_leaf(leaf, *hash))
    }
}

impl Store {
    /// The quadrants of a square's middle half.
    pub fn inner_quadrants(&self, [nw, ne, sw, se]: [Id; 4]) -> [Id; 4] {
        [self.quadrants(nw)[3], self.quadrants(ne)[2], self.quadrants(sw)[1], self.quadrants(se)[0]]
    }
}

#[inline(always)]
fn set_bits(mut bits: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let index = (bits != 0).then(|| bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        index
    })
}

/// Steps up to nine frames. Each one's memory is fetched while the one before is being stepped.
struct Frames<'a> {
    store: &'a mut Store,
    nodes: &'a [Id],
    unknown: u32,
    step_log2: u8,
}

impl Job for Frames<'_> {
    /// How many were stepped.
    type Output = Work;

    #[inline(always)]
    fn run<S: Simd, C: Circuit>(self, simd: S, [circuit, _]: &mut [C; 2]) -> Work {
        let Self { store, nodes, unknown, step_log2 } = self;
        for index in set_bits(unknown) {
            for leaf in store.quadrants(nodes[index]) {
                store.prefetch_leaf(leaf);
            }
        }
        let mut waiting: Option<(Id, Leaf, u64)> = None;
        for index in set_bits(unknown) {
            let mut frame = load(simd, store, nodes[index]);
            for _ in 0..1 << step_log2 {
                frame = frame.next(circuit);
            }
            let leaf = middle(frame);
            let hash = hash_leaf(&leaf);
            store.leaf_index.prefetch(hash);
            if let Some(earlier) = waiting.replace((nodes[index], leaf, hash)) {
                finish(store, &earlier, step_log2);
            }
        }
        if let Some(last) = waiting {
            finish(store, &last, step_log2);
        }
        unknown.count_ones().into()
    }
}

#[inline(always)]
fn finish(store: &mut Store, (id, leaf, hash): &(Id, Leaf, u64), step_log2: u8) {
    let result = store.intern_leaf(leaf, *hash);
    let node = &mut store.nodes[*id as usize];
    (node.result, node.step_log2) = (result, step_log2);
}

#[inline(always)]
fn load<S: Simd>(simd: S, store: &Store, node: Id) -> Frame<S> {
    let quadrants = store.quadrants(node);
    let mut bands = [Vector::splat(simd, 0); 8];
    for half in 0..2 {
        let (west, east) = (&store.leaf(quadrants[2 * half]).0, &store.leaf(quadrants[2 * half + 1]).0);
        for (pair, rows) in [0..16, 16..32].into_iter().enumerate() {
            let west = u32x16::from_slice(simd, &west[rows.clone()]);
            let (upper, lower) = west.interleave(u32x16::from_slice(simd, &east[rows]));
            (bands[4 * half + 2 * pair], bands[4 * half + 2 * pair + 1]) = (upper.bitcast(), lower.bitcast());
        }
    }
    Frame::from_bands(bands)
}

#[inline(always)]
fn middle<S: Simd>(frame: Frame<S>) -> Leaf {
    let [_, _, a, b, c, d, _, _] = frame.to_bands();
    let mut leaf = Leaf([0; 32]);
    (a >> 16).narrow(b >> 16).store_slice(&mut leaf.0[..16]);
    (c >> 16).narrow(d >> 16).store_slice(&mut leaf.0[16..]);
    leaf
}
