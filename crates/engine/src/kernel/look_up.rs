//! Any rule at all, by looking cells up in its table with the processor's byte shuffle.
//!
//! One cell of each byte is stepped at a time. The lower two rows of its neighbourhood index 64 bytes, each of which
//! holds the eight answers for the eight possible top rows, and the top row picks one of them.

use fearless_simd::prelude::*;

use super::{Circuit, Native, Row, outlined};
use crate::Rule;

/// 1 in every byte.
const BYTES: u64 = u64::MAX / 255;
/// Byte i is bit i.
const BITS: u64 = 0x8040_2010_0804_0201;

#[derive(Clone)]
pub struct LookUp {
    /// Bit `top` of byte `8 * bottom + middle`, where each row's three cells have the western one lowest.
    answers: [u8; 64],
}

impl LookUp {
    pub fn new(rule: &Rule) -> Self {
        // A rule numbers its neighbourhoods from the north-west down, so the other way round.
        let lives = |top: u16, lower: u16| rule.lives((lower << 3 | top).reverse_bits() >> 7);
        let answers = |lower: usize| (0..8).map(|top| u8::from(lives(top, lower as u16)) << top).sum();
        Self { answers: std::array::from_fn(answers) }
    }

    #[inline(always)]
    fn look_up<S: Simd>(&self, simd: S, indices: Native<S>) -> S::u8s {
        if S::u8s::LEN == self.answers.len() {
            return S::u8s::from_slice(simd, &self.answers).swizzle_dyn(indices.to_bytes());
        }
        // Narrower shuffles reach 16 bytes, so each quarter is looked up and the top two bits choose among them.
        let [a, b, c, d] = self.answers.as_chunks::<16>().0.as_array().expect("64 bytes have four quarters");
        let low = indices & (15 * BYTES);
        let is_odd = has_top_bit::<S>(indices << 3);
        let is_upper = has_top_bit::<S>(indices << 2);
        let lower = is_odd.select(shuffle(simd, b, low), shuffle(simd, a, low));
        let upper = is_odd.select(shuffle(simd, d, low), shuffle(simd, c, low));
        is_upper.select(upper, lower)
    }
}

#[inline(always)]
fn has_top_bit<S: Simd>(bytes: Native<S>) -> S::mask8s {
    S::i8s::from_bytes(bytes.to_bytes()).simd_lt(0)
}

#[inline(always)]
fn shuffle<S: Simd>(simd: S, bytes: &[u8; 16], indices: Native<S>) -> S::u8s {
    S::u8s::block_splat(fearless_simd::u8x16::from_slice(simd, bytes)).swizzle_dyn_within_blocks(indices.to_bytes())
}

/// In each byte, the cell at this bit with the two beside it.
#[inline(always)]
fn three_cells<S: Simd>(row: &Row<Native<S>>, bit: u32) -> Native<S> {
    (if bit == 0 { row.west } else { row.cells >> (bit - 1) }) & (7 * BYTES)
}

impl Circuit for LookUp {
    /// A generation costs far more than fetching the tile, and short passes wake fewer neighbours.
    const LONGEST_PASS: usize = 4;

    #[inline(always)]
    fn next<S: Simd, const N: usize>(&self, simd: S, rows: &[Row<Native<S>>]) -> [Native<S>; N] {
        let bits = Native::<S>::splat(simd, BITS);
        let mut next = [Native::<S>::splat(simd, 0); N];
        for bit in 0..8 {
            outlined(
                simd,
                #[inline(always)]
                || {
                    let mut top = three_cells::<S>(&rows[0], bit);
                    let mut middle = three_cells::<S>(&rows[1], bit);
                    for (next, bottom) in next.iter_mut().zip(&rows[2..]) {
                        let bottom = three_cells::<S>(bottom, bit);
                        let answer = self.look_up(simd, bottom << 3 | middle)
                            & bits.swizzle_dyn_within_blocks(top.to_bytes()).to_bytes();
                        let so_far = next.to_bytes();
                        *next = Bytes::from_bytes(answer.simd_eq(0).select(so_far, so_far + (1 << bit)));
                        top = middle;
                        middle = bottom;
                    }
                },
            );
        }
        next
    }
}
