//! An experiment as it is typed, and what is wrong with it if anything is.

use std::ops::RangeInclusive;

use petri_analysis::Search;
use petri_analysis::experiment::Experiment;
use petri_engine::{Grid, GridError, Rule, RuleError, Topology, World};
use petri_formats::WorldError;

use super::variable::Variable;
use petri_workbench::chart::Hue;
use petri_workbench::words::{grouped, parse_count};

pub const DISH_SIZES: RangeInclusive<u16> = 4..=1024;
/// Each has a colour of its own.
const MOST_VALUES: usize = Hue::ALL.len();

#[derive(Debug, thiserror::Error)]
pub enum PlanError {
    #[error("Type from 1 to {MOST_VALUES} values to compare.")]
    ValueCount,
    #[error("“{0}” is not a percentage from 0 to 100.")]
    Density(String),
    #[error("“{0}” is not a size from {least} to {most}.", least = DISH_SIZES.start(), most = grouped(DISH_SIZES.end()))]
    DishSize(String),
    #[error("“{0}”: {1}. Put a semicolon between rules.")]
    Rule(String, WorldError),
    #[error("“{0}” names a grid too. Leave that out, and set the dish size.")]
    RuleWithGrid(String),
    #[error("That cannot be run: {0}.")]
    World(#[from] RuleError),
    #[error("That cannot be run: {0}.")]
    Grid(#[from] GridError),
}

pub struct Plan {
    pub variable: Variable,
    densities: String,
    dish_sizes: String,
    rules: String,
    /// These two hold while something else is varied.
    pub density: f32,
    pub dish_size: u16,
    pub soups_each: u64,
    pub seed: u64,
    pub limit: u32,
}

impl Default for Plan {
    fn default() -> Self {
        Self {
            variable: Variable::Density,
            densities: "5, 10, 20, 35, 50, 65, 75, 80".into(),
            dish_sizes: "16, 24, 32, 48, 64, 96".into(),
            rules: "Life; HighLife; Morley; 2x2; Day & Night; Maze".into(),
            density: 0.35,
            dish_size: 64,
            soups_each: 125,
            seed: 1,
            limit: 20_000,
        }
    }
}

impl Plan {
    /// The text of the values that are varied.
    pub fn values(&mut self) -> &mut String {
        match self.variable {
            Variable::Density => &mut self.densities,
            Variable::DishSize => &mut self.dish_sizes,
            Variable::Rule => &mut self.rules,
        }
    }

    /// `rule` holds unless rules are varied.
    pub fn experiment(
        &self,
        rule: Rule,
        mut resolve: impl FnMut(&str) -> Result<World, WorldError>,
    ) -> Result<Experiment, PlanError> {
        let is_between_numbers = |c: char| matches!(c, ',' | ';' | '%') || c.is_whitespace();
        let mut searches = Vec::new();
        match self.variable {
            Variable::Density => {
                for text in listed(&self.densities, is_between_numbers)? {
                    searches.push(search(rule, self.dish_size, read_density(text)?)?);
                }
                searches.sort_by(|a, b| a.density.total_cmp(&b.density));
            }
            Variable::DishSize => {
                for text in listed(&self.dish_sizes, is_between_numbers)? {
                    searches.push(search(rule, read_dish_size(text)?, self.density)?);
                }
                searches.sort_by_key(|search| search.size);
            }
            // Some rules have commas in them, and some names have spaces.
            Variable::Rule => {
                for text in listed(&self.rules, |c| c == ';')? {
                    let world = resolve(text).map_err(|error| PlanError::Rule(text.into(), error))?;
                    if !world.grid.is_endless() {
                        return Err(PlanError::RuleWithGrid(text.into()));
                    }
                    let search = search(world.rule, self.dish_size, self.density)?;
                    if !searches.contains(&search) {
                        searches.push(search);
                    }
                }
            }
        }
        searches.dedup();
        Ok(Experiment { searches, soups_each: self.soups_each, seed: self.seed, limit: self.limit.into() })
    }
}

fn listed(text: &str, is_separator: impl Fn(char) -> bool) -> Result<Vec<&str>, PlanError> {
    let values: Vec<_> = text.split(is_separator).map(str::trim).filter(|value| !value.is_empty()).collect();
    if (1..=MOST_VALUES).contains(&values.len()) { Ok(values) } else { Err(PlanError::ValueCount) }
}

fn read_density(text: &str) -> Result<f32, PlanError> {
    let percent = text.parse::<f32>().ok().filter(|percent| (0.0..=100.0).contains(percent));
    percent.map(|percent| percent.abs() / 100.0).ok_or_else(|| PlanError::Density(text.into()))
}

fn read_dish_size(text: &str) -> Result<u16, PlanError> {
    let size = parse_count(text).ok().and_then(|size| size.try_into().ok());
    size.filter(|size| DISH_SIZES.contains(size)).ok_or_else(|| PlanError::DishSize(text.into()))
}

fn search(rule: Rule, dish_size: u16, density: f32) -> Result<Search, PlanError> {
    let world = World { rule, grid: Grid::new(Topology::Torus, dish_size.into(), dish_size.into())? };
    world.check()?;
    Ok(Search { density, ..Search::filling(world) })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(variable: Variable, values: &str) -> Result<Vec<String>, String> {
        let mut plan = Plan { variable, ..Plan::default() };
        *plan.values() = values.into();
        let resolve = |text: &str| petri_formats::parse_world(text, &petri_formats::NoRuleFiles);
        let experiment = plan.experiment(Rule::LIFE, resolve).map_err(|error| error.to_string())?;
        Ok(experiment.searches.iter().map(|search| variable.label(search)).collect())
    }

    #[test]
    fn numbers_are_put_in_order_and_no_value_is_run_twice() {
        assert_eq!(read(Variable::Density, "50%, 12.5 50;0").unwrap(), ["0%", "12.5%", "50%"]);
        assert_eq!(read(Variable::DishSize, "64 16").unwrap(), ["16 × 16", "64 × 64"]);
        assert_eq!(read(Variable::Rule, "Maze; B3/S23; Day & Night; Life").unwrap(), ["Maze", "Life", "Day & Night"]);
    }

    #[test]
    fn a_wrong_value_is_named() {
        assert_eq!(read(Variable::Density, "5, NaN").unwrap_err(), "“NaN” is not a percentage from 0 to 100.");
        assert_eq!(read(Variable::DishSize, "2000").unwrap_err(), "“2000” is not a size from 4 to 1,024.");
        assert!(read(Variable::Rule, "Life; B9").unwrap_err().starts_with("“B9”"));
        assert!(read(Variable::Rule, "B3/S23:T9,9").unwrap_err().contains("names a grid"));
        for values in ["", "1 2 3 4 5 6 7 8 9 10 11"] {
            assert_eq!(read(Variable::Density, values).unwrap_err(), "Type from 1 to 10 values to compare.");
        }
    }
}
