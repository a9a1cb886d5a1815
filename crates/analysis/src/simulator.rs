//! All of a lab's stepping: it keeps to the settings, counts the work, and asks the watcher whether to go on.

use std::cell::OnceCell;

use petri_engine::{Cost, Generation, Pattern, Rule, Settings, Snapshot, StepError, Tally, Universe, Work, World};

use crate::effort;
use crate::halt::Halt;
use crate::symmetry::Symmetries;

pub struct Simulator<'a> {
    rule: Rule,
    /// Found when first needed.
    symmetries: OnceCell<Symmetries>,
    settings: Settings,
    work: Work,
    /// How far the pattern under study has been run.
    progress: Generation,
    next_poll: Work,
    keep_going: Box<dyn FnMut(Generation) -> bool + 'a>,
    is_cancelled: bool,
}

impl<'a> Simulator<'a> {
    pub fn new(rule: Rule, settings: Settings, keep_going: impl FnMut(Generation) -> bool + 'a) -> Self {
        Self {
            rule,
            symmetries: OnceCell::new(),
            settings,
            work: 0,
            progress: 0,
            next_poll: effort::BETWEEN_POLLS,
            keep_going: Box::new(keep_going),
            is_cancelled: false,
        }
    }

    pub fn rule(&self) -> Rule {
        self.rule
    }

    pub fn symmetries(&self) -> &Symmetries {
        self.symmetries.get_or_init(|| Symmetries::of(self.rule))
    }

    /// All the work counted so far.
    pub fn work(&self) -> Work {
        self.work
    }

    pub fn is_cancelled(&self) -> bool {
        self.is_cancelled
    }

    /// Sets the generation that the watcher is told.
    pub fn report_progress(&mut self, generation: Generation) {
        self.progress = generation;
    }

    /// Counts work. Once cancelled, it always fails.
    pub fn spend(&mut self, work: Work) -> Result<(), Halt> {
        self.work += work;
        if self.work >= self.next_poll && !self.is_cancelled {
            self.next_poll = self.work + effort::BETWEEN_POLLS;
            self.is_cancelled = !(self.keep_going)(self.progress);
        }
        if self.is_cancelled { Err(Halt::Cancelled) } else { Ok(()) }
    }

    pub fn universe(&self, start: &Snapshot) -> Universe {
        Universe::with_settings(start.clone(), self.settings)
    }

    /// Cells alone on the plane, in an even generation. Rules that strobe are only ever studied in those.
    pub fn alone(&self, pattern: Pattern) -> Snapshot {
        let world = World { rule: self.rule, ..World::default() };
        Snapshot { pattern, world, generation: 0 }
    }

    pub fn run_to(&mut self, universe: &mut Universe, target: Generation) -> Result<(), Halt> {
        self.step_to(universe, target, |universe, budget| universe.advance_towards(target, budget))
    }

    /// Appends the tally of each generation on the way.
    pub fn trace_to(
        &mut self,
        universe: &mut Universe,
        target: Generation,
        tallies: &mut Vec<Tally>,
    ) -> Result<(), Halt> {
        self.step_to(universe, target, |universe, budget| universe.trace_towards(target, budget, tallies))
    }

    /// The population of each generation after `start`, up to `target`.
    pub fn populations(&mut self, start: &Snapshot, target: Generation) -> Result<Vec<u64>, Halt> {
        let mut universe = self.universe(start);
        let mut populations = Vec::new();
        self.step_to(&mut universe, target, |universe, budget| {
            universe.count_towards(target, budget, &mut populations)
        })?;
        Ok(populations)
    }

    /// The moment some generations on.
    pub fn later(&mut self, start: &Snapshot, generations: Generation) -> Result<Snapshot, Halt> {
        let generation = start.generation + generations;
        let pattern = self.pattern_at(&mut self.universe(start), generation)?;
        Ok(Snapshot { pattern, world: start.world, generation })
    }

    /// Runs on to a generation and gathers its cells.
    pub fn pattern_at(&mut self, universe: &mut Universe, generation: Generation) -> Result<Pattern, Halt> {
        self.run_to(universe, generation)?;
        let pattern = universe.pattern();
        self.spend(Cost::of(&pattern).snapshot())?;
        Ok(pattern)
    }

    fn step_to(
        &mut self,
        universe: &mut Universe,
        target: Generation,
        mut step: impl FnMut(&mut Universe, Work) -> Result<Work, StepError>,
    ) -> Result<(), Halt> {
        while universe.generation() < target {
            let work = step(universe, effort::BETWEEN_POLLS)?;
            self.spend(work)?;
        }
        Ok(())
    }
}

#[cfg(test)]
impl Simulator<'static> {
    /// Under Conway's rule, with this much memory, and never cancelled.
    pub fn with_memory(memory_bytes: usize) -> Self {
        Self::new(Rule::LIFE, Settings { memory_bytes, ..Settings::default() }, |_| true)
    }

    pub fn roomy() -> Self {
        Self::with_memory(Settings::default().memory_bytes)
    }

    pub fn cancelled() -> Self {
        let mut simulator = Self::new(Rule::LIFE, Settings::default(), |_| false);
        assert_eq!(simulator.spend(effort::BETWEEN_POLLS), Err(Halt::Cancelled));
        simulator
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_watcher_is_asked_now_and_then_and_its_no_is_final() {
        let mut told = Vec::new();
        let mut simulator = Simulator::new(Rule::LIFE, Settings::default(), |generation| {
            told.push(generation);
            generation != 2
        });
        assert_eq!(simulator.spend(1), Ok(()));
        for (generation, outcome) in [(1, Ok(())), (2, Err(Halt::Cancelled)), (3, Err(Halt::Cancelled))] {
            simulator.report_progress(generation);
            assert_eq!(simulator.spend(effort::BETWEEN_POLLS), outcome);
        }
        drop(simulator);
        assert_eq!(told, [1, 2]);
    }

    #[test]
    fn a_limit_of_the_engine_is_named() {
        let blinker = Snapshot::of(Pattern::from_picture("ooo"));
        assert_eq!(Simulator::with_memory(0).populations(&blinker, 2), Err(Halt::OutOfMemory));
        assert_eq!(Simulator::roomy().later(&blinker, 1 << 127), Err(Halt::GenerationLimit));
        assert_eq!(Simulator::roomy().populations(&blinker, 2), Ok(vec![3, 3]));
    }
}
