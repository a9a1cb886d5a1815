//! Moving the cells from one stepper to another, when the [`StepperPolicy`](super::choice::StepperPolicy) says so.

use super::cycle::Cycle;
use super::{Holder, Universe};
use crate::dish::Dish;
use crate::hashlife::HashLife;
use crate::kernel::HALO;
use crate::resumable::{Budget, Resumable};
use crate::tiles::Tiles;
use crate::{Generation, Pattern, Snapshot, StepError, StepperKind};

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

    /// The stepper that should take over, if any should.
    pub(super) fn better_stepper(&mut self, remaining: Generation, is_traced: bool) -> Option<StepperKind> {
        use StepperKind::{Dish as Dense, HashLife as Hashed, Tiles as Tiled};
        if let Some(pinned) = self.settings.pinned {
            let stepper = if self.can_use(pinned, is_traced) { pinned } else { Tiled };
            return (self.stepper() != Some(stepper)).then_some(stepper);
        }
        let dish_rate = || Dish::work_per_generation(self.world.grid, &self.kernel);
        match &self.holder {
            Holder::Idle(pattern) => Some(self.first_stepper(&pattern.clone(), remaining, is_traced)),
            Holder::Dish(_) if self.policy.can_afford_tiles(dish_rate()) => Some(Tiled),
            Holder::Tiles(_)
                if self.cycle.is_some()
                    && self.can_use(Dense, is_traced)
                    && self.policy.dish_would_win(dish_rate()) =>
            {
                Some(Dense)
            }
            Holder::Tiles(tiles)
                if self.can_use(Hashed, is_traced) && self.policy.can_afford_trial(remaining, tiles.count()) =>
            {
                self.policy.start_trial(remaining, tiles.population(), 0.0);
                Some(Hashed)
            }
            Holder::HashLife(_) if is_traced || self.policy.next_leap(remaining).1 == 0 => Some(Tiled),
            _ => None,
        }
    }

    fn first_stepper(&mut self, pattern: &Pattern, remaining: Generation, is_traced: bool) -> StepperKind {
        let leaves = f64::from(pattern.leaf_count());
        let tile_rate = leaves * Tiles::tile_work(&self.kernel, HALO) as f64 / HALO as f64;
        // Large sparse patterns are constructions, whose parts repeat. Large dense ones are soups.
        let is_construction = leaves > 20_000.0 && (pattern.cell_count() as f64) < 100.0 * leaves;
        if self.can_use(StepperKind::Dish, is_traced)
            && Dish::work_per_generation(self.world.grid, &self.kernel) as f64 <= 2.0 * tile_rate + 300.0
        {
            StepperKind::Dish
        } else if self.can_use(StepperKind::HashLife, is_traced) && (is_construction || !self.tiles_may_hold(pattern)) {
            self.policy.assume_rate(tile_rate);
            self.policy.start_trial(remaining, pattern.cell_count(), Tiles::bytes_for(pattern) as f64);
            StepperKind::HashLife
        } else {
            StepperKind::Tiles
        }
    }

    fn tiles_may_hold(&self, pattern: &Pattern) -> bool {
        Tiles::bytes_for(pattern) <= self.settings.memory_bytes as u64
    }

    /// Finds the cells another place, when the tiles cannot hold them.
    pub(super) fn do_without_tiles(&mut self, remaining: Generation, is_traced: bool) -> Result<(), StepError> {
        let others = [StepperKind::Dish, StepperKind::HashLife].into_iter();
        let mut others = others.filter(|&other| self.settings.pinned.is_none() && self.can_use(other, is_traced));
        let stepper = others.next().ok_or(StepError::OutOfMemory)?;
        if stepper == StepperKind::HashLife {
            let cells = self.population().try_into().unwrap_or(u64::MAX);
            self.policy.extend_trial(remaining, cells);
        }
        self.policy.start_stint();
        self.destination = (self.stepper() != Some(stepper)).then_some(stepper);
        Ok(())
    }

    /// Works on moving the cells to a stepper. If it cannot take them, they are still in the universe.
    pub(super) fn move_towards(
        &mut self,
        stepper: StepperKind,
        remaining: Generation,
        is_traced: bool,
        budget: &mut Budget,
    ) -> Result<(), StepError> {
        let Ok(pattern) = self.gather_pattern(budget) else { return Ok(()) };
        if stepper == StepperKind::Tiles && !self.tiles_may_hold(&pattern) {
            self.destination = None;
            return self.do_without_tiles(remaining, is_traced);
        } else if !matches!(self.holder, Holder::Filling(..)) {
            self.start_filling(stepper, pattern.clone());
        }
        if let Holder::Filling(_, filling) = &mut self.holder {
            match filling.work(budget) {
                Err(_) => return Ok(()),
                Ok(Ok(filled)) => self.holder = filled,
                Ok(Err(error)) => {
                    (self.holder, self.destination) = (Holder::Idle(pattern), None);
                    return if error == StepError::OutOfMemory {
                        self.do_without_tiles(remaining, is_traced)
                    } else {
                        Err(error)
                    };
                }
            }
        }
        self.destination = None;
        if stepper == StepperKind::Tiles {
            self.policy.end_trial();
        }
        // Each stepper has its own digest.
        if let Some(cycle @ Cycle::Searching { .. }) = &mut self.cycle {
            *cycle = Cycle::new(self.generation);
        }
        self.policy.start_stint();
        Ok(())
    }

    fn start_filling(&mut self, stepper: StepperKind, pattern: Pattern) {
        if let Holder::HashLife(hashlife) = std::mem::replace(&mut self.holder, Holder::Idle(pattern.clone())) {
            self.resting_hashlife = Some(hashlife);
        }
        let (kernel, memory_bytes) = (self.kernel.clone(), self.settings.memory_bytes);
        let snapshot = Snapshot { pattern: pattern.clone(), world: self.world, generation: self.generation };
        self.holder = match stepper {
            StepperKind::Dish => {
                let fill =
                    |meter| async move { Ok(Holder::Dish(Box::new(Dish::new(&snapshot, kernel, &meter).await))) };
                Holder::Filling(pattern, Resumable::new(fill))
            }
            StepperKind::Tiles => {
                // The tiles may take what HashLife leaves, and it may keep no more than a quarter.
                self.resting_hashlife.take_if(|hashlife| hashlife.bytes() > memory_bytes / 4);
                let spare_bytes = memory_bytes - self.resting_hashlife.as_ref().map_or(0, |hashlife| hashlife.bytes());
                let fill = |meter| async move {
                    Ok(Holder::Tiles(Box::new(Tiles::new(&snapshot, kernel, spare_bytes, &meter).await?)))
                };
                Holder::Filling(pattern, Resumable::new(fill))
            }
            StepperKind::HashLife => {
                let resting = self.resting_hashlife.take();
                let mut hashlife = resting.unwrap_or_else(|| Box::new(HashLife::new(kernel, memory_bytes)));
                hashlife.load(pattern);
                Holder::HashLife(hashlife)
            }
        };
    }
}
