//! One searcher's share of the places at which a part is tried.

use petri_analysis::Lab;
use petri_analysis::placement::{Coverage, Obstacle, Placement, Share, Shortlist, ShownShips};
use petri_engine::{Pattern, Snapshot};
use serde::{Deserialize, Serialize};

use super::{JobContext, Outcome, Report, ReportTimer};

/// A part that is to be placed, and what it is to be placed among.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct PlacementScene {
    /// The part's.
    pub name: String,
    /// Where the user holds it, in one piece, which may hang over a joined edge.
    pub part: Pattern,
    pub shown_ships: ShownShips,
    /// The dish without it.
    pub rest: Snapshot,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct PlacementShare {
    pub scene: PlacementScene,
    pub share: Share,
}

#[derive(Debug, Serialize, Deserialize)]
pub enum PlacementReport {
    /// The best for each effect, of those confirmed since the last report.
    Found(Vec<Placement>),
    /// The last of these reports.
    Ended(Result<Coverage, Obstacle>),
}

impl PlacementShare {
    pub(super) fn run(&self, context: JobContext) -> Outcome {
        let PlacementScene { part, shown_ships, rest, .. } = &self.scene;
        let mut lab = Lab::watched(rest.world.rule, context.settings(), |_| (context.keep_going)());
        let timer = ReportTimer::start(context.host);
        let report = |found: Shortlist| {
            (context.report)(Report::Placements(PlacementReport::Found(found.placements().to_vec()).into()));
        };
        let mut unreported = Shortlist::default();
        let ending = lab.find_placements(part, *shown_ships, rest, self.share, |placement| {
            unreported.add(placement);
            if timer.is_due() {
                report(std::mem::take(&mut unreported));
            }
        });
        report(unreported);
        (context.report)(Report::Placements(PlacementReport::Ended(ending).into()));
        Outcome::Searched
    }
}
