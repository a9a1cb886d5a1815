//! The numbers that several formats share: counts, positions and generations.

use std::num::ParseIntError;

use petri_engine::{GENERATION_LIMIT, Generation, Point};

use super::lines::{is_blank, trim};
use super::{Cause, Mistake, Quantity};

/// The digits before a symbol, which say how often it repeats.
#[derive(Default)]
pub struct Count(Option<u64>);

impl Count {
    /// Counts stay below this, so that no file of a size that is read can add them up past the coordinate limit.
    const LIMIT: u64 = 10u64.pow(18);

    #[inline]
    pub fn push_digit(&mut self, digit: u8) -> Result<(), Cause> {
        let count = self.0.unwrap_or(0);
        if count >= Self::LIMIT / 10 {
            return Err(Cause::TooLarge(Quantity::Count));
        }
        self.0 = Some(count * 10 + u64::from(digit - b'0'));
        Ok(())
    }

    /// The count for the symbol that has come, which without digits is 1.
    #[inline]
    pub fn take(&mut self) -> u64 {
        self.0.take().unwrap_or(1)
    }

    pub fn has_digits(&self) -> bool {
        self.0.is_some()
    }
}

/// Two signed numbers of any length.
pub struct Coordinates<'a> {
    x: &'a str,
    y: &'a str,
}

impl<'a> Coordinates<'a> {
    /// Finds two numbers set apart by white space or a comma, if that is all that the text holds.
    pub fn of(text: &'a str) -> Option<Self> {
        let mut words = text.split(|c| is_blank(c) || c == ',').filter(|word| !word.is_empty());
        let x = words.next().filter(|word| is_signed_number(word))?;
        let y = words.next().filter(|word| is_signed_number(word))?;
        words.next().is_none().then_some(Self { x, y })
    }

    pub fn to_point(&self) -> Result<Point, Cause> {
        if let Ok(x) = parse_coordinate(self.x)
            && let Ok(y) = parse_coordinate(self.y)
            && Point::new(x, y).is_in_range()
        {
            return Ok(Point::new(x, y));
        }
        Err(Cause::TooLarge(Quantity::Position))
    }
}

/// Most fit in 64 bits, which parse faster.
fn parse_coordinate(digits: &str) -> Result<i128, ParseIntError> {
    digits.parse::<i64>().map(i128::from).or_else(|_| digits.parse())
}

/// Reads a generation, whose digits may be grouped by commas.
pub fn generation(text: &str) -> Result<Generation, Cause> {
    let digits = trim(text).replace(',', "");
    if !is_digits(&digits) {
        return Err(Cause::Malformed(Mistake::Generation));
    }
    match digits.parse() {
        Ok(generation) if generation <= GENERATION_LIMIT => Ok(generation),
        _ => Err(Cause::TooLarge(Quantity::Generation)),
    }
}

fn is_signed_number(word: &str) -> bool {
    is_digits(word.strip_prefix(['-', '+']).unwrap_or(word))
}

pub fn is_digits(word: &str) -> bool {
    !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit())
}
