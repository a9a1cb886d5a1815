//! What each format cannot hold.

use std::fmt;

use petri_engine::{Pattern, Point, Rect, Snapshot, World};

use super::bounds_of;
use crate::{Format, MAX_FILE_BYTES, MAX_LEAVES};

/// Golly reads positions in RLE and Life 1.06 as 32-bit numbers, and edits no further out than this.
const GOLLY_REACH: i128 = 1_000_000_000;
const LONGEST_PLAINTEXT_SIDE: i128 = 10_000;

/// A format cannot hold a pattern.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct WriteError {
    format: Format,
    /// What it cannot hold.
    pub obstacle: Obstacle,
    /// The format to use, unless [`needs_document`](Self::needs_document) says that there is none.
    pub instead: Format,
}

impl WriteError {
    pub(super) fn new(snapshot: &Snapshot, format: Format, obstacle: Obstacle) -> Self {
        // RLE is the more widely read.
        let rle_will_do = format != Format::Rle && find_obstacle(snapshot, Format::Rle).is_none();
        let instead = if rle_will_do { Format::Rle } else { Format::Macrocell };
        Self { format, obstacle, instead }
    }

    /// Whether the pattern is too large for every format, so that only a Petri document can hold it.
    pub fn needs_document(&self) -> bool {
        self.instead == self.format
    }
}

impl fmt::Display for WriteError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let instead = if self.needs_document() { "a Petri document (.petri)" } else { self.instead.name() };
        write!(f, "{} cannot hold {}; use {instead}", self.format.name(), self.obstacle)
    }
}

/// What a format cannot hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Obstacle {
    /// The format has no place for a rule.
    #[error("a rule other than Conway's")]
    Rule,
    /// The format knows only live and dead cells.
    #[error("more than two states")]
    States,
    /// The format has no place for a rule file.
    #[error("a rule table")]
    RuleTable,
    /// The format has no place for a grid.
    #[error("a bounded grid")]
    BoundedGrid,
    /// The format has no place for the generation, which here decides the background.
    #[error("an odd generation of a B0 rule")]
    OddGeneration,
    /// The picture would be too wide or too high.
    #[error("more than 10,000 rows or columns")]
    Extent,
    /// The file could not be read back.
    #[error("this many cells")]
    CellCount,
    /// The file would be longer than [`MAX_FILE_BYTES`].
    #[error("more than 500 MB")]
    FileSize,
    /// Golly would misplace the cells.
    #[error("cells more than a billion from the origin")]
    Distance,
}

/// Makes the checks that need nothing to be written.
pub fn check(snapshot: &Snapshot, format: Format) -> Result<(), WriteError> {
    match find_obstacle(snapshot, format) {
        Some(obstacle) => Err(WriteError::new(snapshot, format, obstacle)),
        None => Ok(()),
    }
}

fn find_obstacle(snapshot: &Snapshot, format: Format) -> Option<Obstacle> {
    let Snapshot { pattern, world, generation } = snapshot;
    let bounds = bounds_of(pattern);
    let golly_range = Rect::new(Point::ZERO, 1, 1).expanded(GOLLY_REACH);
    match format {
        Format::Macrocell => None,
        Format::Plaintext | Format::Life106 if world.rule.last_state() > 1 => Some(Obstacle::States),
        Format::Life106 if world.rule.rule_file().is_some() => Some(Obstacle::RuleTable),
        Format::Plaintext if world.rule != World::default().rule => Some(Obstacle::Rule),
        Format::Plaintext | Format::Life106 if !world.grid.is_endless() => Some(Obstacle::BoundedGrid),
        Format::Life106 if world.rule.strobes() && generation % 2 == 1 => Some(Obstacle::OddGeneration),
        Format::Plaintext if bounds.width().max(bounds.height()) > LONGEST_PLAINTEXT_SIDE => Some(Obstacle::Extent),
        _ if has_too_many_cells(pattern, format) => Some(Obstacle::CellCount),
        Format::Rle | Format::Life106 if !golly_range.encloses(bounds) => Some(Obstacle::Distance),
        _ => None,
    }
}

fn has_too_many_cells(pattern: &Pattern, format: Format) -> bool {
    // At most 24 bytes to a cell in a list, and 4 in RLE but for long gaps.
    let bytes_per_cell = if format == Format::Life106 { 24 } else { 4 };
    pattern.cell_count() > MAX_FILE_BYTES / bytes_per_cell || pattern.leaf_count() as usize > MAX_LEAVES / 4
}
