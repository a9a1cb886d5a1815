//! Stepping, under every rule of range 1.

mod budgets;
mod choice;
mod limits;
#[path = "../naive/mod.rs"]
mod naive;
mod naive_comparison;
#[path = "../strategies/mod.rs"]
mod strategies;

use petri_engine::*;

const STEPPERS: [Option<StepperKind>; 5] = [
    Some(StepperKind::Dish),
    Some(StepperKind::Tiles),
    Some(StepperKind::SmallTiles),
    Some(StepperKind::HashLife),
    None,
];
const GLIDER: &str = ".o. ..o ooo";
const GENESIS: &str = ".oo oo. .o.";

fn in_world(pattern: Pattern, world: &str) -> Snapshot {
    Snapshot { pattern, world: world.parse().unwrap(), generation: 0 }
}

fn pinned(snapshot: &Snapshot, pinned: Option<StepperKind>) -> Universe {
    Universe::with_settings(snapshot.clone(), Settings { pinned, ..Settings::default() })
}

fn every_stepper_at_every_level() -> Vec<Settings> {
    let mut all = Vec::new();
    for pinned in STEPPERS {
        for vector_level in VectorLevel::available() {
            all.push(Settings { pinned, vector_level, ..Settings::default() });
        }
    }
    all
}

fn after(universe: &mut Universe, generations: Generation) -> Pattern {
    universe.advance(generations).unwrap();
    universe.pattern()
}

fn soup(seed: u64, width: i128, height: i128) -> Pattern {
    Soup::new(seed).fill(Rect::new(Point::new(-(width / 2), -(height / 2)), width, height))
}
