//! `petri run`

use serde_json::{Value, json};

use crate::driver::*;

#[test]
fn it_reports_the_generation_population_and_bounds() {
    let mut report = ask("run genesis-particle --generations 1,103");
    let seconds = report.as_object_mut().unwrap().remove("seconds").unwrap();
    assert!(seconds["step"].is_f64());
    let bounds = json!({ "x": "-240", "y": "-258", "width": "501", "height": "525" });
    assert_eq!(report, json!({ "rule": "B3/S23", "generation": "1103", "population": "116", "bounds": bounds }));
    assert_eq!(ask("run diehard --generations 1e6")["bounds"], Value::Null);
    assert_eq!(ask("run glider --generations 2^100")["bounds"]["x"], (1u128 << 98).to_string());
    assert_eq!(ask("run xp2_7 --generations 2^60 --rule B3/S23:T64,64")["population"], "3");
}

#[test]
fn it_writes_the_result_and_a_row_for_each_generation() {
    let folder = Folder::new();
    assert_eq!(folder.petri_with_input("run - -g 3 --output t.mc.gz --population-csv t.csv", "3o$bo!").code, 0);
    assert_eq!(folder.read("t.csv"), "generation,population\n0,4\n1,7\n2,6\n3,6\n");
    folder.ask("run t.mc.gz -g 45 --population-csv t.csv --every 20 --output t.petri");
    assert_eq!(folder.read("t.csv"), "generation,population\n3,6\n23,12\n43,12\n48,12\n");
    folder.ask("run t.petri -g 7 --population-csv t.csv --every 3");
    assert_eq!(folder.read("t.csv"), "generation,population\n48,12\n51,12\n54,12\n55,12\n");
}

#[test]
fn at_a_limit_both_outputs_hold_the_last_generation_reached() {
    for every in [7, 100_000] {
        let folder = Folder::new();
        let outputs = format!("-o last.mc --population-csv a.csv --every {every}");
        folder.assert_refused(&format!("run glider -g 1e6 --rule B12/S --memory 1MB {outputs}"), "is in last.mc");
        let last = folder.ask("run last.mc -g 0");
        let row = format!("\n{},{}\n", last["generation"].as_str().unwrap(), last["population"].as_str().unwrap());
        assert_ne!(last["generation"], "0");
        assert!(folder.read("a.csv").ends_with(&row), "{row}");
    }
}

#[test]
fn a_write_says_what_its_format_drops_and_who_cannot_open_it() {
    assert!(petri("run glider -g 4 -o a.cells").err.contains("a.cells: This format keeps no generation."));
    assert!(petri("run glider -g 4 -o a.mc --rule B0/S2").err.contains("Golly cannot open"));
    assert!(petri("convert glider a.mc.gz --rule B0/S2").err.contains("Golly cannot open"));
    assert_eq!(petri("run glider -g 4 -o a.rle --rule B0/S2").err, "");
}

#[cfg(target_os = "linux")]
#[test]
fn a_kill_while_writing_leaves_the_old_file_and_nothing_else() {
    use std::fs;

    let folder = Folder::new();
    folder.write("counts.csv", "old");
    let mut child = folder.command("run blinker -g 1e9 --population-csv counts.csv").spawn().unwrap();
    let is_draft = |link: fs::DirEntry| {
        let is_in_folder = fs::read_link(link.path()).is_ok_and(|target| target.starts_with(folder.path("")));
        is_in_folder && fs::metadata(link.path()).is_ok_and(|draft| draft.is_file() && draft.len() > 0)
    };
    while !fs::read_dir(format!("/proc/{}/fd", child.id())).unwrap().flatten().any(is_draft) {
        assert_eq!(child.try_wait().unwrap(), None);
    }
    child.kill().unwrap();
    child.wait().unwrap();
    assert_eq!(folder.read("counts.csv"), "old");
    assert_eq!(folder.file_count(), 1);
}
