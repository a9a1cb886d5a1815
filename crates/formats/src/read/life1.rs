//! Life 1.05 (blocks of pictures) and Life 1.06 (coordinates). The version line does not predict which.

use petri_engine::Point;

use super::draft::{Draft, position};
use super::lines::{Line, after, trim};
use super::{Cause, ReadError, picture};
use crate::Format;

pub fn is_coordinates(line: &str) -> bool {
    position(line).is_some()
}

/// What follows `#P`. With no numbers it is the origin.
pub fn block_position(text: &str) -> Option<Result<Point, Cause>> {
    if trim(text).is_empty() { Some(Ok(Point::ZERO)) } else { position(text) }
}

pub fn read<'a>(lines: impl Iterator<Item = Line<'a>>, draft: &mut Draft) -> Result<Option<Format>, ReadError> {
    let (mut row, mut has_pictures) = (Point::ZERO, false);
    for (number, line) in lines.map(|(number, line)| (number, trim(line))).filter(|(_, line)| !line.is_empty()) {
        let at_line = |cause: Cause| cause.at(number);
        if let Some(start) = line.strip_prefix("#P").and_then(block_position) {
            row = start.map_err(at_line)?;
        } else if let Some(rule) = after(line, "#R").filter(|rest| !rest.starts_with(char::is_lowercase)) {
            if !rule.is_empty() && position(rule).is_none() {
                draft.set_rule(rule, number)?;
            }
        } else if line == "#N" {
            draft.set_rule("B3/S23", number)?;
        } else if let Some(comment) = line.strip_prefix("#D").or(line.strip_prefix("#C")).or(line.strip_prefix('!')) {
            draft.notes.add_labelled(comment);
        } else if line == "#A" || after(line, "#Life").is_some() {
        } else if let Some(tagged) = line.strip_prefix('#') {
            draft.notes.add_tagged(tagged);
        } else if let Some(cell) = position(line) {
            cell.and_then(|cell| draft.add_run(cell, 1)).map_err(at_line)?;
        } else if line.starts_with(|c: char| c == '-' || c.is_ascii_digit()) && !has_pictures {
            return Err(at_line(Cause::Malformed("a cell is two whole numbers, x and y".into())));
        } else {
            picture::read_row(line, row, draft).map_err(at_line)?;
            (row.y, has_pictures) = (row.y + 1, true);
        }
    }
    Ok((!has_pictures).then_some(Format::Life106))
}
