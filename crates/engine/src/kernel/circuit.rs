//! Rules as logic on whole rows of cells.

use fearless_simd::prelude::*;

use super::{Vector, Words, gates, outlined};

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

/// Computes a row's next generation.
pub trait Circuit {
    fn next<S: Simd>(&mut self, above: &Row<S>, here: &Row<S>, below: &Row<S>) -> Vector<S>;
}

/// The live cells in each block of nine: `ones + 2 * (two_a + two_b) + 4 * fours`.
struct Total<S: Simd> {
    ones: Vector<S>,
    two_a: Vector<S>,
    two_b: Vector<S>,
    fours: Vector<S>,
}

impl<S: Simd> Total<S> {
    #[inline(always)]
    fn of(above: &Row<S>, here: &Row<S>, below: &Row<S>) -> Self {
        Self {
            ones: gates::sum(here.ones, below.ones, above.ones),
            two_a: gates::carry(here.ones, below.ones, above.ones),
            two_b: gates::sum(here.twos, below.twos, above.twos),
            fours: gates::carry(here.twos, below.twos, above.twos),
        }
    }
}

/// B3/S23 in nine three-input gates, the two in [`Row::new`] included.
#[derive(Clone, Copy)]
pub struct Conway;

impl Circuit for Conway {
    #[inline(always)]
    fn next<S: Simd>(&mut self, above: &Row<S>, here: &Row<S>, below: &Row<S>) -> Vector<S> {
        let Total { ones, two_a, two_b, fours } = Total::of(above, here, below);
        let candidate = gates::candidate(gates::not_zero_or_four(fours, two_a, two_b), here.cells, ones);
        gates::verdict(candidate, fours, ones)
    }
}

/// Any rule that depends only on the count of eight neighbours, as a polynomial over bits.
///
/// The total is `ones + 2 * pairs`, with 0 to 4 pairs. The next state is the xor of five terms, one each for
/// 1, `two_a ^ two_b`, and so on, and each term is `k0 ^ k1·ones ^ live·(k2 ^ k3·ones)`.
#[derive(Clone)]
pub struct Totalistic {
    coefficients: [[Words; 4]; 5],
}

impl Totalistic {
    pub fn new(births: u16, survivals: u16) -> Self {
        // Bit n says whether a cell lives with a total of n, itself included.
        let totals = [u32::from(births), u32::from(survivals) << 1];
        let mut terms = [0, 1, 2, 3, 4].map(|pairs| {
            let [dead, live] = totals.map(|totals| [0, 1].map(|ones| totals >> (2 * pairs + ones) & 1));
            [dead[0], dead[0] ^ dead[1], dead[0] ^ live[0], dead[0] ^ dead[1] ^ live[0] ^ live[1]]
        });
        // Term n is present when the bits of n are among those of `pairs`, so take off the lower terms.
        for (term, lower) in [(1, 0), (3, 2), (2, 0), (3, 1), (4, 0)] {
            terms[term] = std::array::from_fn(|k| terms[term][k] ^ terms[lower][k]);
        }
        Self { coefficients: terms.map(|term| term.map(|bit| Words([u64::from(bit).wrapping_neg(); 8]))) }
    }

    #[inline(always)]
    fn term<S: Simd>(&self, index: usize, live: Vector<S>, ones: Vector<S>) -> Vector<S> {
        let ([k0, k1, k2, k3], simd) = (&self.coefficients[index], live.simd);
        let constant = gates::multiply_add(ones, k1.load(simd), k0.load(simd));
        gates::multiply_add(gates::multiply_add(ones, k3.load(simd), k2.load(simd)), live, constant)
    }
}

impl Circuit for Totalistic {
    #[inline(always)]
    fn next<S: Simd>(&mut self, above: &Row<S>, here: &Row<S>, below: &Row<S>) -> Vector<S> {
        let Total { ones, two_a, two_b, fours } = Total::of(above, here, below);
        let live = here.cells;
        let (pairs_1, pairs_2, pairs_4) =
            (two_a ^ two_b, gates::multiply_add(two_a, two_b, fours), two_a & two_b & fours);
        let low = gates::multiply_add(self.term(1, live, ones), pairs_1, self.term(0, live, ones));
        let high = gates::multiply_add(self.term(3, live, ones), pairs_1, self.term(2, live, ones));
        gates::multiply_add(self.term(4, live, ones), pairs_4, gates::multiply_add(high, pairs_2, low))
    }
}
