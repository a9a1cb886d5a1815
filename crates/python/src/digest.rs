//! A hash of cells, for `Pattern.__hash__`.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};

use petri_engine::{LEAF_LEVEL, Pattern, Square};
use rustc_hash::FxHashMap;

/// Equal patterns may have unlike trees, so each is first brought to a centre that depends only on its cells.
pub fn digest(cells: &Pattern) -> u64 {
    let Some(bounds) = cells.bounds() else { return 0 };
    let (planes, level) = cells.to_plane_squares(bounds.min);
    let mut known = FxHashMap::default();
    hash((bounds, planes.each_ref().map(|plane| of_square(plane, level, &mut known))))
}

fn of_square(square: &Square, level: u32, known: &mut FxHashMap<usize, u64>) -> u64 {
    if square.is_empty() {
        return 0;
    }
    if level == LEAF_LEVEL {
        return hash(square.rows());
    }
    if let Some(&digest) = known.get(&square.identity()) {
        return digest;
    }
    let digest = hash(square.quadrants().each_ref().map(|quadrant| of_square(quadrant, level - 1, known)));
    known.insert(square.identity(), digest);
    digest
}

pub fn hash(value: impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(value)
}
