//! Several dishes at once.

use petri_engine::{Point, Rect, Snapshot, Soup};
use petri_formats::Notes;
use petri_workbench::document::Document;
use petri_workbench::files::{Destination, Source};
use petri_workbench::headless::{Headless, Machine};
use petri_workbench::protocol::{Answer, DishCommand, DishRequest, Event, Look, Options, Request, TabRequest};
use petri_workbench::render::Camera;
use petri_workbench::storage::StorageError;

use crate::driver::*;

const LONG_ROW: &str = "#N Long row\n#C From the forum.\nx = 150, y = 1, rule = B36/S23\n150o!";

/// With a row of each length in a tab of its own, on the first dish.
fn with_rows(machine: &Machine, lengths: &[i128]) -> Headless {
    let mut bench = launch(machine);
    for &length in lengths {
        bench.send(TabRequest::New).draw(0, 0, length);
    }
    bench.close_tab(0);
    bench
}

fn populations(bench: &mut Headless) -> Vec<u64> {
    (0..bench.tab_names().len()).map(|place| bench.show_tab(place).cells().cell_count()).collect()
}

fn later_autosaves(machine: &Machine) -> Vec<String> {
    machine.storage.keys().into_iter().filter(|key| key.starts_with("tabs/") && key.ends_with(".gz")).collect()
}

fn look_from(bench: &mut Headless, camera: Camera) {
    let tab = Some(bench.status.tabs.shown);
    bench.send(Request::Look(Look { tab, camera, size: [100.0; 2], ..Look::default() }));
}

fn camera_at(x: i128) -> Camera {
    Camera { centre: Point::new(x, 0), ..Camera::default() }
}

fn last_camera(bench: &Headless) -> Option<Camera> {
    bench.events.iter().rev().find_map(|event| if let Event::Show(camera) = event { Some(*camera) } else { None })?
}

#[test]
fn the_tabs_come_back_in_their_order_with_the_one_that_was_shown() {
    let machine = Machine::default();
    let mut bench = with_rows(&machine, &[1, 2, 3]);
    let tabs = bench.status.tabs.all.clone();
    bench.send(TabRequest::Move { tab: tabs[2].id, to: tabs[0].id }).send(TabRequest::ShowPrevious).quit();

    let mut bench = launch(&machine);
    assert_eq!(bench.cells().cell_count(), 2);
    assert_eq!(populations(&mut bench), [3, 1, 2]);
}

#[test]
fn each_tab_has_its_own_camera_and_a_late_look_does_not_move_the_next() {
    let machine = Machine::default();
    let mut bench = with_rows(&machine, &[1, 2]);
    look_from(bench.show_tab(0), camera_at(10));
    look_from(bench.show_tab(1), camera_at(20));
    let late = Look { tab: Some(bench.status.tabs.shown), camera: camera_at(21), ..Look::default() };
    bench.show_tab(0).send(Request::Look(late));
    assert_eq!(last_camera(bench.show_tab(1)), Some(camera_at(20)));

    bench.quit();
    assert_eq!(last_camera(launch(&machine).show_tab(0)), Some(camera_at(10)));
}

#[test]
fn a_tab_that_is_left_stands_still_and_is_studied_again_on_return() {
    let mut bench = with_rows(&Machine::default(), &[3, 4]);
    let other_revision = bench.status.revision;
    let left_at = bench.show_tab(0).send(DishCommand::Go).wait(SECOND).now();
    assert!(!bench.show_tab(1).wait(SECOND).status.is_running);
    bench.events.clear();
    assert_eq!(bench.show_tab(0).now(), left_at);

    let revision = bench.status.revision;
    assert_ne!(revision, other_revision);
    assert!(bench.events.iter().any(|event| matches!(event, Event::Study { revision: of, .. } if *of == revision)));
}

#[test]
fn a_stamp_stays_in_hand_from_tab_to_tab() {
    let mut bench = with_rows(&Machine::default(), &[1]);
    bench.send(DishRequest::Paste("3o!".into())).send(TabRequest::New).send(DishRequest::Place(Point::new(9, 9)));
    bench.show_tab(0).send(DishRequest::Place(Point::new(9, 9)));
    assert_eq!(populations(&mut bench), [4, 3]);
}

#[test]
fn a_file_goes_to_its_tab_and_is_read_again_only_if_that_loses_nothing() {
    let machine = Machine::default();
    write(&machine, "a.rle", "3o!");
    let mut bench = launch(&machine);
    bench.open_file("a.rle").send(DishCommand::Step).send(TabRequest::New).open_file("a.rle");
    assert_eq!(bench.tab_names(), ["a.rle", "Untitled"]);
    assert_eq!(bench.status.generation, 1);

    write(&machine, "a.rle", "5o!");
    assert_eq!(bench.show_tab(1).open_file("a.rle").cells().cell_count(), 5);
    bench.draw(0, 9, 1).show_tab(1).open_file("a.rle");
    assert!(bench.has_said("a.rle is open here already"));
    assert_eq!(populations(&mut bench), [6, 0]);
}

#[test]
fn a_file_that_arrives_after_a_change_of_tab_gets_a_tab_of_its_own() {
    let machine = Machine::default();
    write(&machine, "a.rle", "3o!");
    let mut bench = launch(&machine);
    bench.send(TabRequest::New).post(DishRequest::Open(Source::Path("a.rle".into()))).show_tab(0);
    assert_eq!(bench.tab_names()[1..], ["Untitled", "a.rle"]);
}

#[test]
fn a_save_that_ends_after_a_change_of_tab_marks_its_own() {
    let machine = Machine::default();
    let mut bench = with_rows(&machine, &[1, 2]);
    bench.post(DishRequest::SaveAs(Destination::Path("two.rle".into()))).show_tab(0).wait(SECOND);
    let tabs = launch(&machine).status.tabs.all;
    assert!(tabs[0].is_modified && !tabs[1].is_modified);
    assert_eq!(tabs[1].name, "two.rle");
}

#[test]
fn the_clipboard_opens_alone_and_a_paste_that_is_too_large_offers_that() {
    let mut bench = with_rows(&Machine::default(), &[1]);
    bench.send(DishRequest::Paste(LONG_ROW.into())).send(DishRequest::Answer(Some(Answer::OpenAlone)));
    assert!(bench.status.stamp.is_none());
    bench.send(DishRequest::OpenPasted(LONG_ROW.into()));
    assert_eq!(bench.tab_names(), ["Untitled", "Long row", "Long row (2)"]);
    for place in [1, 2] {
        assert_eq!(bench.show_tab(place).status.world.to_string(), "B36/S23");
        assert_eq!(bench.status.notes.comments, ["From the forum."]);
    }

    assert!(bench.send(DishRequest::OpenPasted("x = 1, y = 1\n2?!".into())).has_said("Pasted text"));
    assert_eq!(populations(&mut bench), [1, 150, 150]);
}

#[test]
fn an_answer_about_one_tab_does_nothing_to_another() {
    let mut bench = with_rows(&Machine::default(), &[20, 30]);
    bench.set_world("Life:T5,5").show_tab(0).send(DishRequest::Answer(Some(Answer::Clip)));
    assert_eq!(populations(&mut bench), [20, 30]);
}

#[test]
fn quitting_asks_about_a_tab_that_is_not_shown_and_about_one_that_was_closed() {
    let machine = Machine::default();
    let mut bench = with_rows(&machine, &[1, 2]);
    bench.wait(SECOND);
    machine.storage.fail_with(Some(StorageError::Full));
    assert!(bench.draw(0, 5, 5).show_tab(0).quit());
    assert_eq!(bench.status.tabs.all.iter().map(|tab| tab.is_at_risk).collect::<Vec<_>>(), [false, true]);

    assert!(bench.close_tab(1).quit());
    assert_eq!(bench.recoverable_populations(), [7]);
    assert_eq!(later_autosaves(&machine).len(), 2);
}

#[test]
fn closing_a_saved_tab_makes_room_in_a_full_storage() {
    let machine = Machine::default();
    let mut bench = with_rows(&machine, &[1, 2]);
    bench.save_as("two.rle").wait(SECOND);
    machine.storage.fail_with(Some(StorageError::Full));
    bench.show_tab(0).draw(0, 5, 5).wait(SECOND).close_tab(1);
    assert_eq!(later_autosaves(&machine).len(), 1);
}

#[test]
fn damage_to_one_tab_or_to_their_arrangement_costs_no_other() {
    let machine = Machine::default();
    with_rows(&machine, &[1, 2, 3]).quit();
    machine.storage.put(&later_autosaves(&machine)[1], b"damaged");
    machine.storage.put("tabs/autosave-1/arrangement.json", b"{");
    let mut bench = launch(&machine);
    assert!(bench.has_said("set aside"));
    assert_eq!(populations(&mut bench), [1, 3]);
    assert_eq!(bench.recoverable().len(), 1);
    assert!(!launch(&machine).has_said("set aside"));
}

#[test]
fn tabs_that_could_not_be_listed_at_one_launch_are_back_at_the_next() {
    let machine = Machine::default();
    with_rows(&machine, &[1, 2]).wait(SECOND).quit();
    machine.storage.fail_with(Some(StorageError::Denied));
    let mut bench = launch(&machine);
    machine.storage.fail_with(None);
    bench.send(TabRequest::New).draw(0, 0, 3).close_tab(0).wait(10 * SECOND).quit();
    assert_eq!(populations(&mut launch(&machine)), [3, 1, 2]);
}

#[test]
fn the_dish_returns_to_the_users_own_size_after_a_restart() {
    let machine = Machine::default();
    launch(&machine).send(DishCommand::Clear).set_world("Life:K40*,30").send(DishCommand::SwitchGrid).quit();
    assert_eq!(launch(&machine).send(DishCommand::SwitchGrid).status.world.to_string(), "B3/S23:K40*,30");
}

#[test]
fn a_tab_too_many_is_refused() {
    let mut bench = with_rows(&Machine::default(), &[1; 49]);
    bench.send(TabRequest::New).draw(0, 0, 2).open_link(GLIDER_LINK);
    assert!(bench.has_said("At most 50 tabs"));
    assert_eq!(bench.cells().cell_count(), 2);
}

#[test]
fn closing_every_tab_of_a_full_window_loses_none() {
    let machine = Machine::default();
    let mut bench = with_rows(&machine, &(1..=49).collect::<Vec<_>>());
    bench.send(TabRequest::New);
    for _ in 0..60 {
        bench.close_tab(0);
    }
    bench.quit();
    assert_eq!(launch(&machine).recoverable_populations(), (1..=49).rev().collect::<Vec<_>>());
}

#[test]
fn parked_tabs_give_up_old_steps_of_undo_before_the_memory_limit_refuses_another() {
    let soup = |seed, side| {
        let cells = Snapshot::of(Soup::new(seed).fill(Rect::new(Point::ZERO, side, side)));
        DishRequest::Open(Source::Pattern(Box::new(Document::of(cells, Notes::default()).file)))
    };
    let mut bench = blank();
    for seed in 0..8 {
        bench.send(soup(seed, 2048));
    }
    bench.send(TabRequest::New).send(Request::Configure(Options { memory_megabytes: 16, ..Options::default() }));
    for seed in 8..30 {
        bench.send(soup(seed, 2048)).send(TabRequest::New);
    }
    assert!(bench.has_said("no room for another"));
    assert!((4..20).contains(&bench.tab_names().len()));
    assert!(bench.show_tab(0).send(DishCommand::Undo).status.undo.is_none());
    assert!(!bench.cells().is_empty());
}

#[test]
fn a_stamp_that_is_carried_to_a_tab_with_another_rule_is_asked_about() {
    let mut bench = with_rows(&Machine::default(), &[1, 2]);
    bench.set_world("B36/S23").show_tab(0).send(DishRequest::Paste("x = 3, y = 1, rule = B3/S23\n3o!".into()));
    let has_asked = |bench: &Headless| bench.events.iter().any(|event| matches!(event, Event::Ask(_)));
    assert!(!has_asked(&bench));
    assert!(has_asked(bench.show_tab(1)));
}

#[test]
fn after_a_restart_each_tab_saves_to_its_own_file_unless_that_has_changed() {
    let machine = Machine::default();
    let mut bench = with_rows(&machine, &[1, 2]);
    bench.show_tab(0).save_as("a.rle").show_tab(1).save_as("sub/a.rle").quit();
    write(&machine, "sub/a.rle", "9o!");

    let mut bench = launch(&machine);
    bench.show_tab(0).draw(0, 5, 3).send(DishCommand::Save);
    bench.show_tab(1).draw(0, 5, 3).send(DishCommand::Save);
    assert_eq!([cells_in(&machine, "a.rle"), cells_in(&machine, "sub/a.rle")], [4, 9]);
    assert!(bench.events.iter().any(|event| matches!(event, Event::Ask(_))));
}

#[test]
fn a_tab_whose_file_is_from_an_earlier_launch_is_kept_when_it_is_closed() {
    let machine = Machine::default();
    with_rows(&machine, &[1, 7]).save_as("gone.petri").quit();
    let mut bench = launch(&machine);
    bench.close_tab(1);
    assert_eq!(bench.recoverable_populations(), [7]);
}
