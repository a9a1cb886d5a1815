//! Files under rules with many states, and the rule files that come with them.

use petri_engine::*;
use petri_formats::*;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

/// Every cell moves one to the east.
const DRIFT: &str = "@RULE Drift\n\n@TABLE\nn_states:3\nneighborhood:oneDimensional\nsymmetries:none\n\
                     var a={0,1,2}\nvar b={0,1,2}\nvar c={0,1,2}\na,b,c,b\n";

fn drift() -> Rule {
    Rule::from_rule_file(DRIFT).unwrap()
}

fn row(states: &[State]) -> Pattern {
    (0..).map(|x| Point::new(x, 0)).zip(states.iter().copied()).collect()
}

#[track_caller]
fn check(text: &str, states: &[State]) -> PatternFile {
    let file = read_text(text).unwrap_or_else(|error| panic!("{error}\n{text}"));
    assert_eq!(file.snapshot.pattern.at_origin(), row(states), "{text}");
    file
}

#[track_caller]
fn check_refused(text: &str, message: &str) {
    let error = read_text(text).expect_err(text).to_string();
    assert!(error.contains(message), "{error}\n{text}");
}

fn under(rule: Rule, pattern: Pattern) -> Snapshot {
    Snapshot { pattern, world: World { rule, ..World::default() }, generation: 0 }
}

#[test]
fn each_format_keeps_its_states() {
    assert_eq!(check("x = 5, y = 1, rule = LifeHistory\nAB.2F!", &[1, 2, 0, 6, 6]).remarks, []);
    check("x = 5, y = 1, rule = /2/256\nobX2pAyO!", &[1, 0, 24, 25, 25, 255]);
    check("[M2]\n#R LifeSuper\n1 1 0 0 0\n1 25 6 0 0\n2 1 2 0 0", &[1, 0, 25, 6]);
    check("#MCell 4\n#GAME Generations\n#L B.2a\n#L AC\n#RULE 345/2/26", &[2, 0, 25, 25, 3]);
    check("#MCell 4\n#GAME Life\n#RULE 23/3\n#L AC", &[1, 1]);
    check("#MCell 4\n#GAME Rules table\n#GOLLY WireWorld\n#RULE 1,0,0\n#L ABC", &[1, 2, 3]);
}

#[test]
fn a_state_that_the_rule_lacks_is_refused_with_its_line() {
    check_refused("x = 1, y = 1, rule = LifeHistory\nA\nG!", "line 3: the file's rule has no state 7");
    check_refused("x = 1, y = 1, rule = /2/256\nyP!", "line 2: the file's rule has no state 256");
    check_refused("[M2]\n#R /2/3\n1 0 0 0 3", "line 3: the file's rule has no state 3");
    check_refused("[M2]\n#R /2/3\n1 0 0 0 2\n#R B3/S23", "line 4: the file's rule has no state 2");
    check_refused("#MCell 4\n#GAME Generations\n#RULE /2/3\n#L C", "line 4: the file's rule has no state 3");
}

#[test]
fn no_row_is_laid_over_another() {
    let pattern = read_text("x = 1, y = 1, rule = /2/3\nA0$B!").unwrap().snapshot.pattern;
    assert_eq!(pattern.state_counts(), [(1, 1u8.into()), (2, 1u8.into())]);
}

#[test]
fn formats_of_two_states_refuse_more() {
    let history = under("LifeHistory".parse().unwrap(), row(&[1, 2]));
    for format in [Format::Plaintext, Format::Life106] {
        let error = write(&history, &Notes::default(), format).unwrap_err();
        assert_eq!((error.obstacle, error.instead), (Obstacle::States, Format::Rle));
    }
}

#[test]
fn a_vast_macrocell_with_states_stays_shared() {
    let mut text = String::from("[M2]\n#R /2/256\n1 1 200 0 77\n1 6 0 255 2\n");
    for level in 2..100 {
        let (a, b) = (2 * level - 3, 2 * level - 2);
        text += &format!("{level} {a} {b} {b} {a}\n{level} {b} {b} 0 {a}\n");
    }
    let vast = read_text(&text).unwrap().snapshot;
    let written = write(&vast, &Notes::default(), Format::Macrocell).unwrap();
    assert!(written.len() <= text.len() + 20);
    assert_eq!(read_text(&written).unwrap().snapshot, vast);
}

#[test]
fn a_rule_file_in_the_text_is_used() {
    let rle = "x = 2, y = 1, rule = Drift:T8,8\nAB!\n";
    for text in [
        format!("{rle}\n{DRIFT}"),
        format!("{rle}{DRIFT}").replace('\n', "\r\n"),
        format!("[code]{DRIFT}[/code]\n[code]{rle}[/code]"),
        format!("```\n{rle}```\n```\n{DRIFT}```"),
    ] {
        let file = check(&text, &[1, 2]);
        assert_eq!(file.snapshot.world.to_string(), "Drift:T8,8");
        assert_eq!(file.remarks, []);
        assert!(!file.notes.comments.concat().contains("TABLE"));
        assert_eq!(rule_file(&text), None);
    }
    assert_eq!(check(&format!("x = 1, y = 1\no!\n{DRIFT}"), &[1]).remarks, [Remark::UnusedRule]);
    assert_eq!(check(&format!("{rle}{DRIFT}# By someone"), &[1, 2]).remarks, [Remark::RuleAbridged]);
    check_refused(&format!("{rle}{DRIFT}1,2\n"), "line 1: rule file “Drift”, line 11");
}

#[test]
fn a_rule_file_alone_is_a_rule() {
    let with_example = format!("# By someone\n{DRIFT}# x = 2, y = 1, rule = Drift\n");
    for text in [DRIFT, &with_example, &format!("Try this:\n[code]{DRIFT}[/code]")] {
        assert_eq!(read_text(text).unwrap_err().cause, Cause::RuleFile);
        assert!(rule_file(text).unwrap().starts_with(DRIFT));
    }
}

#[test]
fn a_table_that_is_not_built_in_is_written_with_its_pattern() {
    let long_line = format!("{DRIFT}var d={{{}1}}\n", "0,".repeat(6000));
    for format in [Format::Rle, Format::Macrocell] {
        for rule in [drift(), Rule::from_rule_file(&long_line).unwrap()] {
            let snapshot = under(rule, row(&[2, 1]));
            let file = read_text(&write(&snapshot, &Notes::default(), format).unwrap()).unwrap();
            assert_eq!(file.snapshot, snapshot);
            assert_eq!(file.notes, Notes::default());
        }
        let wire = under("WireWorld".parse().unwrap(), row(&[3]));
        assert!(!write(&wire, &Notes::default(), format).unwrap().contains("@RULE"));
    }
}

#[test]
fn other_names_go_to_the_finder_unless_they_could_be_paths() {
    struct Anything;
    impl RuleFinder for Anything {
        fn find(&self, _: &str) -> Option<String> {
            Some(DRIFT.into())
        }

        fn places(&self) -> Vec<String> {
            Vec::new()
        }
    }
    let rule_for = |name| {
        Some(read_with(format!("x = 1, y = 1, rule = {name}\nA!").as_bytes(), &Anything).ok()?.snapshot.world.rule)
    };
    assert_eq!(rule_for("Life"), Some(Rule::LIFE));
    for name in ["Codd", "Worm-1040512", "B3S23_tagged"] {
        assert_eq!(rule_for(name), Some(drift()), "{name}");
    }
    for name in ["../Codd", "/Codd", "rules\\Codd", "..", "nul", "COM1.x"] {
        assert_eq!(rule_for(name), None, "{name}");
    }
    check_refused("x = 1, y = 1, rule = Codd\nA!", "line 1: “Codd” is not a known rule, and Codd.rule was not found");
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(1103), failure_persistence: None, cases: 200, ..Config::default() })]

    #[test]
    fn any_states_come_back_where_they_were(
        runs in prop::collection::btree_map((-40..40i128, -3..3i128), (1..40i128, prop_oneof![1..4u8, any::<u8>()]), 0..60),
        last_state in prop_oneof![Just(255u8), 2..30u8],
        offset in -1000..1000i128,
    ) {
        let cells = runs.iter().flat_map(|(&(y, slot), &(length, state))| {
            (0..length).map(move |x| (Point::new(slot * 39 + x, y), state.min(last_state)))
        });
        let pattern = cells.collect::<Pattern>().translated(Point::diagonal(offset));
        let snapshot = under(Rule::LIFE.with_family(Family::Generations { last_state }).unwrap(), pattern.clone());
        for format in [Format::Rle, Format::Macrocell] {
            let text = write(&snapshot, &Notes::default(), format).unwrap();
            prop_assert!(text.lines().all(|line| line.len() <= 70));
            prop_assert_eq!(&read_text(&text).unwrap().snapshot, &snapshot);
        }
        prop_assert_eq!(&read_cells(&write_cells(&pattern)).unwrap(), &pattern);
        prop_assert_eq!(&read_cells(&write_cells_as_rle(&pattern).unwrap()).unwrap(), &pattern);
    }
}
