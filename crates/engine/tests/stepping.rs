mod naive;
mod strategies;

use petri_engine::*;
use proptest::prelude::*;
use strategies::states;

const STEPPERS: [Option<StepperKind>; 4] =
    [Some(StepperKind::Dish), Some(StepperKind::Tiles), Some(StepperKind::HashLife), None];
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
fn strides() -> impl Strategy<Value = Vec<(usize, Method)>> {
    let methods = prop::sample::select(vec![Method::Advance, Method::Count, Method::Trace]);
    prop::collection::vec((1..20usize, methods), 1..4)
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
    fn every_stepper_and_vector_width_matches_the_naive_stepper(start in snapshots(), strides in strides()) {
        check_against_naive(start, &strides)?;
    }

    #[test]
    fn super_matches_the_naive_stepper(
        start in snapshots_with_states(states::in_family(Just(Family::Super))),
        strides in strides(),
    ) {
        check_against_naive(start, &strides)?;
    }
}

proptest! {
    #![proptest_config(strategies::seeded(150))]

    #[test]
    fn history_matches_the_naive_stepper(
        start in snapshots_with_states(states::in_family(Just(Family::History))),
        strides in strides(),
    ) {
        check_against_naive(start, &strides)?;
    }

    #[test]
    fn generations_match_the_naive_stepper(start in snapshots_with_states(states::generations()), strides in strides()) {
        check_against_naive(start, &strides)?;
    }

    #[test]
    fn rule_tables_match_the_naive_stepper(start in snapshots_with_states(states::tables()), strides in strides()) {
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

    #[test]
    fn steppers_agree_through_switches_edits_cancellations_and_collections(
        start in strategies::patterns(),
        acts in prop::collection::vec((1..6000u128, 1..200_000u64, prop::option::of(strategies::patterns())), 1..5),
    ) {
        let tiny = |pinned| Settings { memory_bytes: 400_000, pinned, ..Settings::default() };
        let mut reference = pinned(&Snapshot::of(start.clone()), Some(StepperKind::Tiles));
        let mut others = [tiny(None), tiny(Some(StepperKind::HashLife)), Settings::default()]
            .map(|settings| Universe::with_settings(Snapshot::of(start.clone()), settings));
        for (generations, budget, edit) in acts {
            let target = reference.generation() + generations;
            for universe in &mut others {
                // A far longer run, given up after one budget.
                let mut cancelled = Universe::with_settings(universe.snapshot(), tiny(Some(StepperKind::HashLife)));
                cancelled.advance_towards(target << 20, budget)?;
                if cancelled.generation() == universe.generation() {
                    prop_assert_eq!(after(&mut cancelled, 3), after(&mut Universe::new(universe.snapshot()), 3));
                }
                while universe.generation() < target {
                    universe.advance_towards(target, budget)?;
                }
            }
            let expected = after(&mut reference, generations);
            for universe in others.iter_mut().chain([&mut reference]) {
                prop_assert_eq!(&universe.pattern(), &expected);
                if let Some(edit) = &edit {
                    let edited = universe.snapshot().with_pattern(expected.blended(edit, Blend::Xor));
                    universe.restore(edited);
                }
            }
        }
    }
}

#[test]
fn large_dishes_agree_on_any_stepper_and_number_of_threads() {
    for (width, height) in [(1501, 1003), (130, 4500)] {
        let start = in_world(soup(7, width, height), &format!("B3/S23:T{width},{height}"));
        let run = |pinned, threads| {
            let mut universe =
                Universe::with_settings(start.clone(), Settings { pinned, threads, ..Settings::default() });
            let mut tallies = Vec::new();
            universe.trace_towards(21, Work::MAX, &mut tallies).unwrap();
            (tallies, after(&mut universe, 50))
        };
        let expected = run(Some(StepperKind::Tiles), 1);
        for (pinned, threads) in [(None, 1), (None, 3), (Some(StepperKind::Tiles), 3)] {
            assert!(run(pinned, threads) == expected, "{pinned:?} on {threads} threads");
        }
    }
}

#[test]
fn large_dishes_with_states_agree_on_any_stepper_and_number_of_threads() {
    let cells = soup(7, 150, 1203);
    for (rule, states) in
        [("LifeHistory", &[1, 2][..]), ("LifeSuper", &[1, 9, 13]), ("345/2/4", &[1]), ("WireWorld", &[1, 2, 3])]
    {
        let start = in_world(states::painted(&cells, states, 1), &format!("{rule}:T150,1203"));
        let run = |pinned, threads| {
            let settings = Settings { pinned: Some(pinned), threads, ..Settings::default() };
            let mut universe = Universe::with_settings(start.clone(), settings);
            let mut tallies = Vec::new();
            universe.trace_towards(21, Work::MAX, &mut tallies).unwrap();
            (tallies, after(&mut universe, 20))
        };
        let expected = run(StepperKind::Tiles, 1);
        for (pinned, threads) in [(StepperKind::Dish, 1), (StepperKind::Dish, 3), (StepperKind::Tiles, 3)] {
            assert!(run(pinned, threads) == expected, "{rule} in {pinned:?} on {threads} threads");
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
fn a_period_is_skipped_only_once_the_states_repeat_too() {
    // The live cells repeat from the start, but the marked glider takes a lap to leave its trail.
    let start = in_world(Pattern::from_picture(GLIDER).painted(5), "LifeHistory:T200,200");
    let mut stepped = pinned(&start, Some(StepperKind::Dish));
    stepped.trace_towards(1604, Work::MAX, &mut Vec::new()).unwrap();
    for stepper in STEPPERS {
        assert_eq!(after(&mut pinned(&start, stepper), (800 << 60) + 4), stepped.pattern(), "{stepper:?}");
    }
}

#[test]
fn states_that_the_rule_lacks_are_dropped() {
    let row = |last: State| (1..=last).map(|state| (Point::new(state.into(), 0), state)).collect::<Pattern>();
    for (rule, last_state) in [("Life", 1), ("/2/3", 2), ("LifeHistory", 6), ("LifeSuper", 25), ("/2/256", 255)] {
        assert_eq!(Universe::new(in_world(row(255), rule)).pattern(), row(last_state), "{rule}");
    }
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
fn a_busy_rule_table_shortens_its_passes_to_suit_the_budget() {
    let wires = states::painted(&soup(1, 300, 300), &[1, 2, 3, 3], 1);
    for (world, stepper) in [("WireWorld", StepperKind::Tiles), ("WireWorld:T300,300", StepperKind::Dish)] {
        let mut universe = pinned(&in_world(wires.clone(), world), Some(stepper));
        universe.advance(16).unwrap();
        let full_pass = universe.advance_towards(24, Work::MAX).unwrap();
        assert!(universe.advance_towards(32, 1000).unwrap() < full_pass / 3, "{stepper:?}");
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

/// Steps in small budgets, asks for half a snapshot between them, and returns the most work that one call did.
fn step_in_slices(universe: &mut Universe, target: Generation) -> Work {
    let mut most = 0;
    for call in 0.. {
        if universe.generation() == target {
            break;
        }
        most = most.max(universe.advance_towards(target, 100_000).unwrap());
        if call % 7 == 0 {
            universe.pattern_within(10_000);
        }
    }
    most
}

#[test]
fn threads_share_hashlife_through_growth_collections_and_pauses() {
    let start = Snapshot::of(soup(5, 700, 700));
    let expected = after(&mut pinned(&start, Some(StepperKind::Tiles)), 1000);
    for (threads, memory_bytes) in [(1, 8_000_000), (2, 8_000_000), (4, 30_000_000), (4, 500_000_000)] {
        let settings = Settings { threads, memory_bytes, pinned: Some(StepperKind::HashLife), ..Settings::default() };
        let mut universe = Universe::with_settings(start.clone(), settings);
        step_in_slices(&mut universe, 1000);
        assert_eq!(universe.population(), expected.population());
        assert_eq!(universe.pattern(), expected, "{threads} threads, {memory_bytes} bytes");
    }
}

#[test]
fn moving_a_large_pattern_in_and_out_of_any_stepper_keeps_to_the_budget() {
    let cells = soup(6, 6000, 6000);
    let mut outcomes = Vec::new();
    for (world, stepper) in
        [("Life:T6100,6100", StepperKind::Dish), ("Life", StepperKind::Tiles), ("Life", StepperKind::HashLife)]
    {
        let mut universe = pinned(&in_world(cells.clone(), world), Some(stepper));
        assert!(universe.advance_towards(1, 100_000).unwrap() < 2_000_000, "{stepper:?}");
        assert!(step_in_slices(&mut universe, 1) < 2_000_000, "{stepper:?}");
        let mut pauses = 0;
        while universe.pattern_within(100_000).is_none() {
            pauses += 1;
        }
        assert!(pauses > 10, "{stepper:?}");
        outcomes.push(universe.pattern());
    }
    assert!(outcomes[0] == outcomes[1] && outcomes[1] == outcomes[2]);
}

#[test]
fn a_long_leap_shows_its_progress() {
    let mut universe = pinned(&Snapshot::of(soup(5, 200, 200)), Some(StepperKind::HashLife));
    let mut seen = Vec::new();
    while universe.generation() == 0 {
        seen.push(universe.generations_under_way());
        universe.advance_towards(1024, 100_000).unwrap();
    }
    assert!(seen.is_sorted() && seen.iter().all(|&generations| generations <= 1024));
    assert!(seen.iter().any(|generations| (100..900).contains(generations)), "{seen:?}");
}

#[test]
fn threads_do_not_change_a_soup_on_the_plane() {
    let start = Snapshot::of(soup(1, 1200, 1200));
    let run = |threads| {
        let mut universe = Universe::with_settings(start.clone(), Settings { threads, ..Settings::default() });
        after(&mut universe, 300)
    };
    assert_eq!(run(1), run(4));
}

#[test]
fn a_glider_crosses_a_small_torus_in_96_generations() {
    let start = in_world(Pattern::from_picture(GLIDER), "B3/S23:T8,6");
    let mut universe = Universe::new(start.clone());
    assert_eq!((1..).find(|_| after(&mut universe, 1) == start.pattern), Some(96));
}

#[test]
fn a_glider_flies_to_generation_two_to_the_hundred() {
    let glider = Pattern::from_picture(GLIDER);
    let mut universe = Universe::new(Snapshot::of(glider.clone()));
    assert_eq!(after(&mut universe, (1 << 100) + 12), glider.translated(Point::diagonal((1 << 98) + 3)));
}

#[test]
fn a_repeating_dish_skips_whole_periods() {
    let glider = Pattern::from_picture(GLIDER);
    for world in ["B3/S23:T64,64", "B3/S23:T2000,2000", "B3/S23:K20*,20"] {
        let mut universe = Universe::new(in_world(glider.clone(), world));
        assert_eq!(after(&mut universe, (160_000 << 60) + 4), glider.translated(Point::diagonal(1)), "{world}");
    }
}

#[test]
fn the_choice_of_stepper_follows_the_pattern() {
    let mut universe = Universe::new(Snapshot::of(Pattern::from_picture(GENESIS)));
    universe.advance(1 << 40).unwrap();
    assert_eq!(universe.stepper(), Some(StepperKind::HashLife));
    assert_eq!(universe.population(), 116u32.into());

    // Dense and growing, but asleep behind its front.
    let mut universe = Universe::new(in_world(Pattern::from_picture("o"), "B12345678/S012345678"));
    assert!(universe.advance_towards(1 << 40, Work::MAX).unwrap() < 50_000_000);

    let mut universe = Universe::new(Snapshot::of(soup(2, 1000, 1000)));
    universe.advance(500).unwrap();
    assert_eq!(universe.stepper(), Some(StepperKind::Tiles));

    let mut universe = Universe::new(in_world(soup(2, 1000, 1000), "B3/S23:T1000,1000"));
    universe.advance(500).unwrap();
    assert_eq!(universe.stepper(), Some(StepperKind::Dish));
}

#[test]
fn a_run_in_stages_does_less_work_if_it_is_known_to_go_on() {
    let gliders: Pattern = (0..2500)
        .flat_map(|i| Pattern::from_picture(GLIDER).translated(Point::new(i % 50, i / 50) * 64).cells())
        .collect();
    let work_in_stages = |universe: &mut Universe| -> Work {
        (1..=20).map(|stage| universe.advance_towards(1024 * stage, Work::MAX).unwrap()).sum()
    };
    let mut told = Universe::new(Snapshot::of(gliders.clone()));
    told.set_open_ended(true);
    let mut untold = Universe::new(Snapshot::of(gliders));
    let told_work = work_in_stages(&mut told);
    let untold_work = work_in_stages(&mut untold);
    assert!(2 * told_work < untold_work, "{told_work} against {untold_work}");
    assert_eq!(told.pattern(), untold.pattern());
}

#[test]
fn quiet_regions_cost_nothing() {
    let blinkers: Pattern = (0..30_000).map(|i| Point::new(i / 3 % 100 * 10 + i % 3, i / 300 * 10)).collect();
    let glider = Pattern::from_picture(GLIDER).translated(Point::diagonal(2000));
    let work = |pattern| {
        let mut universe = pinned(&Snapshot::of(pattern), Some(StepperKind::Tiles));
        universe.advance(32).unwrap();
        universe.advance_towards(1032, Work::MAX).unwrap()
    };
    assert!(work(blinkers.blended(&glider, Blend::Or)) < 2 * work(glider));
}

#[test]
fn populations_are_exact_beyond_64_bits() {
    // Under this rule one cell fills a square of side 2n + 1 by generation n.
    let mut universe = Universe::new(in_world(Pattern::from_picture("o"), "B12345678/S012345678"));
    universe.advance(1 << 70).unwrap();
    assert_eq!(universe.population(), Population::from((1u128 << 71) + 1).pow(2));
}

#[test]
fn a_solid_block_is_counted_exactly_at_every_vector_width() {
    let solid = Soup { density: 1.0, ..Soup::new(0) }.fill(Rect::new(Point::diagonal(-300), 600, 601));
    let start = in_world(solid, "B/S012345678:T600,601");
    for settings in every_stepper_at_every_level() {
        let mut universe = Universe::with_settings(start.clone(), settings);
        let mut populations = Vec::new();
        universe.count_towards(1, Work::MAX, &mut populations).unwrap();
        assert_eq!(populations, [360_600], "{settings:?}");
        assert_eq!(universe.population(), 360_600u32.into(), "{settings:?}");
    }
}

#[test]
fn limits_stop_a_run_at_a_whole_generation() {
    let glider = Pattern::from_picture(GLIDER);
    let mut universe = Universe::new(Snapshot::of(glider.clone()));
    assert_eq!(universe.advance(Generation::MAX), Err(StepError::GenerationLimit));
    assert_eq!(universe.advance(1 << 124), Err(StepError::CoordinateLimit));
    assert_eq!(universe.population(), 5u32.into());
    assert!(universe.pattern().bounds().unwrap().is_in_range());

    let near_the_limit = Snapshot::of(glider.translated(Point::diagonal(COORDINATE_LIMIT - 200)));
    for stepper in STEPPERS {
        let mut universe = pinned(&near_the_limit, stepper);
        assert_eq!(universe.advance(2000), Err(StepError::CoordinateLimit));
        assert!(universe.pattern().bounds().unwrap().is_in_range());
    }

    let explosive = in_world(soup(3, 20, 20), "B2/S");
    let mut universe =
        Universe::with_settings(explosive.clone(), Settings { memory_bytes: 300_000, ..Settings::default() });
    assert_eq!(universe.advance(100_000), Err(StepError::OutOfMemory));
    assert_eq!(universe.pattern(), after(&mut Universe::new(explosive), universe.generation()));
}

#[test]
fn leaps_that_were_shortened_for_lack_of_memory_lengthen_again() {
    const TARGET: Generation = 1 << 60;
    let start = Snapshot::of(soup(1, 1024, 1024));
    let mut universe =
        Universe::with_settings(start.clone(), Settings { memory_bytes: 1_000_000, ..Settings::default() });
    universe.advance_towards(TARGET, 1_000_000_000).unwrap();
    assert_eq!(universe.generation(), TARGET);
    assert_eq!(universe.pattern(), after(&mut Universe::new(start), TARGET));
}
