//! The run-length body that RLE and MCell share.

use petri_engine::Point;

use super::builder::FileBuilder;
use super::lines::{before, is_blank};
use super::numbers::Count;
use super::{Cause, Mistake};

/// `A` to `X` are the states 1 to 24, and each prefix from `p` on adds as many again.
const STATE_LETTERS: u32 = 24;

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
    size: Point,
}

impl RunReader {
    pub fn new(dialect: Dialect) -> Self {
        Self { dialect, at: Point::ZERO, count: Count::default(), size: Point::ZERO }
    }

    /// The width and height that an MCell body has covered, dead cells included.
    pub fn size(&self) -> Point {
        self.size
    }

    /// How many rows the body has reached.
    pub fn row_count(&self) -> i128 {
        self.at.y + 1
    }

    pub fn read_line<'a>(&mut self, line: &'a str, file: &mut FileBuilder) -> Result<Progress<'a>, Cause> {
        let is_rle = self.dialect == Dialect::Rle;
        let bytes = line.as_bytes();
        let mut index = 0;
        while let Some(&byte) = bytes.get(index) {
            index += 1;
            let is_live = match byte {
                b'0'..=b'9' => {
                    self.count.push_digit(byte)?;
                    continue;
                }
                b'b' | b'o' if is_rle => byte == b'o',
                b'.' => false,
                b'$' => {
                    self.at.x = 0;
                    self.at.y += i128::from(self.count.take());
                    continue;
                }
                b'!' => return Ok(Progress::Finished { rest: &line[index..] }),
                b'A'..=b'X' if is_rle => file.is_live(letter_state(byte))?,
                b'A'..=b'X' => true,
                b'a'..=b'j' if !is_rle => continue,
                b'p'..=b'y' => match bytes.get(index) {
                    Some(&letter @ b'A'..=b'X') => {
                        index += 1;
                        file.is_live(prefixed_state(byte, letter))?
                    }
                    // Glider syntheses mark some of their cells so.
                    _ => true,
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
            if is_live {
                file.add_run(self.at, length)?;
            }
            self.at.x += i128::from(length);
            if !is_rle {
                self.size = Point::new(self.size.x.max(self.at.x), self.at.y + 1);
            }
        }
        Ok(Progress::Unfinished)
    }
}

fn letter_state(letter: u8) -> u32 {
    u32::from(letter - b'A') + 1
}

fn prefixed_state(prefix: u8, letter: u8) -> u32 {
    STATE_LETTERS * (u32::from(prefix - b'p') + 1) + letter_state(letter)
}
