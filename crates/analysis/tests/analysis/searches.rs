//! Searches with any density, on any grid, and their rows.

use petri_analysis::{Fate, Lab, RowOptions, Search};
use petri_engine::{Orientation, Symmetry, Universe};

fn filling(world: &str) -> Search {
    Search::filling(world.parse().unwrap())
}

#[test]
fn a_finite_grid_is_filled_whole_and_a_smaller_soup_lies_in_its_middle() {
    let full = Search { density: 1.0, ..filling("Life:T50,37") };
    assert_eq!(full.soup(0).bounds(), Some(full.grid.rect()));
    assert_eq!(full.soup(0).pattern.cell_count(), 50 * 37);
    assert_eq!(Search { grid: full.grid, ..Search::default() }.soup(3).pattern, Search::default().soup(3).pattern);
}

#[test]
fn under_a_table_a_soup_has_every_state_and_keeps_its_symmetry() {
    let soup = Search { size: 63, symmetry: Symmetry::D2, ..filling("WireWorld") }.soup(1).pattern;
    assert_eq!(soup.oriented(Orientation::FLIP_X), soup);
    let counts: Vec<_> = soup.by_state().iter().map(|(_, cells)| cells.cell_count()).collect();
    assert!(counts.len() == 3 && counts.iter().all(|count| (560..760).contains(count)), "{counts:?}");
}

#[test]
fn a_row_is_the_fate_and_the_populations_of_its_soup() {
    let options = RowOptions { populations_at: vec![30, 0, 1, 5001, 30], ..RowOptions::default() };
    for world in
        ["Life", "Life:T64,64", "B36/S23:T21,13", "Life:P30,30", "Life:K20*,20", "/2/3:T12,12", "WireWorld:T9,9"]
    {
        let search = Search { density: 0.3, ..filling(world) };
        let mut lab = Lab::new(search.rule);
        let rows = search.rows(&mut lab, 0..12, &options);
        assert_eq!(search.run_with_rows(&mut lab, 0..12, &options), (search.run(&mut lab, 0..12, 0), rows.clone()));
        for (row, seed) in rows.into_iter().zip(0..) {
            let (fate, _) = lab.fate(&search.soup(seed), options.limit);
            assert_eq!((row.seed, row.fate), (seed, Fate { apgcode: None, source: None, ..fate }), "{world}");
            for (index, &generation) in options.populations_at.iter().enumerate() {
                let mut universe = Universe::new(search.soup(seed));
                universe.advance(generation).unwrap();
                assert_eq!(universe.population(), row.populations[index].into(), "{world}");
            }
        }
    }
}

#[test]
fn objects_are_counted_on_a_torus() {
    let search = filling("Life:T40,40");
    let findings = search.run(&mut Lab::new(search.rule), 0..20, 0);
    let mut commonest: Vec<_> = findings.by_frequency()[..3].iter().map(|(apgcode, _)| *apgcode).collect();
    commonest.sort_unstable();
    assert_eq!(commonest, ["xp2_7", "xs4_33", "xs6_696"]);
}
