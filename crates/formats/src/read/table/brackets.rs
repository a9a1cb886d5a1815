//! Tables as programs print them: JSON, Python, NumPy, C or MATLAB. Each innermost pair of brackets is a row,
//! unless it is the whole table: then each of its lines is.
//!
//! ```text
//! glider = [(1, 0), (2, 1)]      becomes      glider =
//!                                             1, 0
//!                                             2, 1
//! ```

use super::captions::{COLUMN_NAMES, ROW_NAMES};
use super::comments::is_comment;
use super::marks;
use super::rewritten::Rewritten;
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

/// Gives a row on each line. `None` if the text does not end in a bracket, or its brackets do not hold rows.
pub fn unpack(text: &str) -> Result<Option<Rewritten>, ReadError> {
    if !text.contains(']') && !text.contains(')') && !text.contains('}') {
        return Ok(None);
    }
    let lines = lines::numbered(text);
    let code = lines.clone().filled().filter(|line| !is_code_comment(line.text));
    let code = code.map(|line| split_comment(line.text).code.trim_end_matches(is_punctuation));
    let last_code = code.clone().filter(|code| !code.is_empty()).last();
    if !last_code.is_some_and(|code| code.ends_with(CLOSING)) {
        return Ok(None);
    }
    let brackets = code.flat_map(|code| split_declaration(code).value.chars()).filter(|&c| is_bracket(c));
    let mut after_first_pair = brackets.skip_while(|c| OPENING.contains(c));
    let has_one_pair = after_first_pair.all(|c| CLOSING.contains(&c));

    let mut unpacker = Unpacker { has_one_pair, ..Unpacker::default() };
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

fn is_bracket(c: char) -> bool {
    OPENING.contains(&c) || CLOSING.contains(&c)
}

fn is_punctuation(c: char) -> bool {
    c == ',' || c == ';' || is_blank(c)
}

fn is_code_comment(text: &str) -> bool {
    text.starts_with("//") || text.starts_with("/*") || text.starts_with("% ") || is_comment(text)
}

struct CommentedCode<'a> {
    code: &'a str,
    comment: Option<&'a str>,
}

/// Finds a comment that follows a bracket.
fn split_comment(line: &str) -> CommentedCode<'_> {
    let follows_bracket = |&start: &usize| line[..start].trim_end_matches(is_punctuation).ends_with(is_bracket);
    let start = line.match_indices(['#', '/', '%']).map(|(start, _)| start).find(follows_bracket);
    match start.map(|start| line.split_at(start)) {
        Some((code, comment)) if is_code_comment(comment) => CommentedCode { code, comment: Some(comment) },
        _ => CommentedCode { code: line, comment: None },
    }
}

struct Declaration<'a> {
    /// Such as `int g[3][3] =` or `int[][] g = new int[][]`, whose brackets hold no cells. It may be empty.
    name: &'a str,
    value: &'a str,
}

fn split_declaration(line: &str) -> Declaration<'_> {
    let is_declared = |name: &str| {
        trim(name).starts_with(char::is_alphabetic) && name.matches(OPENING).count() == name.matches(CLOSING).count()
    };
    let Some(sign) = line.find('=').filter(|&sign| is_declared(&line[..sign])) else {
        return Declaration { name: "", value: line };
    };
    let type_end = line.find("[]{").or_else(|| line.find("[] {")).filter(|&at| at > sign);
    let (name, value) = line.split_at(type_end.map_or(sign + "=".len(), |at| at + "[]".len()));
    Declaration { name, value }
}

#[derive(Default)]
struct Unpacker {
    unpacked: Rewritten,
    /// Whether there is only one innermost pair of brackets.
    has_one_pair: bool,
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
        } else if is_code_comment(trim(line.text)) {
            self.add_comment(trim(line.text), line.number);
        } else {
            let CommentedCode { code, comment } = split_comment(line.text);
            if let Some(comment) = comment {
                self.add_comment(comment, line.number);
            }
            self.add_code(code, line.number);
        }
    }

    fn add_comment(&mut self, comment: &str, line: usize) {
        let text = comment.trim_matches(['#', '/', '*', '%', ' ']);
        self.unpacked.push(&format!("#C {text}"), line);
    }

    fn add_code(&mut self, mut code: &str, line: usize) {
        if self.depth == 0 {
            let Declaration { name, value } = split_declaration(code);
            self.piece.push_str(name);
            code = value;
        }
        for c in code.chars() {
            if OPENING.contains(&c) {
                self.end_outer_text(line);
                self.depth += 1;
                self.is_innermost = true;
            } else if CLOSING.contains(&c) {
                if self.is_innermost {
                    self.end_innermost(line);
                } else {
                    self.end_outer_text(line);
                    // A table has ended, and any further rows are another's.
                    self.unpacked.push("", line);
                }
                self.depth = self.depth.saturating_sub(1);
                self.is_innermost = false;
            } else {
                self.piece.push(c);
            }
        }
        if self.depth == 0 {
            self.end_outer_text(line);
        } else {
            self.piece.push('\n');
        }
    }

    fn end_outer_text(&mut self, line: usize) {
        let piece = std::mem::take(&mut self.piece).replace('\n', " ");
        let text = piece.trim_matches(is_punctuation);
        if let Some(rule) = rule_member(text) {
            self.unpacked.push(&format!("Rule: {rule}"), line);
        }
        if !text.is_empty() {
            self.unpacked.push(text, line);
            self.has_outer_text = true;
        }
    }

    fn end_innermost(&mut self, line: usize) {
        let piece = std::mem::take(&mut self.piece);
        let one_line = piece.replace('\n', " ");
        let content = one_line.trim_matches(is_punctuation);
        let is_string_of_cells = |item| inside_quotes(trim(item)).is_some_and(|cells| cells.chars().count() > 1);
        if let Some(x) = member(content, &COLUMN_NAMES)
            && let Some(y) = member(content, &ROW_NAMES)
            && content.split(',').count() == 2
        {
            self.add_row(&format!("{x},{y}"), line);
        } else if content.split(',').all(is_string_of_cells) {
            for row in content.split(',') {
                self.add_row(trim(row), line);
            }
        } else if (self.depth == 1 || self.has_one_pair) && piece.trim_matches(is_punctuation).contains('\n') {
            self.add_lines(&piece, line);
        } else {
            self.add_rows(content, line);
        }
    }

    /// The lines of a table that has one pair of brackets round all its rows.
    fn add_lines(&mut self, table: &str, last_line: usize) {
        let first_line = last_line - table.matches('\n').count();
        let blanks_are_cells = !table.contains(|c| marks::is_faint(c) || c == ',' || c.is_ascii_digit());
        let rows = table.split('\n').zip(first_line..).skip_while(|(row, _)| trim(row).is_empty());
        for (row, line) in rows {
            let content = row.trim_matches(is_punctuation);
            if content.is_empty() {
                self.unpacked.push("", line);
            } else if blanks_are_cells {
                self.add_row(row, line);
            } else {
                self.add_rows(trim(row).trim_end_matches(is_punctuation), line);
            }
        }
    }

    /// MATLAB ends its rows with semicolons, unless they are all that separates the cells.
    fn add_rows(&mut self, content: &str, line: usize) {
        let has_rows = content.split(';').all(|row| trim(row).contains([' ', ',']));
        for row in content.split(|c| c == ';' && has_rows) {
            self.add_row(trim(row), line);
        }
    }

    fn add_row(&mut self, row: &str, line: usize) {
        self.has_lone_cell |= row.chars().count() < 2;
        self.row_count += 1;
        self.unpacked.push(row, line);
    }
}

/// The string after `"rule":` among an object's members.
fn rule_member(members: &str) -> Option<&str> {
    let key = members.to_ascii_lowercase().find("rule")?;
    let after_key = members[key + "rule".len()..].trim_start_matches(['"', '\'', ' ']);
    let value = trim(after_key.strip_prefix([':', '='])?).strip_prefix(['"', '\''])?;
    value.split(['"', '\'']).next()
}

/// The value of `"x": 1`, `x: 1` or `x=1` among an object's members.
fn member<'a>(members: &'a str, names: &[&str]) -> Option<&'a str> {
    members.split(',').find_map(|member| {
        let (key, value) = member.split_once([':', '='])?;
        let key = inside_quotes(trim(key)).unwrap_or(trim(key));
        names.iter().any(|name| key.eq_ignore_ascii_case(name)).then_some(value)
    })
}
