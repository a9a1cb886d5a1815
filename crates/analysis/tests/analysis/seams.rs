//! Objects that lie across the joined edges of a grid.

use petri_analysis::*;
use petri_engine::*;

use crate::scenes::*;

const GRIDS: [&str; 10] =
    ["T20,16", "T20+7,16", "T20,16-5", "K20*,16", "K20*+1,16", "K20,16*", "K20,16*+1", "C20,16", "S20", "T200+150,160"];

/// A picture put down across each edge in turn, clear of the corners.
fn across_each_edge(picture: &str, grid: Grid) -> [Pattern; 4] {
    let Rect { min, end } = grid.rect();
    let corners =
        [Point::new(2, min.y - 1), Point::new(-4, end.y - 1), Point::new(min.x - 1, 1), Point::new(end.x - 1, -3)];
    corners.map(|corner| Pattern::from_picture(picture).translated(corner))
}

fn on_grid(cells: Pattern, grid: Grid) -> Snapshot {
    Snapshot { pattern: cells, world: World { grid, ..World::default() }, generation: 0 }
}

#[test]
fn an_object_across_a_seam_is_counted_marked_and_named_whole() {
    for name in GRIDS {
        let grid: Grid = name.parse().unwrap();
        let seams = Seams::of(grid);
        for (picture, apgcode) in
            [("oo oo", "xs4_33"), (".oo. o..o .o.o ..o.", "xs7_2596"), ("oo.. o... ...o ..oo", "xp2_318c")]
        {
            for unrolled in across_each_edge(picture, grid) {
                let dish = on_grid(seams.fold(&unrolled), grid);
                let mut lab = Lab::new(Rule::LIFE);

                let census = lab.census(&dish);
                assert_eq!(rows(&census), [(apgcode, 1)], "{name}");
                assert_eq!(census.other_cells, Population::ZERO, "{name}");
                let marks = seams.fold_rect(census.rows[0].places[0].envelope);
                assert!(
                    dish.pattern.cells().iter().all(|&cell| marks.iter().any(|mark| mark.contains(cell))),
                    "{name}"
                );

                let pointer = unrolled.clipped(grid.rect()).cells()[0];
                assert_eq!(lab.object_at(&dish, pointer), Some(unrolled), "{name}");
                assert_eq!(fate(&dish).apgcode.as_deref(), Some(apgcode), "{name}");
            }
        }
    }
}

#[test]
fn no_cell_of_an_ash_is_counted_twice() {
    for name in GRIDS {
        let grid: Grid = name.parse().unwrap();
        let mut lab = Lab::new(Rule::LIFE);
        for seed in 0..12 {
            let (_, ash) = lab.fate(&on_grid(Soup::new(seed).fill(grid.rect()), grid), 20_000);
            let census = lab.census(&ash);
            // In whichever phase, a blinker has the cells of its code. Most other oscillators do not.
            let is_constant = |row: &CensusRow| {
                row.apgcode.starts_with("xs") || ["xp2_7", "xp2_7e", "xq4_153"].contains(&&*row.apgcode)
            };
            if census.rows.iter().all(is_constant) {
                let cells = |row: &CensusRow| {
                    petri_formats::apgcode::decode(&row.apgcode).unwrap().population() * row.places.len()
                };
                let counted: Population = census.rows.iter().map(cells).sum();
                assert_eq!(counted + census.other_cells, ash.pattern.population(), "{name}, soup {seed}");
            }
        }
    }
}

#[test]
fn cells_that_last_only_thanks_to_the_grid_are_no_object() {
    // At a corner of a sphere, a cell is its own three neighbours.
    let corner = with(in_world(Snapshot::default(), "Life:S20"), "o", -10, -10);
    assert_eq!(fate(&corner).verdict, Verdict::Still);
    assert_eq!(fate(&corner).apgcode, None);
    let mut lab = Lab::new(Rule::LIFE);
    let census = lab.census(&corner);
    assert_eq!(rows(&census), []);
    assert_eq!(census.other_cells, 1u32.into());
    assert_eq!(lab.object_at(&corner, Point::diagonal(-10)), Some(corner.pattern.clone()));
}
