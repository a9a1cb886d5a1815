//! The slow, plain stepper that the real ones are checked against, and generators of things to step.

use std::collections::BTreeSet;

use petri_engine::{Grid, Neighbourhood, Pattern, Point, Rect, Rule, Snapshot, Soup, Symmetry, World};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

pub fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(1103),
        failure_persistence: None,
        max_shrink_iters: 200,
        ..Config::default()
    }
}

pub fn step(Snapshot { pattern, world, generation }: &Snapshot) -> Snapshot {
    let rule = world.rule.relative_to_background(generation % 2 == 1);
    let live: std::collections::HashSet<Point> = pattern.cells().into_iter().collect();
    let around = |cell: Point| (0..9).map(move |i| cell + Point::new(i % 3 - 1, i / 3 - 1));
    let candidates: BTreeSet<Point> =
        live.iter().flat_map(|&cell| around(cell)).filter_map(|c| world.grid.wrap(c)).collect();
    let is_live = |cell| world.grid.wrap(cell).is_some_and(|cell| live.contains(&cell));
    let lives = |&cell: &Point| rule.lives(around(cell).fold(0, |bits, cell| bits << 1 | u16::from(is_live(cell))));
    Snapshot { pattern: candidates.into_iter().filter(lives).collect(), world: *world, generation: generation + 1 }
}

pub fn rules() -> impl Strategy<Value = Rule> {
    let base64 = "[A-Za-z0-9+/]{86}".prop_map(|data| format!("MAP{data}").parse().unwrap());
    let neighbourhoods =
        prop::sample::select(vec![Neighbourhood::Moore, Neighbourhood::Hexagonal, Neighbourhood::VonNeumann]);
    prop_oneof![
        4 => Just(Rule::LIFE),
        2 => (0..512u16, 0..512u16).prop_map(|(b, s)| Rule::totalistic(Neighbourhood::Moore, b, s)),
        1 => (neighbourhoods, 0..512u16, 0..512u16).prop_map(|(n, b, s)| Rule::totalistic(n, b, s)),
        1 => Just("B3/S2-i34q".parse().unwrap()),
        1 => base64,
    ]
}

pub fn grids() -> impl Strategy<Value = Grid> {
    let side = || prop_oneof![1..12u32, 40..60u32, 90..130u32];
    (0..14usize, side(), side(), -9..9i32).prop_map(|(kind, w, h, shift)| {
        let notations = [
            format!("T{w},{h}"),
            format!("P{w},{h}"),
            format!("T0,{h}"),
            format!("P{w},0"),
            format!("T{w}{shift:+},{h}"),
            format!("T{w},{h}{shift:+}"),
            format!("K{w}*,{h}"),
            format!("K{w},{h}*+1"),
            format!("C{w},{h}"),
            format!("S{w}"),
            format!("T{h},{w}"),
        ];
        notations.get(kind).map_or(Grid::ENDLESS, |notation| notation.parse().unwrap())
    })
}

/// A patch of soup that may straddle any edge of a tile, leaf or grid.
pub fn patterns() -> impl Strategy<Value = Pattern> {
    (any::<u64>(), -70..40i128, -70..40i128, 1..50i128, 1..50i128, 0.1..0.7f32).prop_map(
        |(seed, x, y, w, h, density)| {
            Soup { seed, density, symmetry: Symmetry::C1 }.fill(Rect::new(Point::new(x, y), w, h))
        },
    )
}

pub fn snapshots() -> impl Strategy<Value = Snapshot> {
    (patterns(), rules(), grids(), 0..2u128).prop_map(|(pattern, rule, grid, generation)| {
        let pattern = if grid.is_endless() {
            pattern
        } else {
            pattern.cells().into_iter().filter_map(|c| grid.wrap(c)).collect()
        };
        Snapshot { pattern: pattern.clipped(grid.rect()), world: World { rule, grid }, generation }
    })
}
