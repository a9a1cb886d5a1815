//! Budgets are kept, and neither they nor threads change the cells.

use petri_engine::*;
use proptest::prelude::*;

use crate::strategies::{self, states};
use crate::{after, in_world, pinned, soup};

proptest! {
    #![proptest_config(strategies::seeded(40))]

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
fn a_busy_rule_table_shortens_its_passes_to_suit_the_budget() {
    let wires = states::painted(&soup(1, 300, 300), &[1, 2, 3, 3], 1);
    for (world, stepper) in [("WireWorld", StepperKind::Tiles), ("WireWorld:T300,300", StepperKind::Dish)] {
        let mut universe = pinned(&in_world(wires.clone(), world), Some(stepper));
        universe.advance(16).unwrap();
        let full_pass = universe.advance_towards(24, Work::MAX).unwrap();
        assert!(universe.advance_towards(32, 1000).unwrap() < full_pass / 3, "{stepper:?}");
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
    for (world, stepper) in [
        ("Life:T6100,6100", StepperKind::Dish),
        ("Life", StepperKind::Tiles),
        ("Life", StepperKind::SmallTiles),
        ("Life", StepperKind::HashLife),
    ] {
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
    assert!(outcomes.iter().all(|outcome| *outcome == outcomes[0]));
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
