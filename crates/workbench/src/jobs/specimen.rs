//! What the selection is, or the object under the pointer.

use petri_analysis::{Lab, Motion};
use petri_engine::{Blend, Pattern, Point, Population, Rect, Snapshot};
use serde::{Deserialize, Serialize};

use super::JobContext;

/// Larger selections are measured, but not identified.
const MOST_CELLS_IDENTIFIED: u64 = 20_000;
/// The object at a cell is looked for this far from it, times the rule's range.
const SURROUNDINGS: i128 = 96;
/// A cell this near to the pointer is being pointed at.
const POINTING_SLACK: i128 = 2;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Specimen {
    pub bounds: Rect,
    pub population: Population,
    /// The motion and apgcode, if it repeats.
    pub species: Option<(Motion, String)>,
    pub heat: f64,
}

impl Specimen {
    /// With no more than its size. `None` if there are no cells.
    pub(crate) fn unidentified(cells: &Pattern) -> Option<Self> {
        Some(Self { bounds: cells.bounds()?, population: cells.population(), species: None, heat: 0.0 })
    }
}

/// It holds no more of the dish than it needs, since it may have to be copied to a worker.
#[derive(Debug, Serialize, Deserialize)]
pub struct SpecimenJob {
    cells: Snapshot,
    /// If given, only the object here is meant.
    pointer: Option<Point>,
}

impl SpecimenJob {
    /// `None` if there is nothing to identify, or too much.
    pub(crate) fn for_selection(cells: Snapshot) -> Option<Self> {
        (1..=MOST_CELLS_IDENTIFIED).contains(&cells.pattern.cell_count()).then_some(Self { cells, pointer: None })
    }

    /// `None` if the pointer is over empty space.
    pub(crate) fn for_pointer(now: &Snapshot, pointer: Point) -> Option<Self> {
        let spot = Rect::new(pointer, 1, 1);
        if now.pattern.clipped(spot.expanded(POINTING_SLACK)).is_empty() {
            return None;
        }
        let grid = now.world.grid.rect();
        let distance = SURROUNDINGS * i128::from(now.world.rule.range());
        let mut cells = now.pattern.clipped(spot.expanded(distance));
        if !grid.encloses(spot.expanded(distance)) {
            // The object may go on across a joined edge.
            let has_middle = grid.width().min(grid.height()) > 2 * distance;
            let rim = if has_middle { now.pattern.without(grid.expanded(-distance)) } else { now.pattern.clone() };
            cells = cells.blended(&rim, Blend::Or);
        }
        Some(Self { cells: now.with_pattern(cells), pointer: Some(pointer) })
    }

    pub(super) fn identify(self, context: JobContext) -> Option<Specimen> {
        let mut lab = Lab::watched(self.cells.world.rule, context.settings(), |_| (context.keep_going)());
        let cells = match self.pointer {
            Some(pointer) => lab.object_at(&self.cells, pointer)?,
            None => self.cells.pattern.clone(),
        };
        let specimen = Specimen::unidentified(&cells)?;
        if cells.cell_count() > MOST_CELLS_IDENTIFIED {
            return Some(specimen);
        }
        let identity = lab.identify(&self.cells.with_pattern(cells));
        Some(Specimen { species: identity.species, heat: identity.heat, ..specimen })
    }
}
