//! Analyses keep to their limits, and name the one that stopped them.

use petri_analysis::*;
use petri_engine::*;

use crate::scenes::*;

fn lab_with(rule: Rule, memory_bytes: usize) -> Lab<'static> {
    Lab::with_settings(rule, Settings { memory_bytes, ..Settings::default() })
}

fn halt(fate: &Fate) -> Option<Halt> {
    if let Verdict::Undecided { halt, .. } = fate.verdict { Some(halt) } else { None }
}

fn soup(side: i128, world: &str) -> Snapshot {
    in_world(Snapshot::of(Soup::new(1).fill(Rect::new(Point::ZERO, side, side))), world)
}

/// Blocks, eight cells apart, that fill a square of this level.
fn field_of_blocks(level: u32) -> Snapshot {
    let mut square = Square::leaf(std::array::from_fn(|row| if row % 8 < 2 { 0x0303_0303 } else { 0 }));
    for _ in LEAF_LEVEL..level {
        square = Square::join(std::array::from_fn(|_| square.clone()));
    }
    Snapshot::of(Pattern::from_square(square, level, Point::ZERO))
}

#[test]
fn patterns_that_outgrow_their_start_are_given_up_after_work_in_proportion_to_the_limit() {
    let blocked_gun = with(rle(GOSPER_GUN), "oo oo", 10_000_014, 10_000_000);
    let replicator = in_world(picture("..ooo .o..o o...o o..o. ooo.."), "HighLife");
    let chaos = in_world(picture(".o..... ...o... oo..ooo"), "Seeds");
    let cases = [
        (&blocked_gun, 300_000u64, Halt::WorkLimit),
        (&replicator, 300_000, Halt::WorkLimit),
        (&chaos, 100_000, Halt::TooManyCells),
        (&chaos, 200_000, Halt::TooManyCells),
    ];
    for (start, limit, expected) in cases {
        let mut lab = Lab::new(start.world.rule);
        let (fate, _) = lab.fate(start, limit.into());
        assert_eq!(halt(&fate), Some(expected));
        assert!((1000 * limit..2500 * limit).contains(&lab.work()), "{} for {limit}", lab.work());
    }
}

#[test]
fn what_a_lab_remembers_does_not_change_where_it_gives_up() {
    let replicator = in_world(picture("..ooo .o..o o...o o..o. ooo.."), "HighLife");
    let mut lab = Lab::new(replicator.world.rule);
    let (first, _) = lab.fate(&replicator, 300_000);
    let first_work = lab.work();
    assert_eq!(halt(&first), Some(Halt::WorkLimit));
    assert_eq!(lab.fate(&replicator, 300_000).0, first);
    assert!(lab.work() < 2 * first_work);
}

#[test]
fn a_fate_names_the_memory_limit_and_claims_no_trend() {
    let start = soup(3200, "Seeds");
    let (fate, _) = lab_with(start.world.rule, 2_000_000).fate(&start, DEFAULT_LIMIT);
    assert_eq!(fate.verdict, Verdict::Undecided { halt: Halt::OutOfMemory, growth: None });
}

#[test]
fn small_patterns_need_little_memory() {
    let mut lab = lab_with(Rule::LIFE, 2_000_000);
    let (small_fate, ash) = lab.fate(&picture(GENESIS), DEFAULT_LIMIT);
    assert_eq!(small_fate, fate(&picture(GENESIS)));
    assert_eq!(lab.census(&ash), Lab::new(Rule::LIFE).census(&ash));
}

#[test]
fn a_pattern_too_large_to_study_says_so_and_is_counted_exactly() {
    let field = field_of_blocks(40);
    let mut lab = Lab::new(Rule::LIFE);
    let (fate, end) = lab.fate(&field, 1000);
    assert_eq!(halt(&fate), Some(Halt::TooManyCells));
    let census = lab.census(&end);
    assert_eq!(census.halt, Some(Halt::TooManyCells));
    assert_eq!(census.other_cells, Population::from(1u128 << 76));
}

#[test]
fn a_census_and_an_identity_keep_to_the_memory_limit() {
    let field = field_of_blocks(9);
    let census = lab_with(Rule::LIFE, 1_000_000).census(&field);
    assert_eq!(census.halt, Some(Halt::OutOfMemory));
    assert_eq!(census.other_cells, field.pattern.population());
    assert_eq!(lab_with(Rule::LIFE, 1_000_000).identify(&field).halt, Some(Halt::OutOfMemory));

    let census = Lab::new(Rule::LIFE).census(&field);
    assert_eq!(census.halt, None);
    assert_eq!(rows(&census), [("xs4_33", 4096)]);
    assert!(Lab::new(Rule::LIFE).identify(&field).species.is_some());
}

#[test]
fn a_search_says_why_soups_were_undecided() {
    let seeds = Search { rule: "Seeds".parse().unwrap(), ..Search::default() };
    let mut findings = seeds.run(&mut lab_with(seeds.rule, 1_000_000), 0..2, 0);
    let too_large = Search { size: u16::MAX, ..seeds };
    let mut lab = lab_with(seeds.rule, 1_000_000);
    findings.merge(too_large.run(&mut lab, 2..3, 0));
    assert_eq!(lab.work(), 0);
    assert_eq!(findings.undecided, [0, 1, 2]);
    assert_eq!(findings.halts, [(Halt::OutOfMemory, 3)].into());
    assert!(!findings.was_cancelled);
}

#[test]
fn whatever_is_cancelled_says_so() {
    let mut lab = Lab::watched(Rule::LIFE, Settings::default(), |_| false);
    let findings = Search::default().run(&mut lab, 0..10_000, 0);
    assert!(findings.was_cancelled && findings.soups < 10_000);
    assert_eq!(halt(&lab.fate(&picture(GLIDER), 100).0), Some(Halt::Cancelled));
    assert_eq!(lab.census(&picture(GLIDER)).halt, Some(Halt::Cancelled));
    assert_eq!(lab.identify(&picture(GLIDER)).halt, Some(Halt::Cancelled));
}
