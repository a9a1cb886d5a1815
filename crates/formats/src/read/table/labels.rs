//! Tables whose rows are numbered, as pandas and R write them.
//!
//! ```text
//! ,0,1,2         0  1  2      ,x,y
//! 0,0,1,0     0  0  1  0      0,5,4
//! 1,0,0,1     1  0  0  1      1,6,4
//! ```

use super::captions::{Axes, MOST_CAPTIONS, is_text};
use super::comments::is_comment;
use super::marks;
use super::rewritten::Rewritten;
use super::separator::inside_quotes;
use crate::read::lines::{self, is_blank, trim};

/// `None` unless a header with an empty corner stands above rows that count up from 0 or 1.
pub fn strip(text: &str) -> Option<Rewritten> {
    let lines = lines::numbered(text);
    let mut data = lines.clone().filter(|line| !trim(line.text).is_empty() && !is_comment(trim(line.text)));
    let (header_line, header) =
        data.by_ref().take(MOST_CAPTIONS).find_map(|line| Some((line.number, Header::of(line.text)?)))?;
    let (first_label, _) = header.split_row(data.next()?.text)?;
    if first_label > 1 {
        return None;
    }

    let mut next_label = first_label;
    let mut bare = Rewritten::default();
    for line in lines {
        let text = trim(line.text);
        if line.number == header_line {
            if Axes::named_by(header.names).is_some() {
                bare.push(header.names, line.number);
            }
        } else if line.number < header_line || text.is_empty() || is_comment(text) {
            bare.push(line.text, line.number);
        } else if let Some((label, cells)) = header.split_row(line.text) {
            if label != next_label {
                return None;
            }
            next_label += 1;
            bare.push(cells, line.number);
        } else if is_text(text) {
            bare.push(line.text, line.number);
        } else {
            return None;
        }
    }
    Some(bare)
}

struct Header<'a> {
    /// `None` for spaces.
    delimiter: Option<char>,
    /// The line without its corner.
    names: &'a str,
    width: usize,
}

impl<'a> Header<'a> {
    fn of(line: &'a str) -> Option<Self> {
        let delimiter = ['\t', ';', ',', '|'].into_iter().find(|&delimiter| line.contains(delimiter));
        let (corner, names) = line.split_once(delimiter.unwrap_or(' '))?;
        if !unquoted(corner).is_empty() {
            return None;
        }
        let fields = fields(names, delimiter);
        let count_from = |first: usize| fields.iter().zip(first..).all(|(name, number)| name.parse() == Ok(number));
        let are_words = names.contains(|c: char| c.is_alphabetic() && !marks::is_known(c));
        let are_names = count_from(0) || count_from(1) || are_words;
        (are_names && fields.len() > 1).then_some(Self { delimiter, names, width: fields.len() })
    }

    /// The label and the cells of a row that has a cell for each name.
    fn split_row<'b>(&self, row: &'b str) -> Option<(usize, &'b str)> {
        let (label, cells) = match self.delimiter {
            Some(delimiter) => row.split_once(delimiter)?,
            None => trim(row).split_once(is_blank)?,
        };
        let label = unquoted(label).parse().ok()?;
        (fields(cells, self.delimiter).len() == self.width).then_some((label, cells))
    }
}

fn fields(text: &str, delimiter: Option<char>) -> Vec<&str> {
    match delimiter {
        Some(delimiter) => text.split(delimiter).map(unquoted).collect(),
        None => text.split_whitespace().map(unquoted).collect(),
    }
}

fn unquoted(field: &str) -> &str {
    inside_quotes(trim(field)).unwrap_or(trim(field))
}
