//! What is read, and what is said about it. The formats have their own tests.

use crate::driver::*;

#[test]
fn everyday_grids_are_the_genesis_particle() {
    let grids = ["011\n110\n010", ",x,x\nx,x,\n,x,", "OXX\nXXO\nOXO", "[[0,1,1],[1,1,0],[0,1,0]]", "> b2o$2o$bo!"];
    for grid in grids {
        let outcome = Folder::new().petri_with_input("run - -g 1103 --json", grid);
        assert_eq!(outcome.json()["population"], "116", "{grid}");
    }
}

#[test]
fn every_command_shows_every_remark() {
    let folder = Folder::new();
    folder.write("a.rle", b"#C caf\xe9\nx = 3, y = 9, rule = LifeHistory\nABA\n@RULE Other");
    let remarks = petri_formats::read(&std::fs::read(folder.path("a.rle")).unwrap()).unwrap().remarks;
    assert_eq!(remarks.len(), 3);
    let commands = ["run a.rle -g 1", "convert a.rle b.rle --rule HighLife", "fate a.rle", "census a.rle"];
    for arguments in commands.into_iter().chain(["print a.rle", "render a.rle a.png"]) {
        let outcome = folder.petri(arguments);
        for remark in &remarks {
            assert!(outcome.err.contains(&format!("a.rle: {remark}")), "{arguments}: {outcome:?}");
        }
    }
}

#[test]
fn cells_outside_their_grid_need_a_rule_that_holds_them() {
    let folder = Folder::new();
    folder.write("a.rle", "x = 9, y = 1, rule = B3/S23:T4,4\n9o!");
    folder.assert_refused("run a.rle -g 0", "give a larger one with --rule");
    folder.assert_refused("run a.rle -g 0 --rule B3/S23:T4,4", "larger than the grid");
    assert_eq!(folder.ask("run a.rle -g 0 --rule B3/S23:T10,10")["population"], "9");
}

#[test]
fn the_library_is_listed() {
    assert_eq!(ask("library glider")["patterns"][0]["category"], "Spaceships");
}
