//! One search for placements, shared among the cores.

use petri_analysis::placement::{Coverage, Obstacle, Placement, Share, Shortlist};
use petri_workbench::jobs::{Job, JobFailure, PlacementReport, PlacementScene, PlacementShare, Report};

use crate::ui::background::{Background, RunningJob};

/// Each repeats the first stages, so more would gain little.
const MOST_SEARCHERS: usize = 8;

pub enum Ending {
    Covered(Coverage),
    Blocked(Obstacle),
    Failed(JobFailure),
}

pub struct Search {
    searchers: Vec<RunningJob>,
    found: Shortlist,
    /// The worst that any searcher has come to.
    ending: Option<Ending>,
}

impl Search {
    pub fn start(scene: &PlacementScene, background: &Background) -> Self {
        let searchers = background.cores().min(MOST_SEARCHERS);
        let share = |searcher| PlacementShare { scene: scene.clone(), share: Share { searcher, searchers } };
        let jobs = (0..searchers).map(|searcher| Job::Placements(share(searcher).into())).collect();
        Self { searchers: background.start_together(jobs), found: Shortlist::default(), ending: None }
    }

    /// Returns whether a searcher has reported.
    pub fn poll(&mut self) -> bool {
        let reports: Vec<_> = self.searchers.iter_mut().flat_map(RunningJob::take_reports).collect();
        self.searchers.retain(|searcher| !searcher.is_finished());
        let mut has_news = false;
        for report in reports {
            match report {
                Report::Placements(report) => {
                    has_news = true;
                    self.take_in(*report);
                }
                Report::Finished(Err(failure)) => self.ending = Some(Ending::Failed(failure)),
                _ => {}
            }
        }
        has_news
    }

    fn take_in(&mut self, report: PlacementReport) {
        match report {
            PlacementReport::Found(placements) => {
                for placement in placements {
                    self.found.add(placement);
                }
            }
            PlacementReport::Ended(Ok(coverage)) => self.add_coverage(coverage),
            PlacementReport::Ended(Err(obstacle)) => self.ending = Some(Ending::Blocked(obstacle)),
        }
    }

    fn add_coverage(&mut self, coverage: Coverage) {
        match &mut self.ending {
            None => self.ending = Some(Ending::Covered(coverage)),
            Some(Ending::Covered(known)) => known.is_partial |= coverage.is_partial,
            Some(Ending::Blocked(_) | Ending::Failed(_)) => {}
        }
    }

    /// Cleanest first.
    pub fn placements(&self) -> &[Placement] {
        self.found.placements()
    }

    /// `None` until every searcher has finished.
    pub fn ending(&self) -> Option<&Ending> {
        self.ending.as_ref().filter(|_| self.searchers.is_empty())
    }
}
