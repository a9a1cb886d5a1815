//! Rules with many states, and where their files are found.

use std::fs;

use serde_json::json;

use crate::driver::Folder;

/// Each cell goes up by one state, and from the last to 0.
fn counter(states: u8) -> String {
    let steps: String = (1..states).map(|state| format!("{state},a,b,{}\n", (state + 1) % states)).collect();
    let any = (0..states).map(|state| state.to_string()).collect::<Vec<_>>().join(",");
    format!(
        "@RULE Counter\n@TABLE\nn_states:{states}\nneighborhood:oneDimensional\nsymmetries:none\nvar a={{{any}}}\nvar b={{{any}}}\n{steps}"
    )
}

#[test]
fn population_and_bounds_leave_out_only_the_dead_marks_of_history() {
    let folder = Folder::new();
    folder.write("marked.rle", "x = 5, y = 1, rule = LifeHistory\n2BAC.F!");
    let marked = folder.ask("run marked.rle -g 0");
    assert_eq!(marked["states"], json!({ "1": "1", "2": "2", "3": "1", "6": "1" }));
    assert_eq!(marked["population"], "2");
    assert_eq!(marked["bounds"]["width"], "2");
    assert_eq!(folder.ask("convert marked.rle marked.mc")["population"], "2");

    folder.write("dying.rle", "x = 5, y = 1, rule = /2/3\n2BA!");
    assert_eq!(folder.ask("run dying.rle -g 0")["population"], "3");
    assert_eq!(folder.ask("run glider -g 0").get("states"), None);
}

#[test]
fn the_nearest_rule_file_is_used_and_goes_along_with_what_is_saved() {
    let folder = Folder::new();
    for name in ["patterns", "given", "rules"] {
        fs::create_dir(folder.path(name)).unwrap();
    }
    folder.write("patterns/one.rle", "x = 1, y = 1, rule = Counter\nA!");
    let command = "run patterns/one.rle -g 0 --rules given";
    folder.assert_refused(command, "Counter.rule was not found beside the pattern, in given, among your own rules");

    for (place, states) in [("rules", 3), ("given", 4), ("patterns", 5)] {
        folder.write(&format!("{place}/Counter.rule"), counter(states));
        folder.ask(&format!("{command} -o out.rle"));
        assert!(folder.read("out.rle").contains(&format!("n_states:{states}")));
    }
    folder.assert_refused("run given/Counter.rule -g 1", "this is a rule, not a pattern; name it with --rule");
    folder.assert_refused("run glider -g 1 --rule given/Counter", "--rule given/Counter");

    for name in ["out.petri", "out.mc"] {
        folder.ask(&format!("convert patterns/one.rle {name}"));
        let elsewhere = Folder::new();
        elsewhere.write(name, folder.read(name));
        assert_eq!(elsewhere.ask(&format!("run {name} -g 3 --rule Counter:T8,8"))["states"], json!({ "4": "1" }));
    }
}

#[test]
fn another_rule_converts_cells_and_says_what_it_drops() {
    let folder = Folder::new();
    folder.write("marked.rle", "x = 5, y = 1, rule = LifeHistory\n2BAC.F!");
    let outcome = folder.petri("convert marked.rle plain.rle --rule Life");
    assert!(outcome.err.contains("no state for 3 cells"), "{outcome:?}");
    assert!(folder.read("plain.rle").ends_with("2o!\n"));
    folder.assert_refused("convert marked.rle marked.rle --rule Life", "replace it with less than it holds");
    folder.assert_refused("convert marked.rle marked.cells", "cannot hold more than two states");
}

#[test]
fn print_shows_states_and_tells_them_apart_in_repeats() {
    let folder = Folder::new();
    folder.write("one.rle", format!("x = 1, y = 1, rule = Counter\nA!\n{}", counter(4)));
    let history = folder.ask("print one.rle")["history"].clone();
    let pictures: Vec<_> = history.as_array().unwrap().iter().map(|moment| moment["rows"].clone()).collect();
    assert_eq!(pictures, [json!(["A"]), json!(["B"]), json!(["C"]), json!([])]);
}

#[test]
fn an_apgcode_with_states_is_read_under_the_given_rule() {
    let fate = Folder::new().ask("fate xq1_11_66_22 --rule 345/2/4");
    assert_eq!(fate["apgcode"], "xq1_11_66_22");
    assert_eq!(fate["generation"], "0");
}

#[test]
fn objects_have_the_librarys_names_under_their_own_rule_and_under_history() {
    let folder = Folder::new();
    assert_eq!(folder.ask("census glider --rule LifeHistory")["objects"][0]["name"], "Glider");
    assert_eq!(folder.ask("census wire-clock")["objects"][0]["name"], "Wire clock");
    assert_eq!(folder.ask("census glider --rule HighLife")["objects"][0]["name"], json!(null));
}

#[test]
fn wolframs_rules_can_keep_a_history() {
    let folder = Folder::new();
    let population = |rule: &str| folder.ask(&format!("run glider -g 9 --rule {rule}"))["population"].clone();
    assert_eq!(population("W110History"), population("W110"));
}
