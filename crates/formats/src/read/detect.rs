//! Tells the formats apart. Extensions lie and so do first lines, so the data has the last word.

use super::lines::{self, Line, after};
use super::rle::Start;
use super::{Cause, ReadError, life1, picture, rle_header, runs};
use crate::apgcode::is_apgcode;

pub enum Layout {
    Rle(Start),
    /// Text may stand above the first line, `[M2]`.
    Macrocell {
        first_line: usize,
    },
    Life1,
    Dblife,
    MCell,
    Apgcode,
    /// Whatever no other format claims.
    Table,
}

pub fn layout(text: &str) -> Result<Layout, ReadError> {
    let lines = lines::numbered(text).filled();
    let first = lines.clone().next().ok_or(Cause::Empty)?.text;
    let heading = lines.clone().take_while(is_comment);
    let heading_has = |tag| heading.clone().any(|line| after(line.text, tag).is_some());
    if heading_has("#MCell") {
        return Ok(Layout::MCell);
    }
    if is_apgcode(text.trim()) {
        return Ok(Layout::Apgcode);
    }

    let data = lines.clone().filter(|line| !is_comment(line));
    let says_plaintext = first.starts_with('!');
    if let Some(line) = data.clone().next() {
        if line.text.starts_with("[M2]") {
            return Ok(Layout::Macrocell { first_line: line.number });
        }
        if rle_header::is_header(line.text) || (!says_plaintext && is_headerless_rle(line.text, text)) {
            return Ok(Layout::Rle(Start::Top));
        }
    }
    let has_tag = |tag, is_tag: fn(&str) -> bool| text.contains(tag) && lines.clone().any(|line| is_tag(line.text));
    if heading_has("#Life")
        || has_tag("#P", |line| life1::block_start(line).is_some())
        || has_tag("#I", |line| life1::included(line).is_some())
    {
        return Ok(Layout::Life1);
    }
    if says_plaintext && data.clone().any(|line| picture::is_dblife(line.text)) {
        return Ok(Layout::Dblife);
    }
    if let Some(layout) = below_other_text(text, data.clone()) {
        return Ok(layout);
    }

    // With its line breaks gone, an RLE is all one comment.
    let is_all_comment = !says_plaintext && data.clone().next().is_none();
    if is_all_comment && let Some(start) = lines.clone().find_map(joined_start) {
        return Ok(Layout::Rle(start));
    }
    Ok(Layout::Table)
}

fn is_comment(line: &Line) -> bool {
    line.text.starts_with(['#', '!'])
}

/// Several lines with no count, `$` or `!` among them are rows of a grid, not one long row of RLE.
fn is_headerless_rle(first_line: &str, text: &str) -> bool {
    let has_count = first_line.contains(|c| matches!(c, '2'..='9'));
    let is_one_line = lines::trim(text) == first_line;
    runs::is_rle_body(first_line) && (has_count || is_one_line || text.contains(['$', '!']))
}

/// Finds an RLE or a macrocell that was copied along with the text above it.
fn below_other_text<'a>(text: &str, data: impl Iterator<Item = Line<'a>> + Clone) -> Option<Layout> {
    // Most large texts are tables, which these quick searches rule out.
    if !text.contains('=') && !text.contains('$') && !text.contains("[M2]") {
        return None;
    }
    if let Some(line) = data.clone().find(|line| line.text.starts_with("[M2]") || rle_header::is_header(line.text)) {
        let is_macrocell = line.text.starts_with('[');
        let first_line = line.number;
        return Some(if is_macrocell {
            Layout::Macrocell { first_line }
        } else {
            Layout::Rle(Start::Line(first_line))
        });
    }
    let has_body = text.contains('$') || text.contains("o!");
    if has_body && let Some(start) = data.clone().find_map(joined_start) {
        return Some(Layout::Rle(start));
    }
    let body = data.clone().find(|line| line.text.contains('$') && runs::is_rle_body(line.text))?;
    Some(Layout::Rle(Start::Line(body.number)))
}

fn joined_start(line: Line) -> Option<Start> {
    Some(Start::Within { line: line.number, offset: rle_header::find_header(line.text)? })
}
