//! Which stepper should run, judged by counted work alone.
//!
//! The cost of the dish is known in advance and that of the tiles can be watched, but the only way to learn what
//! HashLife would cost is to try it. So a [`Trial`] is given an *allowance*, a small share of the work done and
//! foreseen. HashLife's memory outlives a trial, so the next one starts warm.

mod history;
mod tile_size;
mod trial;

use super::factory;
use crate::kernel::HALO;
use crate::stepper::{AwakeTiles, Conditions, Counting, StepRequest, Stepper, Stride};
use crate::{Family, Generation, Pattern, StepError, StepperKind, Work, cost};
use history::History;
use tile_size::TileSize;
use trial::Trial;

/// Trials may waste this share of the work done so far.
const TRIAL_SHARE: f64 = 0.1;
/// The first trials may also stake this share of what the tiles would need to finish,
const FORESEEN_SHARE: f64 = 0.04;
/// counting at most this many generations ahead.
const FORESIGHT: Generation = 400_000;
/// Under a rule that leaves trails, tiles pile up so fast that those generations might never pay for moving them. So
/// there the stake may count as much work ahead as this many times the work done.
const TRAIL_FORESIGHT: f64 = 200.0;
/// HashLife has much to learn before it wins on even a short run, which may stake this share,
const SHORT_RUN_SHARE: f64 = 0.3;
/// up to this much work.
const SHORT_RUN_STAKE: f64 = 2e6;
/// That is more where a trial is [bold](StepperPolicy::is_bold).
const BOLD_STAKE: f64 = 5e6;
/// Where narrow registers favour the tiles, HashLife seldom wins in fewer generations than this.
const LEAST_HANDICAPPED_RUN: Generation = 8192;
/// A trial is worth having if its allowance is this many times the work of moving the cells.
const ALLOWANCE_PER_MOVE: f64 = 10.0;
const BOLD_ALLOWANCE_PER_MOVE: f64 = 4.0;
/// The tiles would spend this share of the allowance on the generations of a trial's first leap.
const FIRST_LEAP_SHARE: f64 = 0.125;
/// A pattern that starts in HashLife is large, so each leap has a high fixed cost, and the first is at least this.
const FIRST_LARGE_STEP_LOG2: u32 = 8;
/// The tiles are slow under a rule table, so a run of this many generations starts in HashLife.
const LONG_TABLE_RUN: Generation = 1024;
/// It may overdraw by this much, since a small pattern there often grows faster than can be foreseen.
const TABLE_CREDIT: f64 = 3e6;

/// A dish whose generation takes no more work than this is not worth leaving.
const SMALL_DISH_WORK: f64 = 300.0;
/// The tiles have had a fair try after the work of this many generations of the dish.
const FAIR_TRY_GENERATIONS: f64 = 100.0;
/// They give way if they cost this many times what the dish would.
const DISH_MARGIN: f64 = 1.1;
/// Seeing if the dish has gone quiet costs about 1,000 generations, so it runs at least this many first.
const DISH_GENERATIONS_PER_LOOK: f64 = 10_000.0;

/// What the caller still wants.
#[derive(Clone, Copy)]
pub struct Demand {
    pub generations: Generation,
    pub counting: Counting,
}

impl Demand {
    pub fn is_counted(self) -> bool {
        self.counting != Counting::Nothing
    }
}

pub struct StepperPolicy {
    pinned: Option<StepperKind>,
    /// The work of one generation in the dish, where that can run.
    dish_rate: Option<f64>,
    hashlife_can_run: bool,
    is_wide: bool,
    family: Family,
    /// The generation last asked for.
    target: Generation,
    /// Whether the caller means to go on far past each target.
    is_open_ended: bool,
    tile_size: TileSize,
    history: History,
    trial: Option<Trial>,
    /// The allowances of the trials that failed.
    wasted: f64,
}

impl StepperPolicy {
    pub fn new(pattern: &Pattern, conditions: &Conditions, pinned: Option<StepperKind>) -> Self {
        let dish = factory(StepperKind::Dish);
        let dish_estimate = if dish.can_run(conditions) { dish.estimate(pattern, conditions) } else { None };
        let is_wide = factory(StepperKind::Wide).can_run(conditions);
        Self {
            // No other stepper can run a wide rule, so there is nothing to choose.
            pinned: if is_wide { Some(StepperKind::Wide) } else { pinned },
            is_wide,
            dish_rate: dish_estimate.map(|estimate| estimate.work_per_generation),
            hashlife_can_run: factory(StepperKind::HashLife).can_run(conditions),
            family: conditions.world.rule.family(),
            target: 0,
            is_open_ended: false,
            tile_size: TileSize::new(conditions),
            history: History::default(),
            trial: None,
            wasted: 0.0,
        }
    }

    pub fn set_open_ended(&mut self, is_open_ended: bool) {
        self.is_open_ended = is_open_ended;
    }

    /// A leap that the caller gave up is not HashLife's failure, so its work is not charged to the next.
    pub fn aim_at(&mut self, target: Generation) {
        if target != self.target
            && let Some(trial) = &mut self.trial
        {
            trial.forgive_leap();
        }
        self.target = target;
    }

    /// The stepper for cells that are in none.
    pub fn first_stepper(
        &mut self,
        pattern: &Pattern,
        conditions: &Conditions,
        demand: Demand,
        threads: usize,
    ) -> StepperKind {
        if let Some(pinned) = self.pinned_stepper(demand) {
            return pinned;
        }
        let tiles = factory(StepperKind::Tiles).estimate(pattern, conditions).expect("the tiles' cost can be foreseen");
        // A table's look-ups are dear, and the dish makes them in all its halos too.
        let is_table = matches!(self.family, Family::Table(_));
        if !is_table && self.dish_rate.is_some_and(|rate| rate <= 2.0 * tiles.work_per_generation + SMALL_DISH_WORK) {
            return StepperKind::Dish;
        }
        let is_long_table_run = is_table && demand.generations >= LONG_TABLE_RUN;
        let suits_hashlife =
            is_long_table_run || cost::is_construction(pattern) || tiles.bytes > conditions.memory_bytes as u64;
        if !suits_hashlife || !self.can_use(StepperKind::HashLife, demand) {
            self.tile_size.choose_first(AwakeTiles::at_first(pattern), threads);
            return self.tile_size.kind();
        }
        self.history.assume_rate(tiles.work_per_generation);
        // Filling the tiles, at about a unit of work for each byte, is saved too.
        let allowance = self.allowance(demand).max(0.0) + tiles.bytes as f64;
        let step_log2 = self.first_step_log2(allowance).max(FIRST_LARGE_STEP_LOG2);
        let trial = Trial::new(allowance, step_log2, self.history.rate(), pattern.cell_count());
        self.trial = Some(if is_long_table_run { trial.with_credit(TABLE_CREDIT) } else { trial });
        StepperKind::HashLife
    }

    /// The stepper that should take over, if any should.
    pub fn better_stepper(&mut self, running: &dyn Stepper, demand: Demand, threads: usize) -> Option<StepperKind> {
        if let Some(pinned) = self.pinned_stepper(demand) {
            return (pinned != running.kind()).then_some(pinned);
        }
        match running.kind() {
            StepperKind::Dish if self.should_leave_dish() => Some(StepperKind::Tiles),
            StepperKind::Tiles if self.should_return_to_dish() => Some(StepperKind::Dish),
            StepperKind::Tiles | StepperKind::SmallTiles if self.can_afford_trial(running, demand) => {
                self.trial = Some(self.new_trial(running.cell_count(), demand));
                Some(StepperKind::HashLife)
            }
            StepperKind::Tiles | StepperKind::SmallTiles => {
                self.tile_size.reconsider(running, self.history.stint(), threads)
            }
            StepperKind::HashLife if self.should_leave_hashlife(demand) => Some(self.tile_size.kind()),
            _ => None,
        }
    }

    /// Whether another stepper may be able to go on when this one is out of memory.
    pub fn may_have_fallback(&self, running: StepperKind, demand: Demand) -> bool {
        running == StepperKind::SmallTiles || (running == StepperKind::Tiles && !demand.is_counted())
    }

    /// The stepper for so many cells when the tiles cannot hold them. It may be the one that is running.
    pub fn stepper_without_tiles(&mut self, cells: u64, demand: Demand) -> Result<StepperKind, StepError> {
        if self.pinned.is_some() {
            return Err(StepError::OutOfMemory);
        }
        let kind = if self.tile_size.kind() == StepperKind::SmallTiles {
            self.tile_size.rule_out_small();
            StepperKind::Tiles
        } else if self.can_use(StepperKind::Dish, demand) {
            StepperKind::Dish
        } else if self.can_use(StepperKind::HashLife, demand) {
            let mut trial = self.trial.take().unwrap_or_else(|| self.new_trial(cells, demand));
            trial.extend(self.history.total());
            self.trial = Some(trial);
            StepperKind::HashLife
        } else {
            return Err(StepError::OutOfMemory);
        };
        self.history.start_stint();
        Ok(kind)
    }

    /// As much of a request as the running stepper should attempt at once.
    pub fn limit(&self, running: StepperKind, request: StepRequest) -> StepRequest {
        if running != StepperKind::HashLife {
            return request;
        }
        // Short leaps come first, while a growing pattern is at its smallest.
        let Some(trial) = &self.trial else {
            return StepRequest { generations: 1 << request.generations.trailing_zeros(), ..request };
        };
        let leap = trial.next_leap(request.generations);
        StepRequest { generations: 1 << leap.step_log2, budget: request.budget.min(leap.budget), ..request }
    }

    pub fn record_step(&mut self, stepper: &dyn Stepper, stride: Stride, threads_on_offer: usize) {
        match stepper.kind() {
            StepperKind::HashLife => {
                self.history.record_leap(stride.work);
                if let Some(trial) = &mut self.trial {
                    trial.record(stride, stepper.cell_count(), self.history.total());
                }
            }
            StepperKind::Tiles | StepperKind::SmallTiles if self.hashlife_can_run => {
                // HashLife, their rival here, gains less from threads, and its own work counts as if it had one.
                let threads = stepper.useful_threads(threads_on_offer) as Work;
                self.history.record_pass(Stride { work: 2 * stride.work / (threads + 1), ..stride });
                self.history.survey(stepper);
            }
            StepperKind::Tiles | StepperKind::SmallTiles | StepperKind::Dish => self.history.record_pass(stride),
            StepperKind::Wide => {}
        }
    }

    /// Records that the cells have arrived in a stepper.
    pub fn record_move(&mut self, kind: StepperKind) {
        if matches!(kind, StepperKind::Tiles | StepperKind::SmallTiles)
            && let Some(trial) = self.trial.take()
        {
            self.wasted += trial.allowance();
        }
        self.history.start_stint();
        self.tile_size.start_stint();
    }

    fn can_use(&self, kind: StepperKind, demand: Demand) -> bool {
        let can_run = match kind {
            StepperKind::Dish => self.dish_rate.is_some(),
            StepperKind::Tiles => true,
            StepperKind::SmallTiles => self.tile_size.can_be_small(),
            StepperKind::HashLife => self.hashlife_can_run,
            StepperKind::Wide => self.is_wide,
        };
        can_run && (!demand.is_counted() || factory(kind).can_count())
    }

    /// The tiles stand in where the pinned stepper cannot run.
    fn pinned_stepper(&self, demand: Demand) -> Option<StepperKind> {
        let pinned = self.pinned?;
        Some(if self.can_use(pinned, demand) { pinned } else { StepperKind::Tiles })
    }

    /// Whether the dish has run long enough to see if it has gone quiet.
    fn should_leave_dish(&self) -> bool {
        let Some(rate) = self.dish_rate else { return true };
        let least_stint = (DISH_GENERATIONS_PER_LOOK * rate).max(self.history.total() / 2.0);
        rate > SMALL_DISH_WORK && self.history.stint() > least_stint
    }

    fn should_return_to_dish(&self) -> bool {
        let Some(rate) = self.dish_rate else { return false };
        self.history.stint() > FAIR_TRY_GENERATIONS * rate && self.history.rate() > DISH_MARGIN * rate
    }

    fn should_leave_hashlife(&self, demand: Demand) -> bool {
        let is_lost = self.trial.as_ref().is_some_and(|trial| trial.next_leap(demand.generations).budget == 0);
        is_lost || !self.can_use(StepperKind::HashLife, demand)
    }

    /// Whether HashLife can be given a trial worth having, and no shorter than all the earlier ones together.
    fn can_afford_trial(&self, tiles: &dyn Stepper, demand: Demand) -> bool {
        if !self.can_use(StepperKind::HashLife, demand) {
            return false;
        }
        let moving = cost::tiles::round_trip(tiles.tile_count()) as f64;
        let per_move = if self.is_bold() { BOLD_ALLOWANCE_PER_MOVE } else { ALLOWANCE_PER_MOVE };
        let allowance = self.allowance(demand);
        if self.history.stint() <= moving / 4.0 || allowance <= (per_move * moving).max(self.wasted) {
            return false;
        }
        // Short leaps cost HashLife nearly as much as long ones, so the tiles take the odd generations first.
        let whole_passes = demand.generations / HALO as Generation;
        whole_passes.trailing_zeros() + HALO.ilog2() >= self.first_step_log2(allowance)
    }

    /// The small tiles do so little work that trials would seldom be afforded or won on the usual terms. But a pattern
    /// that is settling will need less work than is foreseen.
    fn is_bold(&self) -> bool {
        self.tile_size.kind() == StepperKind::SmallTiles && !self.history.is_settling()
    }

    fn new_trial(&self, cells: u64, demand: Demand) -> Trial {
        let allowance = self.allowance(demand).max(0.0);
        let tile_rate = self.history.rate() * self.tile_size.worth_in_hashlife();
        Trial::new(allowance, self.first_step_log2(allowance), tile_rate, cells)
    }

    fn allowance(&self, demand: Demand) -> f64 {
        let ahead = if self.is_open_ended { FORESIGHT } else { demand.generations.min(FORESIGHT) };
        let mut foreseen = self.history.foresee(ahead as u32);
        if matches!(self.family, Family::History | Family::Super) {
            let to_finish = self.history.foresee(demand.generations.try_into().unwrap_or(u32::MAX));
            foreseen = foreseen.max(to_finish.min(TRAIL_FORESIGHT * self.history.total()));
        }
        let worth = self.tile_size.worth_in_hashlife();
        foreseen *= worth;
        let limit = if self.is_bold() { BOLD_STAKE } else { SHORT_RUN_STAKE };
        let is_too_short = worth < 1.0 && ahead < LEAST_HANDICAPPED_RUN;
        let short_run_stake = if is_too_short { 0.0 } else { (foreseen * SHORT_RUN_SHARE).min(limit) };
        let stake = (foreseen * FORESEEN_SHARE).max(short_run_stake);
        self.history.total() * worth * TRIAL_SHARE + stake - self.wasted
    }

    fn first_step_log2(&self, allowance: f64) -> u32 {
        let generations = allowance * FIRST_LEAP_SHARE / self.history.rate().max(1.0);
        generations.log2().clamp(4.0, 30.0) as u32
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Point, Rect, Soup};

    const FAR: Demand = Demand { generations: 1 << 30, counting: Counting::Nothing };
    const COUNTED: Demand = Demand { counting: Counting::Population, ..FAR };

    fn soup() -> Pattern {
        Soup::new(1).fill(Rect::new(Point::diagonal(-250), 500, 500))
    }

    fn first_stepper(world: &str, memory_bytes: usize, demand: Demand) -> StepperKind {
        let conditions = Conditions { world: world.parse().unwrap(), ..Conditions::of_life(memory_bytes) };
        StepperPolicy::new(&soup(), &conditions, None).first_stepper(&soup(), &conditions, demand, 1)
    }

    #[test]
    fn the_first_stepper_suits_the_grid_the_memory_and_the_counting() {
        assert_eq!(first_stepper("Life:T500,500", 1 << 30, FAR), StepperKind::Dish);
        assert_eq!(first_stepper("Life:T9000,9000", 1 << 30, FAR), StepperKind::Tiles);
        assert_eq!(first_stepper("Life:K500*,500", 1 << 30, FAR), StepperKind::Tiles);
        assert_eq!(first_stepper("Life", 1 << 30, FAR), StepperKind::Tiles);
        assert_eq!(first_stepper("Life", 100_000, FAR), StepperKind::HashLife);
        assert_eq!(first_stepper("Life", 100_000, COUNTED), StepperKind::Tiles);
        assert_eq!(first_stepper("B013/S2", 100_000, FAR), StepperKind::Tiles);
    }

    #[test]
    fn only_a_long_run_of_a_rule_table_starts_in_hashlife() {
        assert_eq!(first_stepper("WireWorld", 1 << 30, FAR), StepperKind::HashLife);
        assert_eq!(first_stepper("WireWorld", 1 << 30, Demand { generations: 100, ..FAR }), StepperKind::Tiles);
    }

    #[test]
    fn a_leap_that_the_caller_gives_up_does_not_lose_the_trial() {
        let near = Demand { generations: 8, ..FAR };
        let mut policy = StepperPolicy::new(&soup(), &Conditions::of_life(1 << 30), None);
        policy.history.assume_rate(1000.0);
        policy.aim_at(FAR.generations);
        let mut trial = policy.new_trial(100, FAR);
        trial.record(Stride { generations: 0, work: trial.next_leap(FAR.generations).budget }, 100, 0.0);
        policy.trial = Some(trial);

        policy.aim_at(FAR.generations);
        assert!(policy.should_leave_hashlife(near));
        policy.aim_at(near.generations);
        assert!(!policy.should_leave_hashlife(near));
    }
}
