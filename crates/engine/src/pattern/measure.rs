//! A pattern's population, bounds and size in memory.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Pattern, Population, Square};
use crate::{Rect, quadtree};

impl Pattern {
    /// The exact number of live cells.
    pub fn population(&self) -> Population {
        population(&self.root, &mut FxHashMap::default())
    }

    /// The number of live cells, or `u64::MAX` if there are more. Free.
    pub fn cell_count(&self) -> u64 {
        self.root.cell_count()
    }

    /// How many leaves are occupied, saturating: the cost of visiting every cell. Free.
    pub fn leaf_count(&self) -> u32 {
        self.root.leaf_count()
    }

    /// The smallest rectangle that holds every live cell.
    pub fn bounds(&self) -> Option<Rect> {
        quadtree::bounds(&self.root, self.level, self.centre)
    }

    /// Roughly the heap that this pattern takes beyond what it shares, place for place, with `base`.
    pub fn bytes_beyond(&self, base: &Self) -> usize {
        let level = self.level.max(base.level);
        let base_root = if base.centre == self.centre { base.root_at_level(level) } else { Square::EMPTY };
        let planes = self.planes.iter().flat_map(|planes| planes.iter().enumerate());
        let bytes_of_planes: usize = planes.map(|(bit, plane)| plane.bytes_beyond(&base.plane(bit))).sum();
        bytes_beyond(&self.root_at_level(level), &base_root, &mut FxHashSet::default()) + bytes_of_planes
    }
}

fn population(square: &Square, known: &mut FxHashMap<usize, Population>) -> Population {
    if square.cell_count() < u64::MAX {
        return square.cell_count().into();
    }
    if let Some(cells) = known.get(&square.identity()) {
        return cells.clone();
    }
    let cells: Population = square.quadrants().iter().map(|quadrant| population(quadrant, known)).sum();
    known.insert(square.identity(), cells.clone());
    cells
}

fn bytes_beyond(square: &Square, base: &Square, counted: &mut FxHashSet<usize>) -> usize {
    if square.is_empty() || square.identity() == base.identity() {
        return 0;
    }
    let is_shared = square.is_shared();
    if is_shared && !counted.insert(square.identity()) {
        return 0;
    }
    let mut bytes = square.own_bytes();
    for (part, base) in square.quadrants().iter().zip(base.quadrants()) {
        if is_shared || !part.is_leaf() {
            bytes += bytes_beyond(part, base, counted);
        } else if part.identity() != base.identity() {
            // Looking whether a soup's leaves are shared would take most of the time, so shared ones count again.
            bytes += part.own_bytes();
        }
    }
    bytes
}
