//! The best placement for each distinct outcome.

use super::Placement;

/// Cleanest first. It comes out the same in whatever order placements are added.
#[derive(Clone, Debug, Default)]
pub struct Shortlist {
    placements: Vec<Placement>,
}

impl Shortlist {
    /// Keeps the placement if its effect is new, or if it is a better way to that effect.
    pub fn add(&mut self, placement: Placement) {
        let order = |placement: &Placement| (placement.effect.untidiness(), placement.effect.clone());
        match self.placements.binary_search_by_key(&order(&placement), order) {
            Err(index) => self.placements.insert(index, placement),
            Ok(index) if drawbacks(&placement) < drawbacks(&self.placements[index]) => {
                self.placements[index] = placement;
            }
            Ok(_) => {}
        }
    }

    /// One for each effect.
    pub fn placements(&self) -> &[Placement] {
        &self.placements
    }
}

fn drawbacks(placement: &Placement) -> impl Ord + use<> {
    (placement.validity.doubt(), placement.unrest, placement.distance, placement.cells.cells())
}
