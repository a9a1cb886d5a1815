//! Names objects by their canonical apgcodes.

use petri_engine::{Generation, Pattern, Point, Snapshot, Work};
use petri_formats::apgcode::{encode_layers, layers};

use crate::effort;
use crate::halt::Halt;
use crate::marks;
use crate::motion::Motion;
use crate::simulator::Simulator;

/// An object with a longer code is oversized, and is named by its kind and period alone.
const LONGEST_CODE: usize = 1280;
/// One character of a code stands for at most this many live cells,
const CELLS_PER_CHARACTER: u64 = 5;
/// or this many empty columns.
const COLUMNS_PER_CHARACTER: i128 = 20;
/// The most cells, over all phases, that are listed in order to split or name an object.
const MOST_LISTED: u64 = 1_000_000;

/// The shortest code of any phase in any orientation that the rule allows, and among those the first.
pub fn canonical(simulator: &mut Simulator, start: &Snapshot, motion: Motion) -> Result<String, Halt> {
    let kind = if motion.travels() {
        format!("q{}", motion.period)
    } else if motion.period == 1 {
        format!("s{}", marks::counted(start))
    } else {
        format!("p{}", motion.period)
    };
    Ok(match shortest_encoding(simulator, start, motion.period)? {
        Some(cells) => format!("x{kind}_{cells}"),
        None => format!("ov_{kind}"),
    })
}

/// `None` if the object is oversized.
fn shortest_encoding(simulator: &mut Simulator, start: &Snapshot, period: u64) -> Result<Option<String>, Halt> {
    if is_surely_oversized(start, period) {
        return Ok(None);
    }
    let phase_step = if simulator.rule().strobes() { 2 } else { 1 };
    let mut shortest: Option<String> = None;
    let rule = simulator.rule();
    for layers in phases(simulator, start, period, |phase| layers(phase, &rule))?.iter().step_by(phase_step) {
        simulator.spend(effort::ENCODING_PER_CELL * layers.iter().map(Vec::len).sum::<usize>() as Work)?;
        for transform in simulator.symmetries().transforms() {
            let code = encode_layers(layers.iter().map(|cells| cells.iter().map(|&cell| transform.apply(cell))));
            if shortest.as_ref().is_none_or(|best| (code.len(), &code) < (best.len(), best)) {
                shortest = Some(code);
            }
        }
    }
    Ok(shortest.filter(|code| code.len() <= LONGEST_CODE))
}

pub fn is_surely_oversized(start: &Snapshot, period: u64) -> bool {
    let side = start.pattern.bounds().map_or(0, |bounds| bounds.width().max(bounds.height()));
    side >= COLUMNS_PER_CHARACTER * LONGEST_CODE as i128
        || start.pattern.cell_count() >= CELLS_PER_CHARACTER * LONGEST_CODE as u64
        || !can_list_phases(start, period)
}

pub fn can_list_phases(start: &Snapshot, period: u64) -> bool {
    can_list(start.pattern.cell_count(), period)
}

pub fn can_list(cells: u64, period: u64) -> bool {
    cells.saturating_mul(period) <= MOST_LISTED
}

/// Each generation of a period, as `list` gives its cells.
pub fn phases<T>(
    simulator: &mut Simulator,
    start: &Snapshot,
    period: u64,
    list: impl Fn(&Pattern) -> T,
) -> Result<Vec<T>, Halt> {
    let cells = start.pattern.cell_count().saturating_mul(period);
    simulator.memory().check_list(cells, size_of::<Point>() as u64)?;
    let mut universe = simulator.universe(start);
    let mut phases = Vec::new();
    for generation in start.generation..start.generation + Generation::from(period) {
        phases.push(list(&simulator.pattern_at(&mut universe, generation)?));
    }
    Ok(phases)
}
