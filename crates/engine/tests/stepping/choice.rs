//! Which stepper runs, and the work that is saved by skipping and sleeping.

use petri_engine::*;

use crate::{GENESIS, GLIDER, STEPPERS, after, in_world, pinned, soup};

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
fn tiles_are_small_while_activity_is_scattered_and_large_while_it_is_crowded() {
    let stepper_after = |start: Snapshot, generations| {
        let mut universe = Universe::new(start);
        universe.count_towards(generations, Work::MAX, &mut Vec::new()).unwrap();
        universe.stepper()
    };
    let soup = Snapshot::of(soup(2, 300, 300));
    assert_eq!(stepper_after(soup.clone(), 100), Some(StepperKind::Tiles));
    assert_eq!(stepper_after(soup, 30_000), Some(StepperKind::SmallTiles));

    let seeds: Pattern =
        (0..10).flat_map(|i| Pattern::from_picture(GENESIS).translated(Point::new(200 * i, 0)).cells()).collect();
    let explosive = in_world(seeds, "B34/S234");
    assert_eq!(stepper_after(explosive.clone(), 10), Some(StepperKind::SmallTiles));
    assert_eq!(stepper_after(explosive, 600), Some(StepperKind::Tiles));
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
    for stepper in [StepperKind::Tiles, StepperKind::SmallTiles] {
        let work = |pattern| {
            let mut universe = pinned(&Snapshot::of(pattern), Some(stepper));
            universe.advance(32).unwrap();
            universe.advance_towards(1032, Work::MAX).unwrap()
        };
        assert!(work(blinkers.blended(&glider, Blend::Or)) < 2 * work(glider.clone()), "{stepper:?}");
    }
}
