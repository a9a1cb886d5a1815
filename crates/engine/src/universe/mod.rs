//! The one type that steps a pattern, whichever algorithm is doing the work.

mod choice;
mod cycle;
mod snapshots;
mod switching;

use crate::dish::Dish;
use crate::hashlife::HashLife;
use crate::kernel::Kernel;
use crate::resumable::{Budget, Resumable};
use crate::stepper::{Counting, Stride};
use crate::threads::{threads_for, with_spinning_helpers};
use crate::tiles::Tiles;
use crate::{
    GENERATION_LIMIT, Generation, Pattern, Point, Population, Snapshot, StepError, StepperKind, Tally, VectorLevel,
    Work, World,
};
use choice::StepperPolicy;
use cycle::{Cycle, Witness};
use snapshots::Draft;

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

/// Where the cells are.
enum Holder {
    /// In no stepper.
    Idle(Pattern),
    /// On their way into one.
    Filling(Pattern, Resumable<Result<Holder, StepError>>),
    Dish(Box<Dish>),
    Tiles(Box<Tiles>),
    HashLife(Box<HashLife>),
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
    world: World,
    generation: Generation,
    settings: Settings,
    kernel: Kernel,
    holder: Holder,
    /// The present cells, if someone has asked for them since the last step.
    pattern: Option<Pattern>,
    /// The same, while they are being gathered.
    draft: Option<Draft>,
    /// The stepper that the cells are to move to.
    destination: Option<StepperKind>,
    /// Snapshots keep one centre, so that they can share squares and be compared quickly.
    centre: Point,
    /// HashLife's memory, while another stepper runs.
    resting_hashlife: Option<Box<HashLife>>,
    policy: StepperPolicy,
    /// Only where HashLife cannot run.
    cycle: Option<Cycle>,
}

impl Universe {
    /// Starts from a snapshot with the default settings. Cells outside the grid are dropped.
    pub fn new(snapshot: Snapshot) -> Self {
        Self::with_settings(snapshot, Settings::default())
    }

    /// Starts from a snapshot. Cells outside the grid are dropped.
    pub fn with_settings(Snapshot { pattern, world, generation }: Snapshot, settings: Settings) -> Self {
        let pattern = pattern.clipped(world.grid.rect());
        let is_hashable = world.grid.is_endless() && !world.rule.strobes();
        Self {
            world,
            generation,
            settings,
            kernel: Kernel::new(&world.rule, settings.vector_level),
            centre: pattern.centre(),
            holder: Holder::Idle(pattern),
            pattern: None,
            draft: None,
            destination: None,
            resting_hashlife: None,
            policy: StepperPolicy::default(),
            cycle: (!is_hashable).then(|| Cycle::new(generation)),
        }
    }

    /// Starts again from another snapshot, keeping what HashLife has learnt if the rule is the same.
    pub fn restore(&mut self, snapshot: Snapshot) {
        let old = std::mem::replace(self, Self::with_settings(snapshot, self.settings));
        if old.world == self.world {
            self.resting_hashlife =
                if let Holder::HashLife(hashlife) = old.holder { Some(hashlife) } else { old.resting_hashlife };
        }
    }

    /// The rule and the grid.
    pub fn world(&self) -> World {
        self.world
    }

    /// The number of the present generation.
    pub fn generation(&self) -> Generation {
        self.generation
    }

    /// How many generations past the present one an unfinished leap has roughly got, for a progress bar.
    pub fn generations_under_way(&self) -> Generation {
        if let Holder::HashLife(hashlife) = &self.holder { hashlife.generations_under_way() as Generation } else { 0 }
    }

    /// The stepper that ran last, if any has.
    pub fn stepper(&self) -> Option<StepperKind> {
        match self.holder {
            Holder::Idle(_) | Holder::Filling(..) => None,
            Holder::Dish(_) => Some(StepperKind::Dish),
            Holder::Tiles(_) => Some(StepperKind::Tiles),
            Holder::HashLife(_) => Some(StepperKind::HashLife),
        }
    }

    /// On a bounded grid, a multiple of the period, once the cells have been seen to repeat.
    pub fn repeats_after(&self) -> Option<Generation> {
        if let Some(Cycle::Confirmed(period)) = self.cycle { Some(period) } else { None }
    }

    /// The exact number of live cells.
    pub fn population(&mut self) -> Population {
        match &mut self.holder {
            Holder::Idle(pattern) | Holder::Filling(pattern, _) => pattern.population(),
            Holder::Dish(dish) => dish.population().into(),
            Holder::Tiles(tiles) => tiles.population().into(),
            Holder::HashLife(hashlife) => hashlife.population(),
        }
    }

    /// Says whether the targets to come are only stages of a long run, for which HashLife is worth trying sooner.
    /// It holds until the next [`Universe::restore`], and never changes the cells.
    pub fn set_open_ended(&mut self, is_open_ended: bool) {
        self.policy.is_open_ended = is_open_ended;
    }

    /// Steps this many generations, however long it takes.
    pub fn advance(&mut self, generations: Generation) -> Result<(), StepError> {
        self.advance_towards(self.generation.saturating_add(generations), Work::MAX).map(drop)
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
        self.policy.aim_at(target);
        let (mut work, is_traced) = (0, counting != Counting::Nothing);
        while self.generation < target && work < budget.max(1) {
            if let Some(period) = self.repeats_after().filter(|_| !is_traced) {
                self.generation += (target - self.generation) / period * period;
                if self.generation == target {
                    break;
                }
            }
            if self.destination.is_none() {
                self.destination = self.better_stepper(target - self.generation, is_traced);
            }
            if let Some(stepper) = self.destination {
                let mut moving = Budget::of(budget.saturating_sub(work));
                self.move_towards(stepper, target - self.generation, is_traced, &mut moving)?;
                work += moving.spent();
                continue;
            }
            let threads = self.useful_threads();
            if threads > 1 && rayon::current_thread_index().is_none() {
                return Ok(work
                    + with_spinning_helpers(threads, || {
                        self.run(target, budget.saturating_sub(work), counting, tallies)
                    })?);
            }
            work += self.stride(target, budget.saturating_sub(work), counting, tallies)?;
        }
        Ok(work)
    }

    fn useful_threads(&self) -> usize {
        let pass_work = match &self.holder {
            Holder::Dish(dish) => dish.pass_work(),
            Holder::Tiles(tiles) => tiles.pass_work(),
            Holder::HashLife(hashlife) => return hashlife.useful_threads(self.settings.threads),
            Holder::Idle(_) | Holder::Filling(..) => 0,
        };
        threads_for(pass_work, self.settings.threads)
    }

    /// One pass, or some work on one leap.
    fn stride(
        &mut self,
        target: Generation,
        budget: Work,
        counting: Counting,
        tallies: &mut Vec<Tally>,
    ) -> Result<Work, StepError> {
        let check = self.cycle.as_ref().map_or(Generation::MAX, Cycle::next_check);
        let (wanted, threads, is_traced) =
            (target.min(check) - self.generation, self.settings.threads, counting != Counting::Nothing);
        let stride = match &mut self.holder {
            Holder::Idle(_) | Holder::Filling(..) => Stride::default(),
            Holder::Dish(dish) => dish.pass(wanted, threads, counting, tallies),
            Holder::Tiles(tiles) => match tiles.pass(wanted, threads, counting, tallies) {
                Err(StepError::OutOfMemory) if !is_traced => return self.do_without_tiles(wanted, false).map(|()| 0),
                outcome => outcome?,
            },
            Holder::HashLife(hashlife) => {
                let (step_log2, affordable) = self.policy.next_leap(wanted);
                let threads = hashlife.useful_threads(threads);
                let stride = hashlife.leap(step_log2, budget.min(affordable), threads)?;
                self.policy.record_leap(stride, hashlife.cell_count());
                stride
            }
        };
        match &self.holder {
            Holder::HashLife(_) => {}
            Holder::Tiles(tiles) if self.cycle.is_none() => {
                // HashLife, their rival here, gains less from threads, and its own work counts as if it had one.
                let shared = 2 * stride.work / (self.useful_threads() as Work + 1);
                self.policy.record_pass(Stride { work: shared, ..stride });
                self.policy.survey(tiles.count(), tiles.awake_count(), || tiles.population());
            }
            _ => self.policy.record_pass(stride),
        }
        if stride.generations > 0 {
            self.generation += stride.generations;
            (self.pattern, self.draft) = (None, None);
        }
        if self.generation == check
            && let Some(mut cycle) = self.cycle.take()
        {
            cycle.check(self.generation, self);
            self.cycle = Some(cycle);
        }
        Ok(stride.work)
    }
}

impl Witness for Universe {
    fn digest(&self) -> u64 {
        match &self.holder {
            Holder::Dish(dish) => dish.digest(),
            Holder::Tiles(tiles) => tiles.digest(),
            _ => 0,
        }
    }

    fn cells(&mut self) -> Pattern {
        self.pattern()
    }

    fn generations_per_digest(&self) -> Generation {
        let Holder::Tiles(tiles) = &self.holder else { return 1 };
        (4 * tiles.count() as Work * 80 / (tiles.pass_work() + 80)).into()
    }
}
