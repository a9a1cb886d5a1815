//! A block of 64 by 64 cells that is stepped without leaving the registers.

use fearless_simd::prelude::*;

use super::{Circuit, Native, Row, Vector, outlined, part, parts, store_part};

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
/// their lanes moved. What lies outside the frame is unknown: each generation spoils one more cell all round.
#[derive(Clone, Copy)]
pub struct Frame<S: Simd>(pub [Vector<S>; 8]);

impl<S: Simd> Frame<S> {
    /// From vectors that each hold eight successive rows.
    #[inline(always)]
    pub fn from_bands(bands: [Vector<S>; 8]) -> Self {
        Self(transposed(bands))
    }

    #[inline(always)]
    pub fn to_bands(self) -> [Vector<S>; 8] {
        transposed(self.0)
    }

    /// One generation. It works in place, since where a frame is too large for the registers, copies are dear.
    #[inline(always)]
    pub fn step(&mut self, circuit: &impl Circuit) {
        // At the frame's own top and bottom, any row will do as the neighbour.
        let (mut first, mut last_before) = (self.row(0, 0), self.row(7, 0));
        for index in parts::<S>() {
            let (last, first_after) = (self.row(7, index), self.row(0, (index + 1).min(parts::<S>().end - 1)));
            let above = last_before.zip(
                &last,
                #[inline(always)]
                |before, own| from_previous_lanes::<S>(before, own),
            );
            let below = first.zip(
                &first_after,
                #[inline(always)]
                |own, after| own.slide::<1>(after),
            );
            let (r3, r4) = (self.row(3, index), self.row(4, index));
            let upper: [_; 4] =
                circuit.next(self.0[0].simd, &[above, first, self.row(1, index), self.row(2, index), r3, r4]);
            for (row, next) in upper.into_iter().enumerate() {
                store_part::<S>(next, &mut self.0[row], index);
            }
            let lower: [_; 4] =
                circuit.next(self.0[0].simd, &[r3, r4, self.row(5, index), self.row(6, index), last, below]);
            for (row, next) in lower.into_iter().enumerate() {
                store_part::<S>(next, &mut self.0[row + 4], index);
            }
            (first, last_before) = (first_after, last);
        }
    }

    #[inline(always)]
    fn row(&self, vector: usize, index: usize) -> Row<Native<S>> {
        Row::new(part(self.0[vector].simd, &self.0[vector], index))
    }
}

/// Each lane takes the one before it, and the first takes the last of `before`.
#[inline(always)]
fn from_previous_lanes<S: Simd>(before: Native<S>, own: Native<S>) -> Native<S> {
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
    let (ae, bf, cg, dh) = (interleaved(a, e), interleaved(b, f), interleaved(c, g), interleaved(d, h));
    [ae.0, ae.1, bf.0, bf.1, cg.0, cg.1, dh.0, dh.1]
}

#[inline(always)]
fn interleaved<S: Simd>(a: Vector<S>, b: Vector<S>) -> (Vector<S>, Vector<S>) {
    outlined(
        a.simd,
        #[inline(always)]
        || a.interleave(b),
    )
}
