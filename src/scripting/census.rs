//! A census, with the library's names for its objects.

use petri_analysis::{Census, Fate, Halt, Source};
use petri_engine::{Generation, Population, Rule};

use super::halt_of;
use crate::built_in;

pub struct CensusReport {
    pub fate: Fate,
    pub census: Census,
    pub rule: Rule,
}

/// So many objects of one kind.
pub struct ObjectRow<'a> {
    pub apgcode: &'a str,
    pub name: Option<&'static str>,
    pub count: u64,
}

impl<'a> ObjectRow<'a> {
    pub fn new(apgcode: &'a str, count: u64, rule: Rule) -> Self {
        Self { apgcode, name: built_in::library().name_of(apgcode, rule), count }
    }
}

impl CensusReport {
    /// From which the census holds.
    pub fn generation(&self) -> Generation {
        if self.fate.settles() { self.fate.generation } else { self.census.generation }
    }

    /// What cut short the search for the fate, and the count.
    pub fn halts(&self) -> impl Iterator<Item = Halt> {
        halt_of(&self.fate).into_iter().chain(self.census.halt)
    }

    /// Of the whole pattern's census, or of its source's.
    pub fn objects<'a>(&self, census: &'a Census) -> Vec<ObjectRow<'a>> {
        census.rows.iter().map(|row| ObjectRow::new(&row.apgcode, row.places.len() as u64, self.rule)).collect()
    }

    pub fn emissions<'a>(&self, source: &'a Source) -> Vec<ObjectRow<'a>> {
        source.emissions.iter().map(|emitted| ObjectRow::new(&emitted.apgcode, emitted.count, self.rule)).collect()
    }

    pub fn population_of(&self, source: &Source) -> Population {
        self.rule.counted_cells(&source.pattern).population()
    }
}
