//! The lines round a table that hold no cells: titles, sizes, counts and the names of columns.

use super::marks;
use super::separator::{Separator, mark_of};
use crate::read::Remark;
use crate::read::builder::FileBuilder;
use crate::read::lines::{is_blank, trim};
use crate::read::numbers::is_digits;

/// With more captions than this, a text is prose that happens to hold something like a row.
pub const MOST_CAPTIONS: usize = 12;
/// A size may come with a count of cells and a count of generations.
const MOST_NUMBERS_IN_SIZE: usize = 4;
const LONGEST_QUOTATION: usize = 40;
pub const COLUMN_NAMES: [&str; 3] = ["x", "col", "column"];
pub const ROW_NAMES: [&str; 2] = ["y", "row"];

/// Whether a trimmed line is a caption, if it stands above the rows.
pub fn is_caption(line: &str) -> bool {
    is_size(line) || names_columns(line) || is_text(line)
}

/// One strange character, however often it comes, is taken for a mark or a slip in a row. It takes two to make text.
pub fn is_text(line: &str) -> bool {
    let mut strange = line.chars().filter(|&c| !marks::is_known(c));
    let Some(first) = strange.next() else { return false };
    strange.any(|c| c != first) && !is_row_of_fields(line) && !is_row_with_bad_field(line)
}

/// Such as `TRUE,FALSE` or `'0','1'`, but not `A,B,C`.
fn is_row_of_fields(line: &str) -> bool {
    let separator = Separator::of_line(line);
    let mut all_known = separator != Separator::Nothing;
    separator.split(line, |mark| all_known &= marks::is_known(mark));
    all_known
}

/// Such as `NaN,1,0`, which must be refused rather than passed over.
fn is_row_with_bad_field(line: &str) -> bool {
    let is_digit = |word: &&str| matches!(mark_of(word), Some('0' | '1'));
    let digits = words(line).filter(is_digit).count();
    digits >= 2 && 2 * digits >= words(line).count()
}

fn words(line: &str) -> impl Iterator<Item = &str> + Clone {
    line.split(|c| matches!(c, ',' | ';' | '|' | '"') || is_blank(c)).filter(|word| !word.is_empty())
}

/// A few numbers above 0 that cannot be a row of 0 and 1, such as `5`, `10 10` or `3x3`.
fn is_size(line: &str) -> bool {
    let mut count = 0;
    let mut is_binary = true;
    let mut has_long_number = false;
    for number in words(line).flat_map(|word| word.split(['x', '×'])).filter(|word| !word.is_empty()) {
        count += 1;
        if count > MOST_NUMBERS_IN_SIZE || number.starts_with('0') || !is_digits(number) {
            return false;
        }
        is_binary &= number.bytes().all(|digit| digit <= b'1');
        has_long_number |= number.len() > 1;
    }
    !is_binary || (count > 1 && has_long_number)
}

/// `x,y`, or the numbers of three or more columns.
fn names_columns(line: &str) -> bool {
    let mut numbers = words(line).map(|word| word.parse::<usize>().ok());
    match numbers.next() {
        Some(Some(first @ (0 | 1))) => {
            let counts_up = numbers.clone().zip(first + 1..).all(|(number, expected)| number == Some(expected));
            counts_up && numbers.count() >= 2
        }
        _ => Axes::named_by(line).is_some(),
    }
}

/// The order of the two numbers in a list of cells.
#[derive(Clone, Copy, PartialEq)]
pub enum Axes {
    ColumnFirst,
    RowFirst,
}

impl Axes {
    pub fn named_by(line: &str) -> Option<Self> {
        let is_column = |word: &str| COLUMN_NAMES.iter().any(|name| word.eq_ignore_ascii_case(name));
        let is_row = |word: &str| ROW_NAMES.iter().any(|name| word.eq_ignore_ascii_case(name));
        let mut words = words(line);
        let first = words.next()?;
        let second = words.next()?;
        if words.next().is_some() {
            None
        } else if is_column(first) && is_row(second) {
            Some(Self::ColumnFirst)
        } else if is_row(first) && is_column(second) {
            Some(Self::RowFirst)
        } else {
            None
        }
    }
}

/// Keeps captions as comments, and says once that it did.
#[derive(Default)]
pub struct Captions {
    first: Option<String>,
    count: usize,
}

impl Captions {
    pub fn add(&mut self, line: &str, file: &mut FileBuilder) {
        // A spreadsheet pads a title to the width of its table.
        let text = trim(line).trim_end_matches([',', ';']);
        if !file.take_stated_rule(text) {
            file.notes.add_labelled(text);
            self.first.get_or_insert_with(|| quotation(text));
            self.count += 1;
        }
    }

    pub fn finish(self, file: &mut FileBuilder) {
        if let Some(first) = self.first {
            file.remark(Remark::Captions { first, count: self.count });
            file.format = None;
        }
    }
}

fn quotation(text: &str) -> String {
    let mut start: String =
        text.chars().take(LONGEST_QUOTATION).map(|c| if c.is_control() { ' ' } else { c }).collect();
    if text.chars().nth(LONGEST_QUOTATION).is_some() {
        start.push('…');
    }
    start
}
