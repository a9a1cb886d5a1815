//! Hensel's letters, which name each arrangement of neighbours up to rotation and reflection.

use std::sync::LazyLock;

use super::{CENTRE, Cells, Neighbourhood};
use crate::{Orientation, Point};

pub const NW: Cells = 256;
pub const N: Cells = 128;
pub const NE: Cells = 64;
pub const W: Cells = 32;
pub const E: Cells = 8;
pub const SW: Cells = 4;
pub const S: Cells = 2;
pub const SE: Cells = 1;

/// One example of each letter for one to four neighbours. Five to seven are their complements.
#[rustfmt::skip]
const EXAMPLES: [(char, Cells); 31] = [
    ('c', NW), ('e', N),
    ('a', N | NW), ('c', NE | NW), ('e', N | W), ('i', E | W), ('k', E | NW), ('n', NE | SW),
    ('a', N | W | NW), ('c', NE | SW | NW), ('e', N | E | W), ('i', N | NE | NW), ('j', N | NE | W),
    ('k', N | E | SW), ('n', NE | W | NW), ('q', N | NE | SW), ('r', E | W | NW), ('y', E | SW | NW),
    ('a', N | NE | W | NW), ('c', NE | SE | SW | NW), ('e', N | E | S | W), ('i', NE | E | W | NW),
    ('j', N | E | SW | W), ('k', N | E | SW | NW), ('n', N | NE | SW | NW), ('q', N | NE | E | SW),
    ('r', N | E | W | NW), ('t', E | SW | W | NW), ('w', N | NE | SW | W), ('y', NE | E | SW | NW),
    ('z', NE | E | SW | W),
];

/// The letter of each neighbourhood; none with 0 or 8 neighbours.
static LETTERS: LazyLock<[Option<char>; 512]> = LazyLock::new(|| {
    let mut letters = [None; 512];
    for (letter, example) in EXAMPLES {
        for cells in Orientation::all().map(|orientation| oriented(example, orientation)) {
            let complement = if cells.count_ones() < 4 { cells ^ Neighbourhood::Moore.mask() } else { cells };
            for cells in [cells, cells | CENTRE, complement, complement | CENTRE] {
                letters[usize::from(cells)] = Some(letter);
            }
        }
    }
    letters
});

pub fn oriented(cells: Cells, orientation: Orientation) -> Cells {
    let moved = |bit: i128| {
        let to = orientation.apply(Point::new(bit % 3 - 1, bit / 3 - 1));
        (cells >> bit & 1) << (to.y * 3 + to.x + 4)
    };
    (0..9).map(moved).sum()
}

pub fn letter(cells: Cells) -> Option<char> {
    LETTERS[usize::from(cells)]
}

/// The letters that may follow a count, alphabetically, each with an example.
pub fn letters(count: u32) -> impl Iterator<Item = (char, Cells)> {
    let complement = if count > 4 { Neighbourhood::Moore.mask() } else { 0 };
    let examples = EXAMPLES.into_iter().map(move |(letter, cells)| (letter, cells ^ complement));
    examples.filter(move |(_, cells)| cells.count_ones() == count)
}
