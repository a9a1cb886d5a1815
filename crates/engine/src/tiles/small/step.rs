//! One generation of the awake small tiles. A register holds one tile for each 128 bits, a row to each 16.

use fearless_simd::{prelude::*, u8x16, u32x4};

use super::patches::{Banks, Links, SmallId};
use super::schedule::Agenda;
use super::{BORDER_COLUMNS, HEIGHT, Tile};
use crate::kernel::{Circuit, Kernel, MOST_PARTIAL_COUNTS, Native, Row, Shift, ShiftCounter, VectorJob};
use crate::stepper::Counting;

/// As many as the widest register holds.
pub const TILES_PER_VECTOR: usize = 4;

pub struct Step<'a> {
    pub banks: Banks<'a>,
    pub agenda: Agenda<'a>,
    /// Whether the source is an odd generation of the universe.
    pub from_odd: bool,
    pub counting: Counting,
}

pub struct Outcome {
    /// How many links the differences reached.
    pub reached: usize,
    pub shift: Shift,
}

impl Step<'_> {
    /// `parity` is that of the source's bank.
    pub fn run_on(self, kernel: &Kernel, parity: usize) -> Outcome {
        if parity == 0 { kernel.run(StepFrom::<0>(self)) } else { kernel.run(StepFrom::<1>(self)) }
    }
}

/// The parity sets the distance of every shift, so each has its own code.
struct StepFrom<'a, const PARITY: usize>(Step<'a>);

impl<const PARITY: usize> VectorJob for StepFrom<'_, PARITY> {
    type Output = Outcome;

    #[inline(always)]
    fn run<S: Simd, C: Circuit>(self, simd: S, circuits: &[C; 2]) -> Outcome {
        let Step { banks, agenda, from_odd, counting } = self.0;
        // With one length, one check of an id serves for them all.
        let stand_in = banks.source.len().checked_sub(1).expect("there is a stand-in");
        let source = banks.source;
        let target = &mut banks.target[..stand_in];
        let links = &banks.links[..stand_in];
        let is_awake = &mut agenda.is_awake[..stand_in];

        let circuit = &circuits[usize::from(from_odd)];
        let width = S::u16s::LEN / HEIGHT;
        let mut outcome = Outcome { reached: 0, shift: Shift::default() };
        for batch in agenda.awake.chunks(width * MOST_PARTIAL_COUNTS) {
            let mut counter = ShiftCounter::new(simd);
            for group in batch.chunks_exact(width) {
                // Those past the register's width are only repeats, and are dropped.
                let ids = [group[0], group[1 % width], group[2 % width], group[3 % width]];
                let [a, b, c, d] = ids;
                let own_links = [&links[a as usize], &links[b as usize], &links[c as usize], &links[d as usize]];
                let rows = window::<S, PARITY>(
                    gather(simd, &source[..stand_in], ids),
                    gather_linked(simd, source, own_links, 1),
                    gather_linked(simd, source, own_links, 2),
                    gather_linked(simd, source, own_links, 3),
                );
                let [next] = circuit.next(simd, &rows);
                let difference = next ^ gather(simd, target, ids).bitcast::<Native<S>>();
                counter.add(counting, rows[1].cells, next, difference);
                for (lane, &id) in ids[..width].iter().enumerate() {
                    target[id as usize] = Tile(next.bitcast::<S::u16s>().as_slice().as_chunks().0[lane]);
                    is_awake[id as usize] = false;
                }

                let is_reached = reaches::<S, PARITY>(simd, difference.bitcast());
                let reached = joined_links(simd, own_links).compress(is_reached);
                reached.store_slice(&mut agenda.reached[outcome.reached..][..S::u32s::LEN]);
                outcome.reached += is_reached.to_bitmask().count_ones() as usize;
            }
            counter.add_to(counting, &mut outcome.shift);
        }
        outcome
    }
}

/// As many of the tiles as a register holds.
#[inline(always)]
fn gather<S: Simd>(simd: S, bank: &[Tile], [a, b, c, d]: [SmallId; TILES_PER_VECTOR]) -> S::u16s {
    let tile = |id: SmallId| &bank[id as usize];
    joined(simd, [tile(a).load(simd), tile(b).load(simd), tile(c).load(simd), tile(d).load(simd)]).bitcast()
}

/// The tiles along one of the links of each. A missing one is past the end of the bank, and gets the stand-in.
#[inline(always)]
fn gather_linked<S: Simd>(simd: S, bank: &[Tile], [a, b, c, d]: [&Links; TILES_PER_VECTOR], which: usize) -> S::u16s {
    let tile = |links: &Links| &bank[(bank.len() - 1).min(links.0[which] as usize)];
    joined(simd, [tile(a).load(simd), tile(b).load(simd), tile(c).load(simd), tile(d).load(simd)]).bitcast()
}

#[inline(always)]
fn joined_links<S: Simd>(simd: S, [a, b, c, d]: [&Links; TILES_PER_VECTOR]) -> S::u32s {
    let load = u32x4::load_array_ref;
    joined(simd, [load(simd, &a.0), load(simd, &b.0), load(simd, &c.0), load(simd, &d.0)])
}

#[inline(always)]
fn joined<S: Simd>(simd: S, [a, b, c, d]: [u32x4<S>; TILES_PER_VECTOR]) -> S::u32s {
    match S::u32s::LEN {
        4 => S::u32s::from_slice(simd, a.as_slice()),
        8 => S::u32s::from_slice(simd, a.combine(b).as_slice()),
        _ => S::u32s::from_slice(simd, a.combine(b).combine(c.combine(d)).as_slice()),
    }
}

/// [`Tile::reaches`] for a register of tiles, in which a lane is a pair of rows.
#[inline(always)]
fn reaches<S: Simd, const PARITY: usize>(simd: S, pairs: S::u32s) -> S::mask32s {
    let border = if PARITY == 0 { 3 } else { 0 };
    // The first pair, the upper half, the lower half, and the last pair.
    let spans = pairs | shuffled(simd, pairs, [0, 0, 3, 3]);
    let rows = shuffled(simd, spans, [1, 1, border, border]) | shuffled(simd, spans, [2, 2, border, border]);
    let border_columns = u32::from(BORDER_COLUMNS[PARITY]) * 0x1_0001;
    let columns = u32x4::from_slice(simd, &[u32::MAX, border_columns, u32::MAX, border_columns]);
    (rows & S::u32s::block_splat(columns)).simd_ne(0)
}

/// Takes these lanes of each four.
#[inline(always)]
fn shuffled<S: Simd>(simd: S, lanes: S::u32s, [a, b, c, d]: [u32; 4]) -> S::u32s {
    let bytes_of = |lane: u32| lane * 0x0404_0404 + 0x0302_0100;
    let bytes: u8x16<S> = u32x4::from_slice(simd, &[bytes_of(a), bytes_of(b), bytes_of(c), bytes_of(d)]).to_bytes();
    lanes.swizzle_dyn_within_blocks(S::u8s::block_splat(bytes))
}

/// The rows above, at and below those of the new tiles.
#[inline(always)]
fn window<S: Simd, const PARITY: usize>(
    own: S::u16s,
    beside: S::u16s,
    upright: S::u16s,
    diagonal: S::u16s,
) -> [Row<Native<S>>; 3] {
    if PARITY == 0 {
        let upper = from_west::<S>(own, beside);
        let lower = from_west::<S>(upright, diagonal);
        [upper, rows_from::<S, 1>(upper, lower), rows_from::<S, 2>(upper, lower)]
    } else {
        let upper = from_east::<S>(diagonal, upright);
        let lower = from_east::<S>(beside, own);
        [rows_from::<S, 6>(upper, lower), rows_from::<S, 7>(upper, lower), lower]
    }
}

/// The first 18 columns of two tiles side by side.
#[inline(always)]
fn from_west<S: Simd>(west: S::u16s, east: S::u16s) -> Row<Native<S>> {
    Row::of(west.bitcast(), columns_from::<S>(west, east, 1), columns_from::<S>(west, east, 2))
}

/// The last 18.
#[inline(always)]
fn from_east<S: Simd>(west: S::u16s, east: S::u16s) -> Row<Native<S>> {
    Row::of(columns_from::<S>(west, east, 14), columns_from::<S>(west, east, 15), east.bitcast())
}

#[inline(always)]
fn columns_from<S: Simd>(west: S::u16s, east: S::u16s, first: u32) -> Native<S> {
    (west >> first | east << (u16::BITS - first)).bitcast()
}

/// Eight rows of two tiles, one above the other.
#[inline(always)]
fn rows_from<S: Simd, const FIRST: usize>(upper: Row<Native<S>>, lower: Row<Native<S>>) -> Row<Native<S>> {
    upper.zip(
        lower,
        #[inline(always)]
        |upper, lower| upper.bitcast::<S::u16s>().slide_within_blocks::<FIRST>(lower.bitcast::<S::u16s>()).bitcast(),
    )
}
