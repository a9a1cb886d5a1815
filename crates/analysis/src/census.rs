//! Counts the objects in a pattern.

use std::collections::BTreeMap;

use petri_engine::{Blend, Generation, Pattern, Rect, Snapshot};
use serde::{Deserialize, Serialize};

use crate::objects::Patience;
use crate::{Lab, Motion};

/// How far past the edge of a torus an object that straddles it is followed.
const WRAP_MARGIN: i128 = 48;

/// The objects of a pattern, commonest first.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Census {
    /// The generation of which it was taken.
    pub generation: Generation,
    /// One for each kind of object.
    pub rows: Vec<CensusRow>,
    /// Live cells that belong to no object: still developing, or leaning on an edge of the grid.
    pub other_cells: u64,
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
    /// Holds every phase, in the generation of the census.
    pub envelope: Rect,
    /// The motion, with which the envelope glides along.
    pub motion: Motion,
}

impl Lab<'_> {
    /// Separates a pattern, as it stands, into objects. Take it of the ash that [`Lab::fate`] returns.
    pub fn census(&mut self, snapshot: &Snapshot) -> Census {
        let wait = Generation::from(self.rule.strobes() && snapshot.generation % 2 == 1);
        let pattern = self.later(snapshot, wait).unwrap_or_default();
        let mut census =
            Census { generation: snapshot.generation + wait, rows: Vec::new(), other_cells: pattern.cell_count() };
        let grid = snapshot.world.grid;
        let copies = grid.laps().map(|lap| pattern.translated(lap).clipped(grid.rect().expanded(WRAP_MARGIN)));
        let unrolled = copies.fold(Pattern::default(), |all, copy| all.blended(&copy, Blend::Or));
        let patience = Patience { longest_period: 1024, allowance: 300_000_000 };
        let mut places: BTreeMap<_, Vec<Place>> = BTreeMap::new();
        for object in self.separate(&unrolled, patience).map(|separation| separation.objects).unwrap_or_default() {
            let corner = object.island.bounds.min;
            for piece in
                self.pieces_of(&object).iter().filter(|piece| grid.rect().contains(corner + piece.island.bounds.min))
            {
                census.other_cells = census.other_cells.saturating_sub(piece.island.shape.len() as u64);
                places
                    .entry(piece.apgcode.clone())
                    .or_default()
                    .push(Place { envelope: piece.envelope.translated(corner), motion: piece.motion });
            }
        }
        census.rows =
            places.into_iter().map(|(apgcode, places)| CensusRow { apgcode: apgcode.to_string(), places }).collect();
        census.rows.sort_by_key(|row| std::cmp::Reverse(row.places.len()));
        census
    }
}
