//! Patterns to analyse, and the short ways to do so.

use petri_analysis::*;
use petri_engine::*;

pub const GLIDER: &str = ".o. ..o ooo";
pub const GENESIS: &str = ".oo oo. .o.";
pub const GOSPER_GUN: &str =
    "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!";
pub const SWITCH_ENGINE: &str = "6bo$4bob2o$4bobo$4bo$2bo$obo!";

pub fn picture(picture: &str) -> Snapshot {
    Snapshot::of(Pattern::from_picture(picture))
}

pub fn rle(text: &str) -> Snapshot {
    petri_formats::read_text(text).unwrap().snapshot
}

pub fn in_world(snapshot: Snapshot, world: &str) -> Snapshot {
    Snapshot { world: world.parse().unwrap(), ..snapshot }
}

pub fn with(snapshot: Snapshot, picture: &str, x: i128, y: i128) -> Snapshot {
    let addition = Pattern::from_picture(picture).translated(Point::new(x, y));
    snapshot.with_pattern(snapshot.pattern.blended(&addition, Blend::Or))
}

pub fn later(snapshot: &Snapshot, generations: Generation) -> Snapshot {
    let mut universe = Universe::new(snapshot.clone());
    universe.advance(generations).unwrap();
    universe.snapshot()
}

pub fn fate(start: &Snapshot) -> Fate {
    fate_within(start, DEFAULT_LIMIT)
}

pub fn fate_within(start: &Snapshot, limit: Generation) -> Fate {
    let (fate, _) = Lab::new(start.world.rule).fate(start, limit);
    fate
}

pub fn rows(census: &Census) -> Vec<(&str, usize)> {
    census.rows.iter().map(|row| (row.apgcode.as_str(), row.places.len())).collect()
}
