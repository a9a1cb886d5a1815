use petri_analysis::*;
use petri_engine::*;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

const GLIDER: &str = ".o. ..o ooo";
const GENESIS: &str = ".oo oo. .o.";
const GOSPER_GUN: &str =
    "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!";

fn picture(picture: &str) -> Snapshot {
    Snapshot::of(Pattern::from_picture(picture))
}

fn rle(text: &str) -> Snapshot {
    petri_formats::read_text(text).unwrap().snapshot
}

fn in_world(snapshot: Snapshot, world: &str) -> Snapshot {
    Snapshot { world: world.parse().unwrap(), ..snapshot }
}

fn with(snapshot: Snapshot, picture: &str, x: i128, y: i128) -> Snapshot {
    snapshot
        .with_pattern(snapshot.pattern.blended(&Pattern::from_picture(picture).translated(Point::new(x, y)), Blend::Or))
}

fn later(snapshot: &Snapshot, generations: Generation) -> Snapshot {
    let mut universe = Universe::new(snapshot.clone());
    universe.advance(generations).unwrap();
    universe.snapshot()
}

fn fate(start: &Snapshot) -> Fate {
    Lab::new(start.world.rule).fate(start, DEFAULT_LIMIT).0
}

#[track_caller]
fn check(start: &Snapshot, verdict: Verdict, generation: Generation) {
    let fate = fate(start);
    assert_eq!((fate.verdict, fate.generation), (verdict, generation));
}

fn oscillates(period: u64) -> Verdict {
    Verdict::Oscillates { period: period.into() }
}

fn census(start: &Snapshot) -> Vec<(String, usize)> {
    let mut lab = Lab::new(start.world.rule);
    let ash = lab.fate(start, DEFAULT_LIMIT).1;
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
    let switch_engine = rle("6bo$4bob2o$4bobo$4bo$2bo$obo!");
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
    let (fate, _) = Lab::new(Rule::LIFE).fate(&doomed, 10_000);
    assert_eq!((fate.verdict, fate.generation), (Verdict::Undecided(Growth::Level), 10_000));
    let beyond_any_run = with(picture(GLIDER), "oo oo", 1 << 80, 1 << 80);
    assert!(matches!(Lab::new(Rule::LIFE).fate(&beyond_any_run, 10_000).0.verdict, Verdict::Undecided(_)));
}

#[test]
fn a_gun_whose_stream_will_meet_something_is_not_yet_growing() {
    let on_the_lane = with(rle(GOSPER_GUN), "oo oo", 5014, 5000);
    assert!(matches!(Lab::new(Rule::LIFE).fate(&on_the_lane, 5000).0.verdict, Verdict::Undecided(Growth::Linear)));
    let under_fire = with(rle(GOSPER_GUN), GLIDER, -5000, -5010);
    assert!(matches!(Lab::new(Rule::LIFE).fate(&under_fire, 5000).0.verdict, Verdict::Undecided(_)));
    assert!(matches!(fate(&with(rle(GOSPER_GUN), "oo oo", -5000, 5000)).verdict, Verdict::Grows(_)));
}

#[test]
fn dishes_and_other_rules() {
    check(&in_world(picture(GLIDER), "B3/S23:T8,6"), oscillates(96), 0);
    check(&in_world(picture(GLIDER), "B3/S23:T131,127"), oscillates(4 * 131 * 127), 0);
    assert_eq!(fate(&in_world(picture(GLIDER), "B3/S23:P20,20")).verdict, Verdict::Still);
    check(&in_world(picture(GENESIS), "AntiLife"), Verdict::Escapes { spaceships: 6 }, 1103);
    let strobing = in_world(picture("o"), "B0/S");
    let Fate { verdict: Verdict::Oscillates { period }, generation, .. } = fate(&strobing) else {
        panic!("{:?}", fate(&strobing))
    };
    assert_eq!(
        later(&strobing, generation).pattern,
        later(&strobing, generation + u128::try_from(period).unwrap()).pattern
    );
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
    let across_the_edges = in_world(Snapshot::default(), "B3/S23:T20,20");
    let corners = [(-10, -10), (9, -10), (-10, 9), (9, 9)]
        .into_iter()
        .fold(across_the_edges, |dish, (x, y)| with(dish, "o", x, y));
    check_census(&corners, &[("xs4_33", 1)]);
}

#[test]
fn pointing_at_an_object_identifies_it() {
    let (scene, mut lab) = (with(picture("oo.oo oo.oo"), GLIDER, 20, 0), Lab::new(Rule::LIFE));
    assert_eq!(lab.object_at(&scene, Point::new(4, 0)), Some(Pattern::from_picture("...oo ...oo")));
    assert_eq!(lab.object_at(&scene, Point::new(12, 0)), None);
    let glider = lab.object_at(&scene, Point::new(21, 1)).unwrap();
    let Identity { species: Some((motion, apgcode)), heat, .. } = lab.identify(&scene.with_pattern(glider)) else {
        panic!()
    };
    assert_eq!(
        (motion.speed().as_str(), motion.direction(), apgcode.as_str(), heat),
        ("c/4", "diagonally", "xq4_153", 4.0)
    );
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

proptest! {
    #![proptest_config(Config { cases: 150, rng_seed: RngSeed::Fixed(1103), failure_persistence: None, ..Config::default() })]

    #[test]
    fn verdicts_hold_far_into_the_future(
        seed: u64,
        world in prop::sample::select(vec!["Life", "Life", "HighLife", "tlife", "Life:T30,22", "Life:K20*,20", "B2/S34H"]),
    ) {
        let start = in_world(Search { size: 12, ..Search::default() }.soup(seed), world);
        let (Fate { verdict, generation, population, .. }, _) = Lab::new(start.world.rule).fate(&start, 20_000);
        let settled = later(&start, generation);
        prop_assert_eq!(settled.pattern.population(), population);
        let repeats = |from: &Snapshot, Motion { period, shift }| later(from, period.into()).pattern == from.pattern.translated(shift);
        let in_place = |period: u64| Motion { period, shift: Point::ZERO };
        let motion = match verdict {
            Verdict::Dies | Verdict::Still => in_place(1),
            Verdict::Oscillates { period } => in_place(period.try_into().unwrap()),
            Verdict::Travels(motion) => motion,
            Verdict::Escapes { .. } => {
                // A multiple of every period that small soups leave.
                let far = later(&settled, 720_720 * 4 * 1000);
                prop_assert_eq!(far.pattern.cell_count(), settled.pattern.cell_count());
                return Ok(());
            }
            Verdict::Grows(_) | Verdict::Undecided(_) => return Ok(()),
        };
        prop_assert!(repeats(&settled, motion));
        prop_assert!(generation == 0 || !repeats(&later(&start, generation - 1), motion));
    }
}
