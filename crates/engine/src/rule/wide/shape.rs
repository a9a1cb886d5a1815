//! Which cells within range are neighbours, and what each weighs.

use crate::Point;

/// From this range on, a named shape has the same symmetries at every range.
const TELLING_RANGE: u32 = 6;

#[derive(PartialEq, Eq)]
pub enum Shape {
    Named(NamedShape),
    /// `N@` or `NW`.
    Listed {
        /// Row by row from the top left, the middle included.
        weights: Box<[i8]>,
        is_hexagonal: bool,
    },
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum NamedShape {
    Moore,
    VonNeumann,
    Circular,
    Euclidean,
    Checkerboard,
    AlignedCheckerboard,
    Cross,
    Saltire,
    Star,
    Hash,
    Hexagonal,
    Asterisk,
    Tripod,
}

impl NamedShape {
    pub fn from_letter(letter: char) -> Option<Self> {
        Some(match letter {
            'M' => Self::Moore,
            'N' => Self::VonNeumann,
            'C' => Self::Circular,
            '2' => Self::Euclidean,
            'B' => Self::Checkerboard,
            'D' => Self::AlignedCheckerboard,
            '+' => Self::Cross,
            'X' => Self::Saltire,
            '*' => Self::Star,
            '#' => Self::Hash,
            'H' => Self::Hexagonal,
            'A' => Self::Asterisk,
            '3' => Self::Tripod,
            _ => return None,
        })
    }

    /// For a place within range.
    fn holds(self, range: i32, x: i32, y: i32) -> bool {
        let is_on_axis = x == 0 || y == 0;
        let is_on_diagonal = x.abs() == y.abs();
        match self {
            Self::Moore => true,
            Self::VonNeumann => x.abs() + y.abs() <= range,
            Self::Circular => x * x + y * y <= range * range + range,
            Self::Euclidean => x * x + y * y <= range * range,
            Self::Checkerboard => (x + y) % 2 != 0,
            Self::AlignedCheckerboard => (x + y) % 2 == 0,
            Self::Cross => is_on_axis,
            Self::Saltire => is_on_diagonal,
            Self::Star => is_on_axis || is_on_diagonal,
            Self::Hash => x.abs() == 1 || y.abs() == 1,
            Self::Hexagonal => (x - y).abs() <= range,
            Self::Asterisk => is_on_axis || x == y,
            Self::Tripod => (is_on_axis && x + y < 0) || (x == y && x > 0),
        }
    }
}

impl Shape {
    pub fn weight(&self, range: u32, offset: Point) -> i32 {
        if offset.x.unsigned_abs().max(offset.y.unsigned_abs()) > range.into() {
            return 0;
        }
        let range = range as i32;
        let x = offset.x as i32;
        let y = offset.y as i32;
        match self {
            Self::Named(shape) => i32::from(offset != Point::ZERO && shape.holds(range, x, y)),
            Self::Listed { weights, .. } => weights[((y + range) * (2 * range + 1) + x + range) as usize].into(),
        }
    }

    pub fn highest_count(&self, range: u32) -> u32 {
        offsets(range).map(|offset| self.weight(range, offset).max(0) as u32).sum()
    }

    pub fn is_hexagonal(&self) -> bool {
        match self {
            Self::Named(shape) => matches!(shape, NamedShape::Hexagonal | NamedShape::Asterisk | NamedShape::Tripod),
            Self::Listed { is_hexagonal, .. } => *is_hexagonal,
        }
    }

    pub fn is_preserved_by(&self, range: u32, map: impl Fn(Point) -> Point) -> bool {
        let range = if matches!(self, Self::Named(_)) { range.min(TELLING_RANGE) } else { range };
        // The map is one-to-one, so if the neighbours are taken to neighbours, nothing else is.
        offsets(range).all(|offset| {
            let weight = self.weight(range, offset);
            weight == 0 || weight == self.weight(range, map(offset))
        })
    }

    pub fn heap_bytes(&self) -> usize {
        match self {
            Self::Named(_) => 0,
            Self::Listed { weights, .. } => weights.len(),
        }
    }
}

fn offsets(range: u32) -> impl Iterator<Item = Point> {
    let reach = i128::from(range);
    (-reach..reach + 1).flat_map(move |y| (-reach..reach + 1).map(move |x| Point::new(x, y)))
}
