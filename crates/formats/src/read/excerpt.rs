//! Patterns inside a message: quoted with `>`, or between the marks that forums and chats put round code.

use std::borrow::Cow;

use memchr::memmem;

use super::lines::{self, Line, trim};
use super::{rle_header, runs, table};
use crate::apgcode::is_apgcode;

struct CodeMarks {
    open: &'static str,
    close: &'static str,
}

/// How many of a message's blocks of code are tried.
const MOST_CODE_BLOCKS: usize = 16;
/// How many pieces of code within sentences are looked at.
const MOST_SPANS: usize = 16;
const FENCE: &str = "```";
const CODE_MARKS: [CodeMarks; 5] = [
    CodeMarks { open: FENCE, close: FENCE },
    CodeMarks { open: "[code]", close: "[/code]" },
    CodeMarks { open: "[CODE]", close: "[/CODE]" },
    CodeMarks { open: "<code>", close: "</code>" },
    CodeMarks { open: "<pre>", close: "</pre>" },
];

/// Takes the `>` off quoted lines, unless the text has an RLE of its own besides.
pub fn unquoted(text: &str) -> Cow<'_, str> {
    let lines = lines::numbered(text);
    let has_quotes = text.contains('>') && lines.clone().filled().any(|line| line.text.starts_with('>'));
    if !has_quotes || lines.clone().filled().any(|line| rle_header::is_header(line.text)) {
        return Cow::Borrowed(text);
    }
    let mut plain = String::with_capacity(text.len());
    for Line { mut text, .. } in lines {
        while let Some(quoted) = text.trim_start().strip_prefix('>') {
            text = quoted.strip_prefix(' ').unwrap_or(quoted);
        }
        plain.push_str(text);
        plain.push('\n');
    }
    Cow::Owned(plain)
}

/// A piece of code, and the whole text on either side of its marks.
pub struct CodeBlock<'a> {
    pub before: &'a str,
    pub inside: &'a str,
    pub after: &'a str,
    /// Where in the whole text `inside` starts.
    pub offset: usize,
    /// The number in the whole text of the line on which `inside` starts.
    pub first_line: usize,
}

/// The blocks that open above any bare RLE header, or else the patterns within sentences. A mark in a comment opens none.
pub fn code_blocks(text: &str) -> impl Iterator<Item = CodeBlock<'_>> {
    let first = block_from(text, 0);
    let spans = if first.is_none() { spans(text) } else { Vec::new() };
    let blocks = std::iter::successors(first, |block| block_from(text, text.len() - block.after.len()));
    blocks.take(MOST_CODE_BLOCKS).chain(spans)
}

/// The RLEs and apgcodes between single backticks, in a text that is otherwise prose.
fn spans(text: &str) -> Vec<CodeBlock<'_>> {
    let ticks: Vec<usize> = memchr::memchr_iter(b'`', text.as_bytes()).take(2 * MOST_SPANS).collect();
    let mut spans = Vec::new();
    for &[open, close] in ticks.as_chunks().0 {
        let before = &text[..open];
        let inside = &text[open + 1..close];
        let after = &text[close + 1..];
        let code = trim(inside);
        let is_rle = rle_header::find_header(code).is_some() || (code.ends_with('!') && runs::is_rle_body(code));
        let (above, lead) = before.rsplit_once(['\n', '\r']).unwrap_or(("", before));
        let below = after.split_once(['\n', '\r']).map_or("", |(_, below)| below);
        let is_in_prose = || !trim(lead).starts_with(['#', '!']) && is_prose(above) && is_prose(below);
        if (is_rle || is_apgcode(code)) && is_in_prose() {
            let first_line = lines::numbered(&text[..=open]).count();
            spans.push(CodeBlock { before, inside, after, first_line, offset: open + 1 });
        }
    }
    spans
}

/// Whether no line could be part of a pattern.
fn is_prose(text: &str) -> bool {
    lines::numbered(text).filled().all(|Line { text, .. }| {
        let is_rle = rle_header::is_header(text) || runs::is_rle_body(text);
        text.contains(char::is_alphabetic) && !is_rle && !table::is_row(text)
    })
}

/// Such as `rle`, `c++` or `python3`.
fn is_language(label: &str) -> bool {
    let is_name = label.chars().all(|c| c.is_alphanumeric() || matches!(c, '+' | '#' | '-'));
    is_name && label.starts_with(char::is_alphabetic) && !table::is_row(label)
}

fn block_from(text: &str, start: usize) -> Option<CodeBlock<'_>> {
    let (opening, marks) = find_opening(&text[start..])?;
    let before = &text[..start + opening];
    let mut rest = &text[before.len() + marks.open.len()..];
    let mut first_line = lines::numbered(&text[..text.len() - rest.len()]).count();

    // The rest of the opening line is no part of the code if it is empty, or names a language.
    let mut lines = lines::numbered(rest);
    let label = trim(lines.next()?.text);
    let names_language = marks.open == FENCE && is_language(label);
    if label.is_empty() || names_language {
        rest = lines.rest();
        first_line += 1;
    }
    let (inside, after) = rest.split_once(marks.close).unwrap_or((rest, ""));
    Some(CodeBlock { before, inside, after, offset: text.len() - rest.len(), first_line })
}

/// Where in the text a block opens, and with which marks.
fn find_opening(text: &str) -> Option<(usize, &'static CodeMarks)> {
    if !CODE_MARKS.iter().any(|marks| memmem::find(text.as_bytes(), marks.open.as_bytes()).is_some()) {
        return None;
    }
    let mut lines = lines::numbered(text);
    loop {
        let line_start = text.len() - lines.rest().len();
        let line = lines.next()?.text;
        if rle_header::is_header(trim(line)) {
            return None;
        }
        if trim(line).starts_with(['#', '!']) {
            continue;
        }
        let openings = CODE_MARKS.iter().filter_map(|marks| Some((line_start + line.find(marks.open)?, marks)));
        if let Some(opening) = openings.min_by_key(|&(at, _)| at) {
            return Some(opening);
        }
    }
}

/// Takes off the single backticks of code within a line, if they enclose the whole text.
pub fn without_backticks(text: &str) -> &str {
    let inside = trim(text).strip_prefix('`').and_then(|rest| rest.strip_suffix('`'));
    inside.filter(|inside| !inside.contains('`')).unwrap_or(text)
}
