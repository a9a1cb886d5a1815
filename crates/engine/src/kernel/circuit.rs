//! Rules as logic on whole rows of cells.

use fearless_simd::prelude::*;

use super::{Lanes, Native, gates, outlined};
use crate::Neighbourhood;
use crate::rule::Counts;

/// Rows of cells with what the rows above and below both need: each cell's neighbours to the sides,
/// and the two-bit sum of the three. The compiler drops the parts that a circuit does not read.
#[derive(Clone, Copy)]
pub struct Row<V> {
    pub west: V,
    pub cells: V,
    pub east: V,
    ones: V,
    twos: V,
}

impl<V: Copy> Row<V> {
    #[inline(always)]
    pub fn new<S: Simd>(cells: V) -> Self
    where
        V: Lanes<S>,
    {
        let (west, east) = outlined(
            cells.token(),
            #[inline(always)]
            || (cells + cells, cells >> 1),
        );
        Self::of(west, cells, east)
    }

    /// From cells, and in the same places, their neighbours to each side.
    #[inline(always)]
    pub fn of<S: Simd>(west: V, cells: V, east: V) -> Self
    where
        V: Lanes<S>,
    {
        Self { west, cells, east, ones: gates::sum(west, east, cells), twos: gates::carry(west, east, cells) }
    }

    /// Makes new rows by moving cells about in these and some others.
    #[inline(always)]
    pub fn zip(self, other: Self, rearrange: impl Fn(V, V) -> V) -> Self {
        Self {
            west: rearrange(self.west, other.west),
            cells: rearrange(self.cells, other.cells),
            east: rearrange(self.east, other.east),
            ones: rearrange(self.ones, other.ones),
            twos: rearrange(self.twos, other.twos),
        }
    }
}

/// A rule, for rows of cells.
pub trait Circuit {
    /// The generations that a tile takes at once: even, and at most the halo.
    const LONGEST_PASS: usize = super::HALO;

    /// The next generation of N rows, given those and one more above and below.
    fn next<S: Simd, const N: usize>(&self, simd: S, rows: &[Row<Native<S>>]) -> [Native<S>; N];
}

/// The live cells in each block of nine are `ones + 2 * pairs`, and `pairs` is `two_a + two_b + 2 * fours`.
#[derive(Clone, Copy)]
struct Total<V> {
    ones: V,
    two_a: V,
    two_b: V,
    fours: V,
}

impl<V> Total<V> {
    /// Adds three two-bit sums.
    #[inline(always)]
    fn of_sums<S: Simd>(a: [V; 2], b: [V; 2], c: [V; 2]) -> Self
    where
        V: Lanes<S>,
    {
        Self {
            ones: gates::sum(a[0], b[0], c[0]),
            two_a: gates::carry(a[0], b[0], c[0]),
            two_b: gates::sum(a[1], b[1], c[1]),
            fours: gates::carry(a[1], b[1], c[1]),
        }
    }

    /// For the row after `rows[index]`.
    #[inline(always)]
    fn of<S: Simd>(rows: &[Row<V>], index: usize, neighbourhood: Neighbourhood) -> Self
    where
        V: Lanes<S>,
    {
        let above = &rows[index];
        let here = &rows[index + 1];
        let below = &rows[index + 2];
        match neighbourhood {
            Neighbourhood::Moore => {
                let [upper, lower, own] = pair_and_third(rows, index);
                Self::of_sums(upper, lower, own)
            }
            Neighbourhood::Hexagonal => Self::of_sums(
                [above.west ^ above.cells, above.west & above.cells],
                [here.ones, here.twos],
                [below.east ^ below.cells, below.east & below.cells],
            ),
            Neighbourhood::VonNeumann => {
                let none = V::splat(here.cells.token(), 0);
                Self::of_sums([above.cells, none], [here.ones, here.twos], [below.cells, none])
            }
        }
    }
}

/// The sums of the three rows from `index` on. Rows are stepped in pairs, and the pair itself comes first, so that
/// where gates have two inputs the compiler adds those two only once.
#[inline(always)]
fn pair_and_third<V: Copy>(rows: &[Row<V>], index: usize) -> [[V; 2]; 3] {
    let sum = |row: usize| [rows[row].ones, rows[row].twos];
    if index.is_multiple_of(2) {
        [sum(index + 1), sum(index + 2), sum(index)]
    } else {
        [sum(index), sum(index + 1), sum(index + 2)]
    }
}

/// B3/S23 in nine gates of three inputs or seventeen of two, those in [`Row::new`] included.
#[derive(Clone, Copy)]
pub struct Conway;

impl Circuit for Conway {
    #[inline(always)]
    fn next<S: Simd, const N: usize>(&self, simd: S, rows: &[Row<Native<S>>]) -> [Native<S>; N] {
        let mut next = [rows[0].cells; N];
        for (index, next) in next.iter_mut().enumerate() {
            if !gates::is_avx512(simd) {
                let [upper, lower, own] = pair_and_third(rows, index);
                *next = gates::conway(upper, lower, own, rows[index + 1].cells);
                continue;
            }
            let Total { ones, two_a, two_b, fours } = Total::of(rows, index, Neighbourhood::Moore);
            let candidate = gates::candidate(gates::not_zero_or_four(fours, two_a, two_b), rows[index + 1].cells, ones);
            *next = gates::verdict(candidate, fours, ones);
        }
        next
    }
}

/// Any rule that depends only on the count of neighbours.
///
/// For each number of pairs, the next state is one of 16 functions of the cell and `ones`. Jumping to the code for
/// that function costs less than computing with masks, since the jump is always the same and serves several rows.
#[derive(Clone)]
pub struct Totalistic {
    /// By the number of pairs, a truth table: bit `2 * live + ones`.
    tables: [u8; 5],
    neighbourhood: Neighbourhood,
}

impl Totalistic {
    pub fn new(Counts { neighbourhood, births, survivals }: Counts) -> Self {
        let table = |pairs: usize| {
            let dead = births >> (2 * pairs) & 0b11;
            // A live cell counts itself.
            let live = survivals << 1 >> (2 * pairs) & 0b11;
            (live << 2 | dead) as u8
        };
        Self { neighbourhood, tables: std::array::from_fn(table) }
    }
}

/// Adds to `next` the cells that a truth table lets live, among those that are `chosen`.
#[inline(always)]
fn add_cases<S: Simd, V: Lanes<S>, const N: usize>(next: &mut [V; N], table: u8, inputs: &[[V; 3]; N]) {
    macro_rules! cases {
        ($($table:literal)*) => {
            match table {
                $($table => for (next, &[chosen, live, ones]) in next.iter_mut().zip(inputs) {
                    *next = gates::case::<S, V, $table>(*next, chosen, live, ones);
                })*
                _ => {}
            }
        };
    }
    cases!(1 2 3 4 5 6 7 8 9 10 11 12 13 14 15);
}

impl Circuit for Totalistic {
    #[inline(always)]
    fn next<S: Simd, const N: usize>(&self, simd: S, rows: &[Row<Native<S>>]) -> [Native<S>; N] {
        let mut next = [Native::<S>::splat(simd, 0); N];
        let mut inputs = [[next[0]; 3]; N];
        let mut totals = [Total::of(rows, 0, self.neighbourhood); N];
        for (index, total) in totals.iter_mut().enumerate() {
            *total = Total::of(rows, index, self.neighbourhood);
        }
        macro_rules! with_pairs {
            ($($pairs:literal $is_that_many:ident),*) => {$(
                if self.tables[$pairs] != 0 {
                    for (index, &Total { ones, two_a, two_b, fours }) in totals.iter().enumerate() {
                        inputs[index] = [gates::$is_that_many(two_a, two_b, fours), rows[index + 1].cells, ones];
                    }
                    add_cases(&mut next, self.tables[$pairs], &inputs);
                }
            )*};
        }
        with_pairs!(0 no_pairs, 1 one_pair, 2 two_pairs, 3 three_pairs, 4 four_pairs);
        next
    }
}
