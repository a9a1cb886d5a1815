//! How cells lie at the bottom of the tree, which is all that differs from one family of rules to another.
//!
//! ```text
//!              Bits                  Planes                          Bytes
//! rules        two states            History, Super, Generations     rule tables
//! smallest     a leaf of 32 by 32    a node that stacks a leaf of    a leaf of 4 by 4 states
//! square       bits                  32 by 32 bits for each plane
//! base case    64 by 64, circuit     64 by 64, circuit               8 by 8, decision tree
//! ```

mod bits;
mod bytes;
mod planes;

pub use bits::Bits;
pub use bytes::Bytes;
pub use planes::Planes;

use super::node::Id;
use super::scratch::Scratch;
use super::store::SquareStore;
use super::table::{Full, Item};
use crate::{LeafRows, MOST_PLANES, Square, Work};

/// A pattern with states has a tree of its occupied cells, and then one for each plane.
pub const STATE_TREES: usize = 1 + MOST_PLANES;

/// Which cells are meant.
#[derive(Clone, Copy, PartialEq)]
pub enum Cells {
    /// All that are not in state 0.
    Occupied,
    /// Those of [`Rule::counted_cells`](crate::Rule::counted_cells).
    Counted,
}

pub trait Layout: Clone + Send + Sync + 'static {
    type Leaf: Item + 'static;

    /// The level of the smallest squares.
    const SMALLEST_LEVEL: u32;
    /// The level of a node of four of them, which is stepped cell by cell.
    const BASE_LEVEL: u32 = Self::SMALLEST_LEVEL + 1;

    /// Finds the results of a batch of nodes of [`Layout::BASE_LEVEL`], and returns the work done.
    fn step_base_cases(
        &self,
        store: &SquareStore<Self::Leaf>,
        scratch: &mut Scratch,
        nodes: &[Id],
        step_log2: u32,
        results: &mut [Id],
    ) -> Result<Work, Full>;

    /// Finds the middle of each of the `squares` in the scratch space, as it is now.
    fn find_middles(
        &self,
        store: &SquareStore<Self::Leaf>,
        scratch: &mut Scratch,
        middles: &mut [Id],
    ) -> Result<(), Full>;

    /// The counted cells in one of the smallest squares.
    fn cell_count(&self, store: &SquareStore<Self::Leaf>, square: Id) -> u64;

    /// Some cells of a square of [`LEAF_LEVEL`](crate::LEAF_LEVEL).
    fn rows(&self, store: &SquareStore<Self::Leaf>, square: Id, cells: Cells) -> LeafRows;

    /// How many nodes lie on the way from one of the smallest squares to a leaf.
    #[cfg(test)]
    fn stack_depth(&self) -> u32 {
        0
    }
}

/// Converts squares of [`LEAF_LEVEL`](crate::LEAF_LEVEL) between the store and the leaves of a pattern's trees, of which
/// the first has the occupied cells.
pub trait Convert<const TREES: usize>: Layout {
    /// The work of converting one square, beyond that of a two-state leaf.
    const EXTRA_WORK: Work;

    fn import(
        &self,
        store: &SquareStore<Self::Leaf>,
        scratch: &mut Scratch,
        squares: &[[&Square; TREES]],
        ids: &mut [Id],
    ) -> Result<(), Full>;

    fn export(&self, store: &SquareStore<Self::Leaf>, square: Id) -> [Square; TREES];
}

/// The cells that any plane has.
fn occupied_rows(planes: &[LeafRows; MOST_PLANES]) -> LeafRows {
    std::array::from_fn(|y| planes.iter().fold(0, |any, rows| any | rows[y]))
}

fn state_leaves(planes: &[LeafRows; MOST_PLANES]) -> [Square; STATE_TREES] {
    std::array::from_fn(|tree| match tree.checked_sub(1) {
        None => Square::leaf(occupied_rows(planes)),
        Some(plane) => Square::leaf(planes[plane]),
    })
}
