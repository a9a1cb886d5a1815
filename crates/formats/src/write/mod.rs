//! Writing, such that Golly reads back the same pattern.

mod life106;
mod macrocell;
mod plaintext;
mod refusal;
mod rle;

use petri_engine::{Pattern, Point, Rect, Snapshot};

use crate::{Format, Notes};

pub(crate) use macrocell::MACROCELL_CENTRE;
pub use refusal::{Obstacle, WriteError};

/// Writes a pattern as text.
pub fn write(snapshot: &Snapshot, notes: &Notes, format: Format) -> Result<String, WriteError> {
    refusal::check(snapshot, format)?;
    let mut out = String::new();
    let written = match format {
        Format::Rle => rle::write(&mut out, snapshot, notes),
        Format::Macrocell => macrocell::write(&mut out, snapshot, notes),
        Format::Plaintext => plaintext::write(&mut out, &snapshot.pattern, notes),
        Format::Life106 => life106::write(&mut out, snapshot, notes),
    };
    written.expect("writing to a string cannot fail");
    Ok(out)
}

/// The bounding box, which for an empty pattern is an empty box at the origin.
fn bounds_of(pattern: &Pattern) -> Rect {
    pattern.bounds().unwrap_or(Rect::new(Point::ZERO, 0, 0))
}
