//! The objects by which two patterns differ.

use std::collections::BTreeMap;

use petri_engine::{Blend, Pattern, Point, Rect, Snapshot};

use super::effect::Kind;
use crate::census;
use crate::effort::Patience;
use crate::halt::Halt;
use crate::islands::{Island, gather, islands};
use crate::lab::Lab;

const PATIENCE: Patience = Patience { longest_period: 64, allowance: 1_000_000 };

/// The islands of `cells` that are in `other` too, with nothing added to them.
pub fn kept(lab: &mut Lab, cells: &Pattern, other: &Pattern) -> Result<Pattern, Halt> {
    let added = other.blended(cells, Blend::Subtract);
    let is_added_to = |island: &Island| {
        let nearby = added.clipped(island.bounds.expanded(1)).cells();
        let touches = |cell: Point| island.cells().any(|own| Rect::new(own, 1, 1).expanded(1).contains(cell));
        nearby.into_iter().any(touches)
    };
    let mut islands = islands(&mut lab.simulator, cells)?;
    islands.retain(|island| island.is_in(other) && !is_added_to(island));
    Ok(gather(islands.iter()))
}

/// Some cells, as objects.
#[derive(Default)]
pub struct Inventory {
    pub counts: BTreeMap<Kind, u64>,
    /// Holds those that stay where they are.
    pub resting_area: Option<Rect>,
    pub has_other_cells: bool,
}

impl Inventory {
    /// Of the cells of a moment that are not among `kept`.
    pub fn without(lab: &mut Lab, moment: &Snapshot, kept: &Pattern) -> Result<Self, Halt> {
        let cells = moment.with_pattern(moment.pattern.blended(kept, Blend::Subtract));
        let mut inventory = Self::default();
        if cells.pattern.is_empty() {
            return Ok(inventory);
        }
        let patience = PATIENCE.under(moment.world.rule);
        let census = census::take(&mut lab.simulator, &mut lab.trials, &mut lab.catalogue, &cells, patience);
        if lab.is_stopped() {
            return Err(Halt::Cancelled);
        }
        inventory.has_other_cells = census.other_cells > 0u8.into();
        for row in census.rows {
            for place in row.places {
                let kind = Kind { apgcode: row.apgcode.clone(), shift: place.motion.shift };
                if !kind.travels() {
                    let area = inventory.resting_area.map_or(place.envelope, |area| area.union(place.envelope));
                    inventory.resting_area = Some(area);
                }
                *inventory.counts.entry(kind).or_default() += 1;
            }
        }
        Ok(inventory)
    }
}

/// What a pattern that has settled keeps adding.
pub struct Output {
    counts: BTreeMap<Kind, u64>,
    /// The generations in which it adds those.
    pub period: u64,
}

impl Output {
    /// `period` is that of its guns or puffers, if it has any.
    pub fn of(lab: &mut Lab, moment: &Snapshot, period: Option<u64>) -> Result<Self, Halt> {
        let Some(period) = period else { return Ok(Self { counts: BTreeMap::new(), period: 1 }) };
        let next = lab.simulator.later(moment, period.into())?;
        let unmoved = kept(lab, &moment.pattern, &next.pattern)?;
        // Whatever has only moved is in both.
        let before = Inventory::without(lab, moment, &unmoved)?.counts;
        let mut counts = Inventory::without(lab, &next, &unmoved)?.counts;
        counts.retain(|kind, count| {
            *count = count.saturating_sub(before.get(kind).copied().unwrap_or(0));
            *count > 0
        });
        Ok(Self { counts, period })
    }

    pub fn kinds(&self) -> impl Iterator<Item = &Kind> {
        self.counts.keys()
    }

    /// How many of a kind it adds in so many generations, which are a multiple of its period.
    pub fn count_over(&self, kind: &Kind, generations: u128) -> u128 {
        self.counts.get(kind).map_or(0, |&count| u128::from(count) * (generations / u128::from(self.period)))
    }
}
