//! A block of 64 by 64 cells that is stepped without leaving the registers.

use fearless_simd::prelude::*;

use super::{Circuit, Row, Vector, outlined};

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

    #[inline(always)]
    pub fn next(&self, circuit: &impl Circuit) -> Self {
        let [v0, v1, v2, v3, v4, v5, v6, v7] = self.0;
        let (r0, r1, r2, r3) = (Row::new(v0), Row::new(v1), Row::new(v2), Row::new(v3));
        let (r4, r7) = (Row::new(v4), Row::new(v7));
        let [n0, n1, n2, n3] = circuit.next(&[r7.of_previous_lane(), r0, r1, r2, r3, r4]);
        let [n4, n5, n6, n7] = circuit.next(&[r3, r4, Row::new(v5), Row::new(v6), r7, r0.of_next_lane()]);
        Self([n0, n1, n2, n3, n4, n5, n6, n7])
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
