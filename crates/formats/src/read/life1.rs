//! Life 1.05 (blocks of pictures) and Life 1.06 (coordinates). The version line does not predict which.

use petri_engine::Point;

use super::builder::FileBuilder;
use super::lines::{Line, Lines, after, trim};
use super::numbers::Coordinates;
use super::{Cause, Feature, Mistake, ReadError, Remark, picture};
use crate::Format;

/// The top left of the block that a `#P` line opens. With no numbers it is the origin.
pub fn block_start(line: &str) -> Option<Coordinates<'_>> {
    let numbers = trim(line.strip_prefix("#P")?);
    Coordinates::of(if numbers.is_empty() { "0 0" } else { numbers })
}

/// What Xlife's `#I name x y` includes: a file, or after a colon a block of this one.
pub fn included(line: &str) -> Option<&str> {
    let mut words = line.strip_prefix("#I")?.strip_prefix([' ', '\t'])?.split_whitespace();
    let name = words.next()?;
    words.all(|word| word.parse::<i64>().is_ok()).then_some(name)
}

/// Whether a line is one of those with which Life programs open a list of cells.
pub fn opens_list(line: &str) -> bool {
    line == "#A" || line.starts_with("#R") || after(line, "#Life").is_some()
}

pub fn read(lines: Lines, file: &mut FileBuilder) -> Result<(), ReadError> {
    let mut row_start = Point::ZERO;
    let mut has_pictures = false;
    let mut first_include = None;
    for line in lines {
        let text = trim(line.text);
        let at_line = |cause: Cause| cause.at(line.number);
        if text.is_empty() {
            file.end_paragraph();
        } else if let Some(name) = included(text) {
            // A block that is included belongs where the include puts it, not where it is written.
            if name.starts_with(':') {
                return Err(at_line(Cause::Unsupported(Feature::Includes)));
            }
            first_include.get_or_insert(line.number);
            file.notes.add_comment(text);
        } else if let Some(start) = block_start(text) {
            row_start = start.to_point().map_err(at_line)?;
        } else if text.starts_with(['#', '!']) {
            read_heading(Line { text, ..line }, file)?;
        } else if let Some(cell) = Coordinates::of(text) {
            let cell = cell.to_point().map_err(at_line)?;
            file.add_run(cell, 1).map_err(at_line)?;
        } else if !has_pictures && text.starts_with(|c: char| c == '-' || c.is_ascii_digit()) {
            return Err(at_line(Cause::Malformed(Mistake::Coordinates)));
        } else {
            picture::read_row(text, row_start, file).map_err(at_line)?;
            row_start.y += 1;
            has_pictures = true;
        }
    }
    if let Some(line) = first_include {
        if file.is_empty() {
            return Err(Cause::Unsupported(Feature::Includes).at(line));
        }
        file.remark(Remark::IncludesSkipped);
    }
    if !has_pictures {
        file.format = Some(Format::Life106);
    }
    Ok(())
}

/// Reads a line that starts with `#` or `!`.
pub fn read_heading(line: Line, file: &mut FileBuilder) -> Result<(), ReadError> {
    let text = line.text;
    let only_names_format = text == "#A" || after(text, "#Life").is_some();
    if only_names_format {
        return Ok(());
    }
    if let Some(rule) = after(text, "#R")
        && !rule.starts_with(char::is_lowercase)
    {
        // Alone or with a position, `#R` only opens a list of cells.
        if !rule.is_empty() && Coordinates::of(rule).is_none() {
            file.set_rule(rule, line.number)?;
        }
    } else if text == "#N" {
        file.set_rule("B3/S23", line.number)?;
    } else if let Some(comment) = ["#D", "#C", "!"].iter().find_map(|prefix| text.strip_prefix(prefix)) {
        file.notes.add_labelled(comment);
    } else if let Some(tagged) = text.strip_prefix('#') {
        file.notes.add_tagged(tagged);
    }
    Ok(())
}
