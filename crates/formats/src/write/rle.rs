//! RLE as Golly writes it.

use std::fmt::{self, Write};

use petri_engine::{Point, Snapshot};

use super::bounds_of;
use crate::notes::{Notes, Prefixes};

const LINE_LENGTH: usize = 70;

pub fn write(out: &mut String, snapshot: &Snapshot, notes: &Notes) -> fmt::Result {
    let Snapshot { pattern, world, generation } = snapshot;
    let bounds = bounds_of(pattern);
    // Golly honours this line only if it is the first.
    if bounds.min != Point::ZERO || *generation != 0 || !world.grid.is_endless() {
        write!(out, "#CXRLE Pos={},{}", bounds.min.x, bounds.min.y)?;
        if *generation != 0 {
            write!(out, " Gen={generation}")?;
        }
        writeln!(out)?;
    }
    notes.write(out, &Prefixes::TAGS);
    writeln!(out, "x = {}, y = {}, rule = {world}", bounds.width(), bounds.height())?;

    let mut body = Body { line_end: out.len() + LINE_LENGTH, out };
    let mut at = bounds.min;
    pattern.for_each_run(|start, length| {
        if start.y != at.y {
            body.push((start.y - at.y) as u64, '$');
            at.x = bounds.min.x;
        }
        body.push((start.x - at.x) as u64, 'b');
        body.push(length, 'o');
        at = start + Point::new(length.into(), 0);
    });
    body.push(1, '!');
    writeln!(out)
}

/// Breaks the runs into lines, never between a count and its symbol.
struct Body<'a> {
    out: &'a mut String,
    /// The length of `out` once the present line is full.
    line_end: usize,
}

impl Body<'_> {
    /// Writes `count` of a symbol, which for 0 is nothing.
    #[inline(always)]
    fn push(&mut self, count: u64, symbol: char) {
        let digits = match count {
            0 => return,
            1 => 0,
            _ => count.ilog10() as usize + 1,
        };
        if self.out.len() + digits >= self.line_end {
            self.out.push('\n');
            self.line_end = self.out.len() + LINE_LENGTH;
        }
        match count {
            1 => {}
            2..10 => self.out.push(char::from(b'0' + count as u8)),
            _ => self.out.push_str(itoa::Buffer::new().format(count)),
        }
        self.out.push(symbol);
    }
}
