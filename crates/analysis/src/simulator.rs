//! All of a lab's stepping: it keeps to the memory limit, and has every step counted.

use std::cell::OnceCell;

use petri_engine::{
    Cost, Family, Field, Generation, Pattern, Rule, Settings, Snapshot, StepError, Tally, Universe, Work, World,
};

use crate::effort;
use crate::halt::Halt;
use crate::marks;
use crate::memory::{MemoryLimit, Share};
use crate::meter::Meter;
use crate::symmetry::Symmetries;

/// Populations are counted this many generations at a time.
const GENERATIONS_PER_BATCH: Generation = 4096;

pub struct Simulator<'a> {
    rule: Rule,
    /// Found when first needed.
    symmetries: OnceCell<Symmetries>,
    settings: Settings,
    meter: Meter<'a>,
}

impl<'a> Simulator<'a> {
    pub fn new(rule: Rule, settings: Settings, keep_going: impl FnMut(Generation) -> bool + 'a) -> Self {
        Self { rule, symmetries: OnceCell::new(), settings, meter: Meter::new(keep_going) }
    }

    pub fn rule(&self) -> Rule {
        self.rule
    }

    /// How far a change can spread in a generation.
    pub fn range(&self) -> i128 {
        self.rule.range().into()
    }

    /// Cells this far apart, on both axes, have a neighbour in common.
    pub fn interaction_range(&self) -> i128 {
        2 * self.range()
    }

    pub fn symmetries(&self) -> &Symmetries {
        self.symmetries.get_or_init(|| Symmetries::of(self.rule))
    }

    pub fn memory(&self) -> MemoryLimit {
        MemoryLimit::new(self.settings.memory_bytes)
    }

    pub fn meter(&mut self) -> &mut Meter<'a> {
        &mut self.meter
    }

    /// All the work done so far.
    pub fn work(&self) -> Work {
        self.meter.done()
    }

    pub fn is_cancelled(&self) -> bool {
        self.meter.is_cancelled()
    }

    pub fn spend(&mut self, work: Work) -> Result<(), Halt> {
        self.meter.spend(work)
    }

    pub fn universe(&self, start: &Snapshot) -> Universe {
        self.universe_within(Share::Universe, start)
    }

    /// Two universes in the memory of one.
    pub fn pair_of_universes(&self, start: &Snapshot) -> [Universe; 2] {
        std::array::from_fn(|_| self.universe_within(Share::PairedUniverse, start))
    }

    fn universe_within(&self, share: Share, start: &Snapshot) -> Universe {
        let memory_bytes = self.memory().bytes_for(share);
        let mut start = start.clone();
        // Trails that nobody looks at need not be kept.
        if start.world.rule.has_marks()
            && let Some(plain) = marks::plain_rule(start.world.rule, &start.pattern)
        {
            start.world.rule = plain;
        }
        Universe::with_settings(start, Settings { memory_bytes, ..self.settings })
    }

    /// `None` if it does not fit.
    pub fn field(&self, rule: Rule) -> Option<Field> {
        Field::new(rule, Settings { memory_bytes: self.memory().bytes_for(Share::Field), ..self.settings })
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

    /// Calls `visit` with the population of each generation after `start`, up to `target`.
    pub fn count_to(&mut self, start: &Snapshot, target: Generation, mut visit: impl FnMut(u64)) -> Result<(), Halt> {
        let mut universe = self.universe(start);
        let mut batch = Vec::new();
        while universe.generation() < target {
            let end = target.min(universe.generation() + GENERATIONS_PER_BATCH);
            self.step_to(&mut universe, end, |universe, budget| universe.count_towards(end, budget, &mut batch))?;
            for population in batch.drain(..) {
                visit(population);
            }
        }
        Ok(())
    }

    /// The populations of so many generations after `start`.
    pub fn populations(&mut self, start: &Snapshot, generations: u64) -> Result<Vec<u64>, Halt> {
        self.memory().check_list(generations, size_of::<u64>() as u64)?;
        let mut populations = Vec::with_capacity(generations as usize);
        self.count_to(start, start.generation + Generation::from(generations), |cells| populations.push(cells))?;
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
        Ok(self.snapshot(universe)?.pattern)
    }

    /// A universe's moment under the lab's rule and [without marks](marks::without_marks), free of charge.
    pub fn peek(&self, universe: &mut Universe) -> Snapshot {
        let mut snapshot = universe.snapshot();
        if self.rule.has_marks() {
            snapshot.world.rule = self.rule;
            snapshot = marks::unmarked(&snapshot);
        }
        snapshot
    }

    /// Whether marks change who lives next. Beside a wall, some of Super's give no birth, and are then gone for good.
    pub fn marks_matter(&mut self, marked: &Snapshot) -> Result<bool, Halt> {
        let unmarked = marks::unmarked(marked);
        if self.rule.family() != Family::Super || !marks::has_walls(&unmarked) {
            return Ok(false);
        }
        Ok(self.later(marked, 1)? != self.later(&unmarked, 1)?)
    }

    pub fn snapshot(&mut self, universe: &mut Universe) -> Result<Snapshot, Halt> {
        let snapshot = self.peek(universe);
        self.spend(Cost::of(&snapshot.pattern).snapshot())?;
        Ok(snapshot)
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
    fn a_limit_of_the_engine_is_named() {
        let blinker = Snapshot::of(Pattern::from_picture("ooo"));
        assert_eq!(
            Simulator::with_memory(0).later(&Snapshot { world: "Life:P9,9".parse().unwrap(), ..blinker.clone() }, 2),
            Err(Halt::OutOfMemory)
        );
        assert_eq!(Simulator::roomy().later(&blinker, 1 << 127), Err(Halt::GenerationLimit));
        assert_eq!(Simulator::roomy().populations(&blinker, 2), Ok(vec![3, 3]));
    }
}
