//! Run-length encoding, with Golly's position and generation.

use petri_engine::Point;

use super::draft::{Draft, position};
use super::lines::{Line, after, is_blank, trim};
use super::runs::{Dialect, Runs};
use super::{Cause, ReadError};

pub fn is_header(line: &str) -> bool {
    after(line, "x").is_some_and(|rest| trim(rest).starts_with('='))
}

/// Whether a line with no header above it is RLE, rather than a row of a picture.
pub fn is_body(line: &str) -> bool {
    let body = line.split('!').next().unwrap_or_default();
    let is_symbol = |c: char| matches!(c, '0'..='9' | 'b' | 'o' | '$' | '.' | 'A') || is_blank(c);
    body.chars().all(is_symbol)
        && body.contains(['o', 'A'])
        && line.contains(|c| matches!(c, '1'..='9' | 'b' | '$' | '!'))
}

pub fn read<'a>(
    mut lines: impl Iterator<Item = Line<'a>>,
    preamble_lines: usize,
    draft: &mut Draft,
) -> Result<(), ReadError> {
    let mut runs = Runs::new(Dialect::Rle);
    let (mut placed_at, mut size, mut in_body) = (None, None, false);
    for (number, line) in lines.by_ref() {
        let line = trim(line);
        if let Some(keys) = line.strip_prefix("#CXRLE") {
            placed_at = read_extension(keys, draft).map_err(|cause| cause.at(number))?.or(placed_at);
        } else if let Some(rule) = line.strip_prefix("#r ").filter(|_| !in_body) {
            draft.set_rule(rule, number)?;
        } else if let Some(tagged) = line.strip_prefix('#') {
            draft.notes.add_tagged(tagged);
        } else if line.is_empty() {
        } else if number <= preamble_lines || (line.starts_with('!') && size.is_none() && !in_body) {
            draft.notes.add_labelled(line.trim_start_matches('!'));
        } else {
            let mut body = line;
            if !in_body && size.is_none() && is_header(line) {
                let header = Header::parse(line);
                header.rule.map_or(Ok(()), |rule| draft.set_rule(rule, number))?;
                (size, body) = (Some(header.size), header.body);
            }
            in_body |= !body.is_empty();
            if let Some(rest) = runs.read(body, draft).map_err(|cause| cause.at(number))? {
                Some(trim(rest))
                    .filter(|rest| !rest.is_empty())
                    .into_iter()
                    .for_each(|rest| draft.notes.add_comment(rest));
                break;
            }
        }
    }
    for (_, line) in lines.filter(|(_, line)| !trim(line).is_empty()) {
        draft.notes.add_comment(line.strip_prefix("#C").unwrap_or(line));
    }
    draft.offset = placed_at.unwrap_or_else(|| default_position(size.unwrap_or_default(), draft));
    Ok(())
}

/// As in Golly: on a bounded grid, centred if the header's size fits and otherwise in the corner.
fn default_position(size: Point, draft: &Draft) -> Point {
    let grid = draft.world.grid;
    let fits = size.x > 0 && size.y > 0 && size.x <= grid.rect().width() && size.y <= grid.rect().height();
    let centred = if fits && !grid.is_endless() { size } else { Point::new(grid.width().into(), grid.height().into()) };
    Point::new(-(centred.x / 2), -(centred.y / 2))
}

/// Reads `Pos=x,y Gen=n`, and returns the position.
fn read_extension(keys: &str, draft: &mut Draft) -> Result<Option<Point>, Cause> {
    let (place, generation) =
        keys.split_once("Gen").map_or((keys, None), |(place, generation)| (place, Some(generation)));
    let value = |text: &str| trim(trim(text).trim_start_matches('=')).to_owned();
    let (generation, later_place) = generation.map(|text| text.split_once("Pos").unwrap_or((text, ""))).unzip();
    generation.map_or(Ok(()), |generation| draft.set_generation(&value(generation)))?;
    let place = place.split_once("Pos").map(|(_, place)| place).or(later_place.filter(|place| !place.is_empty()));
    let malformed = || Err(Cause::Malformed("the position must be written Pos=x,y".into()));
    place.map(|place| position(&value(place)).unwrap_or_else(malformed)).transpose()
}

struct Header<'a> {
    /// Only a hint, and 0 where it cannot be read.
    size: Point,
    rule: Option<&'a str>,
    /// Chat programs and forms join lines, which leaves the body on the header's.
    body: &'a str,
}

impl<'a> Header<'a> {
    fn parse(line: &'a str) -> Self {
        let mut header = Header { size: Point::ZERO, rule: None, body: "" };
        let mut rest = line;
        while let Some((key, tail)) = rest.split_once('=') {
            let (key, tail) = (key.trim_matches(|c: char| !c.is_alphabetic()), trim(tail));
            let length = if key.eq_ignore_ascii_case("rule") { rule_length(tail) } else { word_length(tail, ',') };
            let value = tail[..length].trim_end_matches(|c| c == ',' || is_blank(c));
            match key.to_ascii_lowercase().as_str() {
                "x" => header.size.x = value.parse::<i64>().unwrap_or(0).into(),
                "y" => header.size.y = value.parse::<i64>().unwrap_or(0).into(),
                "rule" if !value.is_empty() => header.rule = Some(value),
                _ => {}
            }
            rest = &tail[length..];
        }
        header.body = Some(trim(rest.trim_start_matches(','))).filter(|rest| is_body(rest)).unwrap_or_default();
        header
    }
}

fn word_length(text: &str, stop: char) -> usize {
    text.find(|c| is_blank(c) || c == stop).unwrap_or(text.len())
}

/// A rule may hold commas and, as people type it, spaces: it ends at the next key or at the body.
fn rule_length(text: &str) -> usize {
    if let Some((before, _)) = text.split_once('=') {
        return trim(before).trim_end_matches(char::is_alphabetic).len();
    }
    let mut gaps = text.char_indices().filter(|&(_, c)| is_blank(c)).take(20).map(|(at, _)| at);
    gaps.find(|&at| is_body(&text[at..])).unwrap_or(text.len())
}
