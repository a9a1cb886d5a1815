//! The run-length body that RLE and MCell share.

use petri_engine::Point;

use super::builder::FileBuilder;
use super::lines::{before, is_blank};
use super::numbers::Count;
use super::{Cause, Mistake};
use crate::state_letters::{FIRST_MCELL_PREFIX, FIRST_RLE_PREFIX, added_by, state_of};

#[derive(Clone, Copy, PartialEq)]
pub enum Dialect {
    Rle,
    /// Its prefixes are `a` to `j`, and in a two-state rule every state but 0 is live.
    MCell,
}

/// Where a body stands after a line.
pub enum Progress<'a> {
    Unfinished,
    /// The line held the final `!`, and then `rest`.
    Finished {
        rest: &'a str,
    },
}

/// Whether a line with no header above it is RLE, rather than a row of a picture.
pub fn is_rle_body(line: &str) -> bool {
    let body = before(line, '!');
    let is_symbol = |c: char| matches!(c, '0'..='9' | 'b' | 'o' | '$' | '.' | 'A') || is_blank(c);
    let is_foreign_to_pictures = |c: char| matches!(c, '1'..='9' | 'b' | '$' | '!');
    body.chars().all(is_symbol) && body.contains(['o', 'A']) && line.contains(is_foreign_to_pictures)
}

/// Reads a body piece by piece. A count may be split from its symbol, or in two, by a line break.
pub struct RunReader {
    dialect: Dialect,
    at: Point,
    count: Count,
    /// What an MCell prefix adds to the next letter, which may be on the next line.
    prefix: u32,
    /// Of the rows before the present one.
    finished_size: Point,
}

impl RunReader {
    pub fn new(dialect: Dialect) -> Self {
        Self { dialect, at: Point::ZERO, count: Count::default(), prefix: 0, finished_size: Point::ZERO }
    }

    /// The width and height that the body has covered, dead cells included.
    pub fn size(&self) -> Point {
        match self.at.x {
            0 => self.finished_size,
            width => Point::new(self.finished_size.x.max(width), self.at.y + 1),
        }
    }

    /// How many rows the body has reached. One that is empty, or ends in a count, has been cut off and is left out.
    pub fn row_count(&self) -> i128 {
        let could_be_whole = self.at.x > 0 && !self.count.has_digits();
        self.at.y + i128::from(could_be_whole)
    }

    pub fn read_line<'a>(&mut self, line: &'a str, file: &mut FileBuilder) -> Result<Progress<'a>, Cause> {
        let is_rle = self.dialect == Dialect::Rle;
        let bytes = line.as_bytes();
        let mut index = 0;
        while let Some(&byte) = bytes.get(index) {
            index += 1;
            let state = match byte {
                b'0'..=b'9' => {
                    self.count.push_digit(byte)?;
                    continue;
                }
                b'b' | b'o' if is_rle => u8::from(byte == b'o'),
                b'.' => 0,
                b'$' => {
                    self.finished_size = self.size();
                    self.at.x = 0;
                    // Even `0$` moves on, or two states could land on one cell and make a third.
                    self.at.y += i128::from(self.count.take().max(1));
                    continue;
                }
                b'!' => return Ok(Progress::Finished { rest: &line[index..] }),
                b'A'..=b'X' if !is_rle && file.world().rule.last_state() == 1 => 1,
                b'A'..=b'X' => file.state(std::mem::take(&mut self.prefix) + state_of(byte))?,
                b'a'..=b'j' if !is_rle => {
                    self.prefix = added_by(byte, FIRST_MCELL_PREFIX);
                    continue;
                }
                b'p'..=b'y' => match bytes.get(index) {
                    Some(&letter @ b'A'..=b'X') => {
                        index += 1;
                        file.state(added_by(byte, FIRST_RLE_PREFIX) + state_of(letter))?
                    }
                    // Glider syntheses mark some of their cells so.
                    _ => 1,
                },
                _ => {
                    let found = line[index - 1..].chars().next().unwrap_or_default();
                    if !is_blank(found) {
                        return Err(Cause::Malformed(Mistake::UnexpectedInRle(found)));
                    }
                    index += found.len_utf8() - 1;
                    continue;
                }
            };
            let length = self.count.take();
            match state {
                0 => {}
                1 => file.add_run(self.at, length)?,
                _ => file.add_run_in_state(self.at, length, state)?,
            }
            self.at.x += i128::from(length);
        }
        Ok(Progress::Unfinished)
    }
}
