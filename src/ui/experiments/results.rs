//! What an experiment has found so far.

use petri_analysis::experiment::{Experiment, Summary};
use petri_analysis::{Search, SoupRow};
use petri_engine::{Generation, Rule};

use super::variable::Variable;
use petri_workbench::chart::Hue;
use petri_workbench::jobs::ExperimentRow;

/// While soups come in, a summary is made again only once it lacks one in this many of them.
const STALENESS: usize = 10;

/// The soups of one value.
pub struct Group {
    pub search: Search,
    pub label: String,
    pub hue: Hue,
    /// In order of seed, as far as they are summarised.
    pub rows: Vec<SoupRow>,
    pub summary: Option<Summary>,
}

impl Group {
    fn unsummarised(&self) -> usize {
        self.rows.len() - self.summary.as_ref().map_or(0, |summary| summary.soups)
    }

    fn summarise(&mut self) {
        self.rows.sort_by_key(|row| row.seed);
        self.summary = Summary::of(&self.search, &self.rows);
    }
}

pub struct Results {
    pub variable: Variable,
    pub experiment: Experiment,
    /// Those at which populations are counted.
    pub generations: Vec<Generation>,
    pub groups: Vec<Group>,
}

impl Results {
    pub fn new(variable: Variable, experiment: Experiment) -> Self {
        let group = |(search, hue): (&Search, Hue)| Group {
            search: *search,
            label: variable.label(search),
            hue,
            rows: Vec::new(),
            summary: None,
        };
        let groups = experiment.searches.iter().zip(Hue::spectrum(experiment.searches.len())).map(group).collect();
        Self { variable, generations: experiment.row_options().populations_at, experiment, groups }
    }

    pub fn add(&mut self, rows: Vec<ExperimentRow>) {
        for ExperimentRow { search, row } in rows {
            self.groups[search].rows.push(row);
        }
        for group in self.groups.iter_mut().filter(|group| STALENESS * group.unsummarised() > group.rows.len()) {
            group.summarise();
        }
    }

    /// No more soups will come.
    pub fn finish(&mut self) {
        for group in self.groups.iter_mut().filter(|group| group.unsummarised() > 0) {
            group.summarise();
        }
    }

    /// Whether they still stand when the dish has this rule.
    pub fn holds_for(&self, rule: Rule) -> bool {
        self.variable == Variable::Rule || self.groups.iter().all(|group| group.search.rule == rule)
    }

    pub fn soups_run(&self) -> u64 {
        self.groups.iter().map(|group| group.rows.len() as u64).sum()
    }

    pub fn soups_planned(&self) -> u64 {
        self.experiment.soups_each * self.groups.len() as u64
    }

    /// The groups that have any soups, each with its place among them all.
    pub fn summaries(&self) -> impl Iterator<Item = (usize, &Group, &Summary)> {
        self.groups.iter().enumerate().filter_map(|(place, group)| Some((place, group, group.summary.as_ref()?)))
    }
}
