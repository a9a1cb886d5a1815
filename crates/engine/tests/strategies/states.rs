//! Random rules with more states than two, and cells for them.

use petri_engine::{Family, Pattern, Rule, State};
use proptest::prelude::*;
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

/// A rule, and the states that a pattern starts in. Few are likely, since how many there are decides how it is stepped.
pub fn rules_with_states(family: impl Strategy<Value = Rule>) -> impl Strategy<Value = (Rule, Vec<State>)> {
    family.prop_flat_map(|rule| {
        let last = rule.last_state();
        let any_state = prop_oneof![2 => 1..=last, 1 => Just(1), 1 => Just(last)];
        let states = prop_oneof![
            1 => (1..=last.min(7)).prop_map(|highest| Vec::from_iter(1..=highest)),
            2 => prop::collection::vec(any_state, 1..6),
            1 => Just(Vec::from_iter(1..=last)),
        ];
        (Just(rule), states)
    })
}

pub fn in_family(family: impl Strategy<Value = Family>) -> impl Strategy<Value = Rule> {
    (super::rules(), family).prop_filter_map("B0", |(rule, family)| rule.with_family(family))
}

pub fn generations() -> impl Strategy<Value = Rule> {
    let last_state = prop_oneof![4 => 2..10u8, 1 => 10..=255u8, 1 => Just(255)];
    in_family(last_state.prop_map(|last_state| Family::Generations { last_state }))
}

pub fn tables() -> impl Strategy<Value = Rule> {
    let shapes = vec![("Moore", 8), ("hexagonal", 6), ("vonNeumann", 4), ("oneDimensional", 2)];
    let last_state = prop::sample::select(vec![1, 2, 3, 4, 8, 200]);
    prop_oneof![
        1 => "WireWorld|Langtons-Ant".prop_map(|name| name.parse().unwrap()),
        4 => (prop::sample::select(shapes), last_state, any::<u64>())
            .prop_map(|((shape, neighbours), last_state, seed)| random_table(shape, neighbours, last_state, seed)),
    ]
}

/// Each line asks about the middle cell and two others, so that lines often match.
fn random_table(shape: &str, neighbours: usize, last_state: State, seed: u64) -> Rule {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
    let states: Vec<String> = (0..=last_state).map(|state| state.to_string()).collect();
    let mut text = format!("@RULE Random\n@TABLE\nn_states:{}\nneighborhood:{shape}\nsymmetries:none\n", states.len());
    for place in 0..=neighbours {
        text += &format!("var any{place}={{{}}}\n", states.join(","));
    }
    let used = [0, 0, 1, last_state, last_state / 2, last_state - 1];
    for _ in 0..8 {
        let mut line: Vec<String> = (0..=neighbours).map(|place| format!("any{place}")).collect();
        line[0] = used[rng.random_range(0..6)].to_string();
        line[rng.random_range(1..=neighbours)] = used[rng.random_range(0..6)].to_string();
        // Some neighbour is not 0, so that empty space stays empty.
        line[rng.random_range(1..=neighbours)] = used[rng.random_range(2..6)].max(1).to_string();
        text += &format!("{},{}\n", line.join(","), used[rng.random_range(0..6)]);
    }
    Rule::from_rule_file(&text).unwrap()
}

/// The same cells, each in one of these states.
pub fn painted(cells: &Pattern, states: &[State], seed: u64) -> Pattern {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
    cells.cells().into_iter().map(|cell| (cell, states[rng.random_range(0..states.len())])).collect()
}
