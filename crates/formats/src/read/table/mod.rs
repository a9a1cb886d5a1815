//! Cells in rows and columns, with no format of their own: a picture, a spreadsheet, a printed array, or a list of
//! coordinates. Plaintext is the simplest case.
//!
//! ```text
//! Glider       captions, above or below the rows      captions.rs
//! 3 3
//! [[0,1,0],    brackets, which hold a row each        brackets.rs
//!  [0,0,1],    the separator, here a comma            separator.rs
//!  [1,1,1]]    the marks, and which of them is live   marks.rs
//! ```

mod brackets;
mod captions;
mod comments;
mod grid;
mod list;
mod marks;
mod separator;

pub use brackets::is_document;
pub use comments::is_comment;

use super::builder::FileBuilder;
use super::lines::{self, trim};
use super::{Cause, ReadError};

pub fn read(text: &str, file: &mut FileBuilder) -> Result<(), ReadError> {
    let result = match brackets::unpack(text)? {
        Some(unpacked) => {
            let result = read_lines(&unpacked.text, file).map_err(|error| unpacked.locate(error));
            file.format = None;
            result
        }
        None => read_lines(text, file),
    };
    let is_json = trim(text).starts_with(['{', '[']) && trim(text).ends_with(['}', ']']);
    match result {
        Err(error) if is_json && error.cause == Cause::UnknownFormat => Err(Cause::UnknownJson.into()),
        result => result,
    }
}

fn read_lines(text: &str, file: &mut FileBuilder) -> Result<(), ReadError> {
    let lines = lines::numbered(text);
    match list::kind(lines.clone()) {
        Some(kind) => list::read(lines, kind, file),
        None => grid::read(lines, file),
    }
}

/// Whether a line holds only the usual marks for cells, and what goes between them.
pub fn is_row(line: &str) -> bool {
    marks::are_all_known(line)
}
