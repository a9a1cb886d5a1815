//! The way in to every analysis.

use petri_engine::{Generation, Pattern, Point, Rule, Settings, Snapshot};

use crate::catalogue::Catalogue;
use crate::census::{self, Census};
use crate::fate::{self, Fate};
use crate::identity::{self, Identity};
use crate::settle;
use crate::simulator::Simulator;
use crate::soups::{self, SoupOutcome};
use crate::trials::Trials;

/// Shapes remembered before starting afresh.
const MOST_SHAPES: usize = 200_000;

/// Analyses patterns under one rule. It remembers the shapes it has met, which speeds up later analyses
/// but never changes their results.
pub struct Lab<'a> {
    simulator: Simulator<'a>,
    trials: Trials,
    catalogue: Catalogue,
}

impl<'a> Lab<'a> {
    /// A lab with the engine's default settings, that is never interrupted.
    pub fn new(rule: Rule) -> Self {
        Self::watched(rule, Settings::default(), |_| true)
    }

    /// `keep_going` is called every few milliseconds with the generation reached.
    /// Once it returns false, every analysis ends at once with whatever it has.
    pub fn watched(rule: Rule, settings: Settings, keep_going: impl FnMut(Generation) -> bool + 'a) -> Self {
        Self {
            simulator: Simulator::new(rule, settings, keep_going),
            trials: Trials::default(),
            catalogue: Catalogue::default(),
        }
    }

    /// Whether the watcher has called a halt.
    pub fn is_stopped(&self) -> bool {
        self.simulator.is_cancelled()
    }

    /// Looks up to `limit` generations ahead. Also returns the last moment looked at, which for a pattern that
    /// settles is its ash, with the spaceships well clear.
    ///
    /// A pattern that grows quickly is given up sooner, after work in proportion to the limit.
    pub fn fate(&mut self, start: &Snapshot, limit: Generation) -> (Fate, Snapshot) {
        assert_eq!(start.world.rule, self.simulator.rule(), "a lab studies one rule");
        self.forget_if_crowded();
        let run = settle::run(&mut self.simulator, &mut self.trials, start, limit, 0);
        let fate = fate::conclude(&mut self.simulator, &mut self.trials, &mut self.catalogue, &run);
        (fate.unwrap_or_else(|_| fate::undecided(&run)), run.end)
    }

    /// Separates a pattern, as it stands, into objects. Take it of the ash that [`Lab::fate`] returns.
    pub fn census(&mut self, snapshot: &Snapshot) -> Census {
        census::take(&mut self.simulator, &mut self.trials, &mut self.catalogue, snapshot)
    }

    /// What these cells are, taken together and left alone on the plane.
    pub fn identify(&mut self, cells: &Snapshot) -> Identity {
        identity::identify(&mut self.simulator, cells)
    }

    /// The cells of the object at or beside `cell`, or of the island there if it is no object.
    pub fn object_at(&mut self, snapshot: &Snapshot, cell: Point) -> Option<Pattern> {
        identity::object_at(&mut self.simulator, &mut self.trials, &mut self.catalogue, snapshot, cell)
    }

    pub(crate) fn follow_soup(&mut self, soup: &Snapshot, lifespan_to_beat: Generation) -> SoupOutcome {
        self.forget_if_crowded();
        soups::follow(&mut self.simulator, &mut self.trials, &mut self.catalogue, soup, lifespan_to_beat)
    }

    fn forget_if_crowded(&mut self) {
        if self.trials.shape_count() + self.catalogue.shape_count() > MOST_SHAPES {
            self.trials = Trials::default();
            self.catalogue = Catalogue::default();
        }
    }
}
