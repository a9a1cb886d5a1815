//! Macrocell, with each distinct square written once.

use std::fmt::{self, Write};

use petri_engine::{LEAF_LEVEL, LeafRows, Point, Snapshot, Square};
use rustc_hash::FxHashMap;

use crate::Notes;

/// Golly's y runs upwards inside, which leaves the root's south-east quarter one row down.
pub const MACROCELL_CENTRE: Point = Point::new(0, 1);

pub fn write(out: &mut String, snapshot: &Snapshot, notes: &Notes) -> fmt::Result {
    writeln!(out, "[M2] (Petri)\n#R {}", snapshot.world)?;
    if snapshot.generation != 0 {
        writeln!(out, "#G {}", snapshot.generation)?;
    }
    notes.write(out, ["#N ", "#O ", "#C "]);
    let (root, level) = snapshot.pattern.to_square(MACROCELL_CENTRE);
    let mut writer = Writer {
        out,
        lines: 0,
        squares: FxHashMap::default(),
        leaves: FxHashMap::default(),
        nodes: vec![FxHashMap::default(); level as usize + 1],
    };
    writer.square(&root, level);
    Ok(())
}

/// Each map gives the number of a line already written.
struct Writer<'a> {
    out: &'a mut String,
    lines: u32,
    squares: FxHashMap<usize, u32>,
    leaves: FxHashMap<u64, u32>,
    /// By level, which keeps each map small enough for the cache.
    nodes: Vec<FxHashMap<(u64, u64), u32>>,
}

impl Writer<'_> {
    fn square(&mut self, square: &Square, level: u32) -> u32 {
        if square.is_empty() {
            return 0;
        } else if let Some(&number) = self.squares.get(&square.identity()) {
            return number;
        }
        let number = if level == LEAF_LEVEL {
            let halves = [(0, 0), (16, 0), (0, 16), (16, 16)].map(|(x, y)| {
                let eighths = [(0, 0), (8, 0), (0, 8), (8, 8)].map(|(dx, dy)| self.leaf(square.rows(), x + dx, y + dy));
                self.node(level - 1, eighths)
            });
            self.node(level, halves)
        } else {
            let quadrants = square.quadrants().each_ref().map(|quadrant| self.square(quadrant, level - 1));
            self.node(level, quadrants)
        };
        self.squares.insert(square.identity(), number);
        number
    }

    fn leaf(&mut self, rows: &LeafRows, left: usize, top: usize) -> u32 {
        let rows: [u8; 8] = std::array::from_fn(|y| (rows[top + y] >> left) as u8);
        let cells = u64::from_le_bytes(rows);
        let Some(last_cell) = cells.checked_ilog2() else { return 0 };
        *self.leaves.entry(cells).or_insert_with(|| {
            for row in &rows[..=last_cell as usize / 8] {
                self.out.extend((0..8 - row.leading_zeros()).map(|x| if row >> x & 1 == 1 { '*' } else { '.' }));
                self.out.push('$');
            }
            self.out.push('\n');
            self.lines += 1;
            self.lines
        })
    }

    fn node(&mut self, level: u32, quadrants: [u32; 4]) -> u32 {
        if quadrants == [0; 4] {
            return 0;
        }
        let pair = |first: usize| u64::from(quadrants[first]) << 32 | u64::from(quadrants[first + 1]);
        *self.nodes[level as usize].entry((pair(0), pair(2))).or_insert_with(|| {
            let mut digits = itoa::Buffer::new();
            self.out.push_str(digits.format(level));
            for number in quadrants {
                self.out.push(' ');
                self.out.push_str(digits.format(number));
            }
            self.out.push('\n');
            self.lines += 1;
            self.lines
        })
    }
}
