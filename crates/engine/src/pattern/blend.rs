//! Set operations on patterns. Their cost follows the distinct squares involved, not the cells.

use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};

use super::{LEAF_LEVEL, Pattern, Square, level_covering, square::quadrant_offset};
use crate::{Point, Rect};

/// How the cells of a second pattern act on a first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Blend {
    /// Live in either, and in the second's state if in both.
    Or,
    /// Live in just one.
    Xor,
    /// Live in both, in the first's state.
    And,
    /// Live in the first but not the second.
    Subtract,
}

impl Pattern {
    /// Combines two patterns cell by cell.
    pub fn blended(&self, other: &Self, blend: Blend) -> Self {
        let Aligned { first, second, level, centre } = Aligned::new(self, other);
        let root = Blender { blend, known: FxHashMap::default() }.blend(&first, &second, level);
        let cells = Self::from_square(root, level, centre);
        if self.has_states() || other.has_states() {
            cells.with_planes(self.blended_planes(other, blend))
        } else {
            cells
        }
    }

    /// The cells inside a rectangle.
    pub fn clipped(&self, area: Rect) -> Self {
        if area.encloses(self.extent()) { self.clone() } else { self.blended(&self.mask(area), Blend::And) }
    }

    /// The cells outside a rectangle.
    pub fn without(&self, area: Rect) -> Self {
        self.blended(&self.mask(area), Blend::Subtract)
    }

    /// As much of a solid rectangle as matters to this pattern, on its lattice.
    fn mask(&self, area: Rect) -> Self {
        area.intersection(self.extent()).map(|area| Self::solid(area, self.centre)).unwrap_or_default()
    }

    /// A rectangle of live cells, in a tree about this centre.
    pub(crate) fn solid(area: Rect, centre: Point) -> Self {
        let level = level_covering(area, centre);
        let corner = centre - Point::diagonal(1 << (level - 1));
        Self::from_square(solid(area.translated(-corner), level, &mut FxHashMap::default()), level, centre)
    }
}

/// The roots of two patterns, at one level about one centre.
struct Aligned {
    first: Square,
    second: Square,
    level: u32,
    centre: Point,
}

impl Aligned {
    /// The centre is that of the larger pattern, which is dearer to move.
    fn new(first: &Pattern, second: &Pattern) -> Self {
        let centre = if first.leaf_count() >= second.leaf_count() { first.centre } else { second.centre };
        let first = first.recentred(centre);
        let second = second.recentred(centre);
        let level = first.level.max(second.level);
        Self { first: first.root_at_level(level), second: second.root_at_level(level), level, centre }
    }
}

/// The part of `area` that lies in a square whose top left is the origin.
fn solid(area: Rect, level: u32, known: &mut FxHashMap<(Rect, u32), Square>) -> Square {
    let Some(area) = area.intersection(Rect::new(Point::ZERO, 1 << level, 1 << level)) else { return Square::EMPTY };
    if let Some(square) = known.get(&(area, level)) {
        return square.clone();
    }
    let square = if level == LEAF_LEVEL {
        let row = u32::MAX >> (32 - area.width()) << area.min.x;
        Square::leaf(std::array::from_fn(|y| if (area.min.y..area.end.y).contains(&(y as i128)) { row } else { 0 }))
    } else {
        Square::join(std::array::from_fn(|q| solid(area.translated(-quadrant_offset(q, level)), level - 1, known)))
    };
    known.insert((area, level), square.clone());
    square
}

struct Blender {
    blend: Blend,
    known: FxHashMap<[usize; 2], Square>,
}

impl Blender {
    fn blend(&mut self, first: &Square, second: &Square, level: u32) -> Square {
        let pair = [first.identity(), second.identity()];
        let are_the_same = first.identity() == second.identity();
        let second_is_solid = 1u64.checked_shl(2 * level) == Some(second.cell_count());
        match self.blend {
            Blend::And if first.is_empty() || second.is_empty() => return Square::EMPTY,
            Blend::And if second_is_solid || are_the_same => return first.clone(),
            Blend::Subtract if first.is_empty() || second_is_solid => return Square::EMPTY,
            Blend::Subtract | Blend::Xor if are_the_same => return Square::EMPTY,
            _ if second.is_empty() || are_the_same => return first.clone(),
            _ if first.is_empty() => return second.clone(),
            _ => {}
        }
        if let Some(square) = self.known.get(&pair) {
            return square.clone();
        }
        let square = if level == LEAF_LEVEL {
            let a = first.rows();
            let b = second.rows();
            Square::leaf(std::array::from_fn(|y| match self.blend {
                Blend::Or => a[y] | b[y],
                Blend::Xor => a[y] ^ b[y],
                Blend::And => a[y] & b[y],
                Blend::Subtract => a[y] & !b[y],
            }))
        } else {
            Square::join(std::array::from_fn(|q| self.blend(&first.quadrants()[q], &second.quadrants()[q], level - 1)))
        };
        if first.is_shared() || second.is_shared() {
            self.known.insert(pair, square.clone());
        }
        square
    }
}

impl PartialEq for Pattern {
    fn eq(&self, other: &Self) -> bool {
        if self.cell_count() != other.cell_count() || self.planes != other.planes {
            return false;
        }
        let Aligned { first, second, level, .. } = Aligned::new(self, other);
        same_cells(&first, &second, level, &mut FxHashSet::default())
    }
}

impl Eq for Pattern {}

fn same_cells(a: &Square, b: &Square, level: u32, compared: &mut FxHashSet<[usize; 2]>) -> bool {
    if a.identity() == b.identity() {
        true
    } else if a.cell_count() != b.cell_count() {
        false
    } else if level == LEAF_LEVEL {
        a.rows() == b.rows()
    } else {
        // Any difference ends the whole comparison, so a pair met before was equal.
        let met_before = (a.is_shared() || b.is_shared()) && !compared.insert([a.identity(), b.identity()]);
        met_before || a.quadrants().iter().zip(b.quadrants()).all(|(a, b)| same_cells(a, b, level - 1, compared))
    }
}
