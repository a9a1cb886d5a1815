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
