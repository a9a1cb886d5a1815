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
    let rows = |leaf: LeafRows| leaf.iter().enumerate().map(|(y, &row)| u32::from(row != 0) << y).sum::<u32>();
    let columns = |leaf: LeafRows| leaf.iter().fold(0, |any, row| any | row);
    let left = margin(root, level, [0, 2], |leaf| columns(leaf).trailing_zeros());
    let right = margin(root, level, [1, 3], |leaf| columns(leaf).leading_zeros());
    let top = margin(root, level, [0, 1], |leaf| rows(leaf).trailing_zeros());
    let bottom = margin(root, level, [2, 3], |leaf| rows(leaf).leading_zeros());
    let Rect { min, end } = Rect::new(centre, 0, 0).expanded(1 << (level - 1));
    Some(Rect { min: min + Point::new(left, top), end: end - Point::new(right, bottom) })
}

/// The empty distance between one side of the root, along which the `near` quadrants lie, and the first cell.
fn margin(root: impl Quadtree, level: u32, near: [usize; 2], leaf_margin: impl Fn(LeafRows) -> u32) -> i128 {
    let (mut front, mut next, mut margin) = (vec![root], Vec::new(), 0);
    for level in (LEAF_LEVEL..level).rev() {
        for side in [near, near.map(|q| 3 - q)] {
            next.extend(
                front.iter().flat_map(|square| side.map(|q| square.quadrant(q))).filter(|part| part.key() != 0),
            );
            if !next.is_empty() {
                break;
            }
            margin += 1 << level;
        }
        next.sort_unstable_by_key(|square| square.key());
        next.dedup_by_key(|square| square.key());
        front.clear();
        std::mem::swap(&mut front, &mut next);
    }
    margin + i128::from(front.into_iter().map(|leaf| leaf_margin(leaf.leaf_rows())).min().unwrap_or(0))
}
