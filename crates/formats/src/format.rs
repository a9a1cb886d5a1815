//! The formats that can be written, and their names.

use serde::{Deserialize, Serialize};

/// The formats that can be written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Format {
    /// Run-length encoding: holds everything, up to a size.
    Rle,
    /// `.cells`, a picture: Conway's rule only, with no position or generation.
    Plaintext,
    /// A list of coordinates, with no generation.
    Life106,
    /// A quadtree: holds everything, at any population.
    Macrocell,
}

impl Format {
    /// The format that a file's extension asks for, whatever its case.
    pub fn from_extension(extension: &str) -> Option<Self> {
        match extension.to_ascii_lowercase().as_str() {
            "rle" => Some(Self::Rle),
            "cells" => Some(Self::Plaintext),
            "lif" | "life" => Some(Self::Life106),
            "mc" => Some(Self::Macrocell),
            _ => None,
        }
    }

    /// The name, with the usual extension.
    pub fn name(self) -> &'static str {
        match self {
            Self::Rle => "RLE (.rle)",
            Self::Plaintext => "plaintext (.cells)",
            Self::Life106 => "Life 1.06 (.lif)",
            Self::Macrocell => "macrocell (.mc)",
        }
    }
}
