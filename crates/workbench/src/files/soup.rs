//! Names for the soups of a search, such as `soup:1000000042` or `soup:7:32:D4`, by which they can be opened again.

use std::ops::Range;

use petri_analysis::Search;
use petri_engine::Symmetry;
use petri_formats::{Notes, PatternFile};

pub const PREFIX: &str = "soup:";
pub const MOST_SOUPS: u64 = 1_000_000_000;
pub const LARGEST_SIZE: u16 = 1024;

#[derive(Debug, thiserror::Error)]
pub enum SoupNameError {
    #[error("a soup is named soup:SEED or soup:SEED:SIZE:SYMMETRY, with a size up to {LARGEST_SIZE}")]
    Malformed,
    #[error("a symmetry is C1, C2, C4, D2, D4 or D8")]
    UnknownSymmetry,
}

/// The soups of a search. Each seed has its own billion, so no two searches overlap.
pub fn seeds(search_seed: u64, soups: u64) -> Range<u64> {
    let first = search_seed % (u64::MAX / MOST_SOUPS) * MOST_SOUPS;
    first..first + soups.min(MOST_SOUPS)
}

pub fn symmetry(name: &str) -> Result<Symmetry, SoupNameError> {
    let known = Symmetry::ALL.into_iter().find(|(_, known, _)| known.eq_ignore_ascii_case(name));
    known.map(|(symmetry, ..)| symmetry).ok_or(SoupNameError::UnknownSymmetry)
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
    let notes = Notes { name: name(search, seed), ..Notes::default() };
    PatternFile { snapshot: search.soup(seed), notes, ..PatternFile::default() }
}

pub(super) fn open(name: &str) -> Result<PatternFile, SoupNameError> {
    let mut parts = name[PREFIX.len()..].splitn(3, ':');
    let seed = parts.next().and_then(|seed| seed.parse().ok()).ok_or(SoupNameError::Malformed)?;
    let mut search = Search::default();
    if let Some(size) = parts.next() {
        search.size = size.parse().ok().filter(|&size| size <= LARGEST_SIZE).ok_or(SoupNameError::Malformed)?;
    }
    if let Some(name) = parts.next() {
        search.symmetry = symmetry(name)?;
    }
    Ok(pattern(&search, seed))
}
