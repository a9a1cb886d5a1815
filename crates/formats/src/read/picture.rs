//! Rows of `.` and `O` in which a cell may have a count, as dblife and Life 1.05 hold them.

use petri_engine::Point;

use super::builder::FileBuilder;
use super::lines::{Lines, is_blank, trim};
use super::numbers::Count;
use super::{Cause, Mistake, ReadError, table};

/// Word processors turn three dots into this one character.
pub const ELLIPSIS: char = '…';

fn is_live(c: char) -> bool {
    matches!(c, 'O' | 'o' | '*' | 'X' | 'x' | '#' | '@' | '█' | '■' | '●')
}

fn is_dead(c: char) -> bool {
    matches!(c, '.' | ',' | '-' | '_' | '·' | '□') || is_blank(c)
}

/// A command to dblife, such as `5k100h@!`, which Golly counts as an empty row.
fn is_command(line: &str) -> bool {
    line.ends_with("@!")
}

/// Whether a line is one that dblife has and plaintext has not: a command, or a row with a count.
pub fn is_dblife(line: &str) -> bool {
    if is_command(line) {
        return true;
    }
    let has_digit = line.bytes().fold(false, |found, byte| found | byte.is_ascii_digit());
    let is_count = |pair: &[u8]| pair[0].is_ascii_digit() && matches!(pair[1], b'.' | b'O' | b'o' | b'*');
    has_digit
        && line.as_bytes().windows(2).any(is_count)
        && line.contains(|c| matches!(c, '1'..='9'))
        && line.contains(['O', 'o', '*'])
        && line.chars().all(|c| c.is_ascii_digit() || is_live(c) || is_dead(c))
}

pub fn read_dblife(lines: Lines, file: &mut FileBuilder) -> Result<(), ReadError> {
    let mut row_start = Point::ZERO;
    for line in lines {
        let text = trim(line.text);
        if table::is_comment(text) {
            read_comment(text, file);
            continue;
        }
        if text.is_empty() {
            file.end_paragraph();
        } else if !is_command(text) {
            read_row(line.text, row_start, file).map_err(|cause| cause.at(line.number))?;
        }
        row_start.y += 1;
    }
    file.start_at_grid_corner();
    Ok(())
}

/// Reads a line that starts with `!` or `#`, in a format that has no field for the rule.
pub fn read_comment(line: &str, file: &mut FileBuilder) {
    let text = &line[1..];
    if file.take_stated_rule(text) {
        return;
    }
    if line.starts_with('!') {
        file.notes.add_labelled(text);
    } else {
        file.notes.add_tagged(text);
    }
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
