//! The run-length body that RLE and MCell share.

use petri_engine::Point;

use super::draft::Draft;
use super::{Cause, lines};

#[derive(Clone, Copy, PartialEq)]
pub enum Dialect {
    Rle,
    /// Its prefixes are `a` to `j`, and in a two-state rule every state but 0 is live.
    MCell,
}

/// Reads a body piece by piece. A count may be split from its symbol, or in two, by a line break.
pub struct Runs {
    dialect: Dialect,
    at: Point,
    count: Option<u64>,
    /// The width and height that the body has covered, dead cells included.
    pub size: Point,
}

pub const COUNT_TOO_LARGE: Cause = Cause::TooLarge("a count");

/// Appends a digit to a count.
#[inline]
pub fn extended(count: Option<u64>, digit: u8) -> Result<Option<u64>, Cause> {
    match count.unwrap_or(0) {
        // Counts stay below 10^18, so that no file of a size that is read can add them up past the coordinate limit.
        count @ ..100_000_000_000_000_000 => Ok(Some(count * 10 + u64::from(digit - b'0'))),
        _ => Err(COUNT_TOO_LARGE),
    }
}

impl Runs {
    pub fn new(dialect: Dialect) -> Self {
        Self { dialect, at: Point::ZERO, count: None, size: Point::ZERO }
    }

    /// Reads one line, and returns the rest of it if it holds the final `!`.
    pub fn read<'a>(&mut self, line: &'a str, draft: &mut Draft) -> Result<Option<&'a str>, Cause> {
        let (bytes, mut index, is_rle) = (line.as_bytes(), 0, self.dialect == Dialect::Rle);
        while let Some(&byte) = bytes.get(index) {
            index += 1;
            let is_live = match byte {
                b'0'..=b'9' => {
                    self.count = extended(self.count, byte)?;
                    continue;
                }
                b'b' | b'o' if is_rle => byte == b'o',
                b'.' => false,
                b'$' => {
                    self.at = Point::new(0, self.at.y + i128::from(self.count.take().unwrap_or(1)));
                    continue;
                }
                b'!' => return Ok(Some(&line[index..])),
                b'A'..=b'X' => !is_rle || draft.is_live(u32::from(byte - b'A') + 1)?,
                b'a'..=b'j' if !is_rle => continue,
                b'p'..=b'y' => match bytes.get(index) {
                    Some(&letter @ b'A'..=b'X') => {
                        index += 1;
                        draft.is_live(24 * (u32::from(byte - b'p') + 1) + u32::from(letter - b'A') + 1)?
                    }
                    // Glider syntheses mark some of their cells so.
                    _ => true,
                },
                _ => {
                    let found = line[index - 1..].chars().next().unwrap_or_default();
                    if !lines::is_blank(found) {
                        return Err(Cause::unexpected(
                            found,
                            "RLE has b for a dead cell, o for a live one and $ to end a row",
                        ));
                    }
                    index += found.len_utf8() - 1;
                    continue;
                }
            };
            let length = self.count.take().unwrap_or(1);
            if is_live {
                draft.add_run(self.at, length)?;
            }
            self.at.x += i128::from(length);
            if !is_rle {
                self.size = Point::new(self.size.x.max(self.at.x), self.at.y + 1);
            }
        }
        Ok(None)
    }
}
