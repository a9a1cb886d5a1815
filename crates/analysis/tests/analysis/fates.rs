use petri_analysis::*;
use petri_engine::*;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use crate::scenes::*;

#[track_caller]
fn check(start: &Snapshot, verdict: Verdict, generation: Generation) {
    let fate = fate(start);
    assert_eq!(fate.verdict, verdict);
    assert_eq!(fate.generation, generation);
}

fn oscillates(period: u64) -> Verdict {
    Verdict::Oscillates { period: period.into() }
}

fn in_place(period: u64) -> Motion {
    Motion { period, shift: Point::ZERO }
}

fn repeats(from: &Snapshot, motion: Motion) -> bool {
    later(from, motion.period.into()).pattern == from.pattern.translated(motion.shift)
}

fn census(start: &Snapshot) -> Vec<(String, usize)> {
    let mut lab = Lab::new(start.world.rule);
    let (_, ash) = lab.fate(start, DEFAULT_LIMIT);
    lab.census(&ash).rows.into_iter().map(|row| (row.apgcode, row.places.len())).collect()
}

#[track_caller]
fn check_census(start: &Snapshot, expected: &[(&str, usize)]) {
    assert_eq!(census(start), expected.iter().map(|&(code, count)| (code.to_owned(), count)).collect::<Vec<_>>());
}

#[test]
fn each_verdict() {
    check(&picture(""), Verdict::Dies, 0);
    check(&picture("......o. oo...... .o...ooo"), Verdict::Dies, 130);
    check(&picture("oo o."), Verdict::Still, 1);
    check(&picture("ooo .o."), oscillates(2), 9);
    check(&picture("oooooooooo"), oscillates(15), 2);
    check(&picture(GLIDER), Verdict::Travels(Motion { period: 4, shift: Point::diagonal(1) }), 0);
    check(&picture(GENESIS), Verdict::Escapes { spaceships: 6 }, 1103);
    assert!(matches!(fate(&rle(GOSPER_GUN)).verdict, Verdict::Grows(Motion { period: 30, shift: Point::ZERO })));
    let switch_engine = rle(SWITCH_ENGINE);
    assert!(matches!(fate(&switch_engine).verdict, Verdict::Grows(motion) if motion.speed() == "c/12"));
    assert_eq!(fate(&picture(GLIDER)).apgcode.as_deref(), Some("xq4_153"));
}

#[test]
fn the_answer_is_the_same_from_any_generation() {
    for start in [1, 500, 1102, 1103] {
        check(&later(&picture(GENESIS), start), Verdict::Escapes { spaceships: 6 }, 1103);
    }
}

#[test]
fn a_distant_collision_is_not_an_escape() {
    let doomed = with(picture(GLIDER), "oo oo", 20_000, 20_000);
    assert!(fate(&doomed).generation > 79_000);
    let too_soon = fate_within(&doomed, 10_000);
    assert_eq!(too_soon.verdict, Verdict::Undecided { halt: Halt::GenerationLimit, growth: Some(Growth::Level) });
    assert_eq!(too_soon.generation, 10_000);
    let beyond_any_run = with(picture(GLIDER), "oo oo", 1 << 80, 1 << 80);
    assert!(matches!(fate_within(&beyond_any_run, 10_000).verdict, Verdict::Undecided { .. }));
}

#[test]
fn a_population_that_swings_wildly_has_no_trend() {
    let replicator = rle("x = 5, y = 5, rule = B36/S23\n2b3o$bo2bo$o3bo$o2bo$3o!");
    for limit in [3000, 4096, 10_000] {
        assert!(matches!(fate_within(&replicator, limit).verdict, Verdict::Undecided { growth: None, .. }), "{limit}");
    }
}

#[test]
fn a_gun_whose_stream_will_meet_something_is_not_yet_growing() {
    let on_the_lane = with(rle(GOSPER_GUN), "oo oo", 5014, 5000);
    assert!(matches!(fate_within(&on_the_lane, 5000).verdict, Verdict::Undecided { growth: Some(Growth::Linear), .. }));
    let under_fire = with(rle(GOSPER_GUN), GLIDER, -5000, -5010);
    assert!(matches!(fate_within(&under_fire, 5000).verdict, Verdict::Undecided { .. }));
    assert!(matches!(fate(&with(rle(GOSPER_GUN), "oo oo", -5000, 5000)).verdict, Verdict::Grows(_)));
}

#[test]
fn dishes_and_other_rules() {
    check(&in_world(picture(GLIDER), "B3/S23:T8,6"), oscillates(96), 0);
    check(&in_world(picture(GLIDER), "B3/S23:T131,127"), oscillates(4 * 131 * 127), 0);
    assert_eq!(fate(&in_world(picture(GLIDER), "B3/S23:P20,20")).verdict, Verdict::Still);
    check(&in_world(picture(GENESIS), "AntiLife"), Verdict::Escapes { spaceships: 6 }, 1103);
    let strobing = in_world(picture("o"), "B0/S");
    let Fate { verdict, generation, .. } = fate(&strobing);
    let Verdict::Oscillates { period } = verdict else { panic!("{verdict:?}") };
    assert!(repeats(&later(&strobing, generation), in_place(period.try_into().unwrap())));
}

#[test]
fn the_census_separates_as_catagolue_does() {
    let ash =
        [("xs4_33", 8), ("xq4_153", 6), ("xp2_7", 4), ("xs6_696", 4), ("xs5_253", 1), ("xs6_356", 1), ("xs7_2596", 1)];
    check_census(&picture(GENESIS), &ash);
    check_census(&picture("ooo .o."), &[("xp2_7", 4)]);
    check_census(&picture("oo.oo oo.oo"), &[("xs4_33", 2)]);
    check_census(&picture("oo.. o..o ..oo"), &[("xs6_39c", 1)]);
    check_census(&picture("oo.. o... ...o ..oo"), &[("xp2_318c", 1)]);
    check_census(&picture("oooooooooo"), &[("xp15_4r4z4r4", 1)]);
    let mut corners = in_world(Snapshot::default(), "B3/S23:T20,20");
    for (x, y) in [(-10, -10), (9, -10), (-10, 9), (9, 9)] {
        corners = with(corners, "o", x, y);
    }
    check_census(&corners, &[("xs4_33", 1)]);
}

#[test]
fn under_a_hexagonal_rule_an_object_has_one_name_in_all_twelve_orientations() {
    let hexagonal = |cells: Pattern| in_world(Snapshot::of(cells), "B2/S34H");
    for domino in ["oo", "o o", "o. .o"] {
        check_census(&hexagonal(Pattern::from_picture(domino)), &[("xp2_3", 1)]);
    }
    let search = Search { rule: "B2/S34H".parse().unwrap(), ..Search::default() };
    for seed in 0..40 {
        let mut cells = search.soup(seed).pattern.cells();
        let expected = census(&hexagonal(cells.iter().copied().collect()));
        for _ in 0..6 {
            cells = cells.iter().map(|cell| Point::new(cell.x - cell.y, cell.x)).collect();
            let turned: Pattern = cells.iter().copied().collect();
            assert_eq!(census(&hexagonal(turned.oriented(Orientation::TRANSPOSE))), expected, "soup {seed}");
            assert_eq!(census(&hexagonal(turned)), expected, "soup {seed}");
        }
    }
}

#[test]
fn pointing_at_an_object_identifies_it() {
    let scene = with(picture("oo.oo oo.oo"), GLIDER, 20, 0);
    let mut lab = Lab::new(Rule::LIFE);
    assert_eq!(lab.object_at(&scene, Point::new(4, 0)), Some(Pattern::from_picture("...oo ...oo")));
    assert_eq!(lab.object_at(&scene, Point::new(12, 0)), None);
    let glider = lab.object_at(&scene, Point::new(21, 1)).unwrap();
    let identity = lab.identify(&scene.with_pattern(glider));
    let (motion, apgcode) = identity.species.unwrap();
    assert_eq!(motion.speed(), "c/4");
    assert_eq!(motion.direction(), "diagonally");
    assert_eq!(apgcode, "xq4_153");
    assert_eq!(identity.heat, 4.0);
}

#[test]
fn a_search_does_not_depend_on_how_it_is_divided() {
    let search = Search::default();
    let whole = search.run(&mut Lab::new(Rule::LIFE), 0..300, 0);
    let mut parts = search.run(&mut Lab::new(Rule::LIFE), 170..300, 0);
    parts.merge(search.run(&mut Lab::new(Rule::LIFE), 0..170, parts.lifespan_to_beat()));
    assert_eq!(whole, parts);
    assert_eq!(fate(&search.soup(whole.longest[0].seed)).generation, whole.longest[0].lifespan);
    let mut commonest: Vec<_> = whole.by_frequency().into_iter().take(4).map(|(apgcode, _)| apgcode).collect();
    commonest.sort_unstable();
    assert_eq!(commonest, ["xp2_7", "xq4_153", "xs4_33", "xs6_696"]);
}

/// A multiple of every period that small soups leave.
const COMMON_PERIOD: Generation = 720_720 * 4;

/// Holds a fate against what stepping shows, long after the generations that the lab looked at.
fn check_against_the_future(start: &Snapshot, fate: &Fate) -> Result<(), TestCaseError> {
    let from = later(start, fate.generation);
    prop_assert_eq!(&from.pattern.population(), &fate.population);
    let motion = match &fate.verdict {
        Verdict::Dies | Verdict::Still => in_place(1),
        Verdict::Oscillates { period } => in_place(period.try_into().unwrap()),
        Verdict::Travels(motion) => *motion,
        Verdict::Escapes { .. } => {
            prop_assert_eq!(later(&from, 1000 * COMMON_PERIOD).pattern.cell_count(), from.pattern.cell_count());
            return Ok(());
        }
        Verdict::Grows(source) => {
            let step = COMMON_PERIOD * Generation::from(source.period);
            let gain_over = |generations| later(&from, generations).pattern.population() - &fate.population;
            let gain = gain_over(step);
            prop_assert!(gain > Population::ZERO);
            prop_assert_eq!(gain_over(1000 * step), gain * 1000u32);
            return Ok(());
        }
        Verdict::Undecided { .. } => return Ok(()),
    };
    prop_assert!(repeats(&from, motion));
    prop_assert!(fate.generation == 0 || !repeats(&later(start, fate.generation - 1), motion));
    Ok(())
}

pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1103), failure_persistence: None, ..Config::default() }
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn verdicts_hold_far_into_the_future(
        seed: u64,
        world in prop::sample::select(vec!["Life", "Life", "HighLife", "tlife", "Life:T30,22", "Life:K20*,20", "B2/S34H"]),
    ) {
        let start = in_world(Search { size: 12, ..Search::default() }.soup(seed), world);
        check_against_the_future(&start, &fate_within(&start, 20_000))?;
    }
}

proptest! {
    #![proptest_config(seeded(30))]

    /// Soups hardly ever grow, so one is put near a source, which it may miss, disturb or wreck.
    /// Cases with another verdict are checked too, but do not count.
    #[test]
    fn growth_holds_far_into_the_future(
        source in prop::sample::select(vec![GOSPER_GUN, SWITCH_ENGINE]),
        seed: u64,
        x in -80..80i128,
        y in -80..80i128,
    ) {
        let soup = Search { size: 6, ..Search::default() }.soup(seed).pattern.translated(Point::new(x, y));
        let start = Snapshot::of(rle(source).pattern.blended(&soup, Blend::Or));
        let fate = fate_within(&start, 20_000);
        check_against_the_future(&start, &fate)?;
        prop_assume!(matches!(fate.verdict, Verdict::Grows(_)));
    }
}
