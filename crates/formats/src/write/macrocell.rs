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
    let mut writer = Writer { out: Lines { text: out, count: 0 }, known: Known::default() };
    writer.square(&root, level);
    Ok(())
}

/// The numbers of the lines already written. Looking them up is most of the work, and waits for memory.
#[derive(Default)]
struct Known {
    /// By identity, the squares that may be met again.
    squares: FxHashMap<usize, u32>,
    /// 8 by 8 cells, a row to a byte.
    blocks: FxHashMap<u64, u32>,
    /// Four such blocks. Going by their cells saves looking each one up.
    quarters: FxHashMap<[u64; 4], u32>,
    nodes: FxHashMap<[u32; 4], u32>,
}

struct Writer<'a> {
    out: Lines<'a>,
    known: Known,
}

impl Writer<'_> {
    fn square(&mut self, square: &Square, level: u32) -> u32 {
        if square.is_empty() {
            return 0;
        }
        let is_shared = square.is_shared();
        if is_shared && let Some(&number) = self.known.squares.get(&square.identity()) {
            return number;
        }
        let quadrants = match level {
            LEAF_LEVEL => self.quarters(square.rows()),
            _ => square.quadrants().each_ref().map(|quadrant| self.square(quadrant, level - 1)),
        };
        let number = *self.known.nodes.entry(quadrants).or_insert_with(|| self.out.node(level, quadrants));
        if is_shared {
            self.known.squares.insert(square.identity(), number);
        }
        number
    }

    fn quarters(&mut self, rows: &LeafRows) -> [u32; 4] {
        let mut quarters = [[[0; 8]; 4]; 4];
        for (y, row) in rows.iter().enumerate() {
            for (x, cells) in row.to_le_bytes().into_iter().enumerate() {
                quarters[y / 16 * 2 + x / 2][y / 8 % 2 * 2 + x % 2][y % 8] = cells;
            }
        }
        let Self { out, known: Known { blocks, quarters: known, .. } } = self;
        let mut numbers = [0; 4];
        for (number, quarter) in numbers.iter_mut().zip(quarters).filter(|(_, quarter)| *quarter != [[0; 8]; 4]) {
            let quarter = quarter.map(u64::from_le_bytes);
            *number = *known.entry(quarter).or_insert_with(|| {
                let block =
                    |cells| if cells == 0 { 0 } else { *blocks.entry(cells).or_insert_with(|| out.block(cells)) };
                let blocks = quarter.map(block);
                out.node(LEAF_LEVEL - 1, blocks)
            });
        }
        numbers
    }
}

/// Each method writes a line and returns its number.
struct Lines<'a> {
    text: &'a mut String,
    count: u32,
}

impl Lines<'_> {
    fn block(&mut self, cells: u64) -> u32 {
        for row in &cells.to_le_bytes()[..=cells.ilog2() as usize / 8] {
            self.text.extend((0..8 - row.leading_zeros()).map(|x| if row >> x & 1 == 1 { '*' } else { '.' }));
            self.text.push('$');
        }
        self.end()
    }

    fn node(&mut self, level: u32, quadrants: [u32; 4]) -> u32 {
        let mut digits = itoa::Buffer::new();
        self.text.push_str(digits.format(level));
        for number in quadrants {
            self.text.push(' ');
            self.text.push_str(digits.format(number));
        }
        self.end()
    }

    fn end(&mut self) -> u32 {
        self.text.push('\n');
        self.count += 1;
        self.count
    }
}
