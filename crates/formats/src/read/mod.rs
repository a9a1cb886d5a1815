//! Reading: bytes to text, text to a format, and the format to a pattern.

mod detect;
mod draft;
mod error;
mod life1;
mod lines;
mod macrocell;
mod mcell;
mod picture;
mod rle;
mod runs;

use std::borrow::Cow;

use petri_engine::Snapshot;
use serde::{Deserialize, Serialize};

pub use draft::MAX_LEAVES;
pub use error::{Cause, ReadError};
pub use picture::read_typed;

use crate::{Format, Notes, apgcode, gunzip};
use detect::Layout;
use draft::Draft;

/// A pattern as it came out of a file.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct PatternFile {
    /// The cells, rule, grid and generation.
    pub snapshot: Snapshot,
    /// The name, author and comments.
    pub notes: Notes,
    /// Whether the rule was given, rather than taken to be Conway's.
    pub names_rule: bool,
    /// The format, if it is one that can be written.
    pub format: Option<Format>,
    /// What the file held that the pattern does not, as a sentence. Saving over such a file would lose it.
    pub left_out: Option<String>,
}

/// Reads a pattern in any format, gzipped or not, going by content alone.
pub fn read(bytes: &[u8]) -> Result<PatternFile, ReadError> {
    let bytes = gunzip(bytes)?;
    let text = decode(&bytes);
    let mut file = read_text(&text)?;
    if text.contains(char::REPLACEMENT_CHARACTER) {
        file.left_out.get_or_insert_with(|| "Some letters in its comments are not UTF-8 and could not be read.".into());
    }
    Ok(file)
}

/// UTF-8, or UTF-16 behind its byte order mark. Bytes that are neither become U+FFFD.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    encoding_rs::UTF_8.decode(bytes).0
}

/// Reads a pattern in any format from text, such as the clipboard's.
pub fn read_text(text: &str) -> Result<PatternFile, ReadError> {
    if text.contains('\0') {
        return Err(if text.starts_with("PK") { Cause::Archive } else { Cause::NotText }.into());
    }
    // DOS ended its files with Ctrl-Z.
    let text = text.split('\x1A').next().unwrap_or_default();
    let mut draft = Draft::default();
    let lines = lines::numbered(text);
    let format = match detect::layout(text)? {
        Layout::Rle { preamble_lines } => rle::read(lines, preamble_lines, &mut draft).map(|()| Some(Format::Rle)),
        Layout::Macrocell => macrocell::read(lines, &mut draft).map(|()| Some(Format::Macrocell)),
        Layout::Life1 => life1::read(lines, &mut draft),
        Layout::Picture => picture::read(lines, &mut draft),
        Layout::MCell => mcell::read(lines, &mut draft).map(|()| None),
        Layout::Apgcode => {
            draft.pattern = apgcode::decode(text.trim())
                .ok_or(Cause::Malformed("the apgcode ends in the middle of a gap".into()))?;
            Ok(None)
        }
    }?;
    draft.finish(format)
}
