//! Random things for property tests to try.

#[allow(dead_code, reason = "not every test has states")]
pub mod states;

use petri_engine::{Grid, Neighbourhood, Pattern, Point, Rect, Rule, Soup, Symmetry};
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

pub fn rules() -> impl Strategy<Value = Rule> {
    let totalistic = |neighbourhood| {
        (0..512u16, 0..512u16).prop_map(move |(births, survivals)| Rule::totalistic(neighbourhood, births, survivals))
    };
    prop_oneof![
        8 => Just(Rule::LIFE),
        4 => totalistic(Neighbourhood::Moore),
        1 => totalistic(Neighbourhood::Hexagonal),
        1 => totalistic(Neighbourhood::VonNeumann),
        2 => Just("B3/S2-i34q".parse().unwrap()),
        2 => "MAP[A-Za-z0-9+/]{86}".prop_map(|notation| notation.parse().unwrap()),
    ]
}

pub fn grids() -> impl Strategy<Value = Grid> {
    let side = || prop_oneof![1..12u32, 40..60u32, 90..130u32];
    let bounded = (side(), side(), -9..9i32).prop_flat_map(|(width, height, shift)| {
        prop::sample::select(vec![
            format!("T{width},{height}"),
            format!("T{height},{width}"),
            format!("P{width},{height}"),
            format!("T0,{height}"),
            format!("P{width},0"),
            format!("T{width}{shift:+},{height}"),
            format!("T{width},{height}{shift:+}"),
            format!("K{width}*,{height}"),
            format!("K{width},{height}*"),
            format!("K{width}*+1,{height}"),
            format!("K{width},{height}*+1"),
            format!("C{width},{height}"),
            format!("S{width}"),
        ])
    });
    prop_oneof![
        1 => Just(Grid::ENDLESS),
        4 => bounded.prop_map(|notation| notation.parse().unwrap()),
    ]
}

prop_compose! {
    /// A patch of soup that may straddle any edge of a tile, leaf or grid.
    pub fn patterns()(
        seed: u64,
        left in -70..40i128,
        top in -70..40i128,
        width in 1..50i128,
        height in 1..50i128,
        density in 0.1..0.7f32,
    ) -> Pattern {
        Soup { seed, density, symmetry: Symmetry::C1 }.fill(Rect::new(Point::new(left, top), width, height))
    }
}
