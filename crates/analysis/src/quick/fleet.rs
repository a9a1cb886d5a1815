//! The spaceships that have been taken out of a field, and are moved without being stepped.
//!
//! A ship stays out for a lap only if nothing can touch it in that time: no other ship and no cell lies near its path,
//! and all is asleep for as far round as light travels in a lap. Otherwise it is put back.

use petri_engine::{Field, Patch, PatchRows, Point, Rect};

use super::{GaveUp, LAP};
use crate::cache::Cache;
use crate::islands::Island;
use crate::simulator::Simulator;
use crate::trials::{Object, Trials};

/// More are the sign of a gun.
const MOST_SHIPS: usize = 100;
/// Cells this far apart have a neighbour in common.
const INTERACTION_RANGE: i128 = 2;
/// What sleeps may reach one cell further in odd generations.
const CLEARANCE: i128 = INTERACTION_RANGE + 1;

/// For some cells, the spaceship that they are, with its corner at the origin, if its period divides a lap.
pub type KnownLoners = Cache<PatchRows, Option<Object>>;

struct Ship {
    patch: Patch,
    object: Object,
    shift_per_lap: Point,
    /// All that it covers in the next lap.
    path: Rect,
}

impl Ship {
    fn is_clear_of_field(&self, field: &Field) -> bool {
        let near = self.path.expanded(CLEARANCE);
        field.is_asleep_within(near.expanded(LAP.into())) && field.is_empty_within(near)
    }

    fn is_clear_of(&self, other: &Self) -> bool {
        let (own, others) = if self.shift_per_lap == other.shift_per_lap {
            (self.object.envelope, other.object.envelope)
        } else {
            (self.path, other.path)
        };
        own.expanded(INTERACTION_RANGE).intersection(others).is_none()
    }
}

pub struct Fleet<'a> {
    ships: Vec<Ship>,
    known: &'a mut KnownLoners,
    /// The loners of this run so far. Most are debris, so one is tried only when it is met again.
    met: Vec<PatchRows>,
}

impl<'a> Fleet<'a> {
    pub fn new(known: &'a mut KnownLoners) -> Self {
        Self { ships: Vec::new(), known, met: Vec::new() }
    }

    pub fn objects(&self) -> impl Iterator<Item = &Object> + Clone {
        self.ships.iter().map(|ship| &ship.object)
    }

    pub fn patches(&self) -> impl Iterator<Item = &Patch> {
        self.ships.iter().map(|ship| &ship.patch)
    }

    pub fn population(&self) -> u64 {
        self.objects().map(|ship| ship.island.shape.cell_count()).sum()
    }

    pub fn run_lap(&mut self) {
        for ship in &mut self.ships {
            ship.patch.bounds = ship.patch.bounds.translated(ship.shift_per_lap);
            ship.path = ship.path.translated(ship.shift_per_lap);
            ship.object.translate(ship.shift_per_lap);
        }
    }

    /// Takes out the ships that are safe for the next lap, and puts back those that are not.
    pub fn exchange_with(
        &mut self,
        field: &mut Field,
        simulator: &mut Simulator,
        trials: &mut Trials,
    ) -> Result<(), GaveUp> {
        let already_out = self.ships.len();
        for patch in field.loners() {
            if let Some(mut object) = self.spaceship(simulator, trials, &patch)?
                && let Some(shift_per_lap) = object.motion.shift_over(LAP)
            {
                object.translate(patch.bounds.min);
                let path = object.envelope.union(object.envelope.translated(shift_per_lap));
                self.ships.push(Ship { patch, object, shift_per_lap, path });
            }
        }
        if self.ships.len() > MOST_SHIPS {
            return Err(GaveUp);
        }
        if self.ships.len() > already_out {
            field.remove(self.ships[already_out..].iter().map(|ship| &ship.patch));
        }
        // One that is put back is awake, which may put others at risk.
        while let Some(index) = (0..self.ships.len()).find(|&index| self.is_at_risk(index, field)) {
            field.add(&self.ships.swap_remove(index).patch)?;
        }
        Ok(())
    }

    fn is_at_risk(&self, index: usize, field: &Field) -> bool {
        let ship = &self.ships[index];
        !ship.is_clear_of_field(field) || !self.ships[..index].iter().all(|other| ship.is_clear_of(other))
    }

    fn spaceship(
        &mut self,
        simulator: &mut Simulator,
        trials: &mut Trials,
        loner: &Patch,
    ) -> Result<Option<Object>, GaveUp> {
        if !self.met.contains(&loner.rows) {
            self.met.push(loner.rows);
            return Ok(None);
        }
        if let Some(known) = self.known.get(&loner.rows) {
            return Ok(known.clone());
        }
        let island = Island::of(loner.cells()).ok_or(GaveUp)?.translated(-loner.bounds.min);
        let object = trials.try_alone(simulator, &island.shape, LAP)?.object(&island);
        let ship = object.filter(|object| object.motion.travels());
        self.known.insert(loner.rows, ship.clone(), island.shape.heap_bytes());
        Ok(ship)
    }
}
