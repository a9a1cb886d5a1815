//! What happens at the limits of counts, coordinates, states and memory.

use petri_engine::*;

use crate::{GLIDER, STEPPERS, after, every_stepper_at_every_level, in_world, pinned, soup};

#[test]
fn states_that_the_rule_lacks_are_dropped() {
    let row = |last: State| (1..=last).map(|state| (Point::new(state.into(), 0), state)).collect::<Pattern>();
    for (rule, last_state) in [("Life", 1), ("/2/3", 2), ("LifeHistory", 6), ("LifeSuper", 25), ("/2/256", 255)] {
        assert_eq!(Universe::new(in_world(row(255), rule)).pattern(), row(last_state), "{rule}");
    }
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
fn the_large_tiles_take_over_where_the_small_ones_run_out_of_memory() {
    let blocks = |count: i128| (0..4 * count).map(|i| Point::new(i / 4 * 200 + i % 2, i / 2 % 2)).collect::<Pattern>();
    let glider = Pattern::from_picture(GLIDER).translated(Point::new(0, 100));
    let start = Snapshot::of(blocks(100).blended(&glider, Blend::Or));
    let count = |pinned| {
        let settings = Settings { memory_bytes: 350_000, pinned, ..Settings::default() };
        Universe::with_settings(start.clone(), settings).count_towards(20_000, Work::MAX, &mut Vec::new()).map(drop)
    };
    assert_eq!(count(Some(StepperKind::SmallTiles)), Err(StepError::OutOfMemory));
    assert_eq!(count(None), Ok(()));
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
