//! Counts the objects in a pattern.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::rc::Rc;

use petri_engine::{Generation, Point, Population, Rect, Snapshot};
use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use crate::catalogue::Catalogue;
use crate::effort::Patience;
use crate::halt::Halt;
use crate::islands::{Island, check_size};
use crate::marks;
use crate::motion::Motion;
use crate::objects::separate;
use crate::seams::Seams;
use crate::simulator::Simulator;
use crate::trials::Trials;

/// How far past a joined edge an object that straddles it is followed, for each cell of the rule's range.
const WRAP_MARGIN: i128 = 48;

/// The objects of a pattern, commonest first.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Census {
    /// The generation of which it was taken.
    pub generation: Generation,
    /// One for each kind of object.
    pub rows: Vec<CensusRow>,
    /// Live cells that belong to no object: still developing, or leaning on an edge of the grid.
    pub other_cells: Population,
    /// What cut the count short, if anything did. The rows are true, but there may be more objects in the other cells.
    pub halt: Option<Halt>,
}

/// All the objects of one kind.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct CensusRow {
    /// The kind.
    pub apgcode: String,
    /// Where each one is.
    pub places: Vec<Place>,
}

/// Where an object is, and how it moves.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Place {
    /// Holds every phase, in the generation of the census. It may hang over a joined edge: see [`Seams::fold_rect`].
    pub envelope: Rect,
    /// The motion, with which the envelope glides along.
    pub motion: Motion,
}

pub fn take(
    simulator: &mut Simulator,
    trials: &mut Trials,
    catalogue: &mut Catalogue,
    snapshot: &Snapshot,
    patience: Patience,
) -> Census {
    count_objects(simulator, trials, catalogue, snapshot, patience).unwrap_or_else(|halt| Census {
        generation: snapshot.generation,
        rows: Vec::new(),
        other_cells: snapshot.population(),
        halt: Some(halt),
    })
}

/// It fails only if no object can be looked for.
fn count_objects(
    simulator: &mut Simulator,
    trials: &mut Trials,
    catalogue: &mut Catalogue,
    snapshot: &Snapshot,
    patience: Patience,
) -> Result<Census, Halt> {
    check_size(simulator, &snapshot.pattern)?;
    let until_even = if simulator.rule().strobes() { snapshot.generation % 2 } else { 0 };
    let now = simulator.later(snapshot, until_even)?;
    let grid = now.world.grid;
    let seams = Seams::of(grid);
    let wrap_margin = WRAP_MARGIN * simulator.range();
    let unrolled = seams.unroll(&now.pattern, grid.rect().expanded(wrap_margin), now.world.rule);
    let separation = separate(simulator, trials, &unrolled, patience)?;
    let mut counted = CountedCells { grid: grid.rect(), seams, wrap_margin, near_seams: FxHashSet::default() };
    let mut halt = separation.halt;
    let mut other_cells = marks::counted(&now);
    let mut places: BTreeMap<Rc<str>, Vec<Place>> = BTreeMap::new();
    for whole in &separation.objects {
        let pieces = catalogue.pieces_of(simulator, trials, whole).unwrap_or_else(|cause| {
            halt = Some(cause);
            Rc::default()
        });
        let corner = whole.island.corner();
        for piece in pieces.iter() {
            let object = &piece.object;
            if counted.add(&object.island.translated(corner)) {
                other_cells -= object.island.shape.population(now.world.rule);
                let place = Place { envelope: object.envelope.translated(corner), motion: object.motion };
                places.entry(piece.apgcode.clone()).or_default().push(place);
            }
        }
    }
    let mut rows: Vec<_> =
        places.into_iter().map(|(apgcode, places)| CensusRow { apgcode: apgcode.to_string(), places }).collect();
    rows.sort_by_key(|row| Reverse(row.places.len()));
    let halt = halt.filter(|_| other_cells > 0);
    Ok(Census { generation: now.generation, rows, other_cells: other_cells.into(), halt })
}

/// Sees that of an object's copies on an unrolled grid, only one is counted.
struct CountedCells {
    grid: Rect,
    seams: Seams,
    wrap_margin: i128,
    /// No others have copies.
    near_seams: FxHashSet<Point>,
}

impl CountedCells {
    /// Adds an island's cells, if it is partly on the grid and each stands for a cell that is not yet counted.
    fn add(&mut self, island: &Island) -> bool {
        if !self.seams.is_near(island.bounds, self.wrap_margin) {
            return true;
        }
        if !island.cells().any(|cell| self.grid.contains(cell)) {
            return false;
        }
        let folded: FxHashSet<_> = island.cells().filter_map(|cell| self.seams.fold_cell(cell)).collect();
        let is_new = folded.len() as u64 == island.shape.cell_count() && folded.is_disjoint(&self.near_seams);
        if is_new {
            self.near_seams.extend(folded);
        }
        is_new
    }
}
