//! The state that analyses under one rule share: what is known about shapes, and the work done.

use std::rc::Rc;

use petri_engine::{Generation, Pattern, Rule, Settings, Snapshot, StepError, Tally, Universe, Work, World};
use rustc_hash::FxHashMap;

use crate::islands::Shape;
use crate::objects::Trial;
use crate::species::Piece;

/// The watcher is asked after about this much work.
const WORK_BETWEEN_POLLS: Work = 5_000_000;
/// Shapes remembered before starting afresh.
const MOST_SHAPES: usize = 200_000;

/// Analyses patterns under one rule. It remembers the shapes it has met, which speeds up later analyses
/// but never changes their results.
pub struct Lab<'a> {
    pub(crate) rule: Rule,
    settings: Settings,
    /// Keyed by the longest period tried, too.
    pub(crate) trials: FxHashMap<(Shape, u64), Trial>,
    pub(crate) pieces: FxHashMap<Shape, Rc<[Piece]>>,
    pub(crate) work: Work,
    /// How far the pattern under study has been run.
    pub(crate) reached: Generation,
    next_poll: Work,
    keep_going: Box<dyn FnMut(Generation) -> bool + 'a>,
    is_stopped: bool,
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
            rule,
            settings,
            trials: FxHashMap::default(),
            pieces: FxHashMap::default(),
            work: 0,
            reached: 0,
            next_poll: WORK_BETWEEN_POLLS,
            keep_going: Box::new(keep_going),
            is_stopped: false,
        }
    }

    /// Whether the watcher has called a halt.
    pub fn is_stopped(&self) -> bool {
        self.is_stopped
    }

    /// Counts work. `None` means stop.
    pub(crate) fn spend(&mut self, work: Work) -> Option<()> {
        self.work += work;
        if self.work >= self.next_poll && !self.is_stopped {
            self.next_poll = self.work + WORK_BETWEEN_POLLS;
            self.is_stopped = !(self.keep_going)(self.reached);
        }
        (!self.is_stopped).then_some(())
    }

    pub(crate) fn forget_if_crowded(&mut self) {
        if self.trials.len() + self.pieces.len() > MOST_SHAPES {
            self.trials.clear();
            self.pieces.clear();
        }
    }

    pub(crate) fn universe(&self, snapshot: Snapshot) -> Universe {
        Universe::with_settings(snapshot, self.settings)
    }

    /// Cells alone on the plane, in an even generation. Rules that strobe are only ever studied in those.
    pub(crate) fn alone(&self, pattern: Pattern) -> Snapshot {
        Snapshot { pattern, world: World { rule: self.rule, ..World::default() }, generation: 0 }
    }

    /// `None` if the lab was stopped or the universe met a limit.
    fn step_to(
        &mut self,
        universe: &mut Universe,
        target: Generation,
        mut step: impl FnMut(&mut Universe, Work) -> Result<Work, StepError>,
    ) -> Option<()> {
        while universe.generation() < target {
            self.spend(step(universe, WORK_BETWEEN_POLLS).ok()?)?;
        }
        Some(())
    }

    pub(crate) fn run_to(&mut self, universe: &mut Universe, target: Generation) -> Option<()> {
        self.step_to(universe, target, |universe, budget| universe.advance_towards(target, budget))
    }

    pub(crate) fn trace_to(
        &mut self,
        universe: &mut Universe,
        target: Generation,
        tallies: &mut Vec<Tally>,
    ) -> Option<()> {
        self.step_to(universe, target, |universe, budget| universe.trace_towards(target, budget, tallies))
    }

    /// The population of each generation after `start`, up to `target`.
    pub(crate) fn populations(&mut self, start: &Snapshot, target: Generation) -> Option<Vec<u64>> {
        let (mut universe, mut populations) = (self.universe(start.clone()), Vec::new());
        self.step_to(&mut universe, target, |universe, budget| {
            universe.count_towards(target, budget, &mut populations)
        })?;
        Some(populations)
    }

    /// The cells some generations on.
    pub(crate) fn later(&mut self, snapshot: &Snapshot, generations: Generation) -> Option<Pattern> {
        let mut universe = self.universe(snapshot.clone());
        self.run_to(&mut universe, snapshot.generation + generations)?;
        self.look(&mut universe)
    }

    /// Takes a snapshot, and counts its cost.
    pub(crate) fn look(&mut self, universe: &mut Universe) -> Option<Pattern> {
        let pattern = universe.pattern();
        self.spend(1000 + 300 * Work::from(pattern.leaf_count().min(1 << 20))).map(|()| pattern)
    }
}
