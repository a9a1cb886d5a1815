//! The part that is to be placed, in each of its orientations and phases.

use petri_engine::{Blend, Generation, Pattern, Point, Snapshot};

use super::{LARGEST_PART, MOST_PART_CELLS, Obstacle, ShownShips};
use crate::fate::{Fate, Verdict};
use crate::halt::Halt;
use crate::islands::{gather, islands};
use crate::lab::Lab;
use crate::marks;
use crate::symmetry::Transform;

/// The part is moved this far, and half its size further, since its working end may be any of them.
const LEAST_REACH: i128 = 12;
const GREATEST_REACH: i128 = 32;
const MOST_PHASES: u64 = 64;
const LONGEST_SHIP_PERIOD: u64 = 32;
/// How long the part is watched on its own.
const GENERATIONS_ALONE: Generation = 4_000;

/// What the part does on its own.
#[derive(Clone, Copy, PartialEq)]
pub enum Nature {
    /// A still life or an oscillator.
    Stays,
    /// A gun or a puffer.
    Emits,
    /// A spaceship, or something that turns into something else.
    Passes,
}

/// One orientation of one phase.
pub struct Pose {
    /// With their middle at the origin. In the phase that is held, they keep the marks of History and Super.
    pub cells: Pattern,
    /// Those that decide the future.
    pub live_cells: Pattern,
    pub phase: usize,
    transform: Transform,
    /// Where the middle was once the part had been advanced and turned.
    middle: Point,
}

impl Pose {
    /// Where this pose has a cell that [`Part::alone`] has, [`Pose::phase`] generations later.
    pub fn image_of(&self, cell: Point) -> Point {
        self.transform.apply(cell) - self.middle
    }
}

pub struct Part {
    /// On the plane with its middle at the origin, in the dish's generation.
    pub alone: Snapshot,
    /// The middle of where it is held.
    pub centre: Point,
    pub nature: Nature,
    /// Its own or that of its output, and otherwise 1.
    pub period: u64,
    /// No two are alike. The first is the one that is held.
    pub poses: Vec<Pose>,
    /// How far it is moved along each axis.
    pub reach: i32,
    pub dropped_ships: bool,
}

impl Part {
    pub fn study(lab: &mut Lab, held: &Pattern, shown_ships: ShownShips, rest: &Snapshot) -> Result<Self, Obstacle> {
        let bounds = held.bounds().ok_or(Obstacle::EmptyPart)?;
        let side = bounds.width().max(bounds.height());
        if held.cell_count() > MOST_PART_CELLS || side > LARGEST_PART {
            return Err(Obstacle::PartTooLarge);
        }
        let mut marked = Snapshot { pattern: held.centred(), world: rest.world.on_the_plane(), ..rest.clone() };
        if marks::counted(&marked) == 0 {
            return Err(Obstacle::EmptyPart);
        }
        let (mut fate, end) = lab.fate(&marked, GENERATIONS_ALONE);
        let ships = match shown_ships {
            ShownShips::Drop => ships_that_show_it_off(lab, &marks::unmarked(&marked), &fate, &end)?,
            ShownShips::Keep => None,
        };
        if let Some(ships) = &ships {
            marked.pattern = marked.pattern.blended(ships, Blend::Subtract);
            fate = lab.fate(&marked, GENERATIONS_ALONE).0;
        }
        let motion = fate.motion().filter(|_| fate.generation == marked.generation);
        let (nature, period) = match (&fate.source, motion) {
            (Some(source), _) => (Nature::Emits, source.motion.period),
            (None, Some(motion)) if motion.travels() => (Nature::Passes, motion.period),
            (None, Some(motion)) => (Nature::Stays, motion.period),
            (None, None) => (Nature::Passes, 1),
        };
        Ok(Self {
            poses: poses(lab, &marked, period.min(MOST_PHASES))?,
            alone: marks::unmarked(&marked),
            centre: bounds.centre(),
            nature,
            period,
            reach: (LEAST_REACH + side / 2).min(GREATEST_REACH) as i32,
            dropped_ships: ships.is_some(),
        })
    }
}

/// A reflector or an eater is often published with a glider on its way in, which would be in the way of a real stream.
/// Such ships are those that meet the rest of the part and leave it as it was.
fn ships_that_show_it_off(
    lab: &mut Lab,
    start: &Snapshot,
    fate: &Fate,
    end: &Snapshot,
) -> Result<Option<Pattern>, Halt> {
    if matches!(fate.verdict, Verdict::Undecided { .. } | Verdict::Grows(_)) || fate.generation == start.generation {
        return Ok(None);
    }
    let mut ships = Vec::new();
    for island in islands(&mut lab.simulator, &start.pattern)? {
        let trial = lab.trials.try_alone(&mut lab.simulator, &island.shape, LONGEST_SHIP_PERIOD)?;
        if trial.object(&island).is_some_and(|object| object.motion.travels()) {
            ships.push(island);
        }
    }
    let ships = gather(ships.iter());
    let bare = start.with_pattern(start.pattern.blended(&ships, Blend::Subtract));
    if ships.is_empty() || lab.identify(&bare).species.is_none() {
        return Ok(None);
    }
    let undisturbed = lab.simulator.later(&bare, end.generation - start.generation)?.pattern;
    Ok(undisturbed.blended(&end.pattern, Blend::Subtract).is_empty().then_some(ships))
}

fn poses(lab: &mut Lab, marked: &Snapshot, phases: u64) -> Result<Vec<Pose>, Halt> {
    let rule = marked.world.rule;
    let transforms = lab.simulator.symmetries().transforms().to_vec();
    let mut universe = lab.simulator.universe(&marks::unmarked(marked));
    let mut poses: Vec<Pose> = Vec::new();
    // Under a rule that strobes, an odd phase belongs on the other background.
    for phase in (0..phases as usize).step_by(if rule.strobes() { 2 } else { 1 }) {
        let advanced = match phase {
            0 => marked.pattern.clone(),
            _ => lab.simulator.pattern_at(&mut universe, marked.generation + phase as Generation)?,
        };
        let cells: Vec<_> = advanced.cells().into_iter().map(|cell| (cell, advanced.state_at(cell))).collect();
        for &transform in &transforms {
            let turned: Pattern = cells.iter().map(|&(cell, state)| (transform.apply(cell), state)).collect();
            let Some(middle) = turned.bounds().map(|bounds| bounds.centre()) else { continue };
            let cells = turned.translated(-middle);
            let live_cells = marks::without_marks(rule, &cells);
            if poses.iter().all(|known| known.live_cells != live_cells) {
                poses.push(Pose { cells, live_cells, phase, transform, middle });
            }
        }
    }
    Ok(poses)
}
