//! Any rule at all, by looking cells up in its table with the processor's byte shuffle.
//!
//! One cell of each byte is stepped at a time. The lower two rows of its neighbourhood choose one of 64 bytes, each of
//! which holds the eight answers for the eight possible top rows, and the top row picks one of them.
//!
//! Only AVX-512 shuffles 64 bytes. Elsewhere four of those six cells index each of four quarters, and the other two
//! choose among the quarters. Cells go in pairs, since the four can then be the same for both:
//!
//! ```text
//!  t t t .      . t t t       t  picks the answer
//!  q I i .      . i I q       i  indexes a quarter; I is the cell that is stepped
//!  q i i .      . i i q       q  chooses the quarter
//! ```

use std::array::from_fn;

use fearless_simd::{prelude::*, u8x16};

use super::{Circuit, Native, Row, outlined};
use crate::Rule;

/// 1 in every byte.
const BYTES: u64 = u64::MAX / 255;

/// For the western and the eastern cell of a pair: by the four cells above, the bit of the answer.
const PICKS: [[u8; 16]; 2] = [
    [1, 2, 4, 8, 16, 32, 64, 128, 1, 2, 4, 8, 16, 32, 64, 128],
    [1, 1, 2, 2, 4, 4, 8, 8, 16, 16, 32, 32, 64, 64, 128, 128],
];

#[derive(Clone)]
pub struct LookUp {
    /// Bit `top` of byte `8 * bottom + middle`, where each row's three cells have the western one lowest.
    answers: [u8; 64],
    /// The same bytes for each cell of a pair, at `[2 * bottom + middle][4 * bottom + middle]`: first by the cells that
    /// choose the quarter, and then by those that index it.
    quarters: [[[u8; 16]; 4]; 2],
}

impl LookUp {
    pub fn new(rule: &Rule) -> Self {
        // A rule numbers its neighbourhoods from the north-west down, so the other way round.
        let lives = |top: u16, lower: u16| rule.lives((lower << 3 | top).reverse_bits() >> 7);
        let answers = from_fn(|lower| (0..8).map(|top| u8::from(lives(top, lower as u16)) << top).sum());
        let answer = |side: usize, quarter: usize, index: usize| {
            let row = |outer: usize, inner: usize| if side == 0 { inner << 1 | outer } else { outer << 2 | inner };
            answers[8 * row(quarter / 2, index / 4) + row(quarter % 2, index % 4)]
        };
        Self { answers, quarters: from_fn(|side| from_fn(|quarter| from_fn(|index| answer(side, quarter, index)))) }
    }

    #[inline(always)]
    fn next_by_whole_table<S: Simd, const N: usize>(&self, simd: S, rows: &[Row<Native<S>>]) -> [Native<S>; N] {
        let mut next = [Native::<S>::splat(simd, 0); N];
        for bit in 0..8 {
            let mut top = three_cells::<S>(&rows[0], bit);
            let mut middle = three_cells::<S>(&rows[1], bit);
            for (next, bottom) in next.iter_mut().zip(&rows[2..]) {
                let bottom = three_cells::<S>(bottom, bit);
                let answers = S::u8s::from_slice(simd, &self.answers).swizzle_dyn((bottom << 3 | middle).to_bytes());
                *next = with_answer::<S>(*next, answers & shuffle(simd, &PICKS[0], top), bit);
                top = middle;
                middle = bottom;
            }
        }
        next
    }

    #[inline(always)]
    fn next_by_quarters<S: Simd>(&self, simd: S, rows: &[Row<Native<S>>; 3]) -> Native<S> {
        let next = Native::<S>::splat(simd, 0);
        let next = self.with_pair::<S, 0>(next, rows);
        let next = self.with_pair::<S, 4>(next, rows);
        let next = self.with_pair::<S, 2>(next, rows);
        self.with_pair::<S, 6>(next, rows)
    }

    /// Adds the cells at this bit of each byte and the next.
    #[inline(always)]
    fn with_pair<S: Simd, const BIT: u32>(
        &self,
        next: Native<S>,
        [top, middle, bottom]: &[Row<Native<S>>; 3],
    ) -> Native<S> {
        let simd = next.token();
        // Each half of a byte gets the cells of one pair.
        let (above, inner) = if BIT.is_multiple_of(4) {
            (top.west, middle.cells & (0x33 * BYTES) | bottom.cells << 2 & (0xCC * BYTES))
        } else {
            (top.east, middle.cells >> 2 & (0x33 * BYTES) | bottom.cells & (0xCC * BYTES))
        };
        let above = above >> (BIT & 4) & (15 * BYTES);
        let inner = inner >> (BIT & 4) & (15 * BYTES);
        let western = self.look_up(simd, 0, inner, middle.west << (7 - BIT), bottom.west << (7 - BIT));
        let eastern = self.look_up(simd, 1, inner, middle.east << (6 - BIT), bottom.east << (6 - BIT));
        let next = with_answer::<S>(next, western & shuffle(simd, &PICKS[0], above), BIT);
        with_answer::<S>(next, eastern & shuffle(simd, &PICKS[1], above), BIT + 1)
    }

    /// The outer cells are in the top bit of each byte.
    #[inline(always)]
    fn look_up<S: Simd>(&self, simd: S, side: usize, inner: Native<S>, middle: Native<S>, bottom: Native<S>) -> S::u8s {
        outlined(
            simd,
            #[inline(always)]
            || {
                let [a, b, c, d] = &self.quarters[side];
                let is_odd = has_top_bit::<S>(middle);
                let lower = is_odd.select(shuffle(simd, b, inner), shuffle(simd, a, inner));
                let upper = is_odd.select(shuffle(simd, d, inner), shuffle(simd, c, inner));
                has_top_bit::<S>(bottom).select(upper, lower)
            },
        )
    }
}

#[inline(always)]
fn has_top_bit<S: Simd>(bytes: Native<S>) -> S::mask8s {
    S::i8s::from_bytes(bytes.to_bytes()).simd_lt(0)
}

#[inline(always)]
fn shuffle<S: Simd>(simd: S, bytes: &[u8; 16], indices: Native<S>) -> S::u8s {
    S::u8s::block_splat(u8x16::from_slice(simd, bytes)).swizzle_dyn_within_blocks(indices.to_bytes())
}

/// Sets this bit of each byte whose answer is not 0.
#[inline(always)]
fn with_answer<S: Simd>(cells: Native<S>, answer: S::u8s, bit: u32) -> Native<S> {
    let cells = cells.to_bytes();
    Bytes::from_bytes(answer.simd_eq(0).select(cells, cells + (1 << bit)))
}

/// In each byte, the cell at this bit with the two beside it.
#[inline(always)]
fn three_cells<S: Simd>(row: &Row<Native<S>>, bit: u32) -> Native<S> {
    (if bit < 4 { row.west >> bit } else { row.east >> (bit - 2) }) & (7 * BYTES)
}

impl Circuit for LookUp {
    /// A generation costs far more than fetching the tile, and short passes wake fewer neighbours.
    const LONGEST_PASS: usize = 4;

    #[inline(always)]
    fn next<S: Simd, const N: usize>(&self, simd: S, rows: &[Row<Native<S>>]) -> [Native<S>; N] {
        if S::u8s::LEN == self.answers.len() {
            return self.next_by_whole_table(simd, rows);
        }
        let mut next = [rows[0].cells; N];
        for (next, rows) in next.iter_mut().zip(rows.array_windows()) {
            *next = self.next_by_quarters(simd, rows);
        }
        next
    }
}
