//! Finds where a part can go among other cells, and what comes of each place.
//!
//! ```
//! use petri_analysis::Lab;
//! use petri_analysis::placement::{Share, ShownShips, Shortlist};
//! use petri_engine::{Pattern, Point, Rule, Snapshot};
//!
//! let glider = Pattern::from_picture(".o. ..o ooo");
//! let held = glider.translated(Point::new(12, 12));
//! let rest = Snapshot::of(glider);
//! let mut list = Shortlist::default();
//! Lab::new(Rule::LIFE).find_placements(&held, ShownShips::Keep, &rest, Share::ALL, |found| list.add(found))?;
//! assert!(list.placements()[0].effect.leaves_nothing);
//! # Ok::<(), petri_analysis::placement::Obstacle>(())
//! ```
//!
//! Each stage is dearer than the last, and is given fewer candidates:
//!
//! 1. `scene` lays the cells around the part out on the plane, and `part` lists its orientations and phases.
//! 2. `contacts` finds, without running them together, when each pose at each offset first touches the scene. Most
//!    never do, and most others meet just as a nearer one does.
//! 3. `screening` runs what is left for a short while, and puts the tidiest first.
//! 4. `judging` proves the fate of each, and compares it with what the scene and the part would do apart.
//! 5. `dish` runs it again on the real grid, among all the cells that could reach it.
//!
//! The first three only choose what to try. All that a [`Placement`] says comes from the last two.

mod contacts;
mod difference;
mod dish;
mod effect;
mod judging;
mod part;
mod proof;
mod scene;
mod screening;
mod shortlist;
#[cfg(test)]
mod tests;

use petri_engine::{Generation, Pattern, Snapshot, Work};
use serde::{Deserialize, Serialize};

use crate::halt::Halt;
use crate::lab::Lab;
pub use dish::Validity;
pub use effect::{Effect, Kind, Objects, PartFate, Traffic, TrafficChange};
use judging::Unrest;
use part::Part;
use scene::Scene;
pub use shortlist::Shortlist;

/// The most cells that a part may have, and its greatest width or height.
pub const MOST_PART_CELLS: u64 = 2_000;
/// See [`MOST_PART_CELLS`].
pub const LARGEST_PART: i128 = 256;

/// What one searcher may spend on proofs, under a two-state rule.
const JUDGING_ALLOWANCE: Work = 300_000_000;

/// One way to put the part down, and what comes of it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Placement {
    /// The part, turned, advanced and moved. It is in one piece, which may hang over a joined edge.
    pub cells: Pattern,
    /// What it does on the endless plane.
    pub effect: Effect,
    /// How far that is known to hold on the dish.
    pub validity: Validity,
    /// The generation in which it first touches the other cells.
    pub meets_at: Generation,
    /// The cells around that spot, once the effect can be seen.
    pub picture: Pattern,
    unrest: Unrest,
    /// The square of the distance from where the part is held.
    distance: u32,
}

/// What to do with spaceships that come with a part and only show it at work, as a published reflector's glider does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ShownShips {
    /// They would be in the way of a real stream.
    Drop,
    /// They are the user's own.
    Keep,
}

/// Which of several searchers this is. Together they try every placement.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Share {
    /// Counted from 0.
    pub searcher: usize,
    /// At least 1.
    pub searchers: usize,
}

impl Share {
    /// For a searcher that works alone.
    pub const ALL: Self = Self { searcher: 0, searchers: 1 };
}

/// What a search covered.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Coverage {
    /// Every pose at every offset. All searchers give the same number.
    pub placements: u64,
    /// How far the part was moved along each axis.
    pub reach: u32,
    /// Whether the part came with spaceships that only show it at work, and was tried without them.
    pub dropped_ships: bool,
    /// Whether some collisions were not followed to their end.
    pub is_partial: bool,
}

/// Why there is nothing to try.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Obstacle {
    /// The part has no live cells.
    EmptyPart,
    /// It is past [`MOST_PART_CELLS`] or [`LARGEST_PART`].
    PartTooLarge,
    /// There are too many cells around it.
    Crowded,
    /// The cells around it were not seen to settle, so there is nothing to compare an outcome with.
    Unsettled,
    /// At no place nearby does it touch anything.
    NothingNear,
    /// The search was cut short.
    Halted(Halt),
}

impl From<Halt> for Obstacle {
    fn from(halt: Halt) -> Self {
        Self::Halted(halt)
    }
}

impl Lab<'_> {
    /// Tries `part` in each orientation and phase, at each place near where it is, among the cells of `rest`.
    ///
    /// `found` is called with each placement that is confirmed, roughly the cleanest first. Many have the same effect,
    /// and a [`Shortlist`] keeps the best of each.
    pub fn find_placements(
        &mut self,
        part: &Pattern,
        shown_ships: ShownShips,
        rest: &Snapshot,
        share: Share,
        mut found: impl FnMut(Placement),
    ) -> Result<Coverage, Obstacle> {
        let part = Part::study(self, part, shown_ships, rest)?;
        let scene = Scene::around(self, &part, rest)?;
        let contacts = contacts::distinct(&mut self.simulator, &part, &scene)?;
        if contacts.list.is_empty() {
            return Err(Obstacle::NothingNear);
        }
        let own: Vec<_> = contacts.list.into_iter().skip(share.searcher).step_by(share.searchers).collect();
        let screened = screening::tidiest_first(&mut self.simulator, &part, &scene, &own)?;
        let mut coverage = Coverage {
            placements: contacts.placements,
            reach: part.reach.unsigned_abs(),
            dropped_ships: part.dropped_ships,
            is_partial: contacts.is_partial || screened.is_partial,
        };
        let give_up_at = self.work() + allowance(JUDGING_ALLOWANCE, rest);
        for contact in screened.list {
            if self.work() > give_up_at {
                coverage.is_partial = true;
                break;
            }
            match judging::judge(self, &part, &scene, &contact) {
                Ok(Some(placement)) => found(placement),
                Ok(None) => {}
                Err(Halt::Cancelled) => return Err(Halt::Cancelled.into()),
                Err(_) => coverage.is_partial = true,
            }
        }
        Ok(coverage)
    }
}

/// A step under any other kind of rule costs more, and the user can be asked to wait a little longer.
fn allowance(for_two_states: Work, snapshot: &Snapshot) -> Work {
    if snapshot.world.rule.two_state().is_some() { for_two_states } else { 4 * for_two_states }
}
