//! Writing, such that Golly reads back the same pattern.

mod caveat;
mod life106;
mod macrocell;
mod macrocell_states;
mod plaintext;
mod refusal;
mod rle;

use petri_engine::{Family, Pattern, Point, Rect, Rule, Snapshot, State, World};

use crate::{Format, MAX_FILE_BYTES, Notes};

pub use caveat::{Caveat, caveat};
pub(crate) use macrocell::MACROCELL_CENTRE;
pub use refusal::{Obstacle, WriteError};

/// Writes a pattern as text. What could not be read back is refused.
pub fn write(snapshot: &Snapshot, notes: &Notes, format: Format) -> Result<String, WriteError> {
    write_within(snapshot, notes, format, MAX_FILE_BYTES as usize)
}

fn write_within(snapshot: &Snapshot, notes: &Notes, format: Format, limit: usize) -> Result<String, WriteError> {
    refusal::check(snapshot, format)?;
    let mut out = String::new();
    let written = match format {
        Format::Rle => rle::write(&mut out, snapshot, notes),
        Format::Macrocell => macrocell::write(&mut out, snapshot, notes, limit),
        Format::Plaintext => plaintext::write(&mut out, &snapshot.pattern, notes),
        Format::Life106 => life106::write(&mut out, snapshot, notes),
    };
    written.expect("writing to a string cannot fail");
    if out.len() > limit {
        return Err(WriteError::new(snapshot, format, Obstacle::FileSize));
    }
    Ok(out)
}

/// Writes the cells and their position alone, as macrocell of any length, for [`read_cells`](crate::read_cells).
///
/// ```
/// # use petri_engine::Pattern;
/// let glider = Pattern::from_picture(".o. ..o ooo");
/// assert_eq!(petri_formats::read_cells(&petri_formats::write_cells(&glider)), Ok(glider));
/// ```
pub fn write_cells(pattern: &Pattern) -> String {
    let mut out = String::from(macrocell::FIRST_LINE);
    if pattern.has_states() {
        out += &format!("#R {}\n", world_with_every_state());
        macrocell_states::write_tree(&mut out, pattern, usize::MAX);
    } else {
        macrocell::write_tree(&mut out, pattern, usize::MAX);
    }
    out
}

/// Writes the cells and their position alone, as RLE, for [`read_cells`](crate::read_cells).
pub fn write_cells_as_rle(pattern: &Pattern) -> Result<String, WriteError> {
    let world = if pattern.has_states() { world_with_every_state() } else { World::default() };
    write(&Snapshot { pattern: pattern.clone(), world, generation: 0 }, &Notes::default(), Format::Rle)
}

/// Stands in for the world of cells that are written without their own.
fn world_with_every_state() -> World {
    let rule = Rule::LIFE.with_family(Family::Generations { last_state: State::MAX });
    World { rule: rule.expect("Life has no B0"), ..World::default() }
}

/// The bounding box, which for an empty pattern is an empty box at the origin.
fn bounds_of(pattern: &Pattern) -> Rect {
    pattern.bounds().unwrap_or(Rect::new(Point::ZERO, 0, 0))
}

#[cfg(test)]
mod tests {
    use petri_engine::{Soup, Symmetry};

    use super::*;

    fn soup_at(top_left: Point) -> Snapshot {
        let soup = Soup { seed: 1, density: 0.5, symmetry: Symmetry::C1 };
        Snapshot::of(soup.fill(Rect::new(top_left, 500, 500)))
    }

    #[test]
    fn a_file_is_refused_as_soon_as_it_is_one_byte_too_long() {
        let soup = soup_at(Point::ZERO);
        let notes = Notes::default();
        for format in [Format::Rle, Format::Plaintext, Format::Life106, Format::Macrocell] {
            let text = write(&soup, &notes, format).unwrap();
            assert_eq!(write_within(&soup, &notes, format, text.len()).as_ref(), Ok(&text));
            let error = write_within(&soup, &notes, format, text.len() - 1).unwrap_err();
            assert_eq!(error.obstacle, Obstacle::FileSize);
            assert_ne!(error.instead, format);
        }
    }

    #[test]
    fn a_macrocell_stops_growing_at_the_limit() {
        let mut text = String::new();
        macrocell::write_tree(&mut text, &soup_at(Point::ZERO).pattern, 10_000);
        assert!((10_000..12_000).contains(&text.len()), "{}", text.len());
    }

    #[test]
    fn what_no_format_holds_needs_a_document() {
        let far = soup_at(Point::diagonal(1 << 60));
        let error = write_within(&far, &Notes::default(), Format::Macrocell, 10_000).unwrap_err();
        assert!(error.needs_document());
        assert_eq!(error.to_string(), "macrocell (.mc) cannot hold more than 500 MB; use a Petri document (.petri)");
    }
}
