//! Moving the cells from one stepper to another, when the [`Ledger`](super::choice::Ledger) says so.

use super::cycle::Cycle;
use super::{Holder, Universe};
use crate::dish::Dish;
use crate::hashlife::HashLife;
use crate::kernel::HALO;
use crate::tiles::Tiles;
use crate::{Generation, Pattern, StepError, StepperKind};

impl Universe {
    fn can_use(&self, stepper: StepperKind, is_traced: bool) -> bool {
        match stepper {
            StepperKind::Dish => {
                Dish::bytes_for(self.world.grid).is_some_and(|bytes| bytes <= self.settings.memory_bytes as u64)
            }
            StepperKind::Tiles => true,
            StepperKind::HashLife => self.cycle.is_none() && !is_traced,
        }
    }

    pub(super) fn choose_stepper(&mut self, remaining: Generation, is_traced: bool) -> Result<(), StepError> {
        use StepperKind::{Dish as Dense, HashLife as Hashed, Tiles as Tiled};
        if let Some(pinned) = self.settings.pinned {
            let stepper = if self.can_use(pinned, is_traced) { pinned } else { Tiled };
            return if self.stepper() == Some(stepper) { Ok(()) } else { self.switch_to(stepper) };
        }
        let dish_rate = || Dish::work_per_generation(self.world.grid, &self.kernel);
        match &self.holder {
            Holder::Idle(pattern) => self.choose_first_stepper(&pattern.clone(), remaining, is_traced),
            Holder::Dish(_) if self.ledger.can_afford_tiles(dish_rate()) => {
                self.switch_to(Tiled).or_else(|_| self.switch_to(Dense))
            }
            Holder::Tiles(_)
                if self.cycle.is_some()
                    && self.can_use(Dense, is_traced)
                    && self.ledger.dish_would_win(dish_rate()) =>
            {
                self.switch_to(Dense)
            }
            Holder::Tiles(tiles)
                if self.can_use(Hashed, is_traced) && self.ledger.can_afford_trial(remaining, tiles.count()) =>
            {
                self.ledger.start_trial(remaining, tiles.population(), 0.0);
                self.switch_to(Hashed)
            }
            Holder::HashLife(_) if is_traced => self.switch_to(Tiled),
            Holder::HashLife(_) if self.ledger.next_leap(remaining).1 == 0 => {
                if self.switch_to(Tiled).is_err() {
                    self.ledger.extend_trial();
                }
                Ok(())
            }
            _ => Ok(()),
        }
    }

    fn choose_first_stepper(
        &mut self,
        pattern: &Pattern,
        remaining: Generation,
        is_traced: bool,
    ) -> Result<(), StepError> {
        let leaves = f64::from(pattern.leaf_count());
        let tile_rate = leaves * Tiles::tile_work(&self.kernel, HALO) as f64 / HALO as f64;
        // Large sparse patterns are constructions, whose parts repeat. Large dense ones are soups.
        let is_construction = leaves > 20_000.0 && (pattern.cell_count() as f64) < 100.0 * leaves;
        if self.can_use(StepperKind::Dish, is_traced)
            && Dish::work_per_generation(self.world.grid, &self.kernel) as f64 <= 2.0 * tile_rate + 300.0
        {
            return self.switch_to(StepperKind::Dish);
        } else if !self.can_use(StepperKind::HashLife, is_traced) {
            return self.switch_to(StepperKind::Tiles);
        } else if !is_construction && self.switch_to(StepperKind::Tiles).is_ok() {
            return Ok(());
        }
        self.ledger.assume_rate(tile_rate);
        self.ledger.start_trial(remaining, pattern.cell_count(), Tiles::bytes_for(pattern) as f64);
        self.switch_to(StepperKind::HashLife)
    }

    pub(super) fn leave_full_tiles(&mut self, remaining: Generation) -> Result<(), StepError> {
        if self.settings.pinned.is_some() {
            Err(StepError::OutOfMemory)
        } else if self.can_use(StepperKind::Dish, false) {
            self.switch_to(StepperKind::Dish)
        } else if self.can_use(StepperKind::HashLife, false) {
            let cells = self.pattern().cell_count();
            self.ledger.start_trial(remaining, cells, 0.0);
            self.switch_to(StepperKind::HashLife)
        } else {
            Err(StepError::OutOfMemory)
        }
    }

    /// Moves the cells to another stepper. If it cannot take them, they are still in the universe.
    fn switch_to(&mut self, stepper: StepperKind) -> Result<(), StepError> {
        let (snapshot, memory_bytes) = (self.snapshot(), self.settings.memory_bytes);
        let holder = match stepper {
            StepperKind::Dish => {
                self.holder = Holder::Idle(snapshot.pattern.clone());
                Holder::Dish(Box::new(Dish::new(&snapshot, self.kernel.clone())))
            }
            StepperKind::Tiles => {
                if Tiles::bytes_for(&snapshot.pattern) > memory_bytes as u64 {
                    return Err(StepError::OutOfMemory);
                }
                // The tiles may take what HashLife leaves, and it may keep no more than a quarter.
                let resting_bytes = match &self.holder {
                    Holder::HashLife(hashlife) => hashlife.bytes(),
                    _ => self.resting_hashlife.as_ref().map_or(0, |hashlife| hashlife.bytes()),
                };
                let is_kept = resting_bytes <= memory_bytes / 4;
                if !is_kept {
                    (self.holder, self.resting_hashlife) = (Holder::Idle(snapshot.pattern.clone()), None);
                }
                let spare_bytes = memory_bytes - if is_kept { resting_bytes } else { 0 };
                let tiles = Tiles::new(&snapshot, self.kernel.clone(), spare_bytes)?;
                self.ledger.end_trial();
                Holder::Tiles(Box::new(tiles))
            }
            StepperKind::HashLife => {
                self.holder = Holder::Idle(snapshot.pattern.clone());
                let resting = self.resting_hashlife.take();
                let mut hashlife =
                    resting.unwrap_or_else(|| Box::new(HashLife::new(self.kernel.clone(), memory_bytes)));
                hashlife.load(&snapshot.pattern)?;
                Holder::HashLife(hashlife)
            }
        };
        if let Holder::HashLife(hashlife) = std::mem::replace(&mut self.holder, holder) {
            self.resting_hashlife = Some(hashlife);
        }
        // Each stepper has its own digest.
        if let Some(cycle @ Cycle::Searching { .. }) = &mut self.cycle {
            *cycle = Cycle::new(self.generation);
        }
        self.ledger.start_stint();
        Ok(())
    }
}
