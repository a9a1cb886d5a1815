//! RLE as Golly writes it.

use std::fmt::{self, Write};

use petri_engine::{Point, Rect, Snapshot};

use crate::Notes;

const LINE_LENGTH: usize = 70;

pub fn write(out: &mut String, Snapshot { pattern, world, generation }: &Snapshot, notes: &Notes) -> fmt::Result {
    let bounds = pattern.bounds().unwrap_or(Rect::new(Point::ZERO, 0, 0));
    // Golly honours this line only if it is the first.
    if bounds.min != Point::ZERO || *generation != 0 || !world.grid.is_endless() {
        write!(out, "#CXRLE Pos={},{}", bounds.min.x, bounds.min.y)?;
        if *generation == 0 { writeln!(out) } else { writeln!(out, " Gen={generation}") }?;
    }
    notes.write(out, ["#N ", "#O ", "#C "]);
    writeln!(out, "x = {}, y = {}, rule = {world}", bounds.width(), bounds.height())?;

    let mut body = Body { line_end: out.len() + LINE_LENGTH, out };
    let mut at = bounds.min;
    pattern.for_each_run(|start, length| {
        if start.y != at.y {
            body.item((start.y - at.y) as u64, '$');
            at.x = bounds.min.x;
        }
        body.item((start.x - at.x) as u64, 'b');
        body.item(length, 'o');
        at = start + Point::new(length.into(), 0);
    });
    body.item(1, '!');
    writeln!(out)
}

struct Body<'a> {
    out: &'a mut String,
    line_end: usize,
}

impl Body<'_> {
    #[inline(always)]
    fn item(&mut self, count: u64, symbol: char) {
        let Some(more_digits) = count.checked_ilog10() else { return };
        if self.out.len() + more_digits as usize + usize::from(count > 1) >= self.line_end {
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
