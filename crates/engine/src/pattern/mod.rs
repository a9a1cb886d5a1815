//! Patterns: immutable sets of live cells.
//!
//! A pattern is a quadtree and the position of its centre. The centre can be anywhere, so moving a pattern is free.
//! The tree grows and shrinks only about that centre, so its squares stay on one lattice and can be shared from
//! one snapshot to the next. Two patterns are brought to the same centre before they are compared or blended.

mod blend;
mod builder;
mod measure;
mod mosaic;
mod sample;
mod serialise;
mod square;
mod state_runs;
mod states;
mod transform;
mod walk;

use std::fmt;

pub use blend::Blend;
pub use builder::PatternBuilder;
pub(crate) use mosaic::Mosaic;
pub use sample::Viewport;
pub use square::{LEAF_LEVEL, LEAF_SIDE, LeafRows, Square};
pub use state_runs::{PlaneSquares, StateRun};
pub use states::{MOST_PLANES, State};

use crate::{Point, Rect};

/// An exact number of live cells.
pub type Population = num_bigint::BigUint;

/// The root is never a leaf, so that it always has quadrants.
const MIN_LEVEL: u32 = LEAF_LEVEL + 1;

/// Resumable work may pause after this many leaves.
const LEAVES_PER_PIECE: u32 = 4096;

/// `Debug` draws patterns up to this many cells on a side.
const LARGEST_PICTURE: i128 = 120;

/// A set of live cells. Cloning is free, and edits return a new pattern that shares what did not change.
///
/// Under a rule with more states, each cell has a [`State`] too. Whatever returns a pattern keeps them; whatever counts
/// or lists cells takes in all that are not in state 0.
///
/// ```
/// # use petri_engine::{Blend, Orientation, Pattern};
/// let bar = Pattern::from_picture("ooo");
/// let corner = bar.blended(&bar.oriented(Orientation::TRANSPOSE), Blend::Or);
/// assert_eq!(corner, Pattern::from_picture("ooo o.. o.."));
/// ```
#[derive(Clone)]
pub struct Pattern {
    root: Square,
    level: u32,
    /// The top left cell of the root's south-east quadrant.
    centre: Point,
    /// Only if some cell is above state 1.
    planes: Option<states::Planes>,
}

impl Default for Pattern {
    fn default() -> Self {
        Self { root: Square::EMPTY, level: MIN_LEVEL, centre: Point::ZERO, planes: None }
    }
}

impl Pattern {
    /// The pattern in a square above [`LEAF_LEVEL`], whose south-east quadrant starts at `centre`.
    pub fn from_square(mut root: Square, mut level: u32, centre: Point) -> Self {
        assert!(level >= MIN_LEVEL, "a pattern's root must have quadrants");
        while level > MIN_LEVEL {
            let quadrants = root.quadrants();
            let only_inner = |q: usize| (0..4).all(|i| i == 3 - q || quadrants[q].quadrants()[i].is_empty());
            if !(0..4).all(only_inner) {
                break;
            }
            root = Square::join(std::array::from_fn(|q| quadrants[q].quadrants()[3 - q].clone()));
            level -= 1;
        }
        Self { root, level, centre, planes: None }
    }

    /// Reads rows that are set apart by white space, with `.` for a dead cell. The top left is the origin.
    pub fn from_picture(picture: &str) -> Self {
        let mut builder = PatternBuilder::new(Point::ZERO);
        for (row, y) in picture.split_whitespace().zip(0..) {
            for (mark, x) in row.chars().zip(0..) {
                if mark != '.' {
                    builder.add_run(Point::new(x, y), 1);
                }
            }
        }
        builder.finish()
    }

    /// The tree and its level, for the square whose south-east quadrant starts at `centre`.
    pub fn to_square(&self, centre: Point) -> (Square, u32) {
        let Self { root, level, .. } = self.recentred(centre);
        (root, level)
    }

    /// Whether no cell is live.
    pub fn is_empty(&self) -> bool {
        self.root.is_empty()
    }

    /// Whether a cell is live.
    pub fn contains(&self, cell: Point) -> bool {
        if !self.extent().contains(cell) {
            return false;
        }
        let Point { x, y } = cell - self.extent().min;
        let mut square = &self.root;
        for bit in (LEAF_LEVEL..self.level).rev() {
            let quadrant = 2 * (y >> bit & 1) + (x >> bit & 1);
            square = &square.quadrants()[quadrant as usize];
        }
        square.rows()[y as usize % LEAF_SIDE] >> (x as usize % LEAF_SIDE) & 1 == 1
    }

    pub(crate) fn root(&self) -> &Square {
        &self.root
    }

    pub(crate) fn level(&self) -> u32 {
        self.level
    }

    pub(crate) fn centre(&self) -> Point {
        self.centre
    }

    /// The cells that the root covers.
    pub(crate) fn extent(&self) -> Rect {
        Rect::new(self.centre, 0, 0).expanded(1 << (self.level - 1))
    }

    pub(crate) fn root_at_level(&self, level: u32) -> Square {
        let mut root = self.root.clone();
        for _ in self.level..level {
            root = root.padded();
        }
        root
    }
}

/// The level of the smallest root about `centre` that covers `area`.
fn level_covering(area: Rect, centre: Point) -> u32 {
    let Rect { min, end } = area.translated(-centre);
    let reach = (-min.x).max(-min.y).max(end.x).max(end.y).max(1) as u128;
    (reach.next_power_of_two().ilog2() + 1).max(MIN_LEVEL)
}

impl FromIterator<Point> for Pattern {
    fn from_iter<I: IntoIterator<Item = Point>>(cells: I) -> Self {
        let mut builder = PatternBuilder::new(Point::ZERO);
        for cell in cells {
            builder.add_run(cell, 1);
        }
        builder.finish()
    }
}

/// Shows small patterns as pictures, so that a failed test can be read at a glance.
impl fmt::Debug for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(Rect { min, end }) = self.bounds() else { return write!(f, "no cells") };
        write!(f, "{} cells from ({}, {}) to ({}, {})", self.population(), min.x, min.y, end.x - 1, end.y - 1)?;
        if (end.x - min.x).max(end.y - min.y) <= LARGEST_PICTURE {
            for y in min.y..end.y {
                let mark = |x| if self.contains(Point::new(x, y)) { 'o' } else { '.' };
                write!(f, "\n{}", (min.x..end.x).map(mark).collect::<String>())?;
            }
        }
        Ok(())
    }
}
