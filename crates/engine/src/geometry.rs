//! Cell coordinates: x grows rightwards and y downwards.

use std::ops::{Add, Mul, Neg, Sub};

use serde::{Deserialize, Serialize};

/// No live cell may lie further than this from the origin. The rest of an `i128` is headroom for arithmetic.
pub const COORDINATE_LIMIT: i128 = 1 << 120;

/// A cell's position, or the offset between two.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Point {
    /// The column.
    pub x: i128,
    /// The row.
    pub y: i128,
}

impl Point {
    /// The origin, or no offset.
    pub const ZERO: Self = Self::new(0, 0);

    /// The cell in column `x` of row `y`.
    pub const fn new(x: i128, y: i128) -> Self {
        Self { x, y }
    }

    /// The same distance on both axes.
    pub const fn diagonal(distance: i128) -> Self {
        Self::new(distance, distance)
    }

    /// Whether the cell lies within [`COORDINATE_LIMIT`].
    pub fn is_in_range(self) -> bool {
        self.x.unsigned_abs().max(self.y.unsigned_abs()) <= COORDINATE_LIMIT as u128
    }
}

impl Add for Point {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        self + -other
    }
}

impl Neg for Point {
    type Output = Self;
    fn neg(self) -> Self {
        self * -1
    }
}

impl Mul<i128> for Point {
    type Output = Self;
    fn mul(self, factor: i128) -> Self {
        Self::new(self.x * factor, self.y * factor)
    }
}

/// A rectangle of cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Rect {
    /// The top left cell.
    pub min: Point,
    /// Diagonally just past the bottom right cell.
    pub end: Point,
}

impl Rect {
    /// The rectangle of this size whose top left cell is `min`.
    pub fn new(min: Point, width: i128, height: i128) -> Self {
        Self { min, end: min + Point::new(width, height) }
    }

    /// The smallest rectangle that holds both cells.
    pub fn spanning(a: Point, b: Point) -> Self {
        Self::new(a, 1, 1).union(Self::new(b, 1, 1))
    }

    /// The number of columns.
    pub fn width(self) -> i128 {
        self.end.x - self.min.x
    }

    /// The number of rows.
    pub fn height(self) -> i128 {
        self.end.y - self.min.y
    }

    /// The number of cells, saturating.
    pub fn area(self) -> i128 {
        self.width().saturating_mul(self.height())
    }

    /// The middle cell, or the one just right of and below the middle.
    pub fn centre(self) -> Point {
        self.min + Point::new(self.width() / 2, self.height() / 2)
    }

    /// Whether the cell is inside.
    #[inline]
    pub fn contains(self, cell: Point) -> bool {
        (self.min.x..self.end.x).contains(&cell.x) && (self.min.y..self.end.y).contains(&cell.y)
    }

    /// Whether all of `other` is inside.
    #[inline]
    pub fn encloses(self, other: Self) -> bool {
        self.union(other) == self
    }

    /// The smallest rectangle that holds both.
    #[inline]
    pub fn union(self, other: Self) -> Self {
        Self {
            min: Point::new(self.min.x.min(other.min.x), self.min.y.min(other.min.y)),
            end: Point::new(self.end.x.max(other.end.x), self.end.y.max(other.end.y)),
        }
    }

    /// The cells in both, if there are any.
    #[inline]
    pub fn intersection(self, other: Self) -> Option<Self> {
        let min = Point::new(self.min.x.max(other.min.x), self.min.y.max(other.min.y));
        let end = Point::new(self.end.x.min(other.end.x), self.end.y.min(other.end.y));
        (min.x < end.x && min.y < end.y).then_some(Self { min, end })
    }

    /// With a margin added on every side.
    #[inline]
    pub fn expanded(self, margin: i128) -> Self {
        Self { min: self.min - Point::diagonal(margin), end: self.end + Point::diagonal(margin) }
    }

    /// Moved by `offset`.
    #[inline]
    pub fn translated(self, offset: Point) -> Self {
        Self { min: self.min + offset, end: self.end + offset }
    }

    /// Whether every cell lies within [`COORDINATE_LIMIT`].
    pub fn is_in_range(self) -> bool {
        self.min.is_in_range() && (self.end - Point::diagonal(1)).is_in_range()
    }
}

/// One of the eight ways to rotate and reflect: swap the axes first, then mirror.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Orientation {
    pub(crate) transpose: bool,
    pub(crate) flip_x: bool,
    pub(crate) flip_y: bool,
}

impl Orientation {
    /// No change.
    pub const IDENTITY: Self = Self::from_bits(0b000);
    /// Left and right change places.
    pub const FLIP_X: Self = Self::from_bits(0b001);
    /// Top and bottom change places.
    pub const FLIP_Y: Self = Self::from_bits(0b010);
    /// Half a turn.
    pub const HALF_TURN: Self = Self::from_bits(0b011);
    /// Rows become columns.
    pub const TRANSPOSE: Self = Self::from_bits(0b100);
    /// A quarter turn clockwise.
    pub const CLOCKWISE: Self = Self::from_bits(0b101);
    /// A quarter turn anticlockwise.
    pub const ANTICLOCKWISE: Self = Self::from_bits(0b110);

    const fn from_bits(bits: u8) -> Self {
        Self { transpose: bits & 4 != 0, flip_y: bits & 2 != 0, flip_x: bits & 1 != 0 }
    }

    /// All eight, the identity first.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..8).map(Self::from_bits)
    }

    /// The one that undoes this.
    pub(crate) fn inverse(self) -> Self {
        if self.transpose { Self { flip_x: self.flip_y, flip_y: self.flip_x, ..self } } else { self }
    }

    /// Where a cell goes when the plane is turned about the cell at the origin.
    pub fn apply(self, cell: Point) -> Point {
        let Point { x, y } = if self.transpose { Point::new(cell.y, cell.x) } else { cell };
        Point::new(if self.flip_x { -x } else { x }, if self.flip_y { -y } else { y })
    }

    /// Where a rectangle goes when the plane is turned about the cell at the origin.
    pub fn apply_to_rect(self, rect: Rect) -> Rect {
        Rect::spanning(self.apply(rect.min), self.apply(rect.end - Point::diagonal(1)))
    }
}
