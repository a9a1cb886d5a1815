//! The autosave, the replaced dishes, and links that are only looked at.

use std::time::Duration;

use petri_workbench::headless::{Headless, Machine};
use petri_workbench::protocol::{
    AutosavePace, DishCommand, DishRequest, Event, Request, SummaryState, TabRequest, Topic,
};
use petri_workbench::storage::StorageError;

use crate::driver::*;

/// Leaves rows of 1 to `count` cells among the replaced dishes, and the dish empty.
fn replace_rows(bench: &mut Headless, count: i128) {
    bench.send(DishCommand::Clear);
    for length in 1..=count {
        bench.draw(0, 0, length).send(DishCommand::Clear);
    }
}

#[test]
fn unsaved_work_outlives_being_replaced_and_a_link_leaves_the_autosave_alone() {
    let machine = Machine::default();
    launch(&machine).send(DishCommand::Clear).draw(0, 0, 7).save_as("own.petri").open_link(GLIDER_LINK).quit();
    assert_eq!(launch(&machine).cells(), at(0, 0, "ooooooo"));
    launch(&machine).draw(0, 5, 1).send(DishCommand::Clear).quit();

    write(&machine, "row.rle", "3o!");
    for _ in 0..12 {
        launch(&machine).open_file("row.rle").quit();
    }
    // The file may have gone between launches, so its dish is kept too, but only once.
    assert_eq!(launch(&machine).recoverable_populations(), [3, 8]);
}

#[test]
fn the_tenth_of_ten_is_still_recoverable_after_its_tab_is_closed() {
    let mut bench = launch(&Machine::default());
    replace_rows(&mut bench, 10);
    let oldest = bench.draw(0, 0, 11).recoverable().pop().unwrap();
    bench.send(DishRequest::Recover(oldest.key));
    assert_eq!(bench.cells(), at(0, 0, "o"));
    assert!(bench.status.is_modified);

    bench.send(TabRequest::New).close_tab(0).close_tab(0);
    assert_eq!(bench.recoverable_populations(), [1, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2]);
}

#[test]
fn looking_at_links_again_and_again_replaces_nothing() {
    let machine = Machine::default();
    let mut bench = launch(&machine);
    replace_rows(&mut bench, 10);
    bench.draw(0, 0, 11).quit();
    for _ in 0..9 {
        launch(&machine).open_link(GLIDER_LINK).open_link(GLIDER_LINK).wait(20 * SECOND).quit();
    }
    let mut bench = launch(&machine);
    assert_eq!(bench.tab_names().len(), 2);
    assert_eq!(bench.show_tab(0).cells().cell_count(), 11);
    assert_eq!(bench.recoverable_populations(), [10, 9, 8, 7, 6, 5, 4, 3, 2, 1]);
}

#[test]
fn a_random_colony_that_an_edited_link_replaces_is_in_recover() {
    let mut bench = launch(&Machine::default());
    let colony = bench.send(DishCommand::Random).send(DishRequest::GoTo(300)).now();
    let entry = bench.open_link(GLIDER_LINK).draw(9, 9, 1).recoverable().remove(0);
    assert_eq!(bench.send(DishRequest::Recover(entry.key)).now(), colony);
}

#[test]
fn an_entry_has_a_name_a_picture_its_cells_and_its_age_and_can_be_deleted() {
    let mut bench = launch(&Machine::default());
    bench.send(DishRequest::OpenTyped("xxx\nx".into())).send(DishCommand::Clear).wait(Duration::from_secs(90));
    let entry = bench.recoverable().remove(0);
    let SummaryState::Known(summary) = &entry.summary else { panic!("{entry:?}") };
    assert_eq!(summary.name, "Typed colony");
    assert_eq!(summary.picture.inks, [1, 1, 1, 1, 0, 0]);
    assert_eq!(summary.population, 4u8.into());
    assert_eq!(entry.age, Some(Duration::from_secs(90)));

    assert!(bench.send(DishRequest::DeleteRecoverable(entry.key)).recoverable().is_empty());
}

#[test]
fn the_autosave_is_not_written_over_until_its_work_is_among_the_replaced() {
    let machine = Machine::default();
    let mut bench = launch(&machine);
    bench.send(DishCommand::Clear).draw(0, 0, 7).wait(SECOND);
    machine.storage.fail_with(Some(StorageError::Full));
    bench.send(DishCommand::Clear).draw(0, 0, 2).wait(SECOND);
    assert!(bench.has_said("storage is full") && bench.status.is_at_risk);
    assert_eq!(bench.recoverable_populations(), [7]);
    assert!(bench.quit());

    machine.storage.fail_with(None);
    bench.wait(10 * SECOND);
    assert!(bench.events.iter().any(|event| matches!(event, Event::Resolved(Topic::Autosave))));
    let mut relaunched = launch(&machine);
    assert_eq!(relaunched.cells().cell_count(), 2);
    assert_eq!(relaunched.recoverable_populations(), [7]);
}

#[test]
fn an_autosave_that_could_not_be_read_at_launch_is_kept_once_it_can_be() {
    let machine = Machine::default();
    launch(&machine).send(DishCommand::Clear).draw(0, 0, 7).quit();
    machine.storage.fail_with(Some(StorageError::Denied));
    let mut bench = launch(&machine);
    machine.storage.fail_with(None);
    assert_eq!(bench.wait(10 * SECOND).recoverable_populations(), [7]);
}

#[test]
fn a_page_stores_an_edit_at_once_and_a_run_within_a_second() {
    let machine = Machine::default();
    let mut page = Headless::new(&machine);
    page.send(Request::Start(AutosavePace::BROWSER)).send(DishCommand::Clear).wait(SECOND).draw(0, 0, 1);
    assert_eq!(launch(&machine).cells(), at(0, 0, "o"));

    page.draw(1, 0, 2).send(DishCommand::Go).wait(7 * SECOND);
    let behind = page.now().generation - launch(&machine).now().generation;
    assert!(behind < 15, "{behind} generations at 15 a second");
}

#[test]
fn undo_brings_back_the_colony_that_autoregenerate_replaced() {
    let mut bench = launch(&Machine::default());
    bench.send(DishCommand::Random).send(DishCommand::SwitchAutoregenerate).send(DishCommand::Go);
    let mut colonies = Vec::new();
    for _ in 0..3 {
        colonies.push(bench.status.notes.clone());
        bench.send(DishRequest::Settles { revision: bench.status.revision, generation: 0 }).wait(2 * SECOND);
        assert!(!colonies.contains(&bench.status.notes));
    }
    assert_eq!(bench.send(DishCommand::Undo).status.notes, colonies[2]);
    assert_eq!(bench.send(DishCommand::Undo).status.notes, colonies[1]);
}

#[test]
fn a_dish_at_another_generation_takes_the_place_of_its_earlier_copy() {
    let mut bench = launch(&Machine::default());
    replace_rows(&mut bench, 2);
    bench.draw(0, 0, 3);
    for _ in 0..10 {
        bench.send(DishCommand::Clear).send(DishCommand::Undo).send(DishCommand::Step);
    }
    assert_eq!(bench.recoverable_populations(), [3, 2, 1]);
}

#[test]
fn looking_through_a_full_list_deletes_nothing() {
    let mut bench = launch(&Machine::default());
    replace_rows(&mut bench, 10);
    let entries = bench.recoverable();
    bench.send(DishRequest::Recover(entries[7].key.clone())).send(DishCommand::Step);
    bench.send(DishRequest::Recover(entries[0].key.clone())).close_tab(0);
    assert_eq!(bench.recoverable_populations(), [3, 10, 9, 8, 7, 6, 5, 4, 2, 1]);
}

#[test]
fn an_autosave_that_an_edit_overtakes_is_told_as_what_it_holds() {
    let mut page = Headless::new(&Machine::default());
    page.send(Request::Start(AutosavePace::BROWSER)).send(DishCommand::Stop).wait(SECOND);
    page.post(DishCommand::Random).work();
    let overtaken = page.status.revision;
    page.events.clear();
    page.send(DishCommand::Clear).wait(SECOND);
    let told = |event: &Event| if let Event::Autosaved { revision, .. } = event { Some(*revision) } else { None };
    assert_eq!(page.events.iter().filter_map(told).collect::<Vec<_>>(), [overtaken, page.status.revision]);
}
