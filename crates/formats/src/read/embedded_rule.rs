//! A rule file within other text: after an RLE's `!`, in a message's block of code, or in a macrocell's comments.

use std::ops::Range;

use memchr::memmem;
use petri_engine::{Family, Rule};

use super::excerpt;
use super::lines::{self, trim};
use super::rle_header::find_header;

const HEADING: &str = "@RULE";
/// Golly refuses text after a macrocell, so there each line of the rule file is a comment behind this,
pub const LINE_TAG: &str = "#T ";
/// or behind this for the rest of a line that is too long for Golly.
pub const CONTINUATION_TAG: &str = "#T+";

pub struct EmbeddedRule {
    pub text: String,
    /// Where it lies in the text that holds it.
    place: Range<usize>,
}

impl EmbeddedRule {
    /// The first in a text.
    pub fn find(text: &str) -> Option<Self> {
        memmem::find(text.as_bytes(), HEADING.as_bytes())?;
        let bare = line_starting_with(HEADING, text).map(|start| start..text.len());
        let in_block = excerpt::code_blocks(text).find_map(|block| {
            let start = line_starting_with(HEADING, block.inside)?;
            Some(block.offset + start..block.offset + block.inside.len())
        });
        match in_block.into_iter().chain(bare).min_by_key(|place| place.start) {
            Some(place) => Some(Self { text: text[place.clone()].into(), place }),
            None => Self::in_comments(text),
        }
    }

    fn in_comments(text: &str) -> Option<Self> {
        let start = line_starting_with(&format!("{LINE_TAG}{HEADING}"), text)?;
        let mut rule = String::new();
        let mut end = start;
        let mut lines = lines::numbered(&text[start..]);
        while let Some(line) = lines.next() {
            let line = line.text.trim_start();
            if let Some(rest) = line.strip_prefix(CONTINUATION_TAG) {
                rule.pop();
                rule += rest;
            } else if let Some(whole) = line.strip_prefix(LINE_TAG) {
                rule += whole;
            } else if line != LINE_TAG.trim_end() {
                break;
            }
            rule.push('\n');
            end = text.len() - lines.rest().len();
        }
        Some(Self { text: rule, place: start..end })
    }

    pub fn name(&self) -> &str {
        let heading = lines::numbered(&self.text).next().map_or("", |line| trim(line.text));
        heading.trim_start_matches(HEADING).split_whitespace().next().unwrap_or_default()
    }

    /// Whether it says more than the table that was compiled from it.
    pub fn has_more_than(&self, rule: Rule) -> bool {
        let marks = |text: &str| text.chars().filter(|c| !c.is_whitespace()).count();
        matches!(rule.family(), Family::Table(table) if marks(&self.text) > marks(table.source()))
    }

    /// The text that holds the rule, with blank lines in its place, so that the other lines keep their numbers.
    pub fn blanked_in(&self, text: &str) -> String {
        let blanks = "\n".repeat(text[self.place.clone()].matches('\n').count());
        [&text[..self.place.start], &blanks, &text[self.place.end..]].concat()
    }

    /// Whether the text that holds the rule has a pattern too, of a format that could name the rule.
    pub fn comes_with_pattern(&self, text: &str) -> bool {
        let has_pattern = |text: &str| text.contains("[M2]") || text.contains("#MCell") || find_header(text).is_some();
        has_pattern(&text[..self.place.start]) || has_pattern(&text[self.place.end..])
    }
}

fn line_starting_with(start: &str, text: &str) -> Option<usize> {
    let mut lines = lines::numbered(text);
    loop {
        let offset = text.len() - lines.rest().len();
        if trim(lines.next()?.text).starts_with(start) {
            return Some(offset);
        }
    }
}
