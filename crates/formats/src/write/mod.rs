//! Writing, such that Golly reads back the same pattern.

mod macrocell;
mod rle;

use std::fmt::Write;

use petri_engine::{Pattern, Point, Rect, Snapshot, World};
use serde::{Deserialize, Serialize};

use crate::{MAX_FILE_BYTES, MAX_LEAVES, Notes};

pub(crate) use macrocell::MACROCELL_CENTRE;

/// The formats that can be written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Format {
    /// Run-length encoding: holds everything, up to a size.
    Rle,
    /// `.cells`, a picture: Conway's rule only, with no position or generation.
    Plaintext,
    /// A list of coordinates, with no generation.
    Life106,
    /// A quadtree: holds everything, at any size.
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

    /// Why this format cannot hold a pattern, if it cannot.
    fn objection(self, snapshot: &Snapshot) -> Option<&'static str> {
        // Golly reads positions in these formats as 32-bit numbers, and edits no further out than this.
        let golly_range = Rect::new(Point::ZERO, 1, 1).expanded(1_000_000_000);
        let (pattern, world) = (&snapshot.pattern, snapshot.world);
        let bounds = pattern.bounds().unwrap_or(Rect::new(Point::ZERO, 0, 0));
        // At most 4 bytes to a cell in RLE but for long gaps, and 24 in a list.
        let most_cells = MAX_FILE_BYTES / if self == Self::Life106 { 24 } else { 4 };
        let is_too_large = pattern.cell_count() > most_cells || pattern.leaf_count() as usize > MAX_LEAVES / 4;
        match self {
            Self::Macrocell => None,
            Self::Plaintext if world.rule != World::default().rule => Some("a rule other than Conway's"),
            Self::Plaintext | Self::Life106 if !world.grid.is_endless() => Some("a bounded grid"),
            Self::Life106 if world.rule.strobes() && snapshot.generation % 2 == 1 => {
                Some("an odd generation of a B0 rule")
            }
            Self::Plaintext if bounds.width() > 10_000 || bounds.height() > 10_000 => {
                Some("more than 10,000 rows or columns")
            }
            _ if is_too_large => Some("this many cells"),
            Self::Rle | Self::Life106 if !golly_range.encloses(bounds) => {
                Some("cells more than a billion from the origin")
            }
            _ => None,
        }
    }
}

/// A format cannot hold a pattern.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{} cannot hold {what}; use {}", .format.name(), .instead.name())]
pub struct WriteError {
    format: Format,
    what: &'static str,
    /// A format that can.
    pub instead: Format,
}

/// Writes a pattern as text.
pub fn write(snapshot: &Snapshot, notes: &Notes, format: Format) -> Result<String, WriteError> {
    if let Some(what) = format.objection(snapshot) {
        let instead = if Format::Rle.objection(snapshot).is_none() { Format::Rle } else { Format::Macrocell };
        return Err(WriteError { format, what, instead });
    }
    let mut out = String::new();
    match format {
        Format::Rle => rle::write(&mut out, snapshot, notes),
        Format::Macrocell => macrocell::write(&mut out, snapshot, notes),
        Format::Plaintext => write_plaintext(&mut out, &snapshot.pattern, notes),
        Format::Life106 => write_life106(&mut out, snapshot, notes),
    }
    .expect("writing to a string cannot fail");
    Ok(out)
}

fn write_plaintext(out: &mut String, pattern: &Pattern, notes: &Notes) -> std::fmt::Result {
    // Golly knows the format by its first `!`.
    if notes.name.is_empty() {
        writeln!(out, "!Name:")?;
    }
    notes.write(out, ["!Name: ", "!Author: ", "! "]);
    let mut at = Point::ZERO;
    pattern.at_origin().for_each_run(|start, length| {
        while at.y < start.y {
            out.push_str(if at.x == 0 { ".\n" } else { "\n" });
            at = Point::new(0, at.y + 1);
        }
        out.extend(
            std::iter::repeat_n('.', (start.x - at.x) as usize).chain(std::iter::repeat_n('O', length as usize)),
        );
        at.x = start.x + i128::from(length);
    });
    writeln!(out)
}

fn write_life106(out: &mut String, snapshot: &Snapshot, notes: &Notes) -> std::fmt::Result {
    writeln!(out, "#Life 1.06")?;
    notes.write(out, ["#D Name: ", "#D Author: ", "#D "]);
    if snapshot.world != World::default() {
        writeln!(out, "#R {}", snapshot.world)?;
    }
    let (mut column, mut row) = (itoa::Buffer::new(), itoa::Buffer::new());
    snapshot.pattern.for_each_run(|start, length| {
        let y = row.format(start.y as i64);
        (start.x as i64..).take(length as usize).for_each(|x| out.extend([column.format(x), " ", y, "\n"]));
    });
    Ok(())
}
