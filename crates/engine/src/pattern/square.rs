//! The quadtree that patterns are made of.

use std::sync::Arc;

use crate::Point;
use crate::quadtree::Quadtree;

/// A square of level k is 2^k cells on a side. Leaves have this level.
pub const LEAF_LEVEL: u32 = 5;
/// The side of a leaf in cells.
pub const LEAF_SIDE: usize = 1 << LEAF_LEVEL;
/// A leaf's cells: bit x of row y.
pub type LeafRows = [u32; LEAF_SIDE];

/// An immutable square of cells whose parts may be shared, within one pattern and between patterns.
/// It does not know its level; whoever holds it does.
#[derive(Clone, Default)]
pub struct Square(Node);

#[derive(Clone, Default)]
enum Node {
    #[default]
    Empty,
    Leaf(Arc<Leaf>),
    Branch(Arc<Branch>),
}

struct Leaf {
    rows: LeafRows,
    cells: u32,
}

struct Branch {
    quadrants: [Square; 4],
    cells: u64,
    leaves: u32,
    density: f32,
}

const COUNTS_AND_ALLOCATOR_BYTES: usize = 32;

static NO_ROWS: LeafRows = [0; LEAF_SIDE];
static NO_QUADRANTS: [Square; 4] = [Square::EMPTY; 4];

impl Square {
    /// An empty square of any level.
    pub const EMPTY: Self = Self(Node::Empty);

    pub(crate) const LEAF_BYTES: usize = size_of::<Leaf>() + COUNTS_AND_ALLOCATOR_BYTES;
    pub(crate) const BRANCH_BYTES: usize = size_of::<Branch>() + COUNTS_AND_ALLOCATOR_BYTES;

    /// A square of [`LEAF_LEVEL`].
    pub fn leaf(rows: LeafRows) -> Self {
        match rows.iter().map(|row| row.count_ones()).sum() {
            0 => Self::EMPTY,
            cells => Self(Node::Leaf(Arc::new(Leaf { rows, cells }))),
        }
    }

    /// Joins four squares of one level: north-west, north-east, south-west, south-east.
    #[inline]
    pub fn join(quadrants: [Self; 4]) -> Self {
        let cells = quadrants.iter().map(Self::cell_count).fold(0, u64::saturating_add);
        if cells == 0 {
            return Self::EMPTY;
        }
        let leaves = quadrants.iter().map(Self::leaf_count).fold(0, u32::saturating_add);
        let density = quadrants.iter().map(Self::density).sum::<f32>() / 4.0;
        Self(Node::Branch(Arc::new(Branch { quadrants, cells, leaves, density })))
    }

    /// Whether no cell is live.
    pub fn is_empty(&self) -> bool {
        matches!(self.0, Node::Empty)
    }

    pub(crate) fn is_leaf(&self) -> bool {
        matches!(self.0, Node::Leaf(_))
    }

    /// The cells of a square of [`LEAF_LEVEL`].
    pub fn rows(&self) -> &LeafRows {
        if let Node::Leaf(leaf) = &self.0 { &leaf.rows } else { &NO_ROWS }
    }

    /// The quarters of a square above [`LEAF_LEVEL`], in the order of [`Square::join`].
    pub fn quadrants(&self) -> &[Self; 4] {
        if let Node::Branch(branch) = &self.0 { &branch.quadrants } else { &NO_QUADRANTS }
    }

    /// Tells shared squares apart for as long as they are alive. Empty squares are 0.
    pub fn identity(&self) -> usize {
        match &self.0 {
            Node::Empty => 0,
            Node::Leaf(leaf) => Arc::as_ptr(leaf).addr(),
            Node::Branch(branch) => Arc::as_ptr(branch).addr(),
        }
    }

    /// Whether a walk may meet this square twice, so that remembering it can pay.
    #[inline]
    pub fn is_shared(&self) -> bool {
        match &self.0 {
            Node::Empty => false,
            Node::Leaf(leaf) => Arc::strong_count(leaf) > 1,
            Node::Branch(branch) => Arc::strong_count(branch) > 1,
        }
    }

    /// Live cells, saturating.
    pub(crate) fn cell_count(&self) -> u64 {
        match &self.0 {
            Node::Empty => 0,
            Node::Leaf(leaf) => leaf.cells.into(),
            Node::Branch(branch) => branch.cells,
        }
    }

    /// Occupied leaves, each repeat counted, saturating.
    pub(crate) fn leaf_count(&self) -> u32 {
        match &self.0 {
            Node::Empty => 0,
            Node::Leaf(_) => 1,
            Node::Branch(branch) => branch.leaves,
        }
    }

    /// The share of cells that are live.
    pub(crate) fn density(&self) -> f32 {
        match &self.0 {
            Node::Empty => 0.0,
            Node::Leaf(leaf) => leaf.cells as f32 / (LEAF_SIDE * LEAF_SIDE) as f32,
            Node::Branch(branch) => branch.density,
        }
    }

    /// The heap that this square takes, without its quadrants.
    pub(crate) fn own_bytes(&self) -> usize {
        match &self.0 {
            Node::Empty => 0,
            Node::Leaf(_) => Self::LEAF_BYTES,
            Node::Branch(_) => Self::BRANCH_BYTES,
        }
    }

    /// The same cells in the middle of a square one level up.
    pub(crate) fn padded(&self) -> Self {
        Self::join(std::array::from_fn(|outer| {
            let mut corner = [Self::EMPTY; 4];
            corner[3 - outer] = self.quadrants()[outer].clone();
            Self::join(corner)
        }))
    }
}

impl Quadtree for &Square {
    fn key(self) -> usize {
        self.identity()
    }

    fn quadrant(self, index: usize) -> Self {
        &self.quadrants()[index]
    }

    fn leaf_rows(self) -> LeafRows {
        *self.rows()
    }
}

/// Where a quadrant starts within a square of this level.
pub(crate) fn quadrant_offset(quadrant: usize, level: u32) -> Point {
    Point::new((quadrant as i128 & 1) << (level - 1), (quadrant as i128 >> 1) << (level - 1))
}
