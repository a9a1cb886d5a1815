//! `petri completions` and `petri manual`

use crate::driver::*;

#[test]
fn completions_and_the_manual_know_each_commands_options() {
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        assert!(petri(&format!("completions {shell}")).out.contains("soup-csv"), "{shell}");
    }
    let manual = petri("manual").out;
    let (before, search) = manual.split_once(".SH \"PETRI SEARCH\"").unwrap();
    assert!(before.contains(r"\-\-threads"));
    assert!(search.contains(r"\-\-density"));
}
