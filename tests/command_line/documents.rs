//! A `.petri` document keeps its edits, its plot and its view.

use petri_engine::{Blend, Generation, Pattern, Point, Snapshot, Universe};
use petri_workbench::document::Document;
use petri_workbench::render::Camera;
use petri_workbench::run::Run;

use crate::driver::*;

/// A blinker, beside which a block is drawn in generation 10 and another in 20. It has run to 30.
fn garden(present: Generation) -> Document {
    let mut universe = Universe::new(Snapshot::of(Pattern::from_picture("ooo")));
    let mut document = Document::of(universe.snapshot(), Default::default());
    document.run = Some(Run::starting_at(universe.snapshot()));
    document.view = Some(Camera { centre: Point::new(7, 8), fraction: [0.5, 0.5], zoom: 2.0 });
    let mut moments = vec![universe.snapshot()];
    for generation in 1..=30 {
        universe.advance(1).unwrap();
        document.move_on(universe.snapshot());
        if generation == 10 || generation == 20 {
            let block = Pattern::from_picture("oo oo").translated(Point::new(generation, 0));
            let edited = universe.snapshot().with_pattern(universe.pattern().blended(&block, Blend::Or));
            document.edit(edited.clone());
            universe.restore(edited);
        }
        moments.push(universe.snapshot());
    }
    document.file.snapshot = moments.swap_remove(present as usize);
    document
}

fn folder_with(document: &Document) -> Folder {
    let folder = Folder::new();
    folder.write("a.petri", document.to_json());
    folder
}

fn reread(folder: &Folder, name: &str) -> Document {
    Document::from_json(&folder.read(name)).unwrap()
}

fn edited_generations(document: &Document) -> Vec<Generation> {
    document.run.as_ref().unwrap().edits().iter().map(|edit| edit.generation).collect()
}

#[test]
fn running_in_place_adds_to_the_run() {
    let before = garden(30);
    let folder = folder_with(&before);
    folder.ask("run a.petri -g 5 -o a.petri");
    let after = reread(&folder, "a.petri");
    assert_eq!(after.file.snapshot.generation, 35);
    assert_eq!(after.view, before.view);
    let run = after.run.unwrap();
    assert_eq!(run.edits(), before.run.unwrap().edits());
    assert!(run.history().iter().map(|sample| sample.generation).eq((0..=30).chain([35])));
}

#[test]
fn a_new_rule_is_one_more_edit() {
    let before = garden(30);
    let folder = folder_with(&before);
    folder.ask("convert a.petri a.petri --rule HighLife");
    let after = reread(&folder, "a.petri");
    assert_eq!(after.file.snapshot.world.to_string(), "B36/S23");
    assert_eq!(edited_generations(&after), [0, 10, 20, 30]);
    assert_eq!(after.view, before.view);
    assert_eq!(after.run.unwrap().history().count(), 31);
}

#[test]
fn a_rewound_document_meets_its_later_edits() {
    for every in [1, 5, 17] {
        let folder = folder_with(&garden(5));
        folder.ask(&format!("run a.petri -g 20 -o a.petri --population-csv a.csv --every {every}"));
        let after = reread(&folder, "a.petri");
        assert_eq!(after.file.snapshot, garden(25).file.snapshot);
        assert_eq!(after.run, garden(5).run);

        let generations = (5..25).step_by(every).chain([25]);
        let rows: String = generations.map(|at| format!("{at},{}\n", 3 + 4 * (at / 10))).collect();
        assert_eq!(folder.read("a.csv"), format!("generation,population\n{rows}"));
    }
    let folder = folder_with(&garden(5));
    assert_eq!(folder.ask("run a.petri -g 4")["population"], "3");
    assert_eq!(folder.ask("run a.petri -g 5")["population"], "7");
    assert!(folder.petri("fate a.petri").err.contains("later generations are left out"));
}

#[test]
fn a_new_rule_drops_the_future_only_from_a_copy_and_says_so() {
    for (present, loss) in [(5, "later edits"), (25, "later part of its plot")] {
        let original = garden(present).to_json();
        let folder = folder_with(&garden(present));
        folder.assert_refused("convert a.petri a.petri --rule HighLife", "less than it holds");
        folder.assert_refused("run a.petri -g 1 -o a.petri --rule HighLife", "less than it holds");
        assert_eq!(folder.read("a.petri"), original);

        let copied = folder.petri("convert a.petri b.petri --rule HighLife");
        assert!(copied.err.contains(loss), "{copied:?}");
        assert_eq!(reread(&folder, "b.petri").run.unwrap().end(), present);

        folder.ask("convert a.petri a.petri --rule Life");
        assert_eq!(folder.read("a.petri"), original);
    }
}

#[test]
fn other_formats_say_that_they_drop_the_run() {
    let folder = folder_with(&garden(30));
    assert!(folder.petri("convert a.petri a.rle").err.contains("Only a .petri document keeps"));
    folder.write("misnamed.rle", garden(30).to_json());
    folder.assert_refused("convert misnamed.rle misnamed.rle", "less than it holds");
}
