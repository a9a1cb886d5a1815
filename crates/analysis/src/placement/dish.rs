//! Holds what was found on the plane against the real dish, with its edges and all its cells.

use petri_engine::{Blend, Generation, Pattern, Rect, Snapshot, Work};
use serde::{Deserialize, Serialize};

use crate::halt::Halt;
use crate::marks;
use crate::seams::Seams;
use crate::simulator::Simulator;

/// The two are compared at this interval, which is even for the sake of rules that strobe.
const STRIDE: Generation = 16;
/// For one comparison.
const ALLOWANCE: Work = 40_000_000;

/// How far an effect is known to hold on the dish itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Validity {
    /// For ever.
    Proved,
    /// To this generation, which is as far as the dish was run.
    CheckedTo(Generation),
    /// To this generation. Then something arrives from across an edge, or from further off.
    DisturbedAfter(Generation),
}

impl Validity {
    /// The last generation for which it is known.
    pub(super) fn last_generation(self) -> Generation {
        match self {
            Self::Proved => Generation::MAX,
            Self::CheckedTo(generation) | Self::DisturbedAfter(generation) => generation,
        }
    }

    /// The surest sort first.
    pub(super) fn doubt(self) -> u8 {
        match self {
            Self::Proved => 0,
            Self::CheckedTo(_) => 1,
            Self::DisturbedAfter(_) => 2,
        }
    }
}

#[derive(Clone)]
pub struct Dish {
    start: Snapshot,
    seams: Seams,
    /// On the grid. It is kept apart until the dish has been cut down to size.
    part: Pattern,
}

impl Dish {
    pub fn new(start: &Snapshot) -> Self {
        Self { start: start.clone(), seams: Seams::of(start.world.grid), part: Pattern::default() }
    }

    pub fn is_endless(&self) -> bool {
        self.start.world.grid.is_endless()
    }

    /// `None` if the part does not fit.
    pub fn with_part(&self, cells: &Pattern) -> Option<Self> {
        let part = self.seams.fold(cells);
        (part.cell_count() == cells.cell_count()).then(|| Self { part, ..self.clone() })
    }

    /// The last generation up to which `area` holds the same on the dish as it does on the plane.
    pub fn agreement_with_layout(
        &self,
        simulator: &mut Simulator,
        plane: &Snapshot,
        area: Rect,
        generations: Generation,
    ) -> Result<Generation, Halt> {
        Ok(self.compare(simulator, plane, area, generations, |cells| cells.clipped(area))?.last_generation())
    }

    /// Whether `area` holds the same on the dish as it does on the plane, once that is rolled up.
    pub fn follows(
        &self,
        simulator: &mut Simulator,
        plane: &Snapshot,
        area: Rect,
        generations: Generation,
    ) -> Result<Validity, Halt> {
        self.compare(simulator, plane, area, generations, |cells| self.seams.unfold(&self.seams.fold(cells), area))
    }

    /// Whether the whole dish comes to these cells of the plane, and has them again a period later.
    pub fn settles_into(&self, simulator: &mut Simulator, ash: &Snapshot, period: u64) -> Result<bool, Halt> {
        let start = self.with_cells(&self.start.pattern);
        let settled = simulator.later(&start, ash.generation - start.generation)?;
        let is_same = settled.pattern == self.seams.fold(&ash.pattern)
            && settled.pattern.cell_count() == ash.pattern.cell_count();
        Ok(is_same && simulator.later(&settled, period.into())?.pattern == settled.pattern)
    }

    fn compare(
        &self,
        simulator: &mut Simulator,
        plane: &Snapshot,
        area: Rect,
        generations: Generation,
        seen_on_the_dish: impl Fn(&Pattern) -> Pattern,
    ) -> Result<Validity, Halt> {
        let generations = generations.next_multiple_of(STRIDE);
        let start = self.within(area.expanded(simulator.range() * generations as i128));
        let give_up_at = simulator.work() + super::allowance(ALLOWANCE, plane);
        let mut real = simulator.universe(&start);
        let mut ideal = simulator.universe(plane);
        let mut agreed = start.generation;
        while agreed < start.generation + generations && simulator.work() < give_up_at {
            let next = agreed + STRIDE;
            let on_the_dish = self.seams.unfold(&simulator.pattern_at(&mut real, next)?, area);
            if on_the_dish != seen_on_the_dish(&simulator.pattern_at(&mut ideal, next)?) {
                return Ok(Validity::DisturbedAfter(agreed));
            }
            agreed = next;
        }
        Ok(Validity::CheckedTo(agreed))
    }

    /// Without the cells outside a light cone, and without edges that lie outside it.
    fn within(&self, cone: Rect) -> Snapshot {
        let grid = self.start.world.grid.rect();
        let mut cells = Pattern::default();
        for area in self.seams.fold_rect(cone) {
            cells = cells.blended(&self.start.pattern.clipped(area), Blend::Or);
        }
        let mut snapshot = self.with_cells(&cells);
        if grid.encloses(cone) {
            snapshot.world = snapshot.world.on_the_plane();
        }
        snapshot
    }

    fn with_cells(&self, cells: &Pattern) -> Snapshot {
        let mut snapshot = marks::unmarked(&self.start.with_pattern(cells.clone()));
        snapshot.pattern = snapshot.pattern.blended(&self.part, Blend::Or);
        snapshot
    }
}
