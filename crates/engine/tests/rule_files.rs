//! Rule files, held against a plain reading of their lines.

use petri_engine::*;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

fn table_text(states: usize, neighbourhood: &str, symmetries: &str, lines: &str) -> String {
    format!("@RULE Test\n@TABLE\nn_states:{states}\nneighborhood:{neighbourhood}\nsymmetries:{symmetries}\n{lines}\n")
}

fn table_of(rule: Rule) -> &'static RuleTable {
    let Family::Table(table) = rule.family() else { panic!("{rule} is no table") };
    table
}

#[track_caller]
fn refusal(text: &str) -> (Option<usize>, RuleFileFault) {
    let Err(RuleError::File(error)) = Rule::from_rule_file(text) else { panic!("not refused") };
    (error.line, error.fault)
}

#[test]
fn a_tree_looks_north_west_east_south_and_then_at_the_middle() {
    // A cell becomes what its west neighbour was.
    let text = "@RULE East\n@TREE\nnum_states=2\nnum_neighbors=4\nnum_nodes=8\n\
                1 0 0\n1 1 1\n2 0 0\n2 1 1\n3 2 2\n3 3 3\n4 4 5\n5 6 6";
    let table = table_of(Rule::from_rule_file(text).unwrap());
    for place in 0..9 {
        assert_eq!(table.next(std::array::from_fn(|other| State::from(other == place))), State::from(place == 3));
    }
    assert_eq!(refusal(&text.replace("4 4 5", "4 4 1")), (Some(12), RuleFileFault::BadChild("1".into())));
    assert_eq!(refusal(&text.replace("\n5 6 6", "")), (None, RuleFileFault::NodeCount { expected: 8, found: 7 }));
}

#[test]
fn a_mistake_is_refused_with_its_line() {
    let of_lines = |lines: &str| refusal(&table_text(3, "oneDimensional", "none", lines));
    assert_eq!(of_lines("1,0,0,2\n1,0,3,2"), (Some(7), RuleFileFault::UnknownState("3".into())));
    assert_eq!(of_lines("1,0,2"), (Some(6), RuleFileFault::EntryCount { expected: 4, found: 3 }));
    assert_eq!(of_lines("var a={1,2}\n1,0,0,a"), (Some(7), RuleFileFault::UnboundOutput("a".into())));
    assert_eq!(of_lines("symmetries:rotate4"), (Some(6), RuleFileFault::UnknownSymmetry("rotate4".into())));
    assert_eq!(of_lines("1002\nn_states:2"), (Some(7), RuleFileFault::LateSetting("n_states")));
    assert_eq!(of_lines("0001"), (None, RuleFileFault::BirthInEmptySpace));
    assert_eq!(refusal("@RULE ../x\n@TABLE"), (Some(1), RuleFileFault::BadName));
    assert_eq!(refusal("@RULE x\n@COLORS"), (None, RuleFileFault::NoTransitions));
}

#[test]
fn a_table_that_is_too_large_is_refused() {
    let all: Vec<_> = (0..256).map(|state| state.to_string()).collect();
    let variables = format!("var a={{{}}}\nvar b={{a}}\nvar c={{a}}\nvar d={{a}}", all.join(","));
    for line in ["1,a,b,c,d,a,b,c,d,2", "1,a,b,0,0,0,0,b,a,2"] {
        let text = table_text(256, "Moore", "rotate8", &format!("{variables}\n{line}"));
        assert_eq!(refusal(&text), (Some(10), RuleFileFault::TooLarge));
    }
}

#[test]
fn a_rule_file_is_asked_for_by_a_plain_name_only() {
    for text in ["../Codd", "a/b", "a\\b", ".hidden", "..", "NUL", "com1.x", "a b", "", "Life", "B3S23", "W30"] {
        let _ = Rule::parse_with(text, |name| panic!("asked for {name}"));
    }
}

#[test]
fn a_table_travels_whole_with_its_looks() {
    let find = |name: &str| match name {
        "Test-1" => Some(table_text(3, "vonNeumann", "none", "100002 # fades").replace('\n', "\r\n")),
        "Test-shared" => Some("@RULE Test-shared\n@COLORS\n0 0 0 200 100 0\n1 9 8 7 ash\n@NAMES\n2 old cell".into()),
        _ => None,
    };
    let world = World::parse_with("Test-1:T8,8", find).unwrap();
    assert_eq!(world.to_string(), "Test:T8,8");
    assert_eq!([0, 1, 2].map(|state| world.rule.colour(state)), [None, Some([9, 8, 7]), Some([200, 100, 0])]);
    assert_eq!([1, 2].map(|state| world.rule.state_name(state)), ["state 1", "old cell"]);
    assert_eq!(World::try_from(String::from(world)), Ok(world));
    assert_eq!(Rule::try_from(String::from(world.rule)), Ok(world.rule));
    assert_eq!("WireWorld".parse::<Rule>().unwrap().rule_file(), None);
}

#[test]
fn the_ant_builds_its_highway() {
    let pattern = Pattern::from_picture("o").painted(2);
    let mut universe = Universe::new(Snapshot { pattern, world: "Langtons-Ant".parse().unwrap(), generation: 0 });
    universe.advance(11_000).unwrap();
    let before = universe.population();
    universe.advance(104).unwrap();
    assert_eq!(universe.population(), before + 12u32);
}

/// A `neighborhood`, the places of its neighbours, and for each symmetry, the orders of them that generate it.
type Layout = (&'static str, &'static [usize], &'static [(&'static str, &'static [&'static str])]);

#[rustfmt::skip]
const LAYOUTS: [Layout; 4] = [
    ("vonNeumann", &[1, 5, 7, 3], &[
        ("none", &[]), ("rotate4", &["1230"]), ("reflect_horizontal", &["0321"]),
        ("rotate4reflect", &["1230", "0321"]), ("permute", &["1230", "1023"]),
    ]),
    ("Moore", &[1, 2, 5, 8, 7, 6, 3, 0], &[
        ("none", &[]), ("rotate4", &["23456701"]), ("rotate8", &["12345670"]), ("reflect_horizontal", &["07654321"]),
        ("rotate4reflect", &["23456701", "07654321"]), ("rotate8reflect", &["12345670", "07654321"]),
        ("permute", &["12345670", "10234567"]),
    ]),
    ("hexagonal", &[1, 5, 8, 7, 3, 0], &[
        ("none", &[]), ("rotate2", &["345012"]), ("rotate3", &["234501"]), ("rotate6", &["123450"]),
        ("rotate6reflect", &["123450", "543210"]), ("permute", &["123450", "102345"]),
    ]),
    ("oneDimensional", &[3, 5], &[("none", &[]), ("reflect", &["10"]), ("permute", &["10"])]),
];

/// The states of entries 0 to 2, which are themselves, and of the variables `a` to `c`.
const ENTRIES: [(&str, &[State]); 6] =
    [("0", &[0]), ("1", &[1]), ("2", &[2]), ("a", &[2, 1]), ("b", &[0, 1, 2]), ("c", &[0, 2])];

fn all_orders(ring: Vec<State>, generators: &[&str]) -> Vec<Vec<State>> {
    let mut orders = vec![ring];
    let mut next = 0;
    while let Some(known) = orders.get(next).cloned() {
        for generator in generators {
            let order = generator.bytes().map(|digit| known[usize::from(digit - b'0')]).collect();
            if !orders.contains(&order) {
                orders.push(order);
            }
        }
        next += 1;
    }
    orders
}

/// The new state that a line gives, if it matches. Of several ways to match, the first value of the last bound
/// variable wins.
fn outcome(line: &[usize], centre: State, rings: &[Vec<State>]) -> Option<State> {
    let is_bound = |variable: usize| line.iter().filter(|&&entry| entry == variable).count() > 1;
    let mut matches = Vec::new();
    for case in 0..12 {
        let choices = [0, 0, 0, case % 2, case / 2 % 3, case / 6];
        let states: Vec<State> = line.iter().map(|&entry| ENTRIES[entry].1[choices[entry]]).collect();
        if states[0] == centre && rings.iter().any(|ring| *ring == states[1..line.len() - 1]) {
            let rank = [5, 4, 3].map(|variable| is_bound(variable).then_some(choices[variable]));
            matches.push((rank, states[line.len() - 1]));
        }
    }
    matches.into_iter().min().map(|(_, state)| state)
}

proptest! {
    #![proptest_config(Config { cases: 150, rng_seed: RngSeed::Fixed(29), failure_persistence: None, ..Config::default() })]

    #[test]
    fn a_table_does_what_its_first_matching_line_says(
        (name, places, symmetries) in prop::sample::select(&LAYOUTS[..]),
        symmetry: prop::sample::Index,
        mut lines in prop::collection::vec(prop::collection::vec(0..ENTRIES.len(), 9), 1..8),
        probes in prop::collection::vec(prop::array::uniform9(0..3u8), 40),
    ) {
        let (symmetry, generators) = symmetry.get(symmetries);
        let mut text = format!("var a={{2,1}}\nvar b={{0,1,2}}\nvar c={{0,2}}\n{}\n", "0".repeat(places.len() + 2));
        for line in &mut lines {
            line.truncate(places.len() + 1);
            line.push(line[1]);
            text += &(line.iter().map(|&entry| ENTRIES[entry].0).collect::<Vec<_>>().join(",") + "\n");
        }
        let table = table_of(Rule::from_rule_file(&table_text(3, name, symmetry, &text)).unwrap());
        lines.insert(0, vec![0; places.len() + 2]);

        for (mut cells, line) in probes.into_iter().zip(lines.iter().cycle()) {
            // Random cells seldom match, so most are made to fit some line, going round either way from anywhere.
            let values = [0, 1, 2, 1 + cells[0] % 2, cells[1], cells[2] & 2];
            let turn = usize::from(cells[3] + 3 * cells[5]);
            let step = if cells[6] == 0 { places.len() - 1 } else { 1 };
            if cells[7] > 0 {
                cells[4] = values[line[0]];
                for index in 0..places.len() {
                    cells[places[(turn + step * index) % places.len()]] = values[line[1 + index]];
                }
            }
            let rings = all_orders(places.iter().map(|&place| cells[place]).collect(), generators);
            let expected = lines.iter().find_map(|line| outcome(line, cells[4], &rings)).unwrap_or(cells[4]);
            prop_assert_eq!(table.next(cells), expected, "{:?}", cells);
        }
    }
}
