//! Names for the soups of a search, such as `soup:1000000042` or `soup:7:32:D4`, by which they can be opened again.

use std::ops::Range;

use petri_analysis::Search;
use petri_engine::Symmetry;
use petri_formats::{Notes, PatternFile};

use super::Document;

pub const PREFIX: &str = "soup:";
pub const MOST_SOUPS: u64 = 1_000_000_000;
pub const LARGEST_SIZE: u16 = 1024;

/// The soups of a search. Each seed has its own billion, so no two searches overlap.
pub fn seeds(search_seed: u64, soups: u64) -> Range<u64> {
    let first = search_seed % (u64::MAX / MOST_SOUPS) * MOST_SOUPS;
    first..first + soups.min(MOST_SOUPS)
}

pub fn symmetry(name: &str) -> Result<Symmetry, String> {
    let known = Symmetry::ALL.into_iter().find(|(_, known, _)| known.eq_ignore_ascii_case(name));
    known.map(|(symmetry, ..)| symmetry).ok_or_else(|| "a symmetry is C1, C2, C4, D2, D4 or D8".into())
}

/// The rule is not part of the name.
pub fn name(search: &Search, seed: u64) -> String {
    let usual = Search { rule: search.rule, ..Search::default() };
    if *search == usual {
        format!("{PREFIX}{seed}")
    } else {
        format!("{PREFIX}{seed}:{}:{:?}", search.size, search.symmetry)
    }
}

pub fn pattern(search: &Search, seed: u64) -> PatternFile {
    PatternFile {
        snapshot: search.soup(seed),
        notes: Notes { name: name(search, seed), ..Notes::default() },
        ..PatternFile::default()
    }
}

pub(super) fn open(name: &str) -> Result<Document, String> {
    let malformed =
        || format!("a soup is named soup:SEED or soup:SEED:SIZE:SYMMETRY, with a size up to {LARGEST_SIZE}");
    let (mut parts, usual) = (name[PREFIX.len()..].splitn(3, ':'), Search::default());
    let seed = parts.next().and_then(|seed| seed.parse().ok()).ok_or_else(malformed)?;
    let size = parts
        .next()
        .map_or(Some(usual.size), |size| size.parse().ok())
        .filter(|&size| size <= LARGEST_SIZE)
        .ok_or_else(malformed)?;
    Ok(pattern(&Search { size, symmetry: parts.next().map_or(Ok(usual.symmetry), symmetry)?, ..usual }, seed).into())
}
