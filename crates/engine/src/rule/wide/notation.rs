//! Wide rules as text. There are three notations, and Golly writes the third back as the first:
//!
//! ```text
//! R5,C0,M1,S34..58,B34..45,NM     MCell's: one span each, and M1 if the middle cell counts
//! R3,C2,S0,7-12,27,B8,20-27,N2    HROT: lists, without the middle; the shape may be left out
//! 5,34,45,34,58                   Evans's: range, births, survivals; Moore, with the middle
//! ```

use std::ops::RangeInclusive;

use super::shape::{NamedShape, Shape};
use super::{CountSet, Definition, MAX_RANGE, WideRule};
use crate::{RuleError, State};

const MOST_STATES: u32 = 256;
/// Two digits for each weight at the widest range, and room for the lists.
const LONGEST_TEXT: usize = 2_500_000;
const SYNTAX: &str = "a Larger than Life rule is written like R5,C0,M1,S34..58,B34..45,NM or R2,C2,S2,4-6,B3,NN";

/// Whether the text is meant as a wide rule, well formed or not.
pub fn is_wide_notation(text: &str) -> bool {
    let starts_with_digit = |text: &str| text.starts_with(|c: char| c.is_ascii_digit());
    match text.strip_prefix(['r', 'R']) {
        Some(rest) => rest.split_once(',').is_some_and(|(range, _)| starts_with_digit(range)),
        None => starts_with_digit(text) && text.matches(',').count() == 4,
    }
}

fn malformed<T>(reason: impl Into<String>) -> Result<T, RuleError> {
    Err(RuleError::Malformed(reason.into()))
}

/// A rule as it was written, in capitals.
struct Fields<'a> {
    range: u32,
    states: u32,
    style: Style,
    survivals: CountSet,
    births: CountSet,
    /// What follows the `N`.
    shape: &'a str,
}

#[derive(Clone, Copy)]
enum Style {
    MCell { counts_middle: bool },
    Hrot,
}

pub fn parse(text: &str) -> Result<WideRule, RuleError> {
    if text.len() > LONGEST_TEXT {
        return malformed("this is too long to be a rule");
    }
    let text = text.replace(char::is_whitespace, "").to_ascii_uppercase();
    let fields = if text.starts_with('R') { lettered_fields(&text)? } else { evans_fields(&text)? };
    Ok(WideRule { definition: fields.definition()?, notation: fields.notation() })
}

fn evans_fields(text: &str) -> Result<Fields<'_>, RuleError> {
    let numbers: Vec<u32> = text.split(',').map(number).collect::<Result<_, _>>()?;
    let [range, first_birth, last_birth, first_survival, last_survival] = numbers[..] else { return malformed(SYNTAX) };
    Ok(Fields {
        range,
        states: 0,
        style: Style::MCell { counts_middle: true },
        survivals: vec![span(first_survival, last_survival)?],
        births: vec![span(first_birth, last_birth)?],
        shape: "M",
    })
}

fn lettered_fields(text: &str) -> Result<Fields<'_>, RuleError> {
    let (text, shape) = text.split_once(",N").unwrap_or((text, "M"));
    let Some((text, births)) = text.split_once(",B") else { return malformed(SYNTAX) };
    let Some((text, survivals)) = text.split_once(",S") else { return malformed(SYNTAX) };
    let (text, style) = match text.split_once(",M") {
        None => (text, Style::Hrot),
        Some((text, "0")) => (text, Style::MCell { counts_middle: false }),
        Some((text, "1")) => (text, Style::MCell { counts_middle: true }),
        Some(_) => return malformed("M says whether the middle cell counts, and must be 0 or 1"),
    };
    let Some((range, states)) = text[1..].split_once(",C") else { return malformed(SYNTAX) };
    Ok(Fields {
        range: number(range)?,
        states: number(states)?,
        style,
        survivals: counts(survivals, style)?,
        births: counts(births, style)?,
        shape,
    })
}

fn number(text: &str) -> Result<u32, RuleError> {
    if text.is_empty() || !text.bytes().all(|byte| byte.is_ascii_digit()) {
        return malformed(SYNTAX);
    }
    // One too long to parse is refused with the other oversized ones.
    Ok(text.parse().unwrap_or(u32::MAX))
}

fn span(first: u32, last: u32) -> Result<RangeInclusive<u32>, RuleError> {
    if first <= last { Ok(first..=last) } else { malformed(format!("the counts from {first} to {last} run backwards")) }
}

fn counts(text: &str, style: Style) -> Result<CountSet, RuleError> {
    if let Style::MCell { .. } = style {
        let Some((first, last)) = text.split_once("..") else { return malformed(SYNTAX) };
        return Ok(vec![span(number(first)?, number(last)?)?]);
    }
    let mut spans = Vec::new();
    for item in text.split_terminator(',') {
        let (first, last) = item.split_once('-').unwrap_or((item, item));
        spans.push(span(number(first)?, number(last)?)?);
    }
    Ok(merged(spans))
}

fn merged(mut spans: Vec<RangeInclusive<u32>>) -> CountSet {
    spans.sort_by_key(|span| *span.start());
    let mut set = CountSet::new();
    for span in spans {
        match set.last_mut() {
            Some(last) if *span.start() <= last.end().saturating_add(1) => {
                *last = *last.start()..=*last.end().max(span.end());
            }
            _ => set.push(span),
        }
    }
    set
}

impl Fields<'_> {
    fn definition(&self) -> Result<Definition, RuleError> {
        if !(1..=MAX_RANGE).contains(&self.range) {
            return malformed(format!("the range must be from 1 to {MAX_RANGE}"));
        }
        if self.states > MOST_STATES {
            return malformed(format!("a rule can have at most {MOST_STATES} states"));
        }
        let shape = parse_shape(self.shape, self.range)?;
        let counts_middle = matches!(self.style, Style::MCell { counts_middle: true });
        let highest_count = shape.highest_count(self.range) + u32::from(counts_middle);
        if self.births.iter().chain(&self.survivals).any(|span| *span.end() > highest_count) {
            return malformed(format!("in this neighbourhood a count cannot be more than {highest_count}"));
        }
        // A list of weights has one for the middle, whatever M says.
        let own_share = u32::from(counts_middle && !self.shape.starts_with('W'));
        let without_middle = |span: &RangeInclusive<u32>| {
            Some(span.start().saturating_sub(own_share)..=span.end().checked_sub(own_share)?)
        };
        Ok(Definition {
            range: self.range,
            last_state: (self.states.max(2) - 1) as State,
            shape,
            births: self.births.clone(),
            survivals: self.survivals.iter().filter_map(without_middle).collect(),
        })
    }

    fn notation(&self) -> String {
        let Self { range, shape, .. } = self;
        let states = if self.states > 2 { self.states } else { 0 };
        let survivals = list(&self.survivals, self.style);
        let births = list(&self.births, self.style);
        match self.style {
            Style::MCell { counts_middle } => {
                format!("R{range},C{states},M{},S{survivals},B{births},N{shape}", u8::from(counts_middle))
            }
            Style::Hrot if *shape == "M" => format!("R{range},C{states},S{survivals},B{births}"),
            Style::Hrot => format!("R{range},C{states},S{survivals},B{births},N{shape}"),
        }
    }
}

fn list(counts: &CountSet, style: Style) -> String {
    let item = |span: &RangeInclusive<u32>| match style {
        Style::MCell { .. } => format!("{}..{}", span.start(), span.end()),
        Style::Hrot if span.start() == span.end() => span.start().to_string(),
        Style::Hrot => format!("{}-{}", span.start(), span.end()),
    };
    counts.iter().map(item).collect::<Vec<_>>().join(",")
}

fn parse_shape(text: &str, range: u32) -> Result<Shape, RuleError> {
    let mut characters = text.chars();
    let letter = characters.next();
    let rest = characters.as_str();
    let places = (2 * range as usize + 1).pow(2);
    let weights = match letter {
        Some('G') => return Err(RuleError::Unsupported("Gaussian")),
        Some('L' | '@' | 'W') if text.ends_with('L') => return Err(RuleError::Unsupported("Triangular")),
        Some('W') if rest.contains(',') => return Err(RuleError::Unsupported("State-weighted")),
        Some('@') => weights_of_bits(&hex_digits(rest)?, places)?,
        Some('W') => weights_of_digits(&hex_digits(rest)?, places)?,
        _ => {
            return match letter.and_then(NamedShape::from_letter) {
                Some(shape) if rest.is_empty() => Ok(Shape::Named(shape)),
                _ => malformed("N must be followed by one of M N C 2 B D + X * # H A 3, or by @ or W and hex digits"),
            };
        }
    };
    Ok(Shape::Listed { weights, is_hexagonal: rest.ends_with('H') })
}

/// An `H` after them asks for hexagons.
fn hex_digits(text: &str) -> Result<Vec<u8>, RuleError> {
    let digit = |c: char| match c.to_digit(16) {
        Some(digit) => Ok(digit as u8),
        None => malformed(format!("“{c}” is not a hex digit")),
    };
    text.strip_suffix('H').unwrap_or(text).chars().map(digit).collect()
}

fn weights_of_bits(digits: &[u8], places: usize) -> Result<Box<[i8]>, RuleError> {
    if digits.len() != places / 4 {
        return malformed(format!("at this range N@ takes {} hex digits, not {}", places / 4, digits.len()));
    }
    let bits = digits.iter().flat_map(|digit| [3, 2, 1, 0].map(|bit| (digit >> bit & 1) as i8));
    let mut weights: Vec<i8> = bits.collect();
    weights.insert(places / 2, 0);
    Ok(weights.into())
}

fn weights_of_digits(digits: &[u8], places: usize) -> Result<Box<[i8]>, RuleError> {
    let signed = |value: u8, sign_bit: u8| {
        let size = (value & !sign_bit) as i8;
        if value & sign_bit == 0 { size } else { -size }
    };
    if digits.len() == places {
        Ok(digits.iter().map(|&digit| signed(digit, 0x8)).collect())
    } else if digits.len() == 2 * places {
        Ok(digits.chunks(2).map(|pair| signed(pair[0] << 4 | pair[1], 0x80)).collect())
    } else {
        malformed(format!("at this range NW takes {places} or {} hex digits, not {}", 2 * places, digits.len()))
    }
}
