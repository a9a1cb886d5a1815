//! Cells in rows and columns, with no format of their own: a picture, a spreadsheet, a printed array, or a list of
//! coordinates. Plaintext is the simplest case.
//!
//! ```text
//! Glider       captions, above or below the rows      captions.rs, outline.rs
//! 3 3
//! [[0,1,0],    brackets, which hold a row each        brackets.rs
//!  [0,0,1],    the separator, here a comma            separator.rs
//!  [1,1,1]]    the marks, and which of them is live   marks.rs
//! ```
//!
//! What surrounds the rows comes off in turn: brackets, a frame, the rows' numbers, and notes at their side.

mod brackets;
mod captions;
mod comments;
mod frame;
mod grid;
mod labels;
mod list;
mod marks;
mod outline;
mod rewritten;
mod separator;
mod side_notes;

pub use brackets::is_document;
pub use comments::is_comment;

use super::builder::FileBuilder;
use super::lines::{self, trim};
use super::{Cause, ReadError, Remark};
use list::Shape;

pub fn read(text: &str, file: &mut FileBuilder) -> Result<(), ReadError> {
    let result = match brackets::unpack(text)?.or_else(|| frame::strip(text)) {
        Some(bare) => {
            let result = bare.read(|text| read_unframed(text, file));
            file.format = None;
            result
        }
        None => read_unframed(text, file),
    };
    let is_json = trim(text).starts_with(['{', '[']) && trim(text).ends_with(['}', ']']);
    match result {
        Err(error) if is_json && error.cause == Cause::UnknownFormat => Err(Cause::UnknownJson.into()),
        result => result,
    }
}

fn read_unframed(text: &str, file: &mut FileBuilder) -> Result<(), ReadError> {
    let Some(bare) = labels::strip(text) else { return read_rows(text, file) };
    file.remark(Remark::LabelsSkipped);
    bare.read(|text| read_rows(text, file))?;
    file.format = None;
    Ok(())
}

fn read_rows(text: &str, file: &mut FileBuilder) -> Result<(), ReadError> {
    let lines = lines::numbered(text);
    match list::shape(lines.clone()) {
        Shape::List(kind) => return list::read(lines, kind, file),
        Shape::GridOfPairs => file.remark(Remark::PairsAreRows),
        Shape::Grid => {}
    }
    let Some(bare) = side_notes::set_apart(text) else { return grid::read(lines, file) };
    file.remark(Remark::NotesBesideRows);
    bare.read(|text| grid::read(lines::numbered(text), file))
}

/// Whether a line holds only the usual marks for cells, and what goes between them.
pub fn is_row(line: &str) -> bool {
    marks::are_all_known(line)
}
