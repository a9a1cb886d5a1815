//! HashLife under rules with more than two states.

mod naive;
#[allow(dead_code)]
mod strategies;

use petri_engine::*;
use proptest::prelude::*;
use strategies::states;

fn in_hashlife(start: &Snapshot, settings: Settings) -> Universe {
    Universe::with_settings(start.clone(), Settings { pinned: Some(StepperKind::HashLife), ..settings })
}

fn on_the_plane(pattern: Pattern, rule: Rule) -> Snapshot {
    Snapshot { pattern, world: World { rule, grid: Grid::ENDLESS }, generation: 0 }
}

/// A table whose next state is the sum of the neighbours times their weights, so that every place and state matters.
fn weighted_sum(states: usize, weights: &[usize]) -> Rule {
    let mut nodes = Vec::new();
    for (level, weight) in weights.iter().enumerate() {
        // A node for each sum so far, but only 0 at the root.
        let sums = if level + 1 == weights.len() { 1 } else { states };
        let first_below = level.saturating_sub(1) * states;
        for sum in 0..sums {
            let entries = (0..states).map(|state| format!(" {}", first_below + (sum + weight * state) % states));
            nodes.push(format!("{}{}\n", level + 1, entries.collect::<String>()));
        }
    }
    let neighbours = weights.len() - 1;
    let head = format!("num_states={states}\nnum_neighbors={neighbours}\nnum_nodes={}", nodes.len());
    Rule::from_rule_file(&format!("@RULE Sum\n@TREE\n{head}\n{}", nodes.concat())).unwrap()
}

fn rules() -> impl Strategy<Value = Rule> {
    let sizes = prop::sample::select(vec![2, 3, 7, 40, 256]);
    let weights = prop_oneof![prop::collection::vec(0..5usize, 5), prop::collection::vec(0..5usize, 9)];
    prop_oneof![
        states::in_family(Just(Family::History)),
        states::in_family(Just(Family::Super)),
        states::generations(),
        states::tables(),
        (sizes, weights).prop_map(|(states, weights)| weighted_sum(states, &weights)),
    ]
}

proptest! {
    #![proptest_config(strategies::seeded(100))]

    #[test]
    fn every_family_matches_the_naive_stepper_whatever_the_memory_and_the_pauses(
        (rule, states) in states::rules_with_states(rules()),
        seed: u64,
        cells in strategies::patterns(),
        shift in -40..40i128,
        strides in prop::collection::vec(prop_oneof![1..20u128, Just(32)], 1..3),
        memory_bytes in prop::sample::select(vec![500_000, 1 << 30]),
        budget in prop::sample::select(vec![1, 20_000, Work::MAX]),
        vector_level in prop::sample::select(VectorLevel::available()),
    ) {
        let mut expected = on_the_plane(states::painted(&cells, &states, seed).translated(Point::new(shift, 3)), rule);
        let mut universe = in_hashlife(&expected, Settings { memory_bytes, vector_level, ..Settings::default() });
        for stride in strides {
            for _ in 0..stride {
                expected = naive::step(&expected);
            }
            while universe.generation() < expected.generation {
                universe.advance_towards(expected.generation, budget)?;
            }
            let counted = naive::counted_cells(&expected);
            prop_assert_eq!(universe.stepper(), Some(StepperKind::HashLife));
            prop_assert_eq!(universe.population(), counted.population());
            prop_assert_eq!(universe.bounds(), counted.bounds());
            prop_assert_eq!(&universe.snapshot(), &expected);
        }
    }
}

#[test]
fn threads_that_share_a_small_store_match_the_naive_stepper() {
    let named = ["LifeHistory", "LifeSuper", "345/2/4"].map(|name| name.parse().unwrap());
    for rule in named.into_iter().chain([weighted_sum(3, &[1, 2, 1, 1, 2])]) {
        let cells = Soup::new(2).fill(Rect::new(Point::ZERO, 150, 150));
        let start = on_the_plane(states::painted(&cells, &[1, 1, 2, rule.last_state()], 1), rule);
        // Cells far away make the store large enough to share, and the naive stepper need not see them.
        let ballast = Soup::new(3).fill(Rect::new(Point::diagonal(1000), 700, 700));
        let with_ballast = on_the_plane(start.pattern.blended(&ballast, Blend::Or), rule);
        let settings = Settings { memory_bytes: 10_000_000, threads: 3, ..Settings::default() };
        let mut universe = in_hashlife(&with_ballast, settings);
        let pool = rayon::ThreadPoolBuilder::new().num_threads(3).build().unwrap();
        pool.install(|| universe.advance(32)).unwrap();
        let expected = (0..32).fold(start, |snapshot, _| naive::step(&snapshot));
        let near = Rect::new(Point::diagonal(-100), 400, 400);
        assert!(universe.pattern().clipped(near) == expected.pattern, "{rule}");
    }
}

/// 4^40 copies of a pattern within 32 cells of the origin, 64 cells apart.
fn repeated(unit: &Pattern) -> Pattern {
    let repeat = |plane: Pattern| {
        let (mut square, level) = plane.to_square(Point::ZERO);
        assert_eq!(level, LEAF_LEVEL + 1);
        for _ in 0..40 {
            square = Square::join([square.clone(), square.clone(), square.clone(), square]);
        }
        Pattern::from_square(square, level + 40, Point::ZERO)
    };
    Pattern::from_planes(unit.planes().into_iter().map(repeat).collect())
}

#[test]
fn a_huge_pattern_with_states_stays_a_shared_tree() {
    let blinker = Pattern::from_picture("ooo");
    let ring = Pattern::from_picture(".oooo. o....o .oooo.").painted(3);
    let electron = [(Point::new(1, 0), 2), (Point::new(2, 0), 1)].into_iter().collect();
    let clock = ring.blended(&electron, Blend::Or);
    for (rule, unit) in [("LifeHistory", blinker.clone()), ("LifeSuper", blinker.painted(9)), ("WireWorld", clock)] {
        let rule: Rule = rule.parse().unwrap();
        let mut universe = in_hashlife(&on_the_plane(repeated(&unit), rule), Settings::default());
        // The periods are 2 and 10.
        universe.advance(10_000_000_003).unwrap();
        let later = (0..13).fold(on_the_plane(unit, rule), |snapshot, _| naive::step(&snapshot));
        let expected = repeated(&later.pattern);
        assert_eq!(universe.population(), rule.counted_cells(&expected).population());
        assert_eq!(universe.bounds(), rule.counted_cells(&expected).bounds());
        assert!(universe.pattern() == expected, "{rule}");
        assert!(universe.pattern().bytes_beyond(&Pattern::default()) < 1 << 20);
    }
}

#[test]
fn a_trail_is_kept_but_not_counted() {
    let glider = Pattern::from_picture(".o. ..o ooo");
    let mut universe = in_hashlife(&on_the_plane(glider.clone(), "LifeHistory".parse().unwrap()), Settings::default());
    universe.advance(4 << 50).unwrap();
    assert_eq!(universe.population(), 5u8.into());
    assert_eq!(universe.bounds(), glider.translated(Point::diagonal(1 << 50)).bounds());
    assert_eq!(universe.pattern().state_at(Point::diagonal(1 << 49) + Point::new(1, 2)), 2);
}

#[test]
fn growing_trails_reach_hashlife_however_late_they_start() {
    for seed in 0..3 {
        let soup = Soup::new(seed).fill(Rect::new(Point::ZERO, 200, 200));
        let mut universe = Universe::new(on_the_plane(soup, "LifeHistory".parse().unwrap()));
        universe.advance_towards(1 << 40, 1_000_000_000).unwrap();
        assert_eq!(universe.generation(), 1 << 40, "seed {seed}");
    }
}
