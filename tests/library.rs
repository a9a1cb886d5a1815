//! Simulates every built-in shape, and checks each fact that its file states.

use std::collections::HashSet;

use petri_analysis::{DEFAULT_LIMIT, Lab, Verdict};
use petri_engine::Rule;
use petri_workbench::document::Document;
use petri_workbench::library::{self, Shape};

fn built_in() -> &'static [Shape] {
    petri::built_in::library().shapes()
}

#[test]
fn every_stated_period_speed_and_lifespan_is_true() {
    let mut lab = Lab::new(Rule::LIFE);
    for shape @ Shape { name, category, period, speed, lifespan, .. } in built_in() {
        let (fate, _) = lab.fate(&Document::parse(&shape.bytes).unwrap().file.snapshot, DEFAULT_LIMIT);
        let motion = if let Verdict::Grows(source) = fate.verdict {
            Some(source)
        } else {
            fate.motion().filter(|_| fate.generation == 0)
        };
        assert_eq!(*period, motion.map(|motion| motion.period), "{name}");
        assert_eq!(
            *speed,
            motion.filter(|motion| motion.travels()).map(|motion| format!("{} {}", motion.speed(), motion.direction())),
            "{name}"
        );
        assert_eq!(*lifespan, (category == "Methuselahs").then_some(fate.generation as u64), "{name}");
        let is_of_its_kind = match category.as_str() {
            "Still lifes" | "Eaters" => fate.verdict == Verdict::Still,
            "Oscillators" => matches!(fate.verdict, Verdict::Oscillates { .. }),
            "Spaceships" => matches!(fate.verdict, Verdict::Travels(_)),
            "Guns" | "Puffers" => {
                matches!(fate.verdict, Verdict::Grows(source) if source.travels() == (category == "Puffers"))
            }
            _ => fate.settles(),
        };
        assert!(is_of_its_kind, "{name}: {fate:?}");
    }
}

#[test]
fn every_shape_is_described_and_has_names_of_its_own() {
    assert!(built_in().len() >= 100);
    for shape in built_in() {
        assert!(!shape.description.is_empty(), "{}", shape.name);
        for name in shape.other_names.iter().chain([&shape.name]) {
            assert_eq!(petri::built_in::library().find(name).unwrap().name, shape.name);
        }
    }
}

#[test]
fn search_goes_by_name_other_name_category_and_period() {
    let found =
        |query| library::search(built_in(), query).into_iter().map(|index| &built_in()[index]).collect::<Vec<_>>();
    assert_eq!(found("glider")[0].name, "Glider");
    assert_eq!(found("r-pent")[0].name, "Genesis particle");
    assert!(found("reflectors").iter().any(|shape| shape.name == "Snark"));
    for query in ["p3", "period 3"] {
        assert_eq!(found(query).iter().map(|shape| shape.period).collect::<HashSet<_>>(), HashSet::from([Some(3)]));
    }
}
