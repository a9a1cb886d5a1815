//! Splits a repeating group of cells under a rule that has no two-state truth table to consult: by trying.
//!
//! A strand is split off if it comes back alone, and what is left does too. So every part is truly an object, though
//! two that each need several strands may be left as one.

use petri_engine::{Blend, Pattern, Point, Snapshot, Work};

use crate::effort;
use crate::halt::Halt;
use crate::motion::Motion;
use crate::pieces::strands;
use crate::simulator::Simulator;

/// A group that would take more than this to split is left whole.
const MOST_PAIRS_OF_CELLS: u64 = 20_000_000;
/// Of more strands than this, either all stand alone or none is split off.
const MOST_STRANDS_TRIED_IN_TURN: usize = 64;

/// `phases` is one period from `start`.
pub fn split(
    simulator: &mut Simulator,
    start: &Snapshot,
    phases: &[Vec<Point>],
    motion: Motion,
) -> Result<Vec<Pattern>, Halt> {
    let range = simulator.range();
    let pairs = phases.iter().map(Vec::len).sum::<usize>() as u64 * (2 * range as u64 + 1).pow(2);
    if pairs > MOST_PAIRS_OF_CELLS {
        return Ok(vec![start.pattern.clone()]);
    }
    simulator.spend(effort::GATHERING_PER_CELL * pairs as Work)?;
    let tiling = simulator.symmetries().tiling();
    let square = (-range..=range).flat_map(|y| (-range..=range).map(move |x| Point::new(x, y)));
    let touching: Vec<_> = square.filter(|&offset| range > 1 || tiling.touches(offset)).collect();
    let strands = strands(phases, motion.shift, &touching);
    if strands.len() == 1 {
        return Ok(vec![start.pattern.clone()]);
    }

    let strand_count = strands.len();
    let mut standing = Vec::new();
    for cells in strands {
        let strand = start.pattern.blended(&cells.into_iter().collect(), Blend::And);
        if comes_back(simulator, &strand, motion)? {
            standing.push(strand);
        }
    }
    if standing.len() == strand_count {
        return Ok(standing);
    }
    let mut parts = Vec::new();
    let mut rest = start.pattern.clone();
    if standing.len() <= MOST_STRANDS_TRIED_IN_TURN {
        for strand in standing {
            let others = rest.blended(&strand, Blend::Subtract);
            if comes_back(simulator, &others, motion)? {
                parts.push(strand);
                rest = others;
            }
        }
    }
    parts.push(rest);
    Ok(parts)
}

fn comes_back(simulator: &mut Simulator, cells: &Pattern, motion: Motion) -> Result<bool, Halt> {
    let alone = simulator.alone(cells.clone());
    Ok(simulator.later(&alone, motion.period.into())?.pattern == cells.translated(motion.shift))
}
