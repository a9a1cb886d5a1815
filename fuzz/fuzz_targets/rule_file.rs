//! A table is kept for good once it compiles, so a long run may end by finding the limit on them all.
#![no_main]

use petri_engine::{Family, Rule};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Ok(rule) = Rule::from_rule_file(text) else { return };
    let Family::Table(table) = rule.family() else { panic!("a rule file gives a table") };
    assert_eq!(Rule::from_rule_file(table.source()), Ok(rule));
    for state in 0..=rule.last_state() {
        assert!(table.next([state; 9]) <= rule.last_state());
        _ = (rule.state_name(state), rule.colour(state));
    }
});
