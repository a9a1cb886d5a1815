//! Rules with many states or a wider reach.

use petri_analysis::*;
use petri_engine::*;
use proptest::prelude::*;

use crate::fates::seeded;
use crate::scenes::*;

/// Rows of states, in which `.` is 0, a digit is itself and `e` is 14.
fn states(rows: &str, world: &str) -> Snapshot {
    let mut cells = Vec::new();
    for (y, row) in (0..).zip(rows.split(' ')) {
        cells.extend((0..).zip(row.chars()).filter_map(|(x, c)| Some((Point::new(x, y), c.to_digit(36)? as State))));
    }
    in_world(Snapshot::of(cells.into_iter().collect()), world)
}

fn beside(first: &Snapshot, second: &Pattern, x: i128, y: i128) -> Snapshot {
    first.with_pattern(first.pattern.blended(&second.translated(Point::new(x, y)), Blend::Or))
}

fn census(snapshot: &Snapshot) -> Vec<(String, usize)> {
    let census = Lab::new(snapshot.world.rule).census(snapshot);
    assert_eq!(census.other_cells, Population::ZERO);
    census.rows.into_iter().map(|row| (row.apgcode, row.places.len())).collect()
}

#[test]
fn marks_change_no_fate() {
    for start in [picture(GENESIS), picture(GLIDER), rle(GOSPER_GUN), picture("oo")] {
        for world in ["LifeHistory", "LifeSuper"] {
            let marks = states("24 42", world).pattern.translated(Point::new(-9, -9));
            let marked = in_world(start.with_pattern(marks.blended(&start.pattern.painted(5), Blend::Or)), world);
            assert_eq!(fate(&marked), fate(&start), "{world}");
        }
    }
    let search = Search { rule: "LifeHistory".parse().unwrap(), ..Search::default() };
    let of_life = Search::default().run(&mut Lab::new(Rule::LIFE), 0..20, 0);
    assert_eq!(search.run(&mut Lab::new(search.rule), 0..20, 0), of_life);
}

#[test]
fn a_wall_counts_only_for_what_it_does() {
    let glider = states(".1. ..1 111", "LifeHistory");
    let wall = states("666666666666666666666666666666", "LifeHistory").pattern;

    let behind = fate(&beside(&glider, &wall, 0, -20));
    assert_eq!(behind, fate(&picture(GLIDER)));

    let start = beside(&glider, &wall, 0, 14);
    let ahead = fate(&start);
    assert!(ahead.settles() && ahead.generation > 30, "{ahead:?}");
    holds(&start, &ahead).unwrap();

    assert_eq!(fate(&states("116 11.", "LifeHistory")).verdict, Verdict::Dies);
    assert_eq!(census(&states("11.6 11.6 2226", "LifeHistory")), [("xs4_33".into(), 1)]);
}

#[test]
fn a_label_beside_a_wall_can_stop_a_birth() {
    // The only births would be on the labels.
    let labelled = states(".6. .e. 1.1 .e. .6.", "B2c/SSuper");
    assert_eq!(fate(&labelled).verdict, Verdict::Dies);
    assert_eq!(fate(&labelled).generation, 1);
    assert_eq!(fate(&states(".6. ... 1.1 ... .6.", "B2c/SSuper")).verdict, Verdict::Oscillates { period: 2u8.into() });
}

#[test]
fn objects_are_named_in_layers() {
    let photon = states("12 12", "/2/3");
    let photon_fate = fate(&photon);
    assert_eq!(photon_fate.verdict, Verdict::Travels(Motion { period: 1, shift: Point::new(-1, 0) }));
    assert_eq!(photon_fate.apgcode.as_deref(), Some("xq1_03_3"));
    assert_eq!(
        census(&beside(&photon, &photon.pattern.oriented(Orientation::CLOCKWISE), 30, 0)),
        [("xq1_03_3".into(), 2)]
    );

    let longer = states("123 123", "345/2/4");
    let apgcode = fate(&longer).apgcode.unwrap();
    let decoded = petri_formats::apgcode::decode_under(&apgcode, &longer.world.rule).unwrap();
    assert!(Orientation::all().any(|turn| longer.pattern.oriented(turn).at_origin() == decoded), "{apgcode}");
}

#[test]
fn a_clock_has_the_period_of_its_states() {
    let clock = states(".213. 3...3 .333.", "WireWorld");
    assert_eq!(fate(&clock).verdict, Verdict::Oscillates { period: 8u8.into() });

    let scene = beside(&clock, &states("3333", "WireWorld").pattern, 0, 4);
    let mut lab = Lab::new(scene.world.rule);
    assert_eq!(lab.object_at(&scene, Point::new(2, 0)), Some(clock.pattern));
    assert_eq!(census(&scene).len(), 2);
}

#[test]
fn cells_within_a_wide_reach_are_one_object() {
    // Each lives on only while it sees the other.
    let pair = states("1...1", "R4,C2,S1,B");
    assert_eq!(fate(&pair).verdict, Verdict::Still);
    assert_eq!(census(&beside(&pair, &pair.pattern, 0, 6)), [("xs2_h".into(), 2)]);
}

/// A multiple of most periods that small soups leave.
const COMMON_PERIOD: Generation = 5040;

/// What a verdict is about.
fn judged(snapshot: &Snapshot) -> Pattern {
    let rule = snapshot.world.rule;
    if rule.has_marks() { rule.counted_cells(&snapshot.pattern) } else { snapshot.pattern.clone() }
}

/// Holds a fate against plain stepping.
fn holds(start: &Snapshot, fate: &Fate) -> Result<(), TestCaseError> {
    let from = later(start, fate.generation);
    prop_assert_eq!(&from.population(), &fate.population);
    match (&fate.verdict, fate.motion()) {
        (Verdict::Dies, _) => {
            prop_assert!(judged(&from).is_empty());
            prop_assert!(fate.generation == 0 || !judged(&later(start, fate.generation - 1)).is_empty());
        }
        (_, Some(Motion { period, shift })) => {
            let repeats = |moment: &Snapshot, times: u64| {
                judged(&later(moment, (period * times).into())) == judged(moment).translated(shift * times.into())
            };
            prop_assert!(!judged(&from).is_empty() && repeats(&from, 1) && repeats(&from, 1 + 300 / period));
            prop_assert!(fate.generation == 0 || !repeats(&later(start, fate.generation - 1), 1));
        }
        (Verdict::Escapes { .. }, _) => {
            let (_, ash) = Lab::new(start.world.rule).fate(start, LIMIT);
            let rows = Lab::new(start.world.rule).census(&ash).rows;
            let periods = rows.iter().map(|row| Generation::from(row.places[0].motion.period));
            let common = periods.fold(1, num_integer::lcm);
            prop_assert_eq!(&later(&from, COMMON_PERIOD.next_multiple_of(common)).population(), &fate.population);
        }
        (Verdict::Grows(_), _) => {
            let step = COMMON_PERIOD.next_multiple_of(fate.source.as_ref().unwrap().motion.period.into());
            let gain_over = |generations| later(&from, generations).population() - &fate.population;
            prop_assert!(gain_over(step) > Population::ZERO);
            prop_assert_eq!(gain_over(2 * step), gain_over(step) * 2u32);
        }
        _ => {}
    }
    Ok(())
}

const LIMIT: Generation = 400;

fn soup_in(world: &str, seed: u64, size: u16) -> Snapshot {
    let start = in_world(Search { size, ..Search::default() }.soup(seed), world);
    let rule = start.world.rule;
    let state_of = |(index, cell): (u64, Point)| {
        let chance = (seed ^ index).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 40;
        let any_state = 1 + chance / 4 % u64::from(rule.last_state());
        (cell, if chance.is_multiple_of(4) { any_state as State } else { 1 })
    };
    start.with_pattern((0..).zip(start.pattern.cells()).map(state_of).collect())
}

/// Undecided cases are checked too, but do not count.
fn check_soup(world: &str, seed: u64, size: u16) -> Result<(), TestCaseError> {
    let start = soup_in(world, seed, size);
    let fate = fate_within(&start, LIMIT);
    holds(&start, &fate)?;
    prop_assume!(!matches!(fate.verdict, Verdict::Undecided { .. }));
    Ok(())
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn verdicts_on_live_cells_hold_among_marks_and_walls(
        seed: u64,
        world in prop::sample::select(vec!["LifeHistory", "LifeSuper", "B2/S34HSuper", "LifeHistory:T24,20"]),
    ) {
        check_soup(world, seed, 10)?;
    }

    #[test]
    fn verdicts_hold_for_generations(
        seed: u64,
        world in prop::sample::select(vec!["/2/3", "345/2/4", "12/34/3", "23/3/5", "34/2/4H", "/2/3:K14*,12"]),
    ) {
        check_soup(world, seed, 4)?;
    }

    #[test]
    fn verdicts_hold_for_tables(
        seed: u64,
        world in prop::sample::select(vec!["WireWorld", "WireWorld:T8,8", "Langtons-Ant:P9,9"]),
    ) {
        check_soup(world, seed, 8)?;
    }

    #[test]
    fn verdicts_hold_for_wide_rules(
        seed: u64,
        world in prop::sample::select(vec!["Bosco's rule", "R2,C2,S6-9,B7-8", "R2,C3,S5-9,B6-7", "R2,C2,S6-9,B7-8:T20,20"]),
    ) {
        check_soup(world, seed, 12)?;
    }
}
