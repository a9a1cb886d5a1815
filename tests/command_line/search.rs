//! `petri search`

use serde_json::json;

use crate::driver::*;

#[test]
fn it_is_the_same_on_any_threads_and_its_finds_can_be_reproduced() {
    let found = ask("search --soups 200 --seed 3 --symmetry d2 --threads 1");
    assert_eq!(found, ask("search --soups 200 --seed 3 --symmetry d2 --threads 3"));
    assert_eq!(found["soups"], 200);
    let best = &found["longest"][0];
    assert_eq!(ask(&format!("fate {}", best["soup"].as_str().unwrap()))["generation"], best["lifespan"]);
}

#[test]
fn soups_that_outgrow_the_memory_limit_are_undecided_and_it_says_why() {
    let arguments = "search --soups 2 --size 1024 --memory 1MB";
    let found = ask(arguments);
    assert_eq!(found["undecided"], json!(["soup:0:1024:C1", "soup:1:1024:C1"]));
    assert_eq!(found["halts"], json!({ "memory_limit": 2 }));
    assert!(petri(arguments).out.contains("2 soups stayed undecided, since the pattern does not fit in the memory"));
}

#[test]
fn a_soup_too_large_for_one_threads_share_gets_all_the_memory() {
    let search = "search --soups 1 --size 1024";
    assert_eq!(ask(&format!("{search} --memory 16MB"))["halts"], json!({ "memory_limit": 1 }));
    assert_eq!(ask(&format!("{search} --memory 128MB --threads 8"))["halts"], json!({}));
}

#[test]
fn objects_are_named_by_the_rules_own_symmetries() {
    let found = ask("search --soups 300 --rule B2/S34H");
    let apgcodes = found["objects"].as_array().unwrap().iter().map(|object| object["apgcode"].as_str().unwrap());
    let dominoes = apgcodes.filter(|apgcode| ["xp2_3", "xp2_11", "xp2_12"].contains(apgcode));
    assert_eq!(dominoes.count(), 1);
}

#[test]
fn each_row_names_a_soup_with_that_fate() {
    let folder = Folder::new();
    let search = "search --soups 12 --rule Life:K20*,14 --density 0.3";
    let found = folder.ask(&format!("{search} --soup-csv soups.csv --threads 3"));
    assert_eq!(found, folder.ask(search));
    let csv = folder.read("soups.csv");
    assert_eq!(csv, folder.petri(&format!("{search} --soup-csv - --threads 1")).out);

    assert_eq!(csv.lines().next(), Some("soup,fate,generation,population,period,halt"));
    assert_eq!(csv.lines().count(), 13);
    for (seed, row) in csv.lines().skip(1).enumerate() {
        let name = format!("soup:{seed}:20:C1:0.3:B3/S23:K20*,14");
        let fate = folder.ask(&format!("fate {name}"));
        let [verdict, generation, population] =
            ["fate", "generation", "population"].map(|key| fate[key].as_str().unwrap());
        assert!(row.starts_with(&format!("\"{name}\",{verdict},{generation},{population},")), "{row}");
    }
}

#[cfg(unix)]
#[test]
fn when_it_is_told_to_end_it_reports_the_soups_that_it_has_rows_for() {
    use std::io::{BufRead, BufReader};
    use std::process::{Command, Stdio};

    for signal in ["TERM", "INT"] {
        let folder = Folder::new();
        let mut command = folder.command("search --soups 1e9 --soup-csv - --json");
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let mut rows = BufReader::new(child.stdout.take().unwrap()).lines().skip(1);
        rows.next().unwrap().unwrap();
        Command::new("sh").args(["-c", &format!("kill -{signal} {}", child.id())]).status().unwrap();
        let rows = 1 + rows.count();

        let outcome = Outcome::from(child.wait_with_output().unwrap());
        let found: serde_json::Value = serde_json::from_str(outcome.err.lines().last().unwrap()).unwrap();
        assert_eq!(outcome.code, 0);
        assert_eq!(found["interrupted"], true);
        assert_eq!(found["soups"], rows);
    }
}
