//! One searcher's share of an experiment.

use std::collections::VecDeque;
use std::ops::Range;
use std::time::Duration;

use petri_analysis::experiment::Experiment;
use petri_analysis::{Lab, Search, SoupRow};
use petri_engine::Rule;
use serde::{Deserialize, Serialize};

use super::search::SOUPS_PER_BLOCK;
use super::{JobContext, Outcome, REPORT_INTERVAL, Report, ReportTimer, SearchShare};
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

/// The soups of one search that a searcher has still to run.
struct Backlog {
    place: usize,
    search: Search,
    blocks: VecDeque<Range<u64>>,
    /// Soups are run this many at a time: few while they prove slow, so that the charts keep moving.
    batch_size: u64,
}

impl Backlog {
    fn of((place, share): (usize, &SearchShare)) -> Self {
        Self { place, search: share.search, blocks: share.blocks().collect(), batch_size: 1 }
    }

    fn take(&mut self) -> Option<Range<u64>> {
        let block = self.blocks.pop_front()?;
        let end = block.end.min(block.start + self.batch_size);
        if end < block.end {
            self.blocks.push_front(end..block.end);
        }
        Some(block.start..end)
    }

    fn note_time(&mut self, soups: usize, taken: Duration) {
        let soups_a_report = soups as u128 * REPORT_INTERVAL.as_micros() / taken.as_micros().max(1);
        self.batch_size = soups_a_report.clamp(1, SOUPS_PER_BLOCK.into()) as u64;
    }
}

impl ExperimentShare {
    /// It takes some soups of each search in turn, so that all their lines come in together.
    pub(super) fn run(&self, context: JobContext) -> Outcome {
        let options = self.experiment.row_options();
        let mut backlogs: VecDeque<_> = self.shares().iter().enumerate().map(Backlog::of).collect();
        let new_lab = |rule| Lab::watched(rule, context.settings(), |_| (context.keep_going)());
        let mut rule = Rule::LIFE;
        let mut lab = new_lab(rule);
        let timer = ReportTimer::start(context.host);
        let mut unreported = Vec::new();
        while (context.keep_going)()
            && let Some(mut backlog) = backlogs.pop_front()
        {
            let Some(seeds) = backlog.take() else { continue };
            if backlog.search.rule != rule {
                rule = backlog.search.rule;
                lab = new_lab(rule);
            }
            let started = context.host.clock.now();
            let rows = backlog.search.rows(&mut lab, seeds, &options);
            backlog.note_time(rows.len(), context.host.clock.now() - started);
            unreported.extend(rows.into_iter().map(|row| ExperimentRow { search: backlog.place, row }));
            if timer.is_due() {
                (context.report)(Report::Rows(std::mem::take(&mut unreported)));
            }
            backlogs.push_back(backlog);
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
                    let mut backlog = Backlog { batch_size: 7, ..Backlog::of((0, share)) };
                    seeds.extend(std::iter::from_fn(|| backlog.take()).flatten());
                }
            }
            for mut seeds in dealt {
                seeds.sort_unstable();
                assert!(seeds.into_iter().eq(0..110));
            }
        }
    }
}
