//! Names for the soups of a search, by which they can be opened again: `soup:1000000042`, `soup:7:32:D4` or
//! `soup:7:64:C1:0.3:B3/S23:T64,64`.

use std::ops::Range;

use petri_analysis::Search;
use petri_engine::{RuleError, Symmetry, World};
use petri_formats::{Notes, PatternFile};

pub const PREFIX: &str = "soup:";
pub const MOST_SOUPS: u64 = 1_000_000_000;
pub const LARGEST_SIZE: u16 = 4096;

#[derive(Debug, thiserror::Error)]
pub enum SoupNameError {
    #[error(
        "a soup is named soup:SEED, which :SIZE:SYMMETRY:DENSITY:RULE may follow, with a size up to {LARGEST_SIZE}"
    )]
    Malformed,
    #[error("a symmetry is C1, C2, C4, D2, D4 or D8")]
    UnknownSymmetry,
    #[error("a density is a number from 0 to 1")]
    BadDensity,
    #[error(transparent)]
    BadRule(#[from] RuleError),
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

pub fn density(text: &str) -> Result<f32, SoupNameError> {
    text.parse().ok().filter(|density| (0.0..=1.0).contains(density)).ok_or(SoupNameError::BadDensity)
}

/// Whether the rule and grid are part of the name. They are not for half-full soups of one state on the plane.
pub fn names_rule(search: &Search) -> bool {
    let plain = Search { rule: search.rule, size: search.size, symmetry: search.symmetry, ..Search::default() };
    *search != plain || search.highest_state() > 1
}

pub fn name(search: &Search, seed: u64) -> String {
    let Search { rule, size, symmetry, density, .. } = *search;
    if names_rule(search) {
        format!("{PREFIX}{seed}:{size}:{symmetry:?}:{density}:{}", search.world())
    } else if *search == (Search { rule, ..Search::default() }) {
        format!("{PREFIX}{seed}")
    } else {
        format!("{PREFIX}{seed}:{size}:{symmetry:?}")
    }
}

pub fn pattern(search: &Search, seed: u64) -> PatternFile {
    let notes = Notes { name: name(search, seed), ..Notes::default() };
    PatternFile { snapshot: search.soup(seed), notes, ..PatternFile::default() }
}

pub(super) fn open(
    name: &str,
    find_rule_file: impl FnMut(&str) -> Option<String>,
) -> Result<PatternFile, SoupNameError> {
    let mut parts = name[PREFIX.len()..].splitn(5, ':');
    let seed = parts.next().and_then(|seed| seed.parse().ok()).ok_or(SoupNameError::Malformed)?;
    let mut search = Search::default();
    if let Some(size) = parts.next() {
        search.size = size.parse().ok().filter(|&size| size <= LARGEST_SIZE).ok_or(SoupNameError::Malformed)?;
    }
    if let Some(name) = parts.next() {
        search.symmetry = symmetry(name)?;
    }
    if let Some(text) = parts.next() {
        search.density = density(text)?;
    }
    if let Some(text) = parts.next() {
        let world = World::parse_with(text, find_rule_file)?;
        search.rule = world.rule;
        search.grid = world.grid;
    }
    Ok(pattern(&search, seed))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[track_caller]
    fn check(search: Search, expected: &str) {
        assert_eq!(name(&search, 7), expected);
        assert_eq!(open(expected, |_| None).unwrap().snapshot, search.soup(7));
    }

    #[test]
    fn a_name_opens_its_soup() {
        let filling = |world: &str| Search::filling(world.parse().unwrap());
        check(Search::default(), "soup:7");
        check(Search { size: 32, symmetry: Symmetry::D4, ..Search::default() }, "soup:7:32:D4");
        check(Search { density: 0.3, ..Search::default() }, "soup:7:16:C1:0.3:B3/S23");
        check(filling("B36/S23:K50*,37"), "soup:7:50:C1:0.5:B36/S23:K50*,37");
        check(filling("WireWorld"), "soup:7:16:C1:0.5:WireWorld");
    }

    #[test]
    fn a_wrong_part_is_refused() {
        for name in ["soup:", "soup:7:4097", "soup:7:8:C3", "soup:7:8:C1:1.5", "soup:7:8:C1:NaN", "soup:7:8:C1:1:B9"] {
            assert!(open(name, |_| None).is_err(), "{name}");
        }
    }
}
