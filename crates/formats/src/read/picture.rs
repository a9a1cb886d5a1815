//! Patterns drawn in characters: plaintext, dblife and bare pictures.

use petri_engine::Point;

use super::builder::FileBuilder;
use super::lines::{Lines, is_blank, trim};
use super::numbers::Count;
use super::{Cause, Mistake, ReadError};
use crate::Format;

/// Word processors turn three dots into this one character.
const ELLIPSIS: char = '…';

fn is_live(c: char) -> bool {
    matches!(c, 'O' | 'o' | '*' | 'X' | 'x' | '#' | '@' | '█' | '■' | '●')
}

fn is_dead(c: char) -> bool {
    matches!(c, '.' | ',' | '-' | '_' | '·' | '□') || is_blank(c)
}

/// What follows the `#` of a comment. In a picture drawn with `#`, a row is not a comment.
fn hash_comment(line: &str) -> Option<&str> {
    let rest = line.strip_prefix('#')?;
    let is_row = rest.chars().all(|c| c == '#' || is_dead(c));
    if is_row { None } else { Some(rest) }
}

/// Whether text with no heading is a picture, and not just any text.
pub fn is_bare<'a>(lines: impl Iterator<Item = &'a str>) -> bool {
    let mut rows = lines.filter(|line| !line.starts_with('!') && hash_comment(line).is_none()).peekable();
    let has_rows = rows.peek().is_some();
    has_rows && rows.all(|row| row.chars().all(|c| is_live(c) || is_dead(c)))
}

pub fn read(lines: Lines, file: &mut FileBuilder) -> Result<(), ReadError> {
    file.format = Some(Format::Plaintext);
    let mut row_start = Point::ZERO;
    for line in lines {
        let text = trim(line.text);
        if let Some(comment) = text.strip_prefix('!') {
            file.notes.add_labelled(comment);
        } else if let Some(tagged) = hash_comment(text) {
            file.notes.add_tagged(tagged);
        } else if text.ends_with("@!") {
            // A command to dblife, which Golly counts as an empty row.
            file.format = None;
            row_start.y += 1;
        } else {
            read_row(line.text, row_start, file).map_err(|cause| cause.at(line.number))?;
            row_start.y += 1;
        }
    }
    Ok(())
}

/// A row of cells. As in dblife, each may have a count.
pub fn read_row(line: &str, mut at: Point, file: &mut FileBuilder) -> Result<(), Cause> {
    let mut count = Count::default();
    for c in line.chars() {
        if c.is_ascii_digit() {
            count.push_digit(c as u8)?;
            continue;
        }
        let mut length = count.take();
        if is_live(c) {
            file.add_run(at, length)?;
        } else if c == ELLIPSIS {
            length = 3;
        } else if !is_dead(c) {
            return Err(Cause::Malformed(Mistake::UnexpectedInRow(c)));
        }
        at.x += i128::from(length);
    }
    if count.has_digits() {
        return Err(Cause::Malformed(Mistake::RowEndsInNumber));
    }
    Ok(())
}
