//! Tables as programs print them: JSON, Python, NumPy, C or MATLAB. Each innermost pair of brackets is a row.
//!
//! ```text
//! glider = [(1, 0), (2, 1)]      becomes      glider =
//!                                             1, 0
//!                                             2, 1
//! ```

use super::comments::is_comment;
use super::separator::inside_quotes;
use crate::read::lines::{self, Line, is_blank, trim};
use crate::read::{Cause, Mistake, ReadError};

const OPENING: [char; 3] = ['[', '(', '{'];
const CLOSING: [char; 3] = [']', ')', '}'];

/// Whether a text is a Petri document, whole or damaged, rather than a pattern for [`read`](crate::read) that
/// happens to start with a brace.
///
/// ```
/// assert!(petri_formats::is_document(r#"{"format": "petri", "version": 1"#));
/// assert!(!petri_formats::is_document(r#"{"cells": [[1, 0], [2, 1]]}"#));
/// ```
pub fn is_document(text: &str) -> bool {
    trim(text).starts_with('{') && text.contains("\"petri\"")
}

/// A text with a row on each line, and no brackets.
#[derive(Default)]
pub struct Unpacked {
    pub text: String,
    /// For each line, the one that it came from.
    source_lines: Vec<usize>,
}

impl Unpacked {
    /// Refers an error to the text as it was.
    pub fn locate(&self, error: ReadError) -> ReadError {
        let line = error.line.and_then(|line| self.source_lines.get(line - 1).copied());
        ReadError { line, ..error }
    }

    fn push(&mut self, text: &str, source_line: usize) {
        self.text.push_str(text);
        self.text.push('\n');
        self.source_lines.push(source_line);
    }
}

/// `None` if the text does not end in a bracket, or its brackets do not hold rows.
pub fn unpack(text: &str) -> Result<Option<Unpacked>, ReadError> {
    let lines = lines::numbered(text);
    let ends_in_bracket = text.trim_end_matches(is_punctuation).ends_with(CLOSING);
    if !ends_in_bracket {
        return Ok(None);
    }
    let mut unpacker = Unpacker::default();
    for line in lines {
        unpacker.add_line(line);
    }
    // Brackets round each cell, or one flat array in an object, do not say where rows end.
    let is_flat = unpacker.row_count == 1 && unpacker.has_outer_text;
    if unpacker.row_count == 0 || unpacker.has_lone_cell || is_flat {
        return Ok(None);
    }
    if unpacker.depth > 0 {
        return Err(Cause::Malformed(Mistake::UnclosedBracket).into());
    }
    Ok(Some(unpacker.unpacked))
}

fn is_punctuation(c: char) -> bool {
    c == ',' || c == ';' || is_blank(c)
}

#[derive(Default)]
struct Unpacker {
    unpacked: Unpacked,
    depth: usize,
    /// The text since the last bracket.
    piece: String,
    /// Whether the last bracket was an opening one.
    is_innermost: bool,
    row_count: usize,
    has_lone_cell: bool,
    has_outer_text: bool,
}

impl Unpacker {
    fn add_line(&mut self, line: Line) {
        let is_outside = self.depth == 0 && !line.text.contains(OPENING);
        if is_outside || is_comment(trim(line.text)) {
            self.unpacked.push(line.text, line.number);
            return;
        }
        for c in line.text.chars() {
            if OPENING.contains(&c) {
                self.end_outer_text(line.number);
                self.depth += 1;
                self.is_innermost = true;
            } else if CLOSING.contains(&c) {
                if self.is_innermost {
                    self.end_innermost(line.number);
                } else {
                    self.end_outer_text(line.number);
                }
                self.depth = self.depth.saturating_sub(1);
                self.is_innermost = false;
            } else {
                self.piece.push(c);
            }
        }
        if self.depth == 0 {
            self.end_outer_text(line.number);
        } else {
            self.piece.push(' ');
        }
    }

    fn end_outer_text(&mut self, line: usize) {
        let text = self.piece.trim_matches(is_punctuation);
        if !text.is_empty() {
            self.unpacked.push(text, line);
            self.has_outer_text = true;
        }
        self.piece.clear();
    }

    fn end_innermost(&mut self, line: usize) {
        let piece = std::mem::take(&mut self.piece);
        let content = piece.trim_matches(is_punctuation);
        let is_string_of_cells = |item| inside_quotes(trim(item)).is_some_and(|cells| cells.chars().count() > 1);
        if let Some(x) = member(content, "x")
            && let Some(y) = member(content, "y")
            && content.split(',').count() == 2
        {
            self.add_row(&format!("{x},{y}"), line);
        } else if content.split(',').all(is_string_of_cells) {
            for row in content.split(',') {
                self.add_row(row, line);
            }
        } else {
            // MATLAB ends its rows with semicolons, unless they are all that separates the cells.
            let has_rows = content.split(';').all(|row| trim(row).contains([' ', ',']));
            for row in content.split(|c| c == ';' && has_rows) {
                self.add_row(row, line);
            }
        }
    }

    fn add_row(&mut self, row: &str, line: usize) {
        self.has_lone_cell |= row.chars().count() < 2;
        self.row_count += 1;
        self.unpacked.push(trim(row), line);
    }
}

/// The value of `"x": 1`, `x: 1` or `x=1` among an object's members.
fn member<'a>(members: &'a str, name: &str) -> Option<&'a str> {
    members.split(',').find_map(|member| {
        let (key, value) = member.split_once([':', '='])?;
        let key = inside_quotes(trim(key)).unwrap_or(trim(key));
        key.eq_ignore_ascii_case(name).then_some(value)
    })
}
