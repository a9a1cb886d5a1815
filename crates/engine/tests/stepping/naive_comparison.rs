//! Every stepper gives the cells that the naive one does.

use petri_engine::*;
use proptest::prelude::*;

use crate::strategies::{self, states};
use crate::{GENESIS, GLIDER, after, every_stepper_at_every_level, in_world, naive, pinned, soup};

prop_compose! {
    /// On a bounded grid, the soup is wound round into it.
    fn snapshots()(
        pattern in strategies::patterns(),
        rule in strategies::rules(),
        grid in strategies::grids(),
        generation in 0..2u128,
    ) -> Snapshot {
        let area = grid.rect();
        let wound = |cell: Point| {
            let Point { x, y } = cell - area.min;
            area.min + Point::new(x.rem_euclid(area.width()), y.rem_euclid(area.height()))
        };
        let pattern = if grid.is_endless() { pattern } else { pattern.cells().into_iter().map(wound).collect() };
        Snapshot { pattern, world: World { rule, grid }, generation }
    }
}

fn snapshots_with_states(family: impl Strategy<Value = Rule>) -> impl Strategy<Value = Snapshot> {
    (snapshots(), states::rules_with_states(family), any::<u64>()).prop_map(|(start, (rule, states), seed)| Snapshot {
        pattern: states::painted(&start.pattern, &states, seed),
        world: World { rule, ..start.world },
        ..start
    })
}

#[derive(Clone, Copy, Debug)]
enum Method {
    Advance,
    Count,
    Trace,
}

/// How many generations to step at once, and how.
fn strides(longest: usize, most: usize) -> impl Strategy<Value = Vec<(usize, Method)>> {
    let methods = prop::sample::select(vec![Method::Advance, Method::Count, Method::Trace]);
    prop::collection::vec((1..=longest, methods), 1..=most)
}

/// Steps from the first of some successive generations to the last, and compares all that the universe tells.
fn check_stride(
    universe: &mut Universe,
    method: Method,
    history: &[Snapshot],
    counted: &[Pattern],
) -> Result<(), TestCaseError> {
    let last = &history[history.len() - 1];
    let mut expected = Vec::new();
    for [before, now] in counted.array_windows() {
        let changes = now.blended(before, Blend::Xor).cell_count();
        expected.push(Tally { population: now.cell_count(), changes });
    }
    match method {
        Method::Advance => universe.advance(last.generation - universe.generation())?,
        Method::Count => {
            let mut populations = Vec::new();
            universe.count_towards(last.generation, Work::MAX, &mut populations)?;
            prop_assert_eq!(populations, expected.iter().map(|tally| tally.population).collect::<Vec<_>>());
        }
        Method::Trace => {
            let mut tallies = Vec::new();
            universe.trace_towards(last.generation, Work::MAX, &mut tallies)?;
            prop_assert_eq!(tallies, expected);
        }
    }
    prop_assert_eq!(universe.population(), counted[counted.len() - 1].population());
    prop_assert_eq!(universe.bounds(), counted[counted.len() - 1].bounds());
    prop_assert_eq!(&universe.snapshot(), last);
    Ok(())
}

fn check_against_naive(start: Snapshot, strides: &[(usize, Method)]) -> Result<(), TestCaseError> {
    let total: usize = strides.iter().map(|(stride, _)| stride).sum();
    let mut history = vec![start.clone()];
    for generation in 0..total {
        history.push(naive::step(&history[generation]));
    }
    let counted: Vec<Pattern> = history.iter().map(naive::counted_cells).collect();
    for settings in every_stepper_at_every_level() {
        let mut universe = Universe::with_settings(start.clone(), settings);
        prop_assert_eq!(universe.population(), counted[0].population());
        prop_assert_eq!(universe.bounds(), counted[0].bounds());
        let mut done = 0;
        for &(stride, method) in strides {
            let stepped = done..=done + stride;
            if let Err(failure) = check_stride(&mut universe, method, &history[stepped.clone()], &counted[stepped]) {
                return Err(TestCaseError::fail(format!("{settings:?}: {failure}")));
            }
            done += stride;
        }
    }
    Ok(())
}

proptest! {
    #![proptest_config(strategies::seeded(300))]

    #[test]
    fn every_stepper_and_vector_width_matches_the_naive_stepper(start in snapshots(), strides in strides(19, 3)) {
        check_against_naive(start, &strides)?;
    }

    #[test]
    fn super_matches_the_naive_stepper(
        start in snapshots_with_states(states::in_family(Just(Family::Super))),
        strides in strides(19, 3),
    ) {
        check_against_naive(start, &strides)?;
    }
}

proptest! {
    #![proptest_config(strategies::seeded(150))]

    #[test]
    fn history_matches_the_naive_stepper(
        start in snapshots_with_states(states::in_family(Just(Family::History))),
        strides in strides(19, 3),
    ) {
        check_against_naive(start, &strides)?;
    }

    #[test]
    fn generations_match_the_naive_stepper(start in snapshots_with_states(states::generations()), strides in strides(19, 3)) {
        check_against_naive(start, &strides)?;
    }

    #[test]
    fn rule_tables_match_the_naive_stepper(start in snapshots_with_states(states::tables()), strides in strides(19, 3)) {
        check_against_naive(start, &strides)?;
    }
}

proptest! {
    #![proptest_config(strategies::seeded(40))]

    #[test]
    fn tiles_sleep_and_wake_rightly_on_any_grid(
        grid in strategies::grids(),
        rule in "Life|tlife",
        seed: u64,
        strides in prop::collection::vec(1..90u128, 4),
    ) {
        let corner = if grid.is_finite() { grid.rect().min } else { Point::ZERO };
        let pattern = Soup::new(seed).fill(Rect::new(corner, 14, 14)).clipped(grid.rect());
        let mut expected = Snapshot { pattern, world: World { grid, rule: rule.parse()? }, generation: 0 };
        let mut universe = pinned(&expected, Some(StepperKind::Tiles));
        for stride in strides {
            for _ in 0..stride {
                expected = naive::step(&expected);
            }
            prop_assert_eq!(&after(&mut universe, stride), &expected.pattern);
        }
    }

    /// Long enough for cells to settle, to cross into new patches, and to be counted after a time of not being.
    #[test]
    fn scattered_cells_on_the_plane_match_the_naive_stepper(
        soups in prop::collection::vec((any::<u64>(), -70..70i128, -70..70i128), 1..4),
        rule in "Life|tlife|HighLife|B2-a/S12|B013/S2",
        generation in 0..2u128,
        strides in strides(40, 4),
    ) {
        let mut pattern = Pattern::default();
        for (seed, left, top) in soups {
            pattern = pattern.blended(&Soup::new(seed).fill(Rect::new(Point::new(left, top), 7, 7)), Blend::Or);
        }
        check_against_naive(Snapshot { generation, ..in_world(pattern, &rule) }, &strides)?;
    }

    #[test]
    fn tiles_with_states_sleep_and_wake_rightly_on_any_grid(
        grid in strategies::grids(),
        (rule, states) in states::rules_with_states(
            "LifeHistory|LifeSuper|23/3/3|345/3/6|WireWorld|Langtons-Ant".prop_map(|name| name.parse().unwrap()),
        ),
        seed: u64,
        strides in prop::collection::vec(1..70u128, 4),
    ) {
        let corner = if grid.is_finite() { grid.rect().min } else { Point::ZERO };
        let cells = Soup::new(seed).fill(Rect::new(corner, 14, 14)).clipped(grid.rect());
        let pattern = states::painted(&cells, &states, seed);
        let mut expected = Snapshot { pattern, world: World { grid, rule }, generation: 0 };
        let mut universe = pinned(&expected, Some(StepperKind::Tiles));
        for stride in strides {
            for _ in 0..stride {
                expected = naive::step(&expected);
            }
            prop_assert_eq!(&after(&mut universe, stride), &expected.pattern);
            prop_assert_eq!(universe.population(), naive::counted_cells(&expected).population());
        }
    }
}

#[test]
fn small_tiles_agree_with_large_ones_as_ships_fly_off_and_patches_are_swept() {
    for rule in ["Life", "HighLife", "tlife", "Just Friends"] {
        let start = in_world(soup(4, 150, 150), rule);
        let run = |pinned, vector_level| {
            let settings = Settings { pinned: Some(pinned), vector_level, ..Settings::default() };
            let mut universe = Universe::with_settings(start.clone(), settings);
            let mut tallies = Vec::new();
            universe.advance(1501).unwrap();
            universe.trace_towards(6000, Work::MAX, &mut tallies).unwrap();
            (tallies, universe.pattern())
        };
        let expected = run(StepperKind::Tiles, VectorLevel::default());
        for level in VectorLevel::available() {
            assert!(run(StepperKind::SmallTiles, level) == expected, "{rule} with {level:?}");
        }
    }
}

#[test]
fn an_envelope_outlasts_the_sweeping_of_empty_tiles() {
    let start = in_world(Pattern::from_picture(GLIDER), "LifeHistory");
    let trail = after(&mut pinned(&start, Some(StepperKind::Tiles)), 40_000);
    assert!((0..10_000).all(|step| trail.state_at(Point::new(step + 1, step)) == 2));
}

#[test]
fn a_restored_universe_makes_room_for_new_states() {
    let mut universe = Universe::new(in_world(Pattern::from_picture(GENESIS), "LifeSuper"));
    for state in [3, 13, 1] {
        universe.advance(64).unwrap();
        let mut expected = universe.snapshot().with_pattern(Pattern::from_picture(GENESIS).painted(state));
        universe.restore(expected.clone());
        for _ in 0..32 {
            expected = naive::step(&expected);
        }
        assert_eq!(after(&mut universe, 32), expected.pattern, "state {state}");
    }
}

#[test]
fn tiles_agree_with_the_dish_as_soups_settle_under_every_kind_of_circuit() {
    for rule in ["Life", "HighLife", "B2/S34H", "tlife", "Just Friends", "B013/S2"] {
        let start = in_world(soup(4, 200, 200), &format!("{rule}:T1200,1200"));
        let dish = after(&mut pinned(&start, Some(StepperKind::Dish)), 401);
        let tiles = after(&mut pinned(&start, Some(StepperKind::Tiles)), 401);
        assert_eq!(dish, tiles, "{rule}");
    }
}

#[test]
fn a_glider_crosses_a_small_torus_in_96_generations() {
    let start = in_world(Pattern::from_picture(GLIDER), "B3/S23:T8,6");
    let mut universe = Universe::new(start.clone());
    assert_eq!((1..).find(|_| after(&mut universe, 1) == start.pattern), Some(96));
}
