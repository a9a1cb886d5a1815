//! The named pieces that each repeating shape is made of.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use crate::halt::Halt;
use crate::islands::{Island, Shape};
use crate::simulator::Simulator;
use crate::trials::{Object, Trials};
use crate::{apgcode, pieces};

/// One entry of a census.
pub struct Piece {
    pub apgcode: Rc<str>,
    /// Placed from the corner of the object that it is a piece of.
    pub object: Object,
}

/// The shapes that were split and named to the end.
#[derive(Default)]
pub struct Catalogue {
    known: FxHashMap<Shape, Rc<[Piece]>>,
}

impl Catalogue {
    pub fn shape_count(&self) -> usize {
        self.known.len()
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
        self.known.insert(object.island.shape.clone(), pieces.clone());
        Ok(pieces)
    }
}

fn split_and_name(simulator: &mut Simulator, trials: &mut Trials, whole: &Object) -> Result<Vec<Piece>, Halt> {
    let start = simulator.alone(whole.island.shape.pattern());
    let period = whole.motion.period;
    let parts = if apgcode::can_list_phases(&start, period) {
        let phases = apgcode::phases(simulator, &start, period)?;
        pieces::split(&phases, whole.motion.shift, &simulator.rule(), simulator.symmetries().tiling())
    } else {
        vec![start.pattern.cells()]
    };
    // Few distinct values, so that earlier trials are found again.
    let longest_period = period.next_power_of_two().max(64);
    let mut pieces = Vec::new();
    for island in parts.into_iter().filter_map(|cells| Island::of(cells.into_iter())) {
        if let Some(object) = trials.try_alone(simulator, &island.shape, longest_period)?.object(&island) {
            let alone = simulator.alone(island.shape.pattern());
            let apgcode = apgcode::canonical(simulator, &alone, object.motion)?.into();
            pieces.push(Piece { apgcode, object });
        }
    }
    Ok(pieces)
}

#[cfg(test)]
mod tests {
    use petri_engine::Pattern;

    use super::*;
    use crate::motion::Motion;

    #[test]
    fn a_halt_is_not_remembered() {
        let island = Island::of(Pattern::from_picture("oo.oo oo.oo").cells().into_iter()).unwrap();
        let bi_block = Object { envelope: island.bounds, island, motion: Motion::in_place(1) };
        let mut catalogue = Catalogue::default();
        let mut codes = |mut simulator: Simulator| {
            let pieces = catalogue.pieces_of(&mut simulator, &mut Trials::default(), &bi_block)?;
            Ok(pieces.iter().map(|piece| &*piece.apgcode).collect::<Vec<_>>().join(" "))
        };
        assert_eq!(codes(Simulator::cancelled()), Err(Halt::Cancelled));
        assert_eq!(codes(Simulator::with_memory(0)), Err(Halt::OutOfMemory));
        assert_eq!(codes(Simulator::roomy()), Ok("xs4_33 xs4_33".into()));
    }
}
