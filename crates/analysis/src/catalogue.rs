//! The named pieces that each repeating shape is made of.

use std::rc::Rc;

use petri_engine::{Pattern, Point, Snapshot};

use crate::cache::Cache;
use crate::halt::Halt;
use crate::islands::{Island, Shape};
use crate::motion::Motion;
use crate::simulator::Simulator;
use crate::trials::{Object, Trials};
use crate::{apgcode, effort, marks, parts, pieces};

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
    /// The apgcodes of shapes that are one strand, and so one piece.
    strands: Cache<Shape, Rc<str>>,
}

impl Catalogue {
    pub fn new(most_bytes: usize) -> Self {
        Self { known: Cache::new(most_bytes / 4 * 3), strands: Cache::new(most_bytes / 4) }
    }

    pub fn pieces_of(
        &mut self,
        simulator: &mut Simulator,
        trials: &mut Trials,
        object: &Object,
    ) -> Result<Rc<[Piece]>, Halt> {
        let shape = &object.island.shape;
        if let Some(pieces) = self.known.get(shape) {
            return Ok(pieces.clone());
        }
        let pieces: Rc<[Piece]> = self.split_and_name(simulator, trials, object)?.into();
        let heap_bytes = shape.heap_bytes() + pieces.iter().map(Piece::bytes).sum::<usize>();
        self.known.insert(shape.clone(), pieces.clone(), heap_bytes);
        Ok(pieces)
    }

    fn split_and_name(
        &mut self,
        simulator: &mut Simulator,
        trials: &mut Trials,
        whole: &Object,
    ) -> Result<Vec<Piece>, Halt> {
        let period = whole.motion.period;
        let parts = if self.strands.get(&whole.island.shape).is_some() {
            vec![whole.island.translated(-whole.island.corner())]
        } else {
            let start = simulator.alone(whole.island.shape.pattern());
            self.split(simulator, &start, whole.motion)?
        };
        let longest_period = period.next_power_of_two().max(effort::SHORTEST_TRIAL);
        let mut pieces = Vec::new();
        // Walls alone are no object.
        let rule = simulator.rule();
        for island in parts.into_iter().filter(|island| island.shape.population(rule) > 0) {
            if let Some(object) = trials.try_alone(simulator, &island.shape, longest_period)?.object(&island) {
                pieces.push(Piece { apgcode: self.name(simulator, &object)?, object });
            }
        }
        Ok(pieces)
    }

    fn name(&self, simulator: &mut Simulator, piece: &Object) -> Result<Rc<str>, Halt> {
        if let Some(apgcode) = self.strands.get(&piece.island.shape) {
            return Ok(apgcode.clone());
        }
        let alone = simulator.alone(piece.island.shape.pattern());
        Ok(apgcode::canonical(simulator, &alone, piece.motion)?.into())
    }

    fn split(&mut self, simulator: &mut Simulator, start: &Snapshot, motion: Motion) -> Result<Vec<Island>, Halt> {
        if !apgcode::can_list_phases(start, motion.period) {
            return Ok(Island::of_pattern(&start.pattern).into_iter().collect());
        }
        simulator.memory().check_list(start.pattern.cell_count() * motion.period, pieces::BYTES_PER_CELL)?;
        let phases = apgcode::phases(simulator, start, motion.period, Pattern::cells)?;
        let Some(rule) = marks::plain_rule(simulator.rule(), &start.pattern) else {
            return Ok(parts::split(simulator, start, &phases, motion)?
                .iter()
                .filter_map(Island::of_pattern)
                .collect());
        };
        let split = pieces::split(&phases, motion.shift, &rule, simulator.symmetries().tiling());
        if split.is_one_strand {
            self.learn_strand(simulator, start, motion, &phases)?;
        }
        Ok(split.pieces.into_iter().filter_map(|cells| Island::of(cells.into_iter())).collect())
    }

    /// Names a strand once for all its phases.
    fn learn_strand(
        &mut self,
        simulator: &mut Simulator,
        start: &Snapshot,
        motion: Motion,
        phases: &[Vec<Point>],
    ) -> Result<(), Halt> {
        let apgcode: Rc<str> = apgcode::canonical(simulator, start, motion)?.into();
        // Near the limit on listing, another phase might be too large to name.
        let fullest = phases.iter().map(Vec::len).max().unwrap_or(0);
        let phases = if apgcode::can_list(fullest as u64, motion.period) { phases } else { &phases[..1] };
        let phase_step = if simulator.rule().strobes() { 2 } else { 1 };
        for island in phases.iter().step_by(phase_step).filter_map(|cells| Island::of(cells.iter().copied())) {
            let heap_bytes = island.shape.heap_bytes() + apgcode.len();
            self.strands.insert(island.shape, apgcode.clone(), heap_bytes);
        }
        Ok(())
    }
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
