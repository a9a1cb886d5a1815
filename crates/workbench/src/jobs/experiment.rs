//! One searcher's share of an experiment.

use petri_analysis::experiment::Experiment;
use petri_analysis::{Lab, SoupRow};
use serde::{Deserialize, Serialize};

use super::search::SOUPS_PER_BLOCK;
use super::{JobContext, Outcome, Report, ReportTimer, SearchShare};
use crate::files::soup;

#[derive(Debug, Serialize, Deserialize)]
pub struct ExperimentShare {
    pub experiment: Experiment,
    /// Counted from 0.
    pub searcher: u64,
    pub searchers: u64,
}

/// A soup that has been run.
#[derive(Debug, Serialize, Deserialize)]
pub struct ExperimentRow {
    /// Its place among the experiment's searches.
    pub search: usize,
    pub row: SoupRow,
}

impl ExperimentShare {
    /// It takes a block of each search in turn, so that all their lines come in together.
    pub(super) fn run(&self, context: JobContext) -> Outcome {
        let options = self.experiment.row_options();
        let shares = self.shares();
        let mut blocks: Vec<_> = shares.iter().map(SearchShare::blocks).collect();
        let new_lab = |rule| Lab::watched(rule, context.settings(), |_| (context.keep_going)());
        let mut rule = self.experiment.searches.first().map(|search| search.rule).unwrap_or_default();
        let mut lab = new_lab(rule);
        let timer = ReportTimer::start(context.host);
        let mut unreported = Vec::new();
        while (context.keep_going)() {
            let round = blocks.iter_mut().enumerate().filter_map(|(place, blocks)| Some((place, blocks.next()?)));
            let round: Vec<_> = round.collect();
            if round.is_empty() {
                break;
            }
            for (place, seeds) in round {
                let search = shares[place].search;
                if search.rule != rule {
                    rule = search.rule;
                    lab = new_lab(rule);
                }
                let rows = search.rows(&mut lab, seeds, &options);
                unreported.extend(rows.into_iter().map(|row| ExperimentRow { search: place, row }));
                if timer.is_due() {
                    (context.report)(Report::Rows(std::mem::take(&mut unreported)));
                }
            }
        }
        (context.report)(Report::Rows(unreported));
        Outcome::Searched
    }

    /// The turns carry on from one search to the next, so that short searches keep every searcher busy.
    fn shares(&self) -> Vec<SearchShare> {
        let Self { experiment, searcher, searchers } = self;
        let blocks_each = experiment.soups_each.div_ceil(SOUPS_PER_BLOCK);
        let share = |(&search, place): (_, u64)| SearchShare {
            search,
            seeds: soup::seeds(experiment.seed, experiment.soups_each),
            searcher: (searcher + searchers - place * blocks_each % searchers) % searchers,
            searchers: *searchers,
        };
        experiment.searches.iter().zip(0..).map(share).collect()
    }
}

#[cfg(test)]
mod tests {
    use petri_analysis::Search;

    use super::*;

    #[test]
    fn every_soup_is_dealt_once_and_the_searchers_get_nearly_equal_shares() {
        let experiment = Experiment { searches: vec![Search::default(); 8], soups_each: 110, seed: 0, limit: 1 };
        for searchers in 1..=20 {
            let mut dealt = vec![Vec::new(); 8];
            for searcher in 0..searchers {
                let shares = ExperimentShare { experiment: experiment.clone(), searcher, searchers }.shares();
                let blocks = shares.iter().flat_map(SearchShare::blocks).count() as u64;
                assert!((40 / searchers..=40u64.div_ceil(searchers)).contains(&blocks));
                for (seeds, share) in dealt.iter_mut().zip(&shares) {
                    seeds.extend(share.blocks().flatten());
                }
            }
            for mut seeds in dealt {
                seeds.sort_unstable();
                assert!(seeds.into_iter().eq(0..110));
            }
        }
    }
}
