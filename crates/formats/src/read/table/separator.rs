//! What stands between the cells of a row.

use crate::read::lines::{Line, is_blank, trim};
use crate::read::picture::ELLIPSIS;

/// The mark of a blank character or an empty field.
pub const BLANK: char = ' ';

#[derive(Clone, Copy, PartialEq)]
pub enum Separator {
    /// Each character is a cell.
    Nothing,
    /// Each field is a cell, even an empty one.
    Delimiter(char),
    /// Each word is a cell.
    Spaces,
}

impl Separator {
    const CANDIDATES: [Self; 5] =
        [Self::Delimiter('\t'), Self::Delimiter(';'), Self::Delimiter(','), Self::Delimiter('|'), Self::Spaces];

    /// The first that splits every row into single marks, and some row into several.
    pub fn find<'a>(rows: impl Iterator<Item = Line<'a>> + Clone) -> Self {
        let fits = |separator: &Self| {
            let mut widest = 0;
            for row in rows.clone() {
                let Some(width) = separator.count_marks(row.text) else { return false };
                widest = widest.max(width);
            }
            widest > 1
        };
        Self::CANDIDATES.into_iter().find(fits).unwrap_or(Self::Nothing)
    }

    /// The same, going by one line alone.
    pub fn of_line(text: &str) -> Self {
        Self::find(std::iter::once(Line { number: 1, text }))
    }

    /// `None` if some field is not a mark.
    pub fn count_marks(self, row: &str) -> Option<usize> {
        let mut count = 0;
        self.try_split(row, |_| count += 1)?;
        Some(count)
    }

    /// Gives the mark of each cell in a row that this separator fits.
    #[inline]
    pub fn split(self, row: &str, visit: impl FnMut(char)) {
        let outcome = self.try_split(row, visit);
        debug_assert!(outcome.is_some(), "the separator was chosen because it fits every row");
    }

    #[inline]
    fn try_split(self, row: &str, mut visit: impl FnMut(char)) -> Option<()> {
        match self {
            Self::Nothing => {
                for c in bare_row(row).chars() {
                    match c {
                        '!'..='~' => visit(c),
                        ELLIPSIS => {
                            for _ in 0..3 {
                                visit('.');
                            }
                        }
                        _ if is_blank(c) => visit(BLANK),
                        _ => visit(c),
                    }
                }
            }
            Self::Delimiter(delimiter) => {
                for field in row.split([delimiter]) {
                    visit(mark_of(field)?);
                }
            }
            Self::Spaces => {
                for word in row.split(is_blank).filter(|word| !word.is_empty()) {
                    visit(mark_of(word)?);
                }
            }
        }
        Some(())
    }
}

/// A row without the quotes and final punctuation that it has in a program.
fn bare_row(row: &str) -> &str {
    let row = row.trim_end_matches(|c| c == ',' || c == ';' || is_blank(c));
    inside_quotes(trim(row)).unwrap_or(row)
}

pub fn inside_quotes(text: &str) -> Option<&str> {
    ['"', '\''].into_iter().find_map(|quote| text.strip_prefix(quote)?.strip_suffix(quote))
}

/// A field as one character. However 0 and 1 are spelled, they become those digits.
#[inline]
pub fn mark_of(field: &str) -> Option<char> {
    if let &[byte @ b'!'..=b'~'] = field.as_bytes() {
        return Some(byte.into());
    }
    let field = trim(field);
    let field = trim(inside_quotes(field).unwrap_or(field));
    let mut chars = field.chars();
    let Some(first) = chars.next() else { return Some(BLANK) };
    if chars.next().is_none() {
        return Some(first);
    }
    if field.eq_ignore_ascii_case("true") {
        return Some('1');
    }
    if field.eq_ignore_ascii_case("false") {
        return Some('0');
    }
    match decimal(field)? {
        0.0 => Some('0'),
        1.0 => Some('1'),
        _ => None,
    }
}

/// A number with a decimal point, comma or exponent after one digit. Other strings of digits are rows, not fields.
fn decimal(field: &str) -> Option<f64> {
    match field.as_bytes() {
        [b'0'..=b'9', b'.' | b'e' | b'E', ..] => field.parse().ok(),
        [b'0'..=b'9', b',', b'0', ..] => field.replace(',', ".").parse().ok(),
        _ => None,
    }
}
