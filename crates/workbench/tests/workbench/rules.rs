//! Rule files: how they come in, where they are found, and how they travel with a dish.

use std::io::{Cursor, Write};

use petri_engine::{Generation, Pattern, Point, Rect, Rule, Snapshot, Soup, World};
use petri_formats::Notes;
use petri_workbench::document::{Document, link};
use petri_workbench::files::Source;
use petri_workbench::headless::Machine;
use petri_workbench::jobs::scan;
use petri_workbench::protocol::{DishRequest, Event, Request};
use petri_workbench::run::{EditedCells, RecordedEdit, Run};
use zip::write::SimpleFileOptions;

use crate::driver::{User, blank, launch, read, write};

const PATTERN: &str = "x = 2, y = 1, rule = Still\nAB!";

/// Nothing ever changes.
fn still(states: u16) -> String {
    format!("@RULE Still\n@TABLE\nn_states:{states}\nneighborhood:vonNeumann\nsymmetries:none\n1,0,0,0,0,1\n")
}

fn moment(states: u16, pattern: Pattern, generation: Generation) -> Snapshot {
    let rule = Rule::from_rule_file(&still(states)).unwrap();
    Snapshot { pattern, world: World { rule, ..World::default() }, generation }
}

fn cell(state: u8) -> Pattern {
    Pattern::from_picture("o").painted(state)
}

#[test]
fn an_opened_or_pasted_rule_takes_over_the_dish_and_is_found_from_then_on() {
    let upload = Source::Bytes { name: "download.txt".into(), bytes: still(3).into() };
    for request in [DishRequest::Open(upload), DishRequest::Paste(still(3))] {
        let machine = Machine::default();
        let mut bench = launch(&machine);
        bench.open_text(PATTERN);
        assert!(bench.has_said("Still.rule was not found among your own rules"));

        bench.send(request);
        assert_eq!(bench.now().world.to_string(), "Still:T100,60");
        assert_eq!(bench.status.activity, None);
        assert!(bench.events.iter().any(|event| matches!(event, Event::NewRule(file) if file.name == "Still")));
        assert_eq!(bench.open_text(PATTERN).cells().highest_state(), 2);

        let mut next_time = launch(&machine);
        assert_eq!(next_time.open_link("#xq4_153").open_text(PATTERN).cells().highest_state(), 2);
    }
}

#[test]
fn a_rule_that_is_replaced_is_set_aside_and_a_broken_one_is_not_kept() {
    let machine = Machine::default();
    let mut bench = launch(&machine);
    bench.open_text(&still(3)).open_text(&still(4)).open_text(&still(4)).open_text(&still(999));
    assert!(bench.has_said("upload: rule file “Still”, line 3"));
    assert_eq!(machine.storage.get("rules/Still.rule"), Some(still(4).into()));
    assert_eq!(machine.storage.get("rules/Still.rule.old"), Some(still(3).into()));
}

#[test]
fn golly_is_the_last_resort_and_never_replaces_a_built_in_rule() {
    let mut machine = Machine::default();
    machine.rules.golly_folders = vec!["golly".into()];
    write(&machine, "golly/Still.rule", &still(3));
    write(&machine, "golly/WireWorld.rule", &still(9));
    write(&machine, "a/still.rle", PATTERN);
    write(&machine, "a/wire.rle", "x = 1, y = 1, rule = WireWorld\nC!");
    let last_state = |name| read(&machine, name).unwrap().file.snapshot.world.rule.last_state();
    assert_eq!(last_state("a/still.rle"), 2);
    assert_eq!(last_state("a/wire.rle"), 3);
    write(&machine, "a/Still.rule", &still(5));
    assert_eq!(last_state("a/still.rle"), 4);
}

#[test]
fn a_shape_from_a_zip_takes_its_rule_along() {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    let lost = PATTERN.replace("Still", "Lost");
    let files = [
        ("a/near.rle", PATTERN),
        ("b/far.rle", PATTERN),
        ("lost.rle", &lost),
        ("Still.rule", &still(3)),
        ("a/Still.rule", &still(4)),
    ];
    for (name, text) in files {
        zip.start_file(name, SimpleFileOptions::default()).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    let source = Source::Bytes { name: "all.zip".into(), bytes: zip.finish().unwrap().into_inner() };
    let collection = scan(&source, &Machine::default().host(), &|| true).unwrap();
    let last_state =
        |index: usize| Document::parse(&collection.shapes[index].bytes).unwrap().file.snapshot.world.rule.last_state();
    assert_eq!([last_state(0), last_state(1)], [2, 3]);
    let [message] = &collection.unreadable[..] else { panic!("{:?}", collection.unreadable) };
    assert!(message.contains("Lost.rule was not found in the collection or among your own rules"), "{message}");
}

#[test]
fn a_document_holds_each_table_once_even_if_they_share_a_name() {
    let start = moment(3, cell(2), 0);
    let mut document = Document::of(start.clone(), Notes::default());
    document.run = Some(Run::starting_at(start));
    for (generation, states) in [(1, 200), (2, 3), (3, 200)] {
        document.move_on(Snapshot { generation, ..document.file.snapshot.clone() });
        document.edit(moment(states, cell((states - 1) as u8), generation));
    }
    let json = document.to_json();
    assert_eq!(json.matches("@RULE").count(), 2);
    assert!(json.contains(r#""version":2"#));
    let reopened = Document::from_json(&json).unwrap();
    assert_eq!(reopened.file.snapshot, document.file.snapshot);
    assert_eq!(reopened.run, document.run);

    let refusal = |from, to| Document::from_json(&json.replace(from, to)).unwrap_err().to_string();
    assert!(refusal("n_states:200", "n_states:100").contains("no state 199"));
    assert!(refusal(r#""table":1"#, r#""table":2"#).contains("does not hold"));
}

#[test]
fn damaged_flips_never_lead_past_the_last_state() {
    let world = moment(3, Pattern::default(), 0).world;
    let edit = RecordedEdit { generation: 1, world, cells: EditedCells::Flipped(cell(1)) };
    assert_eq!(edit.replay(|| cell(2)).pattern, Pattern::default());
}

#[test]
fn a_large_dish_keeps_its_states() {
    let soup = Soup::new(1).fill(Rect::new(Point::ZERO, 8000, 8000)).painted(5);
    let document = Document::of(moment(6, soup, 0), Notes::default());
    let json = document.to_json();
    assert!(json.contains(r#""format":"planes""#));
    assert!(Document::from_json(&json).unwrap().file.snapshot == document.file.snapshot);
}

#[test]
fn links_and_autosaves_need_no_rule_file() {
    let now = moment(7, cell(6), 0);
    let fragment = link::fragment(&Document::of(now.clone(), Notes::default())).unwrap();
    assert_eq!(blank().open_link(&format!("#{fragment}")).now(), now);

    let machine = Machine::default();
    launch(&machine).open_text(&format!("x = 1, y = 1, rule = Still\nF!\n{}", still(7))).send(Request::Flush).quit();
    assert_eq!(launch(&machine).now(), now);
}
