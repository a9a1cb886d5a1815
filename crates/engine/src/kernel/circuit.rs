//! Rules as logic on whole rows of cells.

use fearless_simd::prelude::*;

use super::{Vector, gates, outlined};

/// Rows of cells with what the rows above and below both need: each cell's neighbours to the sides,
/// and the two-bit sum of the three. The compiler drops the parts that a circuit does not read.
#[derive(Clone, Copy)]
pub struct Row<S: Simd> {
    pub west: Vector<S>,
    pub cells: Vector<S>,
    pub east: Vector<S>,
    ones: Vector<S>,
    twos: Vector<S>,
}

/// Applies one expression to every part of a row.
macro_rules! map_row {
    ($row:expr, |$part:ident| $moved:expr) => {
        map_row!($row, |$part| $moved, west cells east ones twos)
    };
    ($row:expr, |$part:ident| $moved:expr, $($field:ident)*) => {
        Row { $($field: { let $part = $row.$field; $moved }),* }
    };
}

impl<S: Simd> Row<S> {
    #[inline(always)]
    pub fn new(cells: Vector<S>) -> Self {
        let (west, east) = outlined(
            cells.simd,
            #[inline(always)]
            || (cells + cells, cells >> 1),
        );
        Self { west, cells, east, ones: gates::sum(west, east, cells), twos: gates::carry(west, east, cells) }
    }

    /// Each lane takes the row from the lane before it.
    #[inline(always)]
    pub fn of_previous_lane(&self) -> Self {
        map_row!(self, |part| rotated(part, 7))
    }

    /// Each lane takes the row from the lane after it.
    #[inline(always)]
    pub fn of_next_lane(&self) -> Self {
        map_row!(self, |part| rotated(part, 1))
    }
}

/// Lane i takes lane i + `by`. The compiler finds the one shuffle that does it.
#[inline(always)]
fn rotated<S: Simd>(vector: Vector<S>, by: usize) -> Vector<S> {
    let lanes = *vector;
    let mut moved = lanes;
    for (index, lane) in moved.iter_mut().enumerate() {
        *lane = lanes[(index + by) % lanes.len()];
    }
    Vector::load_array(vector.simd, moved)
}

/// A rule, for rows of cells.
pub trait Circuit {
    /// The next generation of N rows, given those and one more above and below.
    fn next<S: Simd, const N: usize>(&self, rows: &[Row<S>]) -> [Vector<S>; N];
}

/// The live cells in each block of nine are `ones + 2 * pairs`, and `pairs` is `two_a + two_b + 2 * fours`.
#[derive(Clone, Copy)]
struct Total<S: Simd> {
    ones: Vector<S>,
    two_a: Vector<S>,
    two_b: Vector<S>,
    fours: Vector<S>,
}

impl<S: Simd> Total<S> {
    /// For the row after `rows[index]`. Where gates have two inputs, rows 0 and 1 (and 2 and 3) share the half of the
    /// sum that comes from the two of them, so that goes first.
    #[inline(always)]
    fn of(rows: &[Row<S>], index: usize) -> Self {
        let (a, b, c) = (&rows[index | 1], &rows[(index | 1) + 1], &rows[index + index % 2 * 2]);
        Self {
            ones: gates::sum(a.ones, b.ones, c.ones),
            two_a: gates::carry(a.ones, b.ones, c.ones),
            two_b: gates::sum(a.twos, b.twos, c.twos),
            fours: gates::carry(a.twos, b.twos, c.twos),
        }
    }
}

/// B3/S23 in nine three-input gates, the two in [`Row::new`] included.
#[derive(Clone, Copy)]
pub struct Conway;

impl Circuit for Conway {
    #[inline(always)]
    fn next<S: Simd, const N: usize>(&self, rows: &[Row<S>]) -> [Vector<S>; N] {
        let mut next = [rows[0].cells; N];
        for (index, next) in next.iter_mut().enumerate() {
            let Total { ones, two_a, two_b, fours } = Total::of(rows, index);
            let candidate = gates::candidate(gates::not_zero_or_four(fours, two_a, two_b), rows[index + 1].cells, ones);
            *next = gates::verdict(candidate, fours, ones);
        }
        next
    }
}

/// Any rule that depends only on the count of eight neighbours.
///
/// For each number of pairs, the next state is one of 16 functions of the cell and `ones`. Jumping to the code for
/// that function costs less than computing with masks, since the jump is always the same and serves several rows.
#[derive(Clone)]
pub struct Totalistic {
    /// By the number of pairs, a truth table: bit `2 * live + ones`.
    tables: [u8; 5],
}

impl Totalistic {
    pub fn new(births: u16, survivals: u16) -> Self {
        // A live cell counts itself.
        Self { tables: [0, 2, 4, 6, 8].map(|total| (births >> total & 3 | (survivals << 1 >> total & 3) << 2) as u8) }
    }
}

/// Adds to `next` the cells that a truth table lets live, among those that are `chosen`.
#[inline(always)]
fn add_cases<S: Simd, const N: usize>(next: &mut [Vector<S>; N], table: u8, inputs: &[[Vector<S>; 3]; N]) {
    macro_rules! cases {
        ($($table:literal)*) => {
            match table {
                $($table => for (next, &[chosen, live, ones]) in next.iter_mut().zip(inputs) {
                    *next = gates::case::<S, $table>(*next, chosen, live, ones);
                })*
                _ => {}
            }
        };
    }
    cases!(1 2 3 4 5 6 7 8 9 10 11 12 13 14 15);
}

impl Circuit for Totalistic {
    #[inline(always)]
    fn next<S: Simd, const N: usize>(&self, rows: &[Row<S>]) -> [Vector<S>; N] {
        let mut next = [Vector::splat(rows[0].cells.simd, 0); N];
        let (mut totals, mut inputs) = ([Total::of(rows, 0); N], [[next[0]; 3]; N]);
        for (index, total) in totals.iter_mut().enumerate() {
            *total = Total::of(rows, index);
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
