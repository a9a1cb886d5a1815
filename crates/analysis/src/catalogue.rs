//! The named pieces that each repeating shape is made of.

use std::rc::Rc;

use petri_engine::{Pattern, Snapshot};

use crate::cache::Cache;
use crate::halt::Halt;
use crate::islands::{Island, Shape};
use crate::motion::Motion;
use crate::simulator::Simulator;
use crate::trials::{Object, Trials};
use crate::{apgcode, marks, parts, pieces};

/// One entry of a census.
pub struct Piece {
    pub apgcode: Rc<str>,
    /// Placed from the corner of the object that it is a piece of.
    pub object: Object,
}

impl Piece {
    fn bytes(&self) -> usize {
        size_of::<Self>() + self.apgcode.len() + self.object.island.shape.heap_bytes()
    }
}

/// The shapes that were split and named to the end.
pub struct Catalogue {
    known: Cache<Shape, Rc<[Piece]>>,
}

impl Catalogue {
    pub fn new(most_bytes: usize) -> Self {
        Self { known: Cache::new(most_bytes) }
    }

    pub fn pieces_of(
        &mut self,
        simulator: &mut Simulator,
        trials: &mut Trials,
        object: &Object,
    ) -> Result<Rc<[Piece]>, Halt> {
        if let Some(pieces) = self.known.get(&object.island.shape) {
            return Ok(pieces.clone());
        }
        let pieces: Rc<[Piece]> = split_and_name(simulator, trials, object)?.into();
        let heap_bytes = object.island.shape.heap_bytes() + pieces.iter().map(Piece::bytes).sum::<usize>();
        self.known.insert(object.island.shape.clone(), pieces.clone(), heap_bytes);
        Ok(pieces)
    }
}

fn split_and_name(simulator: &mut Simulator, trials: &mut Trials, whole: &Object) -> Result<Vec<Piece>, Halt> {
    let start = simulator.alone(whole.island.shape.pattern());
    let period = whole.motion.period;
    let parts = split(simulator, &start, whole.motion)?;
    // Few distinct values, so that earlier trials are found again.
    let longest_period = period.next_power_of_two().max(64);
    let mut pieces = Vec::new();
    // Walls alone are no object.
    let rule = simulator.rule();
    for island in parts.into_iter().filter(|island| island.shape.population(rule) > 0) {
        if let Some(object) = trials.try_alone(simulator, &island.shape, longest_period)?.object(&island) {
            let alone = simulator.alone(island.shape.pattern());
            let apgcode = apgcode::canonical(simulator, &alone, object.motion)?.into();
            pieces.push(Piece { apgcode, object });
        }
    }
    Ok(pieces)
}

fn split(simulator: &mut Simulator, start: &Snapshot, motion: Motion) -> Result<Vec<Island>, Halt> {
    if !apgcode::can_list_phases(start, motion.period) {
        return Ok(Island::of_pattern(&start.pattern).into_iter().collect());
    }
    simulator.memory().check_list(start.pattern.cell_count() * motion.period, pieces::BYTES_PER_CELL)?;
    let phases = apgcode::phases(simulator, start, motion.period, Pattern::cells)?;
    Ok(match marks::plain_rule(simulator.rule(), &start.pattern) {
        Some(rule) => {
            let pieces = pieces::split(&phases, motion.shift, &rule, simulator.symmetries().tiling());
            pieces.into_iter().filter_map(|cells| Island::of(cells.into_iter())).collect()
        }
        None => parts::split(simulator, start, &phases, motion)?.iter().filter_map(Island::of_pattern).collect(),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_halt_is_not_remembered() {
        let island = Island::of(Pattern::from_picture("oo.oo oo.oo").cells().into_iter()).unwrap();
        let bi_block = Object { envelope: island.bounds, island, motion: Motion::in_place(1) };
        let mut catalogue = Catalogue::new(1 << 20);
        let mut codes = |mut simulator: Simulator| {
            let pieces = catalogue.pieces_of(&mut simulator, &mut Trials::new(0), &bi_block)?;
            Ok(pieces.iter().map(|piece| &*piece.apgcode).collect::<Vec<_>>().join(" "))
        };
        assert_eq!(codes(Simulator::cancelled()), Err(Halt::Cancelled));
        assert_eq!(codes(Simulator::with_memory(0)), Err(Halt::OutOfMemory));
        assert_eq!(codes(Simulator::roomy()), Ok("xs4_33 xs4_33".into()));
    }
}
