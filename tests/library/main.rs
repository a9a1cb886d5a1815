//! Simulates every built-in shape, and checks each fact that its file states.

mod repeat_times;

use std::collections::HashSet;

use petri_analysis::{DEFAULT_LIMIT, Lab, Motion, Verdict};
use petri_engine::{Blend, Orientation, Pattern, Point, Rule, Snapshot, State, Universe};
use petri_workbench::document::Document;
use petri_workbench::library::{self, Shape};

fn built_in() -> &'static [Shape] {
    petri::built_in::library().shapes()
}

/// The categories that are named after a rule. All the others are for Life.
const OTHER_RULES: [(&str, &str); 4] = [
    ("Brian's Brain", "/2/3"),
    ("Star Wars", "345/2/4"),
    ("Bosco's rule", "R5,C0,M1,S34..58,B34..45,NM"),
    ("WireWorld", "WireWorld"),
];
/// Under those rules, no shape has a longer period, and no electron takes longer to leave a gate.
const MOST_GENERATIONS: u64 = 200;

const HEAD: State = 1;
const TAIL: State = 2;
const WIRE: State = 3;

fn snapshot_of(shape: &Shape) -> Snapshot {
    Document::parse(&shape.bytes).unwrap().file.snapshot
}

fn other_rule(shape: &Shape) -> Option<Rule> {
    let (_, rule) = OTHER_RULES.iter().find(|(category, _)| *category == shape.category)?;
    Some(rule.parse().unwrap())
}

fn speed_of(motion: Option<Motion>) -> Option<String> {
    motion.filter(|motion| motion.travels()).map(|motion| format!("{} {}", motion.speed(), motion.direction()))
}

/// The generations after this one.
fn future(start: Snapshot) -> impl Iterator<Item = Pattern> {
    let mut universe = Universe::new(start);
    (0..MOST_GENERATIONS).map(move |_| {
        universe.advance(1).unwrap();
        universe.pattern()
    })
}

fn first_return(start: &Snapshot) -> Option<Motion> {
    let corner = start.pattern.bounds()?.min;
    future(start.clone()).zip(1..).find_map(|(pattern, period)| {
        let shift = pattern.bounds()?.min - corner;
        (pattern == start.pattern.translated(shift)).then_some(Motion { period, shift })
    })
}

fn stated_truth_table(shape: &Shape) -> Option<String> {
    let comments = Document::parse(&shape.bytes).unwrap().file.notes.comments;
    comments.iter().find_map(|line| line.strip_prefix("Truth table: ")).map(String::from)
}

/// An electron that is moving to the right.
fn electron(head: Point) -> Pattern {
    Pattern::from_iter([(head, HEAD), (head - Point::new(1, 0), TAIL)])
}

/// The circuit's electrons are its inputs, from the top, and its last column is its output.
fn truth_table(circuit: &Snapshot) -> String {
    let cells = circuit.pattern.cells();
    let heads: Vec<Point> = cells.iter().copied().filter(|&cell| circuit.pattern.state_at(cell) == HEAD).collect();
    let output = *cells.iter().max_by_key(|cell| cell.x).unwrap();
    let bare = circuit.pattern.painted(WIRE);
    let row = |number: u32| {
        let inputs = format!("{number:0width$b}", width = heads.len());
        let sent = heads.iter().zip(inputs.chars()).filter(|(_, input)| *input == '1');
        let start = sent.fold(bare.clone(), |all, (&head, _)| all.blended(&electron(head), Blend::Or));
        let future: Vec<Pattern> = future(circuit.with_pattern(start)).collect();
        assert_eq!(future.last(), Some(&bare), "an electron is still there after {inputs}");
        let arrivals = future.iter().filter(|pattern| pattern.state_at(output) == HEAD).count();
        format!("{inputs} gives {arrivals}")
    };
    (0..1 << heads.len()).map(row).collect::<Vec<_>>().join(", ")
}

#[test]
fn every_shape_has_the_rule_of_its_category() {
    for shape in built_in() {
        assert_eq!(snapshot_of(shape).world.rule, other_rule(shape).unwrap_or(Rule::LIFE), "{}", shape.name);
    }
    for (category, _) in OTHER_RULES {
        assert!(built_in().iter().any(|shape| shape.category == category), "{category}");
    }
}

#[test]
fn every_fact_stated_under_another_rule_is_true() {
    for shape @ Shape { name, period, speed, lifespan, .. } in built_in() {
        if other_rule(shape).is_none() {
            continue;
        }
        let start = snapshot_of(shape);
        let motion = first_return(&start);
        assert_eq!(*period, motion.map(|motion| motion.period), "{name}");
        assert_eq!(*speed, speed_of(motion), "{name}");
        assert_eq!(*speed, speed_of(shape.motion()), "{name}");
        assert_eq!(*lifespan, None, "{name}");
        // What does not repeat is a circuit.
        assert_eq!(stated_truth_table(shape), motion.is_none().then(|| truth_table(&start)), "{name}");
    }
}

#[test]
fn the_diode_stops_an_electron_that_comes_the_other_way() {
    let diode = snapshot_of(petri::built_in::library().find("Diode").unwrap());
    let turned = diode.pattern.painted(WIRE).oriented(Orientation::FLIP_X);
    let left_end = turned.cells().into_iter().min_by_key(|cell| cell.x).unwrap();
    let backwards = turned.blended(&electron(left_end + Point::new(1, 0)), Blend::Or);
    assert_eq!(truth_table(&diode.with_pattern(backwards)), "0 gives 0, 1 gives 0");
}

#[test]
fn every_stated_period_speed_and_lifespan_is_true() {
    let mut lab = Lab::new(Rule::LIFE);
    for shape @ Shape { name, category, period, speed, lifespan, .. } in built_in() {
        if other_rule(shape).is_some() {
            continue;
        }
        let (fate, _) = lab.fate(&snapshot_of(shape), DEFAULT_LIMIT);
        let motion = if let Verdict::Grows(source) = fate.verdict {
            Some(source)
        } else {
            fate.motion().filter(|_| fate.generation == 0)
        };
        assert_eq!(*period, motion.map(|motion| motion.period), "{name}");
        assert_eq!(*speed, speed_of(motion), "{name}");
        assert_eq!(*speed, speed_of(shape.motion()), "{name}");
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
fn every_shape_that_repeats_gives_its_name_to_its_object() {
    for shape in built_in().iter().filter(|shape| shape.period.is_some()) {
        let start = snapshot_of(shape);
        let rule = start.world.rule;
        if let Some((_, apgcode)) = Lab::new(rule).identify(&start).species {
            assert_eq!(petri::built_in::library().name_of(&apgcode, rule), Some(&shape.name[..]));
        }
    }
    assert_eq!(petri::built_in::library().name_of("xs4_33", "B36/S23".parse().unwrap()), None);
}

#[test]
fn search_goes_by_name_other_name_category_rule_and_period() {
    let found =
        |query| library::search(built_in(), query).into_iter().map(|index| &built_in()[index]).collect::<Vec<_>>();
    assert_eq!(found("glider")[0].name, "Glider");
    assert_eq!(found("r-pent")[0].name, "Genesis particle");
    assert!(found("reflectors").iter().any(|shape| shape.name == "Snark"));
    for query in ["345/2/4", "B2/S345/C4"] {
        assert_eq!(found(query).iter().map(|shape| &shape.category[..]).collect::<HashSet<_>>(), ["Star Wars"].into());
    }
    for query in ["p3", "period 3"] {
        assert_eq!(found(query).iter().map(|shape| shape.period).collect::<HashSet<_>>(), HashSet::from([Some(3)]));
    }
}
