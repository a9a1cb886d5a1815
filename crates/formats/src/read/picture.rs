//! Patterns drawn in characters: plaintext, dblife, bare pictures, and colonies as people type them.

use petri_engine::{Pattern, Point};

use super::draft::Draft;
use super::lines::{self, Line, is_blank, trim};
use super::{Cause, ReadError, runs};
use crate::Format;

fn is_live(c: char) -> bool {
    matches!(c, 'O' | 'o' | '*' | 'X' | 'x' | '#' | '@' | '█' | '■' | '●')
}

fn is_dead(c: char) -> bool {
    matches!(c, '.' | ',' | '-' | '_' | '·' | '□') || is_blank(c)
}

/// In a picture drawn with `#`, a row is not a comment.
fn hash_comment(line: &str) -> Option<&str> {
    line.strip_prefix('#').filter(|rest| !rest.chars().all(|c| c == '#' || is_dead(c)))
}

/// Whether text with no heading is a picture, and not just any text.
pub fn is_bare<'a>(lines: impl Iterator<Item = &'a str>) -> bool {
    let mut rows = lines.filter(|line| !line.starts_with('!') && hash_comment(line).is_none()).peekable();
    rows.peek().is_some() && rows.all(|row| row.chars().all(|c| is_live(c) || is_dead(c)))
}

pub fn read<'a>(lines: impl Iterator<Item = Line<'a>>, draft: &mut Draft) -> Result<Option<Format>, ReadError> {
    let (mut row, mut format) = (Point::ZERO, Some(Format::Plaintext));
    for (number, line) in lines {
        if let Some(comment) = trim(line).strip_prefix('!') {
            draft.notes.add_labelled(comment);
        } else if let Some(tagged) = hash_comment(trim(line)) {
            draft.notes.add_tagged(tagged);
        } else if trim(line).ends_with("@!") {
            // A command to dblife, which Golly counts as an empty row.
            (row.y, format) = (row.y + 1, None);
        } else {
            read_row(line, row, draft).map_err(|cause| cause.at(number))?;
            row.y += 1;
        }
    }
    Ok(format)
}

/// A row of cells. As in dblife, each may have a count.
pub fn read_row(line: &str, mut at: Point, draft: &mut Draft) -> Result<(), Cause> {
    let mut count = None;
    for c in line.chars() {
        if c.is_ascii_digit() {
            count = runs::extended(count, c as u8)?;
            continue;
        }
        let length = count.take().unwrap_or(1);
        // Word processors turn three dots into one character.
        let width = if c == '…' { 3 } else { length };
        if is_live(c) {
            draft.add_run(at, length)?;
        } else if !is_dead(c) && c != '…' {
            return Err(Cause::unexpected(c, "a row has . for a dead cell and O or * for a live one"));
        }
        at.x += i128::from(width);
    }
    count.map_or(Ok(()), |_| Err(Cause::Malformed("a row ends in a number; cells are . and O, not digits".into())))
}

/// Reads a colony as someone types it: any character but a space is a cell. Dots are empty if there is another mark.
///
/// ```
/// # use petri_engine::Pattern;
/// assert_eq!(petri_formats::read_typed(" a\n..b\nxyz"), Pattern::from_picture(".o. ..o ooo"));
/// assert_eq!(petri_formats::read_typed("..."), Pattern::from_picture("ooo"));
/// ```
pub fn read_typed(text: &str) -> Pattern {
    const TAB_STOP: i128 = 8;
    let text = text.replace('…', "...");
    let dots_are_cells = text.chars().all(|c| c == '.' || is_blank(c));
    let mut cells = Vec::new();
    for ((_, line), y) in lines::numbered(&text).zip(0..) {
        let mut x = 0;
        for c in line.chars() {
            if !is_blank(c) && (c != '.' || dots_are_cells) {
                cells.push(Point::new(x, y));
            }
            x += if c == '\t' { TAB_STOP - x % TAB_STOP } else { 1 };
        }
    }
    cells.into_iter().collect()
}
