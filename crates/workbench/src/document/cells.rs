//! How a document holds a set of cells.

use petri_engine::{Pattern, Snapshot};
use petri_formats::{Format, Notes};
use serde::{Deserialize, Serialize};

use super::{DocumentError, squares};

/// Larger patterns are stored as macrocell,
const MOST_CELLS_AS_RLE: u64 = 200_000;
/// and those that take more memory than this as squares, which for a soup is a seventh of the size.
const MOST_BYTES_AS_MACROCELL: usize = 8_000_000;

#[derive(Hash, Serialize, Deserialize)]
#[serde(tag = "format", content = "text", rename_all = "lowercase")]
pub enum StoredCells {
    Rle(String),
    Macrocell(String),
    Squares(String),
    /// The same as the document's own `cells`.
    Present,
}

impl StoredCells {
    pub fn of(pattern: &Pattern) -> Self {
        if pattern.cell_count() <= MOST_CELLS_AS_RLE
            && let Ok(text) = petri_formats::write(&Snapshot::of(pattern.clone()), &Notes::default(), Format::Rle)
        {
            Self::Rle(text)
        } else if pattern.bytes_beyond(&Pattern::default()) <= MOST_BYTES_AS_MACROCELL {
            Self::Macrocell(petri_formats::write_cells(pattern))
        } else {
            Self::Squares(squares::encode(pattern))
        }
    }

    pub fn read(&self, present: &Pattern) -> Result<Pattern, DocumentError> {
        match self {
            Self::Rle(text) | Self::Macrocell(text) => Ok(petri_formats::read_cells(text)?),
            Self::Squares(text) => squares::decode(text).ok_or(DocumentError::DamagedSquares),
            Self::Present => Ok(present.clone()),
        }
    }

    pub fn is_in_version_1(&self) -> bool {
        matches!(self, Self::Rle(_) | Self::Macrocell(_))
    }
}
