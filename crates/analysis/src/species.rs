//! Names objects by their canonical apgcodes.

use std::rc::Rc;

use petri_engine::{Generation, Orientation, Pattern, Point, Rect, Snapshot, Work};
use petri_formats::apgcode;
use serde::{Deserialize, Serialize};

use crate::islands::Island;
use crate::objects::{Object, Patience};
use crate::{Lab, Motion, pieces};

/// An object with a longer code is oversized, and is named by its kind and period alone.
const LONGEST_CODE: usize = 1280;
/// The most cells, over all phases, that are listed in order to split or name an object.
const MOST_LISTED: u64 = 1_000_000;

/// One object of a census within a group.
#[derive(Clone)]
pub struct Piece {
    pub apgcode: Rc<str>,
    pub motion: Motion,
    /// Both measured from the group's corner.
    pub island: Island,
    pub envelope: Rect,
}

/// What some cells are.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Identity {
    /// The cells, where they are.
    pub pattern: Pattern,
    /// How they repeat if left alone, and their apgcode. `None` if they are still developing.
    pub species: Option<(Motion, String)>,
    /// For cells that repeat, the mean number of births and deaths in a generation.
    pub heat: f64,
}

impl Lab<'_> {
    /// `None` if there are too many cells to list.
    fn phases(&mut self, start: &Snapshot, period: u64) -> Option<Vec<Vec<Point>>> {
        if start.pattern.cell_count().saturating_mul(period) > MOST_LISTED {
            return None;
        }
        let mut universe = self.universe(start.clone());
        let phase = |generation: u64| {
            self.run_to(&mut universe, start.generation + Generation::from(generation))?;
            Some(self.look(&mut universe)?.cells())
        };
        (0..period).map(phase).collect()
    }

    /// The shortest code of any phase in any orientation that the rule allows, and among those the first.
    pub(crate) fn apgcode(&mut self, start: &Snapshot, motion: Motion) -> Option<String> {
        let (kind, number) = match motion {
            _ if motion.travels() => ('q', motion.period),
            Motion { period: 1, .. } => ('s', start.pattern.cell_count()),
            _ => ('p', motion.period),
        };
        let bounds = start.pattern.bounds()?;
        let may_fit = bounds.width().max(bounds.height()) < 20 * LONGEST_CODE as i128
            && start.pattern.cell_count() < 5 * LONGEST_CODE as u64;
        let phases = may_fit.then(|| self.phases(start, motion.period)).flatten().unwrap_or_default();
        let orientations = if self.rule.is_isotropic() { 8 } else { 1 };
        let codes = phases.iter().step_by(1 + usize::from(self.rule.strobes())).flat_map(|cells| {
            Orientation::all()
                .take(orientations)
                .map(|turn| apgcode::encode(cells.iter().map(move |&cell| turn.apply(cell))))
        });
        Some(match codes.map(|code| (code.len(), code)).min() {
            Some((..=LONGEST_CODE, code)) => format!("x{kind}{number}_{code}"),
            _ => format!("ov_{kind}{number}"),
        })
    }

    pub(crate) fn pieces_of(&mut self, object: &Object) -> Rc<[Piece]> {
        if let Some(pieces) = self.pieces.get(&object.island.shape) {
            return pieces.clone();
        }
        let start = self.alone(object.island.shape_pattern());
        let parts = match self.phases(&start, object.motion.period) {
            Some(phases) => pieces::split(&phases, object.motion.shift, &self.rule),
            None => vec![start.pattern.cells()],
        };
        let patience =
            Patience { longest_period: object.motion.period.next_power_of_two().max(64), allowance: Work::MAX };
        let piece = |cells: Vec<Point>| {
            let Object { island, motion, envelope } = self.try_alone(&Island::of(cells.into_iter())?, patience).ok()?;
            let apgcode = self.apgcode(&self.alone(island.shape_pattern()), motion)?.into();
            Some(Piece { apgcode, motion, island, envelope })
        };
        let pieces: Rc<[Piece]> = parts.into_iter().filter_map(piece).collect();
        self.pieces.insert(object.island.shape.clone(), pieces.clone());
        pieces
    }

    /// What these cells are, taken together and left alone on the plane.
    pub fn identify(&mut self, cells: &Snapshot) -> Identity {
        let start = Snapshot { world: cells.world.on_the_plane(), ..cells.clone() };
        let motion = self.recurrence(&start, 4096, 8_000_000).filter(|_| !cells.pattern.is_empty());
        let mut tallies = Vec::new();
        let species = motion.and_then(|motion| {
            self.trace_to(
                &mut self.universe(start.clone()),
                start.generation + Generation::from(motion.period),
                &mut tallies,
            )?;
            // Codes are of even generations, for the rules to which that matters.
            let even = self.later(&start, start.generation % 2)?;
            Some((motion, self.apgcode(&self.alone(even), motion)?))
        });
        let heat = tallies.iter().map(|tally| tally.changes as f64).sum::<f64>() / tallies.len().max(1) as f64;
        Identity { pattern: start.pattern, species, heat }
    }

    /// The cells of the object at or beside `cell`, or of the island there if it is no object.
    pub fn object_at(&mut self, snapshot: &Snapshot, cell: Point) -> Option<Pattern> {
        let (spot, patience) = (Rect::new(cell, 1, 1), Patience { longest_period: 256, allowance: 3_000_000 });
        let nearby = snapshot.pattern.clipped(spot.expanded(96));
        if nearby.clipped(spot.expanded(2)).is_empty() {
            return None;
        }
        let candidates = if self.rule.strobes() && snapshot.generation % 2 == 1 {
            crate::islands::islands(&nearby)?
        } else {
            let mut separation = self.separate(&nearby, patience)?;
            for object in separation.objects.iter().filter(|object| object.island.bounds.expanded(2).contains(cell)) {
                let place = |piece: &Piece| Island {
                    bounds: piece.island.bounds.translated(object.island.bounds.min),
                    ..piece.island.clone()
                };
                separation.rest.extend(self.pieces_of(object).iter().map(place));
            }
            separation.rest
        };
        let distance =
            |island: &&Island| island.cells().map(|other| (other.x - cell.x).pow(2) + (other.y - cell.y).pow(2)).min();
        Some(candidates.iter().min_by_key(distance)?.cells().collect())
    }
}
