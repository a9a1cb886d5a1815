//! The way in to every analysis.

use petri_engine::{Generation, Pattern, Point, Rule, Settings, Snapshot, Work};

use crate::catalogue::Catalogue;
use crate::census::{self, Census};
use crate::effort::Patience;
use crate::fate::{self, Fate, Verdict};
use crate::halt::Halt;
use crate::identity::{self, Identity};
use crate::marks;
use crate::memory::{MemoryLimit, Share};
use crate::quick::QuickRuns;
use crate::search::Follower;
use crate::simulator::Simulator;
use crate::trials::Trials;

/// A larger cache would hold only more shapes that were met once.
const MOST_CACHE_BYTES: usize = 60_000_000;

/// Analyses patterns under one rule. It remembers the shapes it has met, which speeds up later analyses
/// but never changes their results.
pub struct Lab<'a> {
    pub(crate) simulator: Simulator<'a>,
    pub(crate) trials: Trials,
    pub(crate) catalogue: Catalogue,
    quick: QuickRuns,
}

impl<'a> Lab<'a> {
    /// A lab with the engine's default settings, that is never interrupted.
    pub fn new(rule: Rule) -> Self {
        Self::with_settings(rule, Settings::default())
    }

    /// A lab that is never interrupted. The memory limit covers all that it holds at once, so a quarter of it is
    /// for stepping the pattern under study.
    pub fn with_settings(rule: Rule, settings: Settings) -> Self {
        Self::watched(rule, settings, |_| true)
    }

    /// `keep_going` is called every few milliseconds with the generation reached.
    /// Once it returns false, every analysis ends at once with whatever it has.
    pub fn watched(rule: Rule, settings: Settings, keep_going: impl FnMut(Generation) -> bool + 'a) -> Self {
        let cache_bytes = MemoryLimit::new(settings.memory_bytes).bytes_for(Share::Cache).min(MOST_CACHE_BYTES);
        Self {
            simulator: Simulator::new(rule, settings, keep_going),
            trials: Trials::new(cache_bytes),
            catalogue: Catalogue::new(cache_bytes),
            quick: QuickRuns::new(cache_bytes),
        }
    }

    /// Whether the watcher has called a halt.
    pub fn is_stopped(&self) -> bool {
        self.simulator.is_cancelled()
    }

    /// All the work that it has done.
    pub fn work(&self) -> Work {
        self.simulator.work()
    }

    /// Looks up to `limit` generations ahead. Also returns the last moment looked at, which for a pattern that
    /// settles is its ash, with the spaceships well clear. Under History and Super, that has only live cells and
    /// walls.
    ///
    /// It gives up sooner after work in proportion to the limit, counted as at least 100,000 generations.
    /// A pattern that far outgrows its start is allowed a tenth of the work of one that does not.
    pub fn fate(&mut self, start: &Snapshot, limit: Generation) -> (Fate, Snapshot) {
        assert_eq!(start.world.rule, self.simulator.rule(), "a lab studies one rule");
        let start = match self.first_moment_without_marks(start) {
            Ok(start) => start,
            Err(halt) => return (Fate::new(Verdict::Undecided { halt, growth: None }, start), marks::unmarked(start)),
        };
        let run = self.quick.run(&mut self.simulator, &mut self.trials, &start, limit);
        let fate = fate::conclude(&mut self.simulator, &mut self.trials, &mut self.catalogue, &run);
        (fate.unwrap_or_else(|halt| fate::undecided(&run, halt)), run.end)
    }

    fn first_moment_without_marks(&mut self, start: &Snapshot) -> Result<Snapshot, Halt> {
        if self.simulator.marks_matter(start)? { self.simulator.later(start, 1) } else { Ok(marks::unmarked(start)) }
    }

    /// Separates a pattern, as it stands, into objects. Take it of the ash that [`Lab::fate`] returns.
    pub fn census(&mut self, snapshot: &Snapshot) -> Census {
        census::take(
            &mut self.simulator,
            &mut self.trials,
            &mut self.catalogue,
            &marks::unmarked(snapshot),
            Patience::CENSUS,
        )
    }

    /// What these cells are, taken together and left alone on the plane.
    pub fn identify(&mut self, cells: &Snapshot) -> Identity {
        identity::identify(&mut self.simulator, cells)
    }

    /// The cells of the object at or beside `cell`, or of the island there if it is no object.
    ///
    /// One that lies across a joined edge is given in one piece, partly outside the grid: see [`crate::Seams::fold`].
    pub fn object_at(&mut self, snapshot: &Snapshot, cell: Point) -> Option<Pattern> {
        identity::object_at(&mut self.simulator, &mut self.trials, &mut self.catalogue, snapshot, cell)
    }

    pub(crate) fn follower(&mut self) -> Follower<'_, 'a> {
        let Self { simulator, trials, catalogue, quick } = self;
        Follower { simulator, trials, catalogue, quick }
    }
}
