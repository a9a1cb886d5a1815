//! A block of 64 by 64 cells that is stepped without leaving the registers.

use fearless_simd::prelude::*;

use super::{Circuit, Native, Row, Vector, is_empty, outlined, part, parts, store_part};

/// Lane i of vector j holds row 8i + j:
///
/// ```text
/// vector 0:  0  8 16 .. 56
/// vector 1:  1  9 17 .. 57
///    ..
/// vector 7:  7 15 23 .. 63
/// ```
///
/// So the rows above and below are in the same lane of the next vectors, and only the first and last vector need
/// their lanes moved. What lies outside the block is unknown: each generation spoils one more cell all round.
#[derive(Clone, Copy)]
pub struct Block<S: Simd>(pub [Vector<S>; 8]);

impl<S: Simd> Block<S> {
    /// From vectors that each hold eight successive rows.
    #[inline(always)]
    pub fn from_bands(bands: [Vector<S>; 8]) -> Self {
        Self(transposed(bands))
    }

    #[inline(always)]
    pub fn to_bands(self) -> [Vector<S>; 8] {
        transposed(self.0)
    }

    /// One generation.
    #[inline(always)]
    pub fn step(&mut self, circuit: &impl Circuit) {
        self.step_observed(
            circuit,
            #[inline(always)]
            |_, _, _| {},
        );
    }

    /// One generation. `observe` sees the index of each part that holds cells, and its rows before and after.
    ///
    /// It works in place, since where a block is too large for the registers, copies are dear. There it also skips
    /// the parts that are empty, as most of a glider's block is.
    #[inline(always)]
    pub fn step_observed(
        &mut self,
        circuit: &impl Circuit,
        mut observe: impl FnMut(usize, &[Native<S>; 8], &[Native<S>; 8]),
    ) {
        let simd = self.0[0].simd;
        let parts = parts::<S>();
        let mut last_before = Native::<S>::splat(simd, 0);
        for index in parts.clone() {
            let cells = |vector: usize| part(simd, &self.0[vector], index);
            let own = [cells(0), cells(1), cells(2), cells(3), cells(4), cells(5), cells(6), cells(7)];
            // At the block's own top and bottom, any row will do as the neighbour.
            let first_after = part(simd, &self.0[0], (index + 1).min(parts.end - 1));
            let above = from_previous_lanes::<S>(last_before, own[7]);
            let below = own[0].slide::<1>(first_after);
            last_before = own[7];
            let [a, b, c, d, e, f, g, h] = own;
            if parts.len() > 1 && is_empty::<S>(above | a | b | c | d | e | f | g | h | below) {
                continue;
            }
            let d = Row::new(d);
            let e = Row::new(e);
            let upper: [_; 4] = circuit.next(simd, &[Row::new(above), Row::new(a), Row::new(b), Row::new(c), d, e]);
            for (row, next) in upper.into_iter().enumerate() {
                store_part::<S>(next, &mut self.0[row], index);
            }
            let lower: [_; 4] = circuit.next(simd, &[d, e, Row::new(f), Row::new(g), Row::new(h), Row::new(below)]);
            for (row, next) in lower.into_iter().enumerate() {
                store_part::<S>(next, &mut self.0[row + 4], index);
            }
            observe(index, &own, &[upper[0], upper[1], upper[2], upper[3], lower[0], lower[1], lower[2], lower[3]]);
        }
    }
}

/// Each lane takes the one before it, and the first takes the last of `before`.
#[inline(always)]
pub fn from_previous_lanes<S: Simd>(before: Native<S>, own: Native<S>) -> Native<S> {
    match Native::<S>::LEN {
        2 => before.slide::<1>(own),
        4 => before.slide::<3>(own),
        _ => before.slide::<7>(own),
    }
}

/// Three perfect shuffles transpose eight by eight.
#[inline(always)]
fn transposed<S: Simd>(vectors: [Vector<S>; 8]) -> [Vector<S>; 8] {
    shuffled(shuffled(shuffled(vectors)))
}

#[inline(always)]
fn shuffled<S: Simd>([a, b, c, d, e, f, g, h]: [Vector<S>; 8]) -> [Vector<S>; 8] {
    let (ae_low, ae_high) = interleaved(a, e);
    let (bf_low, bf_high) = interleaved(b, f);
    let (cg_low, cg_high) = interleaved(c, g);
    let (dh_low, dh_high) = interleaved(d, h);
    [ae_low, ae_high, bf_low, bf_high, cg_low, cg_high, dh_low, dh_high]
}

#[inline(always)]
fn interleaved<S: Simd>(a: Vector<S>, b: Vector<S>) -> (Vector<S>, Vector<S>) {
    outlined(
        a.simd,
        #[inline(always)]
        || a.interleave(b),
    )
}
