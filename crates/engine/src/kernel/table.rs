//! Any rule at all, by looking cells up in its table with the processor's byte shuffle.
//!
//! Six cells of each neighbourhood, its lower two rows, are gathered into a byte that indexes 64 bytes. Each of
//! those holds the eight answers for the eight possible top rows. They are spread out again, and the top row chooses.

use fearless_simd::prelude::*;

use super::{Circuit, Lanes, Row, gates, outlined};
use crate::Rule;

/// 1 in every byte.
const BYTES: u64 = u64::MAX / 255;

#[derive(Clone)]
pub struct Table {
    /// 64 bytes: bit k of byte i is the next state of neighbourhood 64k + i.
    answers: [u64; 8],
}

impl Table {
    pub fn new(rule: &Rule) -> Self {
        let byte = |lower: usize| (0..8).map(|top| u8::from(rule.lives(top << 6 | lower as u16)) << top).sum();
        Self { answers: std::array::from_fn(|word| u64::from_le_bytes(std::array::from_fn(|i| byte(8 * word + i)))) }
    }

    #[inline(always)]
    fn look_up<S: Simd, V: Lanes<S>>(&self, indices: V) -> V {
        let simd = indices.token();
        if V::LEN == self.answers.len() {
            return V::from_slice(simd, &self.answers).swizzle_dyn(indices.to_bytes());
        }
        // Narrower shuffles reach 16 bytes, so each quarter is looked up and the top two bits choose among them.
        let (low, high) = (indices & (15 * BYTES), indices >> 4 & (3 * BYTES));
        let (is_odd, is_upper) = (shuffle(&[0xFF00_FF00, 0], high), shuffle(&[0xFFFF_0000, 0], high));
        let lower = gates::choose(is_odd, shuffle(&self.answers[2..4], low), shuffle(&self.answers[..2], low));
        let upper = gates::choose(is_odd, shuffle(&self.answers[6..], low), shuffle(&self.answers[4..6], low));
        gates::choose(is_upper, upper, lower)
    }

    #[inline(always)]
    fn next_row<S: Simd, V: Lanes<S>>(&self, above: &Row<V>, here: &Row<V>, below: &Row<V>) -> V {
        let none = V::splat(here.cells.token(), 0);
        let mut bytes = transposed([below.east, below.cells, below.west, here.east, here.cells, here.west, none, none]);
        for bytes in &mut bytes {
            *bytes = self.look_up(*bytes);
        }
        let mut answers = transposed(bytes);
        for (cell, pairs) in [(above.east, 4), (above.cells, 2), (above.west, 1)] {
            for pair in 0..pairs {
                answers[pair] = gates::choose(cell, answers[2 * pair + 1], answers[2 * pair]);
            }
        }
        answers[0]
    }
}

#[inline(always)]
fn shuffle<S: Simd, V: Lanes<S>>(bytes: &[u64], indices: V) -> V {
    let simd = indices.token();
    outlined(
        simd,
        #[inline(always)]
        || V::block_splat(V::Block::from_slice(simd, bytes)).swizzle_dyn_within_blocks(indices.to_bytes()),
    )
}

/// Transposes blocks of 8 by 8 bits: bit k of each byte of result j is bit j of that byte of vector k.
#[inline(always)]
fn transposed<S: Simd, V: Lanes<S>>([a, b, c, d, e, f, g, h]: [V; 8]) -> [V; 8] {
    let ((a, e), (b, f), (c, g), (d, h)) = (swapped(a, e, 4), swapped(b, f, 4), swapped(c, g, 4), swapped(d, h, 4));
    let ((a, c), (b, d), (e, g), (f, h)) = (swapped(a, c, 2), swapped(b, d, 2), swapped(e, g, 2), swapped(f, h, 2));
    let ((a, b), (c, d), (e, f), (g, h)) = (swapped(a, b, 1), swapped(c, d, 1), swapped(e, f, 1), swapped(g, h, 1));
    [a, b, c, d, e, f, g, h]
}

/// Swaps the odd fields of `a` with the even fields of `b`.
#[inline(always)]
fn swapped<S: Simd, V: Lanes<S>>(a: V, b: V, width: u32) -> (V, V) {
    let even = V::splat(a.token(), u64::MAX / ((1 << width) + 1));
    (gates::choose(even, a, b << width), gates::choose(even, a >> width, b))
}

impl Circuit for Table {
    /// A generation costs far more than fetching the tile, and short leaps wake fewer neighbours.
    const LEAP: usize = 2;

    #[inline(always)]
    fn next<S: Simd, V: Lanes<S>, const N: usize>(&self, rows: &[Row<V>]) -> [V; N] {
        outlined(
            rows[0].cells.token(),
            #[inline(always)]
            || {
                let mut next = [rows[0].cells; N];
                for (next, rows) in next.iter_mut().zip(rows.windows(3)) {
                    *next = self.next_row(&rows[0], &rows[1], &rows[2]);
                }
                next
            },
        )
    }
}
