use petri_engine::{Pattern, Universe, World};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::*;

const RULES: [&str; 14] = [
    "B3/S23",
    "B2/S34H",
    "B13/S012V",
    "B2-a3i/S12",
    "B0123/S012",
    "B01234678/S0123678",
    "345/2/4",
    "LifeHistory",
    "LifeSuper",
    "WireWorld",
    "R2,C2,S6-9,B7-8",
    "R3,C4,S3-8,B4-6,NC",
    "R2,C2,S4-7,B5-6,NH",
    "R2,C2,S6-14,B9-12,NW1111112221129211222111111",
];
const GRIDS: [&str; 9] = ["P0,0", "P9,8", "T9,8", "T9,0", "T9+3,8", "K8*+1,9", "K9,8*", "C9,8", "S9"];

fn lens(now: &Snapshot, area: Rect, pointer: Point) -> Lens {
    let viewport = Viewport { min: area.min, scale_log2: 0, width: area.width() as u32, height: area.height() as u32 };
    Lens::of(now, viewport, Some(pointer)).unwrap()
}

fn listed(lens: &Lens) -> impl Iterator<Item = (Point, LensCell)> {
    cells_of(lens.area()).zip(lens.rows().flatten().copied())
}

/// Each rule on each grid that it can run on, in an even and an odd generation.
fn soups() -> Vec<Snapshot> {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    let mut soups = Vec::new();
    for rule in RULES.map(|rule| rule.parse::<Rule>().unwrap()) {
        let worlds = GRIDS.map(|grid| World { rule, grid: grid.parse().unwrap() });
        for world in worlds.into_iter().filter(|world| world.check().is_ok()) {
            for generation in [6, 7] {
                let area = world.grid.rect().intersection(Rect::new(Point::diagonal(-8), 16, 16)).unwrap();
                let mut state = || [0, 0, 0, 1, random.random_range(1..=rule.last_state())][random.random_range(0..5)];
                let cells = cells_of(area).map(|cell| (cell, state())).filter(|&(_, state)| state != 0);
                soups.push(Snapshot { pattern: cells.collect(), world, generation });
            }
        }
    }
    soups
}

#[test]
fn what_it_marks_and_says_is_what_a_step_of_the_whole_dish_does() {
    // It has one corner of a small grid in view, and not the opposite edges.
    let view = Rect::new(Point::diagonal(-6), 8, 8);
    for now in soups() {
        let rule = now.world.rule;
        let mut universe = Universe::new(now.clone());
        universe.advance(1).unwrap();
        let next = universe.pattern();
        let corner = view.intersection(now.world.grid.rect()).unwrap().min;
        let lens = lens(&now, view, corner);
        for (cell, shown) in listed(&lens) {
            let change = Change::between(rule, now.pattern.state_at(cell), next.state_at(cell));
            assert_eq!(shown.change, change, "{cell:?} of {}", now.world);
        }
        let sentence = &lens.explanation().unwrap().sentence;
        if !matches!(rule.family(), Family::Table(_)) {
            let lives = sentence.ends_with(": born") || sentence.ends_with(": survives");
            assert_eq!(lives, is_alive(rule, next.state_at(corner)), "{sentence} in {}", now.world);
        }
    }
}

#[test]
fn counts_decide_as_the_stated_conditions_do_and_are_of_the_outlined_cells() {
    for now in soups().into_iter().filter(|now| !matches!(now.world.rule.family(), Family::Table(_))) {
        let rule = now.world.rule;
        let view = Rect::new(Point::diagonal(-12), 24, 24);
        // On an edge, but clear of the corners, where a sphere's cell has one neighbour twice.
        let pointer = Point::new(0, view.intersection(now.world.grid.rect()).unwrap().min.y.max(-8));
        let lens = lens(&now, view, pointer);
        if !rule.wide().is_some_and(conditions::is_weighted) {
            let outlined = listed(&lens).filter(|(_, cell)| cell.is_neighbour && cell.is_alive).count();
            assert_eq!(lens.at(pointer).unwrap().count, Some(outlined as i32), "{}", now.world);
        }
        let shown_rule = conditions::as_shown(rule, now.generation);
        let births = conditions::Condition::of_birth(shown_rule, rule.neighbourhood());
        for (cell, shown) in listed(&lens).filter(|(_, cell)| cell.change == Change::Birth) {
            assert!(births.extent().unwrap().contains(&shown.count.unwrap()), "{cell:?} of {}", now.world);
        }
    }
}

#[track_caller]
fn check(rule: &str, picture: &str, expected: &str) {
    let rows = picture.split(' ').zip(0..);
    let digits = rows.flat_map(|(row, y)| row.chars().zip(0..).map(move |(digit, x)| (Point::new(x, y), digit)));
    let pattern: Pattern = digits.filter_map(|(cell, digit)| Some((cell, digit.to_digit(10)? as State))).collect();
    let now = Snapshot { pattern, world: rule.parse().unwrap(), generation: 0 };
    let lens = lens(&now, Rect::new(Point::ZERO, 3, 3), Point::diagonal(1));
    assert_eq!(lens.explanation().unwrap().sentence, expected);
}

#[test]
fn each_family_gives_its_own_reason() {
    check("B3/S23", "111 ... ...", "3 neighbours: born");
    check("B3/S23", "111 11. ...", "4 neighbours: dies, with too many");
    check("B3/S24", "111 .1. ...", "3 neighbours: dies");
    check("B2/S34H", "111 ... 1..", "2 neighbours: born");
    check("B2-a/S12", "11. ... ...", "2 neighbours, arranged like this: stays empty");
    check("345/2/4", "122 .1. ...", "1 neighbour: starts to die, with too few");
    check("345/2/4", "11. .2. ...", "Dying: gone in 2 generations, whatever its neighbours");
    check("LifeHistory", "135 .2. 2..", "3 neighbours: born");
    check("LifeHistory", "11. .1. ..6", "Beside a wall: dies");
    check("WireWorld", "... 133 ...", "Beside 1 × electron head, 1 × wire: wire becomes electron head");
    check("R2,C2,S6-9,B2-3", "...1 .... ...1", "2 neighbours: born");
}

#[test]
fn the_statement_is_of_the_rule_in_force() {
    let stated = |rule: &str| state_rule(rule.parse().unwrap(), 0);
    assert_eq!(
        stated("B3/S23"),
        "In each generation of Life, an empty place with 3 live neighbours comes alive. \
        A live cell survives with 2 or 3, and otherwise dies. A cell's neighbours are the 8 cells round it."
    );
    for (rule, part) in [
        ("B2/S", "Every live cell dies"),
        ("B2/S34H", "6 hexagons"),
        (
            "B2-a3/S1234",
            "3 (or 2 in certain arrangements) live neighbours comes alive. A live cell survives with 1 to 4,",
        ),
        ("345/2/4", "fades for 2 generations"),
        ("R5,C2,S33-57,B34-45", "34 to 45 live neighbours comes alive"),
        ("B0123/S012", "with 4 to 8 live neighbours comes alive"),
        ("WireWorld", "one of 4 states"),
    ] {
        assert!(stated(rule).contains(part), "{}", stated(rule));
    }
}
