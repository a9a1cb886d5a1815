//! The generations that are worth printing. They are chosen without the fate, which may take long to find.

use std::collections::HashSet;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use petri_engine::{Generation, Point, Settings, Snapshot, StepError, Universe};

/// Listing more cells than this for a digest would take longer than the rest of printing.
const MOST_DIGESTED_CELLS: u64 = 1_000_000;

/// Ends with the generation that is empty, goes still, or shows an earlier picture again.
pub struct History {
    universe: Universe,
    last: Generation,
    phase: Phase,
    digests: HashSet<u64>,
}

enum Phase {
    AtStart,
    After(Box<Snapshot>),
    Over,
}

impl History {
    pub fn new(start: Snapshot, most_generations: Generation, settings: Settings) -> Self {
        Self {
            last: start.generation + most_generations,
            universe: Universe::with_settings(start, settings),
            phase: Phase::AtStart,
            digests: HashSet::new(),
        }
    }
}

impl Iterator for History {
    type Item = Result<Snapshot, StepError>;

    fn next(&mut self) -> Option<Self::Item> {
        match std::mem::replace(&mut self.phase, Phase::Over) {
            Phase::AtStart => {}
            Phase::After(previous) => {
                if let Err(error) = self.universe.advance(1) {
                    return Some(Err(error));
                }
                let is_still = !previous.world.rule.strobes() && self.universe.pattern() == previous.pattern;
                if is_still {
                    return None;
                }
            }
            Phase::Over => return None,
        }
        let now = self.universe.snapshot();
        let is_repeat = digest(&now).is_some_and(|digest| !self.digests.insert(digest));
        if !is_repeat && !now.pattern.is_empty() && now.generation < self.last {
            self.phase = Phase::After(Box::new(now.clone()));
        }
        Some(Ok(now))
    }
}

/// Of all that decides the future: on the plane the shape, on a grid the place too, and the background if it flashes.
fn digest(moment: &Snapshot) -> Option<u64> {
    if moment.pattern.cell_count() > MOST_DIGESTED_CELLS {
        return None;
    }
    let corner = if moment.world.grid.is_endless() { moment.pattern.bounds()?.min } else { Point::ZERO };
    let is_lit = moment.world.rule.strobes() && moment.generation % 2 == 1;
    let hasher = BuildHasherDefault::<DefaultHasher>::default();
    let mut digest = u64::from(is_lit);
    moment
        .pattern
        .for_each_state_run(|run| digest = hasher.hash_one((digest, run.start - corner, run.length, run.state)));
    Some(digest)
}
