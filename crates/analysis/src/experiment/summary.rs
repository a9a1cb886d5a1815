//! What the soups of one kind came to.

use num_traits::ToPrimitive;

use super::Quartiles;
use crate::search::{Search, SoupRow};

/// A soup that did not settle counts with the last generation looked at, and its population then.
#[derive(Clone, Debug, PartialEq)]
pub struct Summary {
    /// How many soups it is of.
    pub soups: usize,
    /// How many of those did not settle.
    pub unsettled: usize,
    /// At each of the generations that were counted.
    pub populations: Vec<Quartiles>,
    /// In generations.
    pub lifespan: Quartiles,
    /// In cells.
    pub final_population: Quartiles,
    /// As a share of the dish.
    pub final_density: Quartiles,
}

impl Summary {
    /// `None` if there are no rows.
    pub fn of(search: &Search, rows: &[SoupRow]) -> Option<Self> {
        let population_at =
            |place| Quartiles::of(rows.iter().filter_map(|row| row.populations.get(place)).map(|&cells| cells as f64));
        Some(Self {
            soups: rows.len(),
            unsettled: rows.iter().filter(|row| !row.fate.settles()).count(),
            populations: (0..).map_while(population_at).collect(),
            lifespan: Quartiles::of(rows.iter().map(|row| row.fate.generation as f64))?,
            final_population: Quartiles::of(rows.iter().filter_map(|row| row.fate.population.to_f64()))?,
            final_density: Quartiles::of(rows.iter().map(|row| search.final_density(row)))?,
        })
    }
}

impl Search {
    /// The live cells that a soup ends with, for each cell of the square that it started in.
    pub fn final_density(&self, row: &SoupRow) -> f64 {
        row.fate.population.to_f64().unwrap_or(f64::INFINITY) / f64::from(self.size).powi(2)
    }
}

/// Which of several sets of figures has the highest median. They are known by their places in a list.
#[derive(Clone, Debug, PartialEq)]
pub struct Lead {
    /// The highest.
    pub leader: usize,
    /// Those that are [close](Quartiles::is_close_to) to it.
    pub rivals: Vec<usize>,
}

impl Lead {
    /// `None` if there are none.
    pub fn among(sets: &[Quartiles]) -> Option<Self> {
        let leader = (0..sets.len()).rev().max_by(|&a, &b| sets[a].median.total_cmp(&sets[b].median))?;
        let rivals = (0..sets.len()).filter(|&place| place != leader && sets[place].is_close_to(&sets[leader]));
        Some(Self { leader, rivals: rivals.collect() })
    }
}

#[cfg(test)]
mod tests {
    use super::super::Experiment;
    use super::*;
    use crate::Lab;

    #[test]
    fn a_full_dish_dies_at_once_and_a_third_full_one_leaves_the_most() {
        let dish = Search::filling("B3/S23:T32,32".parse().unwrap());
        let searches = [1.0, 0.35, 0.0].map(|density| Search { density, ..dish }).into();
        let experiment = Experiment { searches, soups_each: 9, seed: 0, limit: 5000 };
        let options = experiment.row_options();
        assert_eq!(options.populations_at[..3], [0, 1, 2]);
        assert_eq!(options.populations_at.last(), Some(&5000));

        let mut lab = Lab::new(dish.rule);
        let summarise = |search: &Search| Summary::of(search, &search.rows(&mut lab, 0..9, &options)).unwrap();
        let summaries: Vec<_> = experiment.searches.iter().map(summarise).collect();
        let full = &summaries[0];
        assert_eq!([full.populations[0].median, full.populations[1].median, full.lifespan.median], [1024.0, 0.0, 1.0]);
        assert_eq!(summaries[1].final_density.median, summaries[1].final_population.median / 1024.0);

        let left: Vec<_> = summaries.iter().map(|summary| summary.final_density).collect();
        assert_eq!(Lead::among(&left), Some(Lead { leader: 1, rivals: Vec::new() }));
    }
}
