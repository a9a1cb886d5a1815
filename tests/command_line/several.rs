//! Several patterns in one command.

use serde_json::Value;

use crate::driver::*;

fn lines(outcome: &Outcome) -> Vec<Value> {
    outcome.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn each_line_is_what_its_pattern_gives_alone_in_the_order_given() {
    // The first takes longest, and the rules differ.
    let patterns = ["acorn", "block", "soup:3:16:C1:0.5:B36/S23", "glider", "block"];
    for command in ["fate", "census", "run -g 3000"] {
        let outcome = petri(&format!("{command} {} --json --threads 3", patterns.join(" ")));
        assert_eq!(outcome.code, 0);
        let lines = lines(&outcome);
        assert_eq!(lines.len(), patterns.len());
        for (mut line, pattern) in lines.into_iter().zip(patterns) {
            let mut alone = ask(&format!("{command} {pattern}"));
            alone["pattern"] = pattern.into();
            alone["seconds"].take();
            line["seconds"].take();
            assert_eq!(line, alone);
        }
    }
}

#[test]
fn a_bad_pattern_does_not_stop_the_others() {
    let outcome = Folder::new().petri_with_input("run missing.rle glider - -g 2^125 --json", "3o!");
    let [missing, glider, blinker] = &lines(&outcome)[..] else { panic!("{outcome:?}") };
    assert!(missing["error"].as_str().unwrap().starts_with("missing.rle: "));
    assert!(glider["error"].as_str().unwrap().starts_with("glider: stopped at generation"));
    assert_eq!(blinker["population"], "3");
    assert_eq!(outcome.code, 1);
    assert!(outcome.err.ends_with("2 of the 3 patterns failed\n"), "{outcome:?}");
}

#[test]
fn text_has_a_heading_for_each() {
    let alone = |pattern| petri(&format!("fate {pattern}")).out;
    assert_eq!(petri("fate block glider").out, format!("block:\n{}\nglider:\n{}", alone("block"), alone("glider")));
}

#[test]
fn one_too_large_for_its_share_gets_all_the_memory() {
    assert_eq!(petri("fate soup:0:1024:C1 --memory 16MB").code, 1);
    let outcome = petri("fate soup:0:1024:C1 block block block block block block block --memory 128MB --threads 8");
    assert_eq!(outcome.code, 0, "{outcome:?}");
}
