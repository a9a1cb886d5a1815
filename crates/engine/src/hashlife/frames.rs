//! The base case: a node of four leaves is exactly a [`Frame`], and its result is one leaf.

use fearless_simd::{prelude::*, u32x16};

use super::store::{Id, Leaf, Store};
use crate::kernel::{Circuit, Frame, Job, Vector};

/// Steps a batch of such nodes.
pub struct Frames<'a> {
    pub store: &'a mut Store,
    pub nodes: &'a [Id],
    pub step_log2: u8,
    /// Working space.
    pub leaves: &'a mut Vec<(Leaf, u64)>,
    /// Receives the results.
    pub results: &'a mut Vec<Id>,
}

impl Job for Frames<'_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd, C: Circuit>(self, simd: S, [circuit, _]: &[C; 2]) {
        const PREFETCH_AHEAD: usize = 2;
        let Self { store, nodes, step_log2, leaves, results } = self;
        leaves.clear();
        for index in 0..nodes.len() + PREFETCH_AHEAD {
            if let Some(&upcoming) = nodes.get(index) {
                for leaf in store.quadrants(upcoming) {
                    store.prefetch_leaf(leaf);
                }
            }
            if let Some(index) = index.checked_sub(PREFETCH_AHEAD) {
                let mut frame = load(simd, store, nodes[index]);
                for _ in 0..1 << step_log2 {
                    frame = frame.next(circuit);
                }
                leaves.push(store.prepare(middle(frame)));
            }
        }
        store.intern_all(leaves, results);
    }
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
