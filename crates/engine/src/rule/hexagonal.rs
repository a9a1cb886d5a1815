//! The letters for arrangements of neighbours on hexagons: ortho, meta and para, as on a benzene ring.

use super::{
    Cells,
    hensel::{E, N, NW, S, SE, W},
};

/// The neighbours, going round.
const RING: [Cells; 6] = [N, E, SE, S, W, NW];

/// The letters that may follow a count.
pub fn letters(count: u32) -> &'static str {
    if (2..=4).contains(&count) { "omp" } else { "" }
}

pub fn letter(neighbours: Cells) -> Option<char> {
    let count = neighbours.count_ones();
    // Four are named after the two that are dead.
    let named = if count == 4 { !neighbours } else { neighbours };
    let is_named = |place: usize| named & RING[place % 6] != 0;
    let pairs_apart = |steps: usize| (0..6).filter(|&place| is_named(place) && is_named(place + steps)).count();
    match (count, pairs_apart(1)) {
        (2 | 4, 1) | (3, 2) => Some('o'),
        (2 | 4, _) if pairs_apart(2) == 1 => Some('m'),
        (3, 1) => Some('m'),
        (2..=4, _) => Some('p'),
        _ => None,
    }
}
