//! What the surroundings of a stamp would become.

use petri_engine::{Cost, Generation, Pattern, Rect, Settings, Snapshot, Universe, Work};

/// The preview is worked out for each movement of the pointer, so it stops short rather than lag.
const MOST_WORK: Work = 10_000_000;
const DEAREST_GENERATION: Work = 200_000;

/// The cells that a change within `changed` can affect, some generations on. `None` if that takes too long.
pub fn outcome(start: Snapshot, changed: Rect, generations: u32, settings: Settings) -> Option<Pattern> {
    // The change can affect nothing further off than this, and that nothing further than twice.
    let reach = i128::from(generations) * i128::from(start.world.rule.range());
    let affected = changed.expanded(reach);
    let is_endless = start.world.grid.is_endless();
    let cells = if is_endless { start.pattern.clipped(affected.expanded(reach)) } else { start.pattern.clone() };
    if Cost::of(&cells).generation() > DEAREST_GENERATION {
        return None;
    }
    let target = start.generation + Generation::from(generations);
    let mut universe = Universe::with_settings(start.with_pattern(cells), settings);
    universe.advance_towards(target, MOST_WORK).ok()?;
    if universe.generation() < target {
        return None;
    }
    Some(if is_endless { universe.pattern().clipped(affected) } else { universe.pattern() })
}
