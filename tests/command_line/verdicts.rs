//! `petri fate` and `petri census`

use serde_json::json;

use crate::driver::*;

#[test]
fn they_follow_the_contract() {
    let glider = json!({
        "fate": "travels", "generation": "0", "population": "5", "period": 4, "dx": 1, "dy": 1, "apgcode": "xq4_153",
    });
    assert_eq!(ask("fate glider"), glider);
    let census = ask("census r-pentomino");
    assert_eq!(census["generation"], "1103");
    assert_eq!(census["objects"][0], json!({ "apgcode": "xs4_33", "name": "Block", "count": 8 }));
}

#[test]
fn at_the_limit_on_generations_they_suggest_a_larger_one() {
    for command in ["fate", "census"] {
        let arguments = format!("{command} acorn --limit 1000");
        let answer = ask(&arguments);
        assert_eq!(answer["fate"], "undecided");
        assert_eq!(answer["halt"], "generation_limit");
        assert!(petri(&arguments).out.contains("the limit on generations was reached. A larger --limit"));
    }
}

#[test]
fn other_limits_are_named_and_are_failures() {
    let folder = Folder::new();
    folder.ask("run glider -g 5316911983139663491615228241121378000 -o far.mc");
    let cases = [
        ("soup:1:1024 --rule Seeds --memory 2MB", "memory_limit", "memory limit"),
        ("far.mc --rule Seeds", "coordinate_limit", "coordinate limit"),
    ];
    for (pattern, keyword, words) in cases {
        for command in ["fate", "census", "print -g 0"] {
            let outcome = folder.petri(&format!("{command} {pattern}"));
            assert_eq!(outcome.code, 1, "{command} {pattern}");
            assert!(outcome.out.contains(words), "{outcome:?}");
            assert!(outcome.err.contains(words), "{outcome:?}");
            assert!(!outcome.out.contains("--limit"));
            assert_eq!(folder.petri(&format!("{command} {pattern} --json")).json()["halt"], keyword);
        }
    }
}

#[test]
fn a_census_that_is_cut_short_says_so() {
    let arguments = "census soup:1:1024 --rule Seeds --memory 2MB";
    assert!(petri(arguments).out.contains("The census was cut short, since the pattern does not fit"));
    assert_eq!(petri(&format!("{arguments} --json")).json()["census_halt"], "memory_limit");
}

#[test]
fn the_census_of_a_gun_tells_what_it_emits() {
    let source = &ask("census gospers-glider-gun")["source"];
    assert_eq!(source["period"], 30);
    assert_eq!(source["population"], "36");
    assert_eq!(source["emits"], json!([{ "apgcode": "xq4_153", "name": "Glider", "count": 1 }]));
    assert!(petri("census gospers-glider-gun").out.contains("Every 30 generations it emits:\n           1  Glider"));
    assert!(petri("census blinker-puffer-1").out.contains("The puffer has"));
}

#[test]
fn a_block_across_a_seam_is_a_block() {
    let folder = Folder::new();
    folder.write("a.rle", "#CXRLE Pos=-10,-8\nx = 20, y = 16, rule = B3/S23:K20*,16\n3b2o15$15b2o!");
    let census = folder.ask("census a.rle");
    assert_eq!(census["objects"], json!([{ "apgcode": "xs4_33", "name": "Block", "count": 1 }]));
    assert_eq!(census["other_cells"], "0");
}
