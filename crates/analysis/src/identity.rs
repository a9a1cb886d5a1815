//! Says what some cells are, and which cells make up the object at a place.

use petri_engine::{Blend, Generation, Pattern, Point, Rect, Snapshot};
use serde::{Deserialize, Serialize};

use crate::apgcode;
use crate::catalogue::Catalogue;
use crate::effort::Patience;
use crate::halt::Halt;
use crate::islands::{Island, islands};
use crate::marks;
use crate::motion::Motion;
use crate::objects::separate;
use crate::recurrence::find_motion;
use crate::seams::Seams;
use crate::simulator::Simulator;
use crate::trials::Trials;

/// A cell this near to an object points at it.
const POINTING_RANGE: i128 = 2;
/// How far from that cell the object is followed, for each cell of the rule's range.
const SURROUNDINGS: i128 = 96;

/// What some cells are.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Identity {
    /// The cells, where they are.
    pub pattern: Pattern,
    /// How they repeat if left alone, and their apgcode. `None` if they were not seen to repeat.
    pub species: Option<(Motion, String)>,
    /// For cells that repeat, the mean number of births and deaths in a generation.
    pub heat: f64,
    /// What kept them from being watched for as long as usual, if anything did.
    pub halt: Option<Halt>,
}

pub fn identify(simulator: &mut Simulator, cells: &Snapshot) -> Identity {
    let start = Snapshot { world: cells.world.on_the_plane(), ..cells.clone() };
    let unknown = |halt| Identity { pattern: cells.pattern.clone(), species: None, heat: 0.0, halt };
    match identify_if_repeating(simulator, &start) {
        Ok(Some(identity)) => identity,
        Ok(None) => unknown(None),
        Err(halt) => unknown(Some(halt)),
    }
}

fn identify_if_repeating(simulator: &mut Simulator, marked: &Snapshot) -> Result<Option<Identity>, Halt> {
    let start = &marks::unmarked(marked);
    if marks::counted(start) == 0 || simulator.marks_matter(marked)? {
        return Ok(None);
    }
    let Some(motion) = find_motion(simulator, start, Patience::IDENTIFYING.under(simulator.rule()))? else {
        return Ok(None);
    };
    let heat = heat(simulator, start, motion.period)?;
    // Codes are of even generations, for the rules to which that matters.
    let even = simulator.later(start, start.generation % 2)?;
    let apgcode = apgcode::canonical(simulator, &even, motion)?;
    Ok(Some(Identity { pattern: marked.pattern.clone(), species: Some((motion, apgcode)), heat, halt: None }))
}

fn heat(simulator: &mut Simulator, start: &Snapshot, period: u64) -> Result<f64, Halt> {
    let mut universe = simulator.universe(start);
    let mut tallies = Vec::new();
    simulator.trace_to(&mut universe, start.generation + Generation::from(period), &mut tallies)?;
    let changes: f64 = tallies.iter().map(|tally| tally.changes as f64).sum();
    Ok(changes / period as f64)
}

pub fn object_at(
    simulator: &mut Simulator,
    trials: &mut Trials,
    catalogue: &mut Catalogue,
    snapshot: &Snapshot,
    cell: Point,
) -> Option<Pattern> {
    let spot = Rect::new(cell, 1, 1);
    let grid = snapshot.world.grid;
    let seams = Seams::of(grid);
    let rule = snapshot.world.rule;
    let marked = seams.unroll(&snapshot.pattern, spot.expanded(SURROUNDINGS * simulator.range()), rule);
    let nearby = marks::without_marks(rule, &marked);
    let pointed_at = spot.expanded(POINTING_RANGE);
    if pointed_at.intersection(grid.rect()).is_none() || rule.counted_cells(&nearby).clipped(pointed_at).is_empty() {
        return None;
    }
    // Where objects cannot be made out, islands stand in for them.
    let candidates = if simulator.rule().strobes() && snapshot.generation % 2 == 1 {
        islands(simulator, &nearby)
    } else {
        candidates_near(simulator, trials, catalogue, &nearby, cell).or_else(|_| islands(simulator, &nearby))
    };
    let squared_distance = |other: Point| (other.x - cell.x).pow(2) + (other.y - cell.y).pow(2);
    let nearest = candidates.ok()?.into_iter().min_by_key(|island| island.cells().map(squared_distance).min())?;
    // An island that reaches all round a small grid meets its own copies.
    Some(marked.blended(&seams.nearest_copies(cell, nearest.cells().collect()), Blend::And))
}

/// The islands that are no object, and the pieces of the objects near `cell`.
fn candidates_near(
    simulator: &mut Simulator,
    trials: &mut Trials,
    catalogue: &mut Catalogue,
    pattern: &Pattern,
    cell: Point,
) -> Result<Vec<Island>, Halt> {
    let separation = separate(simulator, trials, pattern, Patience::POINTING)?;
    let mut candidates = separation.rest;
    for object in &separation.objects {
        if object.island.bounds.expanded(POINTING_RANGE).contains(cell) {
            for piece in catalogue.pieces_of(simulator, trials, object)?.iter() {
                candidates.push(piece.object.island.translated(object.island.corner()));
            }
        }
    }
    Ok(candidates)
}
