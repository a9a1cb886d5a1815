//! Any rule at all, by looking cells up in its table with the processor's byte shuffle.
//!
//! A shuffle looks a 4-bit index up in 16 bytes, for every byte of a vector at once. So each cell's neighbours are
//! gathered into two nibbles: one picks a 16-bit row of the table, and the other a bit of that row.

use fearless_simd::{prelude::*, u8x16, u8x64};

use super::{Circuit, Row, Vector, gates, outlined};
use crate::Rule;

/// For each index, 16 bits as two bytes.
type Lookup = [[u8; 16]; 2];

fn lookup(bits: impl Fn(u16) -> u16) -> Lookup {
    [0, 8].map(|shift| std::array::from_fn(|index| (bits(index as u16) >> shift) as u8))
}

#[derive(Clone)]
pub struct Table {
    /// For a dead and a live cell: by the last four neighbours, which first fours make it live.
    rows: [Lookup; 2],
    /// By the first four neighbours, their bit.
    bits: Lookup,
}

impl Table {
    pub fn new(rule: &Rule) -> Self {
        let row = |live: u16, last: u16| {
            (0..16).map(|first| u16::from(rule.lives(first << 5 | live << 4 | last)) << first).sum()
        };
        Self { rows: [0, 1].map(|live| lookup(|last| row(live, last))), bits: lookup(|first| 1 << first) }
    }

    #[inline(always)]
    fn look_up<S: Simd>(&self, above: &Row<S>, here: &Row<S>, below: &Row<S>) -> Vector<S> {
        let simd = here.cells.simd;
        let last = nibbles([below.east, below.cells, below.west, here.east]);
        let first = nibbles([here.west, above.east, above.cells, above.west]);
        let (mut born, mut survives) = (u8x64::splat(simd, 0), u8x64::splat(simd, 0));
        // Each round does one cell of every byte, from the highest down.
        for shift in [4, 0] {
            for index in [3, 2, 1, 0] {
                let (last, first) = (
                    (last[index] >> shift).bitcast::<u8x64<S>>() & 15,
                    (first[index] >> shift).bitcast::<u8x64<S>>() & 15,
                );
                let bit = [shuffle(&self.bits[0], first), shuffle(&self.bits[1], first)];
                born = born + born + is_set(&self.rows[0], last, bit);
                survives = survives + survives + is_set(&self.rows[1], last, bit);
            }
        }
        gates::choose(here.cells, survives.bitcast(), born.bitcast())
    }
}

#[inline(always)]
fn shuffle<S: Simd>(bytes: &[u8; 16], indices: u8x64<S>) -> u8x64<S> {
    let simd = indices.simd;
    outlined(
        simd,
        #[inline(always)]
        || u8x64::block_splat(u8x16::load_array_ref(simd, bytes)).swizzle_dyn_within_blocks(indices),
    )
}

/// 1 in each byte whose row has its bit, and 0 elsewhere.
#[inline(always)]
fn is_set<S: Simd>(rows: &Lookup, row: u8x64<S>, bit: [u8x64<S>; 2]) -> u8x64<S> {
    let (low, high) = (shuffle(&rows[0], row), shuffle(&rows[1], row));
    outlined(
        row.simd,
        #[inline(always)]
        || (low & bit[0] | high & bit[1]).min(1),
    )
}

/// Transposes blocks of 4 by 4 bits: nibble n of result j holds bit 4n + j of each of the four vectors.
#[inline(always)]
fn nibbles<S: Simd>([a, b, c, d]: [Vector<S>; 4]) -> [Vector<S>; 4] {
    let ((a, b), (c, d)) = (swapped::<S, 1>(a, b), swapped::<S, 1>(c, d));
    let ((a, c), (b, d)) = (swapped::<S, 2>(a, c), swapped::<S, 2>(b, d));
    [a, b, c, d]
}

/// Swaps the odd fields of `a` with the even fields of `b`.
#[inline(always)]
fn swapped<S: Simd, const WIDTH: u32>(a: Vector<S>, b: Vector<S>) -> (Vector<S>, Vector<S>) {
    let even = Vector::splat(a.simd, u64::MAX / ((1 << WIDTH) + 1));
    (gates::choose(even, a, b << WIDTH), gates::choose(even, a >> WIDTH, b))
}

impl Circuit for Table {
    #[inline(always)]
    fn next<S: Simd, const N: usize>(&self, rows: &[Row<S>]) -> [Vector<S>; N] {
        outlined(
            rows[0].cells.simd,
            #[inline(always)]
            || {
                let mut next = [rows[0].cells; N];
                for (next, rows) in next.iter_mut().zip(rows.windows(3)) {
                    *next = self.look_up(&rows[0], &rows[1], &rows[2]);
                }
                next
            },
        )
    }
}
