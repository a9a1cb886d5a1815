//! The one type that steps a pattern, whichever algorithm is doing the work.
//!
//! The [`Host`] has the cells and moves them between steppers, the [`StepperPolicy`] says when, and the [`Cycle`]
//! watches for a period to skip.

mod cycle;
mod host;
mod policy;

use crate::dish::DishFactory;
use crate::hashlife::HashLifeFactory;
use crate::kernel::{Kernel, PlaneSet};
use crate::resumable::{Budget, Paused};
use crate::stepper::{Conditions, Counting, StepRequest, StepperFactory};
use crate::threads::with_spinning_helpers;
use crate::tiles::{SmallTilesFactory, TilesFactory};
use crate::wide::WideFactory;
use crate::{
    GENERATION_LIMIT, Generation, Pattern, Population, Rect, Snapshot, StepError, StepperKind, Tally, VectorLevel,
    Work, World,
};
use cycle::Cycle;
use host::{Host, MoveHalt, Place};
use policy::{Demand, StepperPolicy};

/// How a universe may use the machine. No setting changes the cells that come out.
#[derive(Clone, Copy, Debug)]
pub struct Settings {
    /// The cap on the steppers' memory, which starts small and grows on demand.
    pub memory_bytes: usize,
    /// The most threads to use, from rayon's current pool, when a pass is large enough to gain.
    pub threads: usize,
    /// Uses this stepper wherever it can run, instead of choosing. For tests and benchmarks.
    pub pinned: Option<StepperKind>,
    /// The vector instructions to use.
    pub vector_level: VectorLevel,
}

impl Default for Settings {
    /// One thread, and 2 GB, or 1 GB in a 32-bit address space.
    fn default() -> Self {
        let memory_bytes = if usize::BITS > 32 { 2_000_000_000 } else { 1_000_000_000 };
        Self { memory_bytes, threads: 1, pinned: None, vector_level: VectorLevel::default() }
    }
}

fn factory(kind: StepperKind) -> &'static dyn StepperFactory {
    match kind {
        StepperKind::Dish => &DishFactory,
        StepperKind::Tiles => &TilesFactory,
        StepperKind::SmallTiles => &SmallTilesFactory,
        StepperKind::HashLife => &HashLifeFactory,
        StepperKind::Wide => &WideFactory,
    }
}

/// A pattern that can be stepped.
///
/// Stepping takes a budget of [`Work`] and always leaves a whole generation, so a caller can show progress, or stop:
///
/// ```
/// # use petri_engine::{Pattern, Snapshot, Universe};
/// let mut universe = Universe::new(Snapshot::of(Pattern::from_picture(".oo oo. .o.")));
/// while universe.generation() < 1103 {
///     universe.advance_towards(1103, 10_000)?;
/// }
/// assert_eq!(universe.population(), 116u32.into());
/// # Ok::<(), petri_engine::StepError>(())
/// ```
pub struct Universe {
    generation: Generation,
    settings: Settings,
    conditions: Conditions,
    host: Host,
    policy: StepperPolicy,
    cycle: Cycle,
}

impl Universe {
    /// Starts from a snapshot with the default settings. See [`Universe::with_settings`].
    pub fn new(snapshot: Snapshot) -> Self {
        Self::with_settings(snapshot, Settings::default())
    }

    /// Starts from a snapshot. Cells outside the grid are dropped, and so are those in a state that the rule lacks.
    pub fn with_settings(Snapshot { pattern, world, generation }: Snapshot, settings: Settings) -> Self {
        let pattern = pattern.clipped(world.grid.rect()).up_to_state(world.rule.last_state());
        let kernel = Kernel::new(&world.rule, settings.vector_level);
        let planes = PlaneSet::new(&kernel, &pattern);
        let conditions = Conditions { world, kernel, planes, memory_bytes: settings.memory_bytes };
        let policy = StepperPolicy::new(&pattern, &conditions, settings.pinned);
        // HashLife leaps over periods by itself.
        let cycle = if HashLifeFactory.can_run(&conditions) { Cycle::Unwatched } else { Cycle::new(generation) };
        Self { generation, settings, conditions, host: Host::new(pattern), policy, cycle }
    }

    /// Starts again from another snapshot, keeping what HashLife has learnt if the rule is the same.
    pub fn restore(&mut self, snapshot: Snapshot) {
        let old = std::mem::replace(self, Self::with_settings(snapshot, self.settings));
        if old.world() == self.world() {
            self.host.inherit(old.host);
        }
    }

    /// The rule and the grid.
    pub fn world(&self) -> World {
        self.conditions.world
    }

    /// The number of the present generation.
    pub fn generation(&self) -> Generation {
        self.generation
    }

    /// How many generations past the present one an unfinished leap has roughly got, for a progress bar.
    pub fn generations_under_way(&self) -> Generation {
        self.host.stepper().map_or(0, |stepper| stepper.generations_under_way())
    }

    /// The stepper that ran last, if any has.
    pub fn stepper(&self) -> Option<StepperKind> {
        self.host.stepper().map(|stepper| stepper.kind())
    }

    /// On a bounded grid, a multiple of the period, once the cells have been seen to repeat.
    pub fn repeats_after(&self) -> Option<Generation> {
        self.cycle.period()
    }

    /// The exact number of live cells, or with more states, of [counted cells](crate::Rule::counted_cells).
    pub fn population(&mut self) -> Population {
        match self.host.place() {
            Place::Pattern(pattern) => self.conditions.world.rule.counted_cells(pattern).population(),
            Place::Stepper(stepper) => stepper.population(),
        }
    }

    /// The smallest rectangle that holds those cells. After a long run this is far quicker than the pattern.
    pub fn bounds(&mut self) -> Option<Rect> {
        match self.host.place() {
            Place::Pattern(pattern) => self.conditions.world.rule.counted_cells(pattern).bounds(),
            Place::Stepper(stepper) => stepper.bounds(),
        }
    }

    /// The cells, with their states. Asking again before the next step is free.
    pub fn pattern(&mut self) -> Pattern {
        Budget::unlimited(|budget| self.export(budget))
    }

    /// The cells, if about `budget` is enough to gather them. If not, asking again before the next step carries on.
    pub fn pattern_within(&mut self, budget: Work) -> Option<Pattern> {
        self.export(&mut Budget::of(budget)).ok()
    }

    /// The present moment.
    pub fn snapshot(&mut self) -> Snapshot {
        Snapshot { pattern: self.pattern(), world: self.world(), generation: self.generation }
    }

    /// Says whether the targets to come are only stages of a long run, for which HashLife is worth trying sooner.
    /// It holds until the next [`Universe::restore`], and never changes the cells.
    pub fn set_open_ended(&mut self, is_open_ended: bool) {
        self.policy.set_open_ended(is_open_ended);
    }

    /// Steps this many generations, however long it takes.
    pub fn advance(&mut self, generations: Generation) -> Result<(), StepError> {
        self.advance_towards(self.generation.saturating_add(generations), Work::MAX)?;
        Ok(())
    }

    /// Steps until generation `target` or until about `budget` is spent, and returns the work done.
    /// Any budget makes progress, though in a long leap the generation may not move for many calls.
    pub fn advance_towards(&mut self, target: Generation, budget: Work) -> Result<Work, StepError> {
        self.run(target, budget, Counting::Nothing, &mut Vec::new())
    }

    /// Like [`Universe::advance_towards`], and appends the tally of every generation stepped.
    ///
    /// Counting rules out HashLife, so a huge pattern that only HashLife can hold gives [`StepError::OutOfMemory`].
    pub fn trace_towards(
        &mut self,
        target: Generation,
        budget: Work,
        tallies: &mut Vec<Tally>,
    ) -> Result<Work, StepError> {
        self.run(target, budget, Counting::Everything, tallies)
    }

    /// Like [`Universe::trace_towards`], and quicker, for those who need only the populations.
    pub fn count_towards(
        &mut self,
        target: Generation,
        budget: Work,
        populations: &mut Vec<u64>,
    ) -> Result<Work, StepError> {
        let mut tallies = Vec::new();
        let outcome = self.run(target, budget, Counting::Population, &mut tallies);
        populations.extend(tallies.iter().map(|tally| tally.population));
        outcome
    }

    fn export(&mut self, budget: &mut Budget) -> Result<Pattern, Paused> {
        match self.host.place() {
            Place::Pattern(pattern) => Ok(pattern.clone()),
            Place::Stepper(stepper) => stepper.export(budget),
        }
    }

    fn run(
        &mut self,
        target: Generation,
        budget: Work,
        counting: Counting,
        tallies: &mut Vec<Tally>,
    ) -> Result<Work, StepError> {
        if target > GENERATION_LIMIT {
            return Err(StepError::GenerationLimit);
        }
        if self.world().check().is_err() {
            return Err(StepError::UnsupportedWorld);
        }
        self.policy.aim_at(target);
        let mut budget = Budget::of(budget);
        while self.generation < target && budget.check().is_ok() {
            if counting == Counting::Nothing
                && let Some(period) = self.cycle.period()
            {
                self.generation += (target - self.generation) / period * period;
                if self.generation == target {
                    break;
                }
            }
            let demand = Demand { generations: target - self.generation, counting };
            self.reconsider_stepper(demand);
            let left = budget.left();
            let work = if self.host.is_moving() {
                self.continue_move(demand, left)?
            } else if let Some(threads) = self.threads_to_wake() {
                with_spinning_helpers(threads, || self.run(target, left, counting, tallies))?
            } else {
                self.step(demand, left, tallies)?
            };
            budget.spend(work);
        }
        Ok(budget.spent())
    }

    fn reconsider_stepper(&mut self, demand: Demand) {
        if self.host.is_moving() {
            return;
        }
        let better = match self.host.place() {
            Place::Pattern(pattern) => {
                Some(self.policy.first_stepper(pattern, &self.conditions, demand, self.settings.threads))
            }
            Place::Stepper(stepper) => self.policy.better_stepper(stepper, demand, self.settings.threads),
        };
        if let Some(kind) = better {
            self.host.start_move(factory(kind));
        }
    }

    /// If the new stepper cannot take the cells, they are still in the universe.
    fn continue_move(&mut self, demand: Demand, budget: Work) -> Result<Work, StepError> {
        let mut budget = Budget::of(budget);
        match self.host.continue_move(self.generation, &self.conditions, &mut budget) {
            Ok(kind) => {
                self.policy.record_move(kind);
                self.cycle.forget_digests(self.generation);
            }
            Err(MoveHalt::Paused) => {}
            Err(MoveHalt::Refused(StepError::OutOfMemory)) => self.do_without_tiles(demand)?,
            Err(MoveHalt::Refused(error)) => return Err(error),
        }
        Ok(budget.spent())
    }

    /// Finds the cells another stepper, when the tiles cannot hold them.
    fn do_without_tiles(&mut self, demand: Demand) -> Result<(), StepError> {
        let cells = match self.host.place() {
            Place::Pattern(pattern) => pattern.cell_count(),
            Place::Stepper(stepper) => stepper.cell_count(),
        };
        let kind = self.policy.stepper_without_tiles(cells, demand)?;
        if self.stepper() != Some(kind) {
            self.host.start_move(factory(kind));
        }
        Ok(())
    }

    /// How many threads the stepper could use, if that is several and this one is not yet in their pool.
    fn threads_to_wake(&self) -> Option<usize> {
        let threads = self.host.stepper()?.useful_threads(self.settings.threads);
        (threads > 1 && rayon::current_thread_index().is_none()).then_some(threads)
    }

    /// One pass, or some work on one leap.
    fn step(&mut self, demand: Demand, budget: Work, tallies: &mut Vec<Tally>) -> Result<Work, StepError> {
        let Place::Stepper(stepper) = self.host.place() else {
            unreachable!("cells that are in no stepper are always on their way to one");
        };
        let next_check = self.cycle.next_check();
        let wanted = StepRequest {
            generations: demand.generations.min(next_check - self.generation),
            budget,
            threads: self.settings.threads,
            counting: demand.counting,
        };
        let stride = match stepper.step(self.policy.limit(stepper.kind(), wanted), tallies) {
            Err(StepError::OutOfMemory) if self.policy.may_have_fallback(stepper.kind(), demand) => {
                self.do_without_tiles(demand)?;
                return Ok(0);
            }
            outcome => outcome?,
        };
        self.policy.record_step(stepper, stride, self.settings.threads);
        self.generation += stride.generations;
        if self.generation == next_check {
            self.cycle.check(self.generation, stepper);
        }
        Ok(stride.work)
    }
}
