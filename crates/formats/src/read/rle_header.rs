//! The two lines of keys above an RLE body: `x = 3, y = 3, rule = B3/S23`, and Golly's `#CXRLE Pos=0,0 Gen=9`.

use petri_engine::{Generation, NAMED_RULES, Point};

use super::lines::{after, is_blank, trim};
use super::numbers::{self, Coordinates};
use super::runs::is_rle_body;
use super::{Cause, Mistake};

/// No rule is typed with more spaces than this. It keeps the search for a rule's end short.
const MOST_SPACES_IN_RULE: usize = 20;
/// No key or value holds these.
const BODY_ONLY: [char; 2] = ['$', '!'];

pub fn is_header(line: &str) -> bool {
    after(line, "x").is_some_and(|rest| trim(rest).starts_with('='))
}

/// Where `x = 3, y =` starts, anywhere in a line.
pub fn find_header(line: &str) -> Option<usize> {
    let is_size = |text: &str| {
        let width = text.trim_start().strip_prefix('=')?.trim_start();
        let rest = width.strip_prefix(|c: char| c.is_ascii_digit())?.trim_start_matches(|c: char| c.is_ascii_digit());
        after(rest.trim_start_matches(ends_word), "y")?.trim_start().starts_with('=').then_some(())
    };
    line.match_indices(['x', 'X']).map(|(at, _)| at).find(|at| is_size(&line[at + 1..]).is_some())
}

#[derive(Default)]
pub struct Header<'a> {
    /// Only a hint, and 0 where it cannot be read.
    pub size: Point,
    pub rule: Option<&'a str>,
    /// Chat programs and forms join lines, which leaves the body on the header's.
    pub body: &'a str,
    /// Whether nothing showed where the rule ends and the body starts.
    pub rule_touches_body: bool,
}

impl<'a> Header<'a> {
    pub fn parse(line: &'a str) -> Result<Self, Cause> {
        let mut header = Header::default();
        let mut rest = line;
        while let Some((key, tail)) = split_at_equals(rest) {
            let key = key.trim_matches(|c: char| !c.is_alphabetic()).to_ascii_lowercase();
            let tail = trim(tail);
            let length = if key == "rule" { rule_length(tail) } else { word_length(tail) };
            let value = tail[..length].trim_end_matches(ends_word);
            if value.contains(BODY_ONLY) {
                let rule = known_rule_before_body(tail).filter(|_| key == "rule");
                let rule = rule.ok_or(Cause::Malformed(Mistake::HeaderRunsIntoCells))?;
                return Ok(Header { rule: Some(rule), body: &tail[rule.len()..], rule_touches_body: true, ..header });
            }
            match key.as_str() {
                "x" => header.size.x = side(value),
                "y" => header.size.y = side(value),
                "rule" if !value.is_empty() => header.rule = Some(value),
                _ => {}
            }
            rest = &tail[length..];
        }
        let rest = trim(rest.trim_start_matches(','));
        if is_rle_body(rest) || rest.contains('$') {
            header.body = rest;
        }
        Ok(header)
    }
}

/// Splits at the `=` of the next key, if one comes before the body.
fn split_at_equals(text: &str) -> Option<(&str, &str)> {
    text.split_once('=').filter(|(key, _)| !key.contains(BODY_ONLY))
}

/// In `B3/S232o$2o!` the count could be part of the rule, so only a well-known rule is split off, Conway's first.
fn known_rule_before_body(text: &str) -> Option<&str> {
    let mut spellings = NAMED_RULES.iter().flat_map(|&(name, notation)| [notation, name]);
    let spelling = spellings.find(|spelling| after(text, spelling).is_some_and(is_rle_body))?;
    Some(&text[..spelling.len()])
}

fn side(value: &str) -> i128 {
    value.parse::<i64>().unwrap_or(0).into()
}

fn ends_word(c: char) -> bool {
    c == ',' || is_blank(c)
}

fn word_length(text: &str) -> usize {
    text.find(ends_word).unwrap_or(text.len())
}

/// A rule may hold commas and, as people type it, spaces: it ends at the next key or at the body.
fn rule_length(text: &str) -> usize {
    if let Some((rule_and_key, _)) = split_at_equals(text) {
        return trim(rule_and_key).trim_end_matches(char::is_alphabetic).len();
    }
    for (space, _) in text.match_indices(is_blank).take(MOST_SPACES_IN_RULE) {
        let rest = trim(&text[space..]);
        let first_word = &rest[..word_length(rest)];
        if is_rle_body(rest) || first_word.contains(BODY_ONLY) {
            return space;
        }
    }
    text.len()
}

/// What follows `#CXRLE`.
pub struct Extension {
    pub position: Option<Point>,
    pub generation: Option<Generation>,
}

impl Extension {
    pub fn parse(keys: &str) -> Result<Self, Cause> {
        let generation = value_of("Gen", keys).map(numbers::generation).transpose()?;
        let position = value_of("Pos", keys).map(position).transpose()?;
        Ok(Self { position, generation })
    }
}

/// A value may hold spaces, so it ends only at the other key.
fn value_of<'a>(key: &str, keys: &'a str) -> Option<&'a str> {
    let (_, rest) = keys.split_once(key)?;
    let end = rest.find("Gen").or_else(|| rest.find("Pos")).unwrap_or(rest.len());
    Some(trim(&rest[..end]).trim_start_matches('='))
}

fn position(text: &str) -> Result<Point, Cause> {
    Coordinates::of(text).ok_or(Cause::Malformed(Mistake::Position))?.to_point()
}
