//! Why a file was refused.

use petri_engine::RuleError;

use super::PatternFile;

/// What is wrong with a file.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Cause {
    /// It holds nothing but white space.
    #[error("it is empty")]
    Empty,
    /// It is binary data, such as a picture.
    #[error("this is not a pattern: it holds binary data, not text")]
    NotText,
    /// It is a zip archive.
    #[error("this is a zip archive, not a pattern; add it to the library or unpack it")]
    Archive,
    /// It is text in no known format.
    #[error("this is not a pattern in any known format (RLE, plaintext, Life 1.05 or 1.06, macrocell, MCell, apgcode)")]
    UnknownFormat,
    /// It does not decompress.
    #[error("the gzip data is damaged or cut off")]
    DamagedGzip,
    /// It is larger than [`MAX_FILE_BYTES`](crate::MAX_FILE_BYTES).
    #[error("it is larger than the limit of 500 MB")]
    FileTooLarge,
    /// Its cells touch more than [`MAX_LEAVES`](crate::MAX_LEAVES).
    #[error("its cells cover more than the limit of 4 million blocks of 32 by 32; such a pattern needs macrocell")]
    TooManyCells,
    /// A count, position or generation is past the limits.
    #[error("{0} is too large")]
    TooLarge(&'static str),
    /// The rule or grid is wrong, or of a kind that Petri does not run.
    #[error(transparent)]
    Rule(#[from] RuleError),
    /// A feature that Petri does not run.
    #[error("{0} is not supported")]
    Unsupported(String),
    /// A mistake in the format.
    #[error("{0}")]
    Malformed(String),
    /// Some cells lie outside the file's own grid. The whole file comes along, so that it can be mended.
    #[error("some cells lie outside the pattern's own grid, {}", .0.snapshot.world.grid)]
    OutsideGrid(Box<PatternFile>),
}

impl Cause {
    pub(crate) fn at(self, line: usize) -> ReadError {
        ReadError { line: Some(line), cause: self }
    }

    pub(crate) fn unexpected(found: char, expected: &str) -> Self {
        Self::Malformed(format!("unexpected “{}”; {expected}", found.escape_debug()))
    }
}

/// A cause, and the line on which it shows.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{}{cause}", .line.map_or(String::new(), |line| format!("line {line}: ")))]
pub struct ReadError {
    /// Counted from 1. `None` if the fault is in the file as a whole.
    pub line: Option<usize>,
    /// What is wrong.
    pub cause: Cause,
}

impl From<Cause> for ReadError {
    fn from(cause: Cause) -> Self {
        Self { line: None, cause }
    }
}
