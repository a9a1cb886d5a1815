//! How a document holds a set of cells.

use petri_engine::{MOST_PLANES, Pattern};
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
    /// The squares of each bit of the states, lowest first. `None` for a bit that no cell has.
    Planes(Vec<Option<String>>),
    /// The same as the document's own `cells`.
    Present,
}

impl StoredCells {
    pub fn of(pattern: &Pattern) -> Self {
        if pattern.cell_count() <= MOST_CELLS_AS_RLE
            && let Ok(text) = petri_formats::write_cells_as_rle(pattern)
        {
            Self::Rle(text)
        } else if pattern.bytes_beyond(&Pattern::default()) <= MOST_BYTES_AS_MACROCELL {
            Self::Macrocell(petri_formats::write_cells(pattern))
        } else if pattern.has_states() {
            Self::Planes(
                pattern.planes().iter().map(|plane| (!plane.is_empty()).then(|| squares::encode(plane))).collect(),
            )
        } else {
            Self::Squares(squares::encode(pattern))
        }
    }

    pub fn read(&self, present: &Pattern) -> Result<Pattern, DocumentError> {
        match self {
            Self::Rle(text) | Self::Macrocell(text) => Ok(petri_formats::read_cells(text)?),
            Self::Squares(text) => squares::decode(text).ok_or(DocumentError::DamagedSquares),
            Self::Planes(planes) => decode_planes(planes).ok_or(DocumentError::DamagedSquares),
            Self::Present => Ok(present.clone()),
        }
    }

    pub fn is_text(&self) -> bool {
        matches!(self, Self::Rle(_) | Self::Macrocell(_))
    }
}

fn decode_planes(planes: &[Option<String>]) -> Option<Pattern> {
    if planes.len() > MOST_PLANES {
        return None;
    }
    let decode = |plane: &Option<String>| plane.as_deref().map_or(Some(Pattern::default()), squares::decode);
    Some(Pattern::from_planes(planes.iter().map(decode).collect::<Option<_>>()?))
}
