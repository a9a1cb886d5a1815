//! Large tiles or small. Each can tell roughly how many of the other would be awake, so neither needs a trial.

use crate::kernel::HALO;
use crate::stepper::{AwakeTiles, Conditions, Stepper};
use crate::threads::threads_for;
use crate::universe::factory;
use crate::{StepperKind, Work, cost};

/// The other size takes over if it would be this many times as quick.
const MARGIN: f64 = 1.2;
/// The sizes are compared after this many times the work of moving the cells, and never sooner,
const MOVES_PER_LOOK: f64 = 4.0;
/// or after this share of the stint so far.
const STINT_SHARE_PER_LOOK: f64 = 0.125;
/// Each further thread adds this share of one to the speed of the large tiles. It is low, so that a tie takes one core.
const THREAD_GAIN: f64 = 0.4;
/// The generations of a base case of HashLife.
const BASE_CASE_GENERATIONS: f64 = 16.0;

pub struct TileSize {
    kind: StepperKind,
    can_be_small: bool,
    block_work: Work,
    /// That of this vector level.
    slowness: f64,
    longest_pass: f64,
    /// The work of the stint at which the sizes were last compared.
    last_look: f64,
}

impl TileSize {
    pub fn new(conditions: &Conditions) -> Self {
        let kernel = &conditions.kernel;
        Self {
            kind: StepperKind::Tiles,
            can_be_small: factory(StepperKind::SmallTiles).can_run(conditions),
            block_work: kernel.block_work(),
            slowness: kernel.slowness(),
            longest_pass: kernel.longest_pass() as f64,
            last_look: 0.0,
        }
    }

    /// The stepper of the size that was chosen last.
    pub fn kind(&self) -> StepperKind {
        self.kind
    }

    pub fn can_be_small(&self) -> bool {
        self.can_be_small
    }

    /// For when the small tiles are out of memory.
    pub fn rule_out_small(&mut self) {
        self.kind = StepperKind::Tiles;
        self.can_be_small = false;
    }

    pub fn start_stint(&mut self) {
        self.last_look = 0.0;
    }

    pub fn choose_first(&mut self, awake: AwakeTiles, threads: usize) {
        if self.can_be_small && self.gain_of_small(awake, threads) > 1.0 {
            self.kind = StepperKind::SmallTiles;
        }
    }

    /// The stepper of the other size, if it should take over from one that has done so much work.
    pub fn reconsider(&mut self, running: &dyn Stepper, stint: f64, threads: usize) -> Option<StepperKind> {
        let moving = cost::tiles::round_trip(running.tile_count()) as f64 / 2.0;
        let gap = (MOVES_PER_LOOK * moving).max(STINT_SHARE_PER_LOOK * stint);
        if !self.can_be_small || stint < self.last_look + gap {
            return None;
        }
        self.last_look = stint;
        let gain = self.gain_of_small(running.awake_tiles()?, threads);
        self.kind = match running.kind() {
            StepperKind::Tiles if gain > MARGIN => StepperKind::SmallTiles,
            StepperKind::SmallTiles if gain * MARGIN < 1.0 => StepperKind::Tiles,
            _ => return None,
        };
        Some(self.kind)
    }

    /// How much of HashLife's work takes as long as a unit of the tiles'. Narrow registers slow the small tiles less.
    pub fn worth_in_hashlife(&self) -> f64 {
        if self.kind != StepperKind::SmallTiles {
            return 1.0;
        }
        let small_slowness = self.small_tile(self.slowness) / self.small_tile(1.0);
        let hashlife_slowness = self.base_case(self.slowness) / self.base_case(1.0);
        small_slowness / hashlife_slowness
    }

    /// How many times as quick as the large tiles the small ones would be.
    fn gain_of_small(&self, awake: AwakeTiles, threads_on_offer: usize) -> f64 {
        let pass_work = awake.large as Work * cost::tiles::tile(self.block_work, 1, HALO);
        let threads = threads_for(pass_work, threads_on_offer) as f64;
        let large_tile = cost::tiles::TILE_BASE as f64 / self.longest_pass + self.block_work as f64 * self.slowness;
        let large = awake.large as f64 * large_tile / (1.0 + THREAD_GAIN * (threads - 1.0));
        let small = cost::small_tiles::GENERATION_BASE as f64 + awake.small as f64 * self.small_tile(self.slowness);
        large / small
    }

    /// The time of a small tile's generation, in units of work.
    fn small_tile(&self, slowness: f64) -> f64 {
        let block = (cost::small_tiles::WINDOWS + self.block_work) as f64 * slowness;
        cost::small_tiles::TILE_BASE as f64 + block / cost::small_tiles::TILES_PER_BLOCK as f64
    }

    /// The time of one of HashLife's base cases and the node above it.
    fn base_case(&self, slowness: f64) -> f64 {
        let stepping = BASE_CASE_GENERATIONS * self.block_work as f64 * slowness;
        (cost::hashlife::NODE + cost::hashlife::BASE_CASE) as f64 + stepping
    }
}
