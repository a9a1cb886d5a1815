//! Whether a pattern comes back to its own shape, when, and where.

use petri_engine::{Generation, Grid, Pattern, Point, Rule, Snapshot, Tally};

use crate::effort::Patience;
use crate::halt::Halt;
use crate::marks;
use crate::motion::Motion;
use crate::simulator::Simulator;

/// A repeat is tested on cells only if this many tallies repeat with it.
const MATCHING_TALLIES: usize = 4;

/// The motion with the shortest period, or `None` if there is none that this much patience finds.
pub fn find_motion(simulator: &mut Simulator, start: &Snapshot, patience: Patience) -> Result<Option<Motion>, Halt> {
    let give_up_at = simulator.work().saturating_add(patience.allowance);
    let cells = marks::counted(start);
    let first_corner = corner(&start.pattern);
    // One universe counts ahead, and the other follows to the generations that are worth a look.
    let [mut scout, mut follower] = simulator.pair_of_universes(start);
    let mut tallies = Vec::new();
    for period in 1..=patience.longest_period {
        if !can_be_period(start.world.rule, period) {
            continue;
        }
        let steps = period as usize;
        if tallies.len() < steps + MATCHING_TALLIES {
            let ahead = period + period.min(64) + 8;
            // A list that doubles as it grows may be half empty.
            simulator.memory().check_list(ahead, 2 * size_of::<Tally>() as u64)?;
            simulator.trace_to(&mut scout, start.generation + Generation::from(ahead), &mut tallies)?;
        }
        let population = tallies[steps - 1].population;
        let has_died = population == 0 && cells > 0;
        if has_died || simulator.work() > give_up_at {
            break;
        }
        if population == cells && tallies[..MATCHING_TALLIES] == tallies[steps..][..MATCHING_TALLIES] {
            let now = simulator.pattern_at(&mut follower, start.generation + Generation::from(period))?;
            let shift = along_endless_axes(corner(&now) - first_corner, start.world.grid);
            if now == start.pattern.translated(shift) {
                return Ok(Some(Motion { period, shift }));
            }
        }
    }
    Ok(None)
}

/// The shortest period of a dish that is known to repeat after `multiple` generations.
pub fn least_period(simulator: &mut Simulator, start: &Snapshot, multiple: u64) -> Result<u64, Halt> {
    let mut period = multiple;
    for factor in prime_factors(multiple) {
        let shorter = period / factor;
        if can_be_period(start.world.rule, shorter) && simulator.later(start, shorter.into())?.pattern == start.pattern
        {
            period = shorter;
        }
    }
    Ok(period)
}

/// Under a rule that strobes, an odd number of generations changes the background.
pub fn can_be_period(rule: Rule, generations: u64) -> bool {
    !rule.strobes() || generations.is_multiple_of(2)
}

fn corner(pattern: &Pattern) -> Point {
    pattern.bounds().map_or(Point::ZERO, |bounds| bounds.min)
}

/// Only along an endless axis is a moved pattern in the same surroundings.
fn along_endless_axes(shift: Point, grid: Grid) -> Point {
    let x = if grid.width() == 0 { shift.x } else { 0 };
    let y = if grid.height() == 0 { shift.y } else { 0 };
    Point::new(x, y)
}

/// In rising order, each as often as it divides the number.
fn prime_factors(mut number: u64) -> Vec<u64> {
    let mut factors = Vec::new();
    let mut factor = 2;
    while number > 1 {
        if factor * factor > number {
            factor = number;
        }
        if number.is_multiple_of(factor) {
            factors.push(factor);
            number /= factor;
        } else {
            factor += 1;
        }
    }
    factors
}
