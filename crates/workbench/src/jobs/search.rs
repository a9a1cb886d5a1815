//! One searcher's share of a soup search.

use std::ops::Range;

use petri_analysis::{Findings, Lab, Search};
use serde::{Deserialize, Serialize};

use super::{JobContext, Outcome, Report, ReportTimer};

/// Searchers take turns at blocks of this many soups.
pub(super) const SOUPS_PER_BLOCK: u64 = 25;

#[derive(Debug, Serialize, Deserialize)]
pub struct SearchShare {
    pub search: Search,
    /// Those of the whole search.
    pub seeds: Range<u64>,
    /// Counted from 0.
    pub searcher: u64,
    pub searchers: u64,
}

impl SearchShare {
    pub(super) fn run(&self, context: JobContext) -> Outcome {
        let mut lab = Lab::watched(self.search.rule, context.settings(), |_| (context.keep_going)());
        let timer = ReportTimer::start(context.host);
        let mut longest_lived = Findings::default();
        let mut unreported = Findings::default();
        for seeds in self.blocks().take_while(|_| (context.keep_going)()) {
            let found = self.search.run(&mut lab, seeds, longest_lived.lifespan_to_beat());
            longest_lived.merge(Findings { longest: found.longest.clone(), ..Findings::default() });
            unreported.merge(found);
            if timer.is_due() {
                (context.report)(Report::Found(std::mem::take(&mut unreported)));
            }
        }
        (context.report)(Report::Found(unreported));
        Outcome::Searched
    }

    pub(super) fn blocks(&self) -> impl Iterator<Item = Range<u64>> {
        let first = self.seeds.start.saturating_add(self.searcher * SOUPS_PER_BLOCK);
        let starts = (first..self.seeds.end).step_by((self.searchers * SOUPS_PER_BLOCK) as usize);
        starts.map(|start| start..self.seeds.end.min(start.saturating_add(SOUPS_PER_BLOCK)))
    }
}
