//! A table without what surrounded its rows.

use crate::read::ReadError;

/// A text made from another, line by line.
#[derive(Default)]
pub struct Rewritten {
    text: String,
    /// For each line, the one that it came from.
    source_lines: Vec<usize>,
}

impl Rewritten {
    pub fn push(&mut self, text: &str, source_line: usize) {
        self.text.push_str(text);
        self.text.push('\n');
        self.source_lines.push(source_line);
    }

    /// Hands the text to a reader, and refers any error to the text as it was.
    pub fn read(&self, reader: impl FnOnce(&str) -> Result<(), ReadError>) -> Result<(), ReadError> {
        reader(&self.text).map_err(|error| {
            let line = error.line.and_then(|line| self.source_lines.get(line - 1).copied());
            ReadError { line, ..error }
        })
    }
}
