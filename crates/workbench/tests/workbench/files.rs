//! Opening and saving, and the unsaved mark.

use petri_engine::{Point, Rect, Snapshot, Soup};
use petri_formats::Notes;
use petri_workbench::document::{Document, DocumentError};
use petri_workbench::files::{Destination, Source};
use petri_workbench::headless::{Headless, Machine};
use petri_workbench::jobs::{Job, JobContext, JobFailure, Outcome};
use petri_workbench::protocol::{Activity, Answer, AutosavePace, DishCommand, DishRequest, Event, Request, Topic};

use crate::driver::*;

fn with_file_a() -> (Machine, Headless) {
    let machine = Machine::default();
    write(&machine, "a.rle", "3o!");
    let mut bench = launch(&machine);
    bench.open_file("a.rle");
    (machine, bench)
}

/// Does the window's part too.
fn export_csv(machine: &Machine, bench: &mut Headless, name: &str) -> Result<(), JobFailure> {
    bench.events.clear();
    bench.send(DishRequest::ExportCsv(Destination::Path(name.into())));
    let export = bench.events.iter().find_map(|event| match event {
        Event::Export(export) => Some((**export).clone()),
        _ => None,
    });
    let context = JobContext { host: &machine.host(), memory_bytes: 100_000_000, keep_going: &|| true, report: &drop };
    let Outcome::Exported { identity, .. } = Job::Export(export.unwrap()).outcome(context)? else { unreachable!() };
    bench.send(DishRequest::Exported(identity.unwrap()));
    Ok(())
}

fn questions_asked(bench: &Headless) -> usize {
    bench.events.iter().filter(|event| matches!(event, Event::Ask(_))).count()
}

#[test]
fn undo_does_not_send_save_back_to_an_earlier_file() {
    let (machine, mut bench) = with_file_a();
    bench.draw(0, 5, 2).save_as("b.rle").send(DishCommand::Undo).draw(0, 9, 7).send(DishCommand::Save);
    assert_eq!(cells_in(&machine, "a.rle"), 3);
    assert_eq!(cells_in(&machine, "b.rle"), 10);
}

#[test]
fn undoing_past_a_save_is_unsaved_and_is_kept_when_replaced() {
    let (_, mut bench) = with_file_a();
    bench.draw(0, 5, 2).send(DishCommand::Save);
    assert!(!bench.status.is_modified);
    assert!(bench.send(DishCommand::Undo).status.is_modified);
    assert_eq!(bench.send(DishCommand::Clear).recoverable_populations(), [3]);
}

#[test]
fn undoing_an_open_brings_back_the_earlier_work_with_its_own_file() {
    let (machine, mut bench) = with_file_a();
    write(&machine, "b.rle", "9o!");
    bench.open_file("b.rle").send(DishCommand::Undo).draw(0, 5, 2).send(DishCommand::Save);
    assert_eq!(cells_in(&machine, "a.rle"), 5);
    assert_eq!(cells_in(&machine, "b.rle"), 9);
}

#[test]
fn the_name_given_to_a_link_outlives_a_reload() {
    let machine = Machine::default();
    let notes = Notes { name: "Mine".into(), ..Notes::default() };
    launch(&machine).open_link(GLIDER_LINK).send(DishRequest::SetNotes(notes.clone())).wait(SECOND);
    assert_eq!(launch(&machine).status.notes, notes);
}

#[test]
fn requests_go_on_during_a_save_which_holds_the_dish_as_it_was_asked_for() {
    let (machine, mut bench) = with_file_a();
    bench.post(DishRequest::SaveAs(Destination::Path("b.rle".into()))).work();
    assert_eq!(bench.status.activity, Some(Activity::Saving("b.rle".into())));
    bench.post(DishRequest::Select(Rect::new(Point::ZERO, 1, 1))).post(DishCommand::ClearInside).work();
    assert_eq!(bench.status.population, 2u8.into());

    bench.wait(SECOND);
    assert_eq!(cells_in(&machine, "b.rle"), 3);
    assert!(bench.status.is_modified);
}

#[test]
fn save_follows_a_save_as_that_is_still_under_way() {
    let (machine, mut bench) = with_file_a();
    bench.draw(0, 5, 2).post(DishRequest::SaveAs(Destination::Path("b.rle".into()))).send(DishCommand::Save);
    assert_eq!(cells_in(&machine, "a.rle"), 3);
}

#[test]
fn what_is_drawn_while_a_file_opens_is_kept_and_clear_calls_the_opening_off() {
    let (machine, mut bench) = with_file_a();
    write(&machine, "b.rle", "9o!");
    bench.post(DishRequest::Open(Source::Path("b.rle".into())));
    bench.post(DishRequest::Select(Rect::new(Point::ZERO, 1, 1))).send(DishCommand::ClearInside);
    assert_eq!(bench.cells().cell_count(), 9);
    assert_eq!(bench.show_tab(0).cells().cell_count(), 2);

    bench.post(DishRequest::Open(Source::Path("b.rle".into()))).send(DishCommand::Clear);
    assert!(bench.cells().is_empty());
}

#[test]
fn a_failed_save_leaves_the_dish_unsaved_and_its_notice_goes_with_the_next_good_one() {
    let (machine, mut bench) = with_file_a();
    machine.files.set_full(true);
    bench.draw(0, 5, 2).send(DishCommand::Save);
    assert!(bench.status.is_modified && bench.has_said("could not write a.rle"));

    machine.files.set_full(false);
    bench.send(DishCommand::Save);
    assert!(bench.events.iter().any(|event| matches!(event, Event::Resolved(Topic::Saving))));
}

#[test]
fn save_never_writes_over_a_file_that_held_more() {
    let machine = Machine::default();
    let two = "x = 3, y = 1\nobo!\nx = 1, y = 1\no!\n";
    write(&machine, "two.rle", two);
    let mut bench = launch(&machine);
    bench.open_file("two.rle").send(DishCommand::Save);
    assert!(bench.has_said("more than one pattern"));
    assert!(bench.events.iter().any(|event| matches!(event, Event::AskWhereToSave)));
    assert!(bench.save_as("two.rle").has_said("holds more"));
    assert!(!read(&machine, "two.rle").unwrap().file.remarks.is_empty());
}

#[test]
fn a_drawing_that_was_saved_only_as_its_ash_is_kept_when_replaced() {
    let machine = Machine::default();
    launch(&machine).send(DishCommand::Clear).draw(0, 0, 4).send(DishRequest::GoTo(5)).save_as("ash.rle").quit();
    let mut bench = launch(&machine);
    assert!(!bench.status.is_modified);

    let drawing = bench.send(DishCommand::Clear).recoverable().remove(0);
    bench.send(DishRequest::Recover(drawing.key)).send(DishCommand::BackToStart);
    assert_eq!(bench.cells(), at(0, 0, "oooo"));
}

#[test]
fn a_download_is_still_named_and_saved_after_a_reload() {
    let machine = Machine::default();
    let mut bench = launch(&machine);
    bench
        .draw(0, 0, 9)
        .wait(SECOND)
        .send(DishRequest::SaveAs(Destination::Download("garden.petri".into())))
        .wait(SECOND);
    let status = launch(&machine).status;
    assert_eq!(status.name(), "garden.petri");
    assert!(!status.is_modified);
}

#[test]
fn a_control_character_in_a_name_reaches_no_title() {
    let machine = Machine::default();
    let document = include_str!("../documents/version-1.petri").replace("Blinker", "Blin\\u0000ker");
    machine.storage.put("autosave-1.petri.gz", &petri_formats::gzip(document.as_bytes()));
    assert_eq!(launch(&machine).status.notes.name, "Blin ker");
}

#[test]
fn a_dish_that_is_being_restored_says_so_and_takes_no_strokes() {
    let machine = Machine::default();
    launch(&machine).open_text("3o!").quit();
    let mut bench = Headless::new(&machine);
    bench.post(Request::Start(AutosavePace::DESKTOP));
    machine.clock.advance(SECOND);
    bench.work();
    assert_eq!(bench.status.activity, Some(Activity::Restoring));

    bench.post(DishRequest::StartStroke { at: Point::new(7, 7), brush: petri_workbench::protocol::Brush::Draw(1) });
    bench.send(DishRequest::EndStroke);
    assert_eq!(bench.cells().cell_count(), 3);
    assert!(bench.recoverable().is_empty());
}

#[test]
fn a_version_1_document_opens_whole_and_a_newer_one_is_refused() {
    let stored = include_str!("../documents/version-1.petri");
    let document = Document::from_json(stored).unwrap();
    let world = "B36/S23:T20,10".parse().unwrap();
    assert_eq!(document.file.snapshot, Snapshot { pattern: at(0, -1, "o o o"), world, generation: 1 });
    assert_eq!(document.file.notes.name, "Blinker");
    let run = document.run.as_ref().unwrap();
    assert_eq!(run.last_edit().pattern, at(-1, 0, "ooo"));
    assert_eq!(run.history().count(), 2);
    assert!(document.to_json().contains("\"version\":1"));
    assert_eq!(Document::from_json(&document.to_json()).unwrap(), document);

    let newer = stored.replace("\"version\": 1", "\"version\": 4");
    assert!(matches!(Document::from_json(&newer), Err(DocumentError::Newer(4))));
}

#[test]
fn a_version_2_document_replays_its_differences() {
    let mut bench = blank();
    bench.open_text(include_str!("../documents/version-2.petri")).send(DishCommand::BackToStart);
    assert_eq!(bench.cells(), at(0, 0, "oo oo"));
    assert_eq!(bench.send(DishRequest::GoTo(1)).cells(), at(0, 0, "oo...ooo oo"));
    assert_eq!(bench.send(DishRequest::GoTo(2)).cells(), at(6, -1, "o o o"));
}

#[test]
fn a_large_soup_is_stored_once_at_under_two_bits_a_cell_and_comes_back() {
    let machine = Machine::default();
    let side = 8192;
    let soup = Snapshot::of(Soup::new(1).fill(Rect::new(Point::ZERO, side, side)));
    let file = Document::of(soup.clone(), Notes::default()).file;
    let mut bench = launch(&machine);
    bench.send(DishRequest::Open(Source::Pattern(Box::new(file)))).save_as("soup.petri");

    let document = read(&machine, "soup.petri").unwrap();
    assert!(document.to_json().len() < (side * side / 4) as usize);
    assert_eq!(document.file.snapshot, soup);
    assert_eq!(*document.run.unwrap().last_edit(), soup);
}

#[test]
fn an_export_never_replaces_the_dishs_own_file() {
    let (machine, mut bench) = with_file_a();
    let refusal = export_csv(&machine, &mut bench, "a.rle").unwrap_err();
    assert!(refusal.to_string().contains("own file"));

    bench.quit();
    assert!(export_csv(&machine, &mut launch(&machine), "a.rle").is_err());
    assert_eq!(cells_in(&machine, "a.rle"), 3);
}

#[test]
fn work_whose_file_an_export_has_replaced_is_unsaved() {
    let (machine, mut bench) = with_file_a();
    export_csv(&machine, bench.send(DishCommand::Clear), "a.rle").unwrap();
    assert!(bench.send(DishCommand::Undo).status.is_modified);
    assert_eq!(bench.send(DishCommand::Clear).recoverable_populations(), [3]);
}

#[test]
fn save_asks_before_it_replaces_what_something_else_wrote() {
    let (machine, mut bench) = with_file_a();
    write(&machine, "a.rle", "9o!");
    bench.send(DishCommand::Save).send(DishRequest::Answer(None));
    assert_eq!(questions_asked(&bench), 1);
    assert!(bench.status.is_modified);

    bench.send(DishCommand::Save).send(DishRequest::Answer(Some(Answer::SaveElsewhere)));
    assert!(bench.events.iter().any(|event| matches!(event, Event::AskWhereToSave)));
    assert_eq!(cells_in(&machine, "a.rle"), 9);

    bench.send(DishCommand::Save).send(DishRequest::Answer(Some(Answer::ReplaceFile)));
    assert_eq!(cells_in(&machine, "a.rle"), 3);
    bench.draw(0, 5, 2).send(DishCommand::Save);
    assert_eq!(cells_in(&machine, "a.rle"), 5);
    assert_eq!(questions_asked(&bench), 3);
}

#[test]
fn a_restored_dish_is_unsaved_once_its_file_is_written_over() {
    let machine = Machine::default();
    launch(&machine).send(DishCommand::Clear).draw(0, 0, 3).save_as("garden.petri").quit();
    let mut bench = launch(&machine);
    bench.open_file("garden.petri").draw(0, 5, 1).send(DishCommand::Save);
    assert!(bench.send(DishCommand::Undo).send(DishCommand::Undo).status.is_modified);
}

#[test]
fn a_generation_that_does_not_follow_from_the_saved_one_is_unsaved() {
    let mut bench = blank();
    bench.draw(0, 0, 4).save_as("a.rle").send(DishRequest::GoTo(3)).send(DishCommand::Save);
    assert!(!bench.send(DishCommand::Step).status.is_modified);
    assert!(bench.status.has_unsaved_generations);
    assert!(bench.send(DishCommand::BackToStart).status.is_modified);

    bench.send(DishRequest::GoTo(5)).draw(9, 9, 3).send(DishRequest::GoTo(3)).send(DishCommand::Save);
    assert!(!bench.send(DishRequest::GoTo(4)).status.is_modified);
    assert!(bench.send(DishRequest::GoTo(5)).status.is_modified);
}

#[test]
fn a_control_character_in_a_files_name_reaches_no_notice() {
    let mut bench = blank();
    assert!(bench.draw(0, 0, 3).save_as("a\u{7}\nb.rle").has_said("Saved a  b.rle"));
    assert!(bench.open_file("no\u{7}such.rle").has_said("no such.rle"));
}

#[test]
fn a_file_that_is_saved_while_it_opens_arrives_as_it_was_saved() {
    let (_, mut bench) = with_file_a();
    bench.draw(0, 5, 2).post(DishRequest::Open(Source::Path("a.rle".into()))).send(DishCommand::Save);
    assert_eq!(bench.cells().cell_count(), 5);
    assert!(!bench.status.is_modified);
}

#[test]
fn a_dish_whose_file_is_about_to_be_written_over_is_kept_when_replaced() {
    let (machine, mut bench) = with_file_a();
    bench.draw(0, 5, 2).send(DishCommand::Save).send(DishCommand::Undo);
    bench.post(DishCommand::Save).post(DishCommand::Redo).send(DishCommand::Clear);
    assert_eq!(cells_in(&machine, "a.rle"), 3);
    assert_eq!(bench.recoverable_populations(), [5]);
}

#[test]
fn work_that_was_only_downloaded_is_kept_when_it_is_replaced() {
    let mut bench = launch(&Machine::default());
    bench.send(DishCommand::Clear).draw(0, 0, 7).send(DishRequest::SaveAs(Destination::Download("row.petri".into())));
    assert!(!bench.status.is_modified);
    assert_eq!(bench.send(DishCommand::Clear).recoverable_populations(), [7]);
}

#[test]
fn a_download_is_kept_when_it_is_replaced_after_a_reload() {
    let machine = Machine::default();
    let download = DishRequest::SaveAs(Destination::Download("row.petri".into()));
    launch(&machine).send(DishCommand::Clear).draw(0, 0, 7).send(download).quit();
    assert_eq!(launch(&machine).send(DishCommand::Clear).recoverable_populations(), [7]);
}
