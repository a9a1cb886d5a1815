//! What patterns and HashLife's store have in common, so that the bounds of either are found in one way.

use crate::{LEAF_LEVEL, LeafRows, Point, Rect};

/// A square of cells whose parts may be shared.
pub trait Quadtree: Copy {
    /// The same for squares that are shared, and 0 for empty ones.
    fn key(self) -> usize;
    fn quadrant(self, index: usize) -> Self;
    fn leaf_rows(self) -> LeafRows;
}

/// The smallest rectangle that holds every live cell of a root, whose south-east quadrant starts at `centre`.
pub fn bounds(root: impl Quadtree, level: u32, centre: Point) -> Option<Rect> {
    if root.key() == 0 {
        return None;
    }
    let square = Rect::new(centre, 0, 0).expanded(1 << (level - 1));
    let margin = |side| margin(root, level, side);
    Some(Rect {
        min: square.min + Point::new(margin(Side::Left), margin(Side::Top)),
        end: square.end - Point::new(margin(Side::Right), margin(Side::Bottom)),
    })
}

#[derive(Clone, Copy)]
enum Side {
    Left,
    Right,
    Top,
    Bottom,
}

impl Side {
    /// The quadrants that lie along this side.
    fn quadrants(self) -> [usize; 2] {
        match self {
            Self::Left => [0, 2],
            Self::Right => [1, 3],
            Self::Top => [0, 1],
            Self::Bottom => [2, 3],
        }
    }

    /// The empty distance between this side of a leaf and its first cell.
    fn leaf_margin(self, rows: LeafRows) -> u32 {
        let columns = || rows.iter().fold(0, |any, row| any | row);
        match self {
            Self::Left => columns().trailing_zeros(),
            Self::Right => columns().leading_zeros(),
            Self::Top => rows.iter().take_while(|&&row| row == 0).count() as u32,
            Self::Bottom => rows.iter().rev().take_while(|&&row| row == 0).count() as u32,
        }
    }
}

/// The empty distance between one side of the root and the first cell.
fn margin(root: impl Quadtree, level: u32, side: Side) -> i128 {
    let near = side.quadrants();
    let far = near.map(|quadrant| 3 - quadrant);
    // The distinct occupied squares that are nearest to the side.
    let mut front = vec![root];
    let mut next = Vec::new();
    let mut margin = 0;
    for level in (LEAF_LEVEL..level).rev() {
        add_occupied(&front, near, &mut next);
        if next.is_empty() {
            margin += 1 << level;
            add_occupied(&front, far, &mut next);
        }
        next.sort_unstable_by_key(|square| square.key());
        next.dedup_by_key(|square| square.key());
        front.clear();
        std::mem::swap(&mut front, &mut next);
    }
    let within_leaves = front.into_iter().map(|leaf| side.leaf_margin(leaf.leaf_rows())).min();
    margin + i128::from(within_leaves.unwrap_or(0))
}

fn add_occupied<Q: Quadtree>(squares: &[Q], quadrants: [usize; 2], parts: &mut Vec<Q>) {
    for square in squares {
        for quadrant in quadrants {
            let part = square.quadrant(quadrant);
            if part.key() != 0 {
                parts.push(part);
            }
        }
    }
}
