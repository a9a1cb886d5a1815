mod strategies;

use std::collections::BTreeSet;

use petri_engine::*;
use proptest::prelude::*;

fn set(pattern: &Pattern) -> BTreeSet<Point> {
    pattern.cells().into_iter().collect()
}

fn offsets() -> impl Strategy<Value = Point> {
    let distance = || prop_oneof![-80..80i128, -(1i128 << 100)..1 << 100];
    (distance(), distance()).prop_map(|(x, y)| Point::new(x, y))
}

proptest! {
    #![proptest_config(strategies::seeded(150))]

    #[test]
    fn blends_are_set_operations(a in strategies::patterns(), b in strategies::patterns(), offset in offsets()) {
        let b = b.translated(offset);
        let first = set(&a);
        let second = set(&b);
        prop_assert_eq!(set(&a.blended(&b, Blend::Or)), &first | &second);
        prop_assert_eq!(set(&a.blended(&b, Blend::And)), &first & &second);
        prop_assert_eq!(set(&a.blended(&b, Blend::Xor)), &first ^ &second);
        prop_assert_eq!(set(&a.blended(&b, Blend::Subtract)), &first - &second);
        prop_assert_eq!(a == b, first == second);
    }

    #[test]
    fn a_rectangle_splits_a_pattern(pattern in strategies::patterns(), a in offsets(), b in offsets()) {
        let area = Rect::spanning(a, b);
        let (inside, outside): (BTreeSet<_>, BTreeSet<_>) =
            set(&pattern).into_iter().partition(|&cell| area.contains(cell));
        prop_assert_eq!(set(&pattern.clipped(area)), inside);
        prop_assert_eq!(set(&pattern.without(area)), outside);
    }

    #[test]
    fn turning_moves_each_cell_and_the_bounds(pattern in strategies::patterns(), offset in offsets()) {
        let pattern = pattern.translated(offset);
        for orientation in Orientation::all() {
            let cells: Vec<_> = pattern.cells().into_iter().map(|cell| orientation.apply(cell)).collect();
            let turned = pattern.oriented(orientation);
            prop_assert_eq!(turned.bounds(), cells.iter().map(|&cell| Rect::new(cell, 1, 1)).reduce(Rect::union));
            prop_assert!(cells.iter().all(|&cell| turned.contains(cell)));
            prop_assert_eq!(turned, cells.into_iter().collect());
        }
    }

    #[test]
    fn samples_count_the_cells_under_them(
        pattern in strategies::patterns(),
        scale_log2 in 0..9u32,
        x in -20..3i128,
        y in -20..3i128,
    ) {
        let pattern: Pattern = pattern.cells().into_iter().collect();
        let side = 1 << scale_log2;
        let min = Point::new(x, y) * side;
        let samples = pattern.sample(&Viewport { min, scale_log2, width: 23, height: 21 });
        for (sample, index) in samples.into_iter().zip(0..) {
            let corner = min + Point::new(index % 23, index / 23) * side;
            let cells = pattern.clipped(Rect::new(corner, side, side)).cell_count();
            prop_assert_eq!(u64::from(sample), ((cells * 256) >> (2 * scale_log2)).clamp(cells.min(1), 255));
        }
    }

    #[test]
    fn worlds_read_back_as_written(rule in strategies::rules(), grid in strategies::grids()) {
        let world = World { rule, grid };
        prop_assert_eq!(world.to_string().parse(), Ok(world));
    }
}

#[test]
fn soups_have_their_density_and_symmetry() {
    for (width, height) in [(100, 100), (101, 101), (130, 75)] {
        let area = Rect::new(Point::new(-7, 3), width, height);
        let turns = [
            (Symmetry::C1, Orientation::IDENTITY),
            (Symmetry::C2, Orientation::HALF_TURN),
            (Symmetry::C4, Orientation::CLOCKWISE),
            (Symmetry::D2, Orientation::FLIP_X),
            (Symmetry::D4, Orientation::FLIP_Y),
            (Symmetry::D8, Orientation::TRANSPOSE),
        ];
        for (symmetry, turn) in turns {
            let soup = Soup { seed: 5, density: 0.3, symmetry }.fill(area);
            let bounds = soup.bounds().unwrap();
            assert!(area.encloses(bounds));
            assert!((0.25..0.35).contains(&(soup.cell_count() as f64 / bounds.area() as f64)), "{symmetry:?}");
            assert_eq!(soup.oriented(turn).at_origin(), soup.at_origin(), "{symmetry:?}");
            let full = Soup { seed: 5, density: 1.0, symmetry }.fill(area);
            assert_eq!(i128::from(full.cell_count()), bounds.area(), "{symmetry:?}");
        }
    }
}

#[test]
fn every_spelling_of_a_rule_is_read() {
    let spellings = [
        ("B3/S23", "B3/S23|b3s23|S23/B3|s23b3|B3/23|3/S23|23/3|b3/s32|B33/S23| B3 / S23 |Life|conway|Conway's Life"),
        ("B2/S", "B2/S|/2|B2|b2s|Seeds"),
        ("B3678/S34678", "Day & Night|DayAndNight|34678/3678"),
        ("B2/S34H", "b2/s34h|34/2H"),
        ("B13/S012V", "B13/S012v"),
        ("B2-a/S12", "B2-a/S12|b2cekin_s12|Just Friends"),
        ("B3/S23", "MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDogIAAgACAAIAAAAAAAA=="),
    ];
    for (canonical, spellings) in spellings {
        for spelling in spellings.split('|') {
            assert_eq!(spelling.parse::<Rule>().map(|rule| rule.to_string()).as_deref(), Ok(canonical), "{spelling}");
        }
    }
    for (name, notation) in NAMED_RULES {
        assert_eq!(notation.parse::<Rule>().unwrap().name(), Some(name));
    }
}

#[test]
fn a_refused_rule_names_the_cause() {
    let cases = [
        ("B9/S23", "9 is more than the 8"),
        ("B5/S1V", "5 is more than the 4"),
        ("B2z/S", "letters aceikn"),
        ("B3/S23:Q4,4", "P, T, K, C or S"),
        ("B3/S23:K0,4", "endless side"),
        ("B3/S23:T99999999999,4", "at most"),
        ("", "B3/S23"),
    ];
    for (text, cause) in cases {
        let message = text.parse::<World>().unwrap_err().to_string();
        assert!(message.contains(cause), "{text}: {message}");
    }
}
