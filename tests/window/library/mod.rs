//! The library: its shapes, folders and saved shapes.

mod collections;
mod soup_search;

use eframe::egui::{Key, Modifiers};
use egui_kittest::kittest::Queryable;
use petri_engine::{Point, Rect};
use tempfile::tempdir;

use crate::driver::Window;

#[test]
fn a_shape_can_be_dragged_from_the_library() {
    let home = tempdir().unwrap();
    let mut window = Window::blank(home.path());
    let path = [window.widget("Beehive").rect().center(), window.position_of((-5, 0)), window.position_of((4, 4))];
    window.drag_through(&path);
    assert_eq!(window.status().bounds.map(Rect::centre), Some(Point::new(4, 4)));
    assert_eq!(window.population(), 6);
}

#[test]
fn part_of_the_ash_is_saved_as_a_shape_and_stamped_after_a_restart() {
    let home = tempdir().unwrap();
    let mut window = Window::open(home.path());
    window.click("Open T-tetromino alone").go_to("10").click("Select").drag(&[(-6, -6), (1, 8)]);
    let part = window.cells();
    window.click("Save as a shape…").enter("Half the lights").command("Black and white");
    drop(window);

    let mut window = Window::open(home.path());
    assert_eq!(window.status().generation, 10);
    assert_eq!(window.population(), 12);
    assert_eq!(window.click("Clear").click("Half the lights").tap((0, 0)).cells(), part);
    assert!(std::fs::read_to_string(home.path().join("settings.json")).unwrap().contains("black-and-white"));
}

#[test]
fn a_folder_joins_the_library_and_a_search_finds_soups() {
    let home = tempdir().unwrap();
    let folder = tempdir().unwrap();
    std::fs::write(folder.path().join("domino.cells"), "!Name: Domino\nOO").unwrap();
    std::fs::write(folder.path().join("readme.txt"), "These are my patterns.").unwrap();
    let mut window = Window::blank(home.path());
    window.command("Add a folder").enter(folder.path().to_str().unwrap()).wait_for("1 file could not be read");
    assert_eq!(window.arm("Domino").tap((0, 0)).population(), 2);

    window.command("Search for colonies").key(Key::Enter).wait_for("Longest").click("Stop searching").click("Census");
    window.click("Rarest").click("Longest");
    window.harness.get_all_by_label_contains("generations soup:").next().unwrap().click();
    assert!(window.settle().status().notes.name.starts_with("soup:"));
}

#[test]
fn a_folder_that_goes_missing_keeps_its_place_until_the_keyboard_removes_it() {
    let home = tempdir().unwrap();
    let drive = tempdir().unwrap();
    let folder = drive.path().join("rows");
    let elsewhere = drive.path().join("unplugged");
    std::fs::create_dir(&folder).unwrap();
    std::fs::write(folder.join("seven.rle"), "7o!").unwrap();
    let launch = || Window::launch(home.path(), None, [1280.0, 1600.0]);
    launch().command("Add a folder to the library").enter(folder.to_str().unwrap()).wait_for("Added 1 shape");

    std::fs::rename(&folder, &elsewhere).unwrap();
    launch().wait_for("rows").click("rows").wait_for("1 file could not be read");
    std::fs::rename(&elsewhere, &folder).unwrap();
    let mut window = launch();
    window.wait_for("rows").click("rows").wait_for("seven");

    window.widget("rows").focus();
    window.settle().press(Modifiers::SHIFT, Key::F10).key(Key::Enter);
    assert!(!window.shows("seven"));
    assert!(!std::fs::read_to_string(home.path().join("settings.json")).unwrap().contains("rows"));
}

#[test]
fn of_two_collections_of_one_name_only_the_chosen_one_is_removed() {
    let home = tempdir().unwrap();
    let drive = tempdir().unwrap();
    let mut window = Window::launch(home.path(), None, [1280.0, 1600.0]);
    for (parent, file) in [("a", "seven.rle"), ("b", "eight.rle")] {
        let folder = drive.path().join(parent).join("rows");
        std::fs::create_dir_all(&folder).unwrap();
        std::fs::write(folder.join(file), "7o!").unwrap();
        window.command("Add a folder to the library").enter(folder.to_str().unwrap());
    }
    window.wait_for("rows (2)").click("rows (2)").wait_for("eight");
    assert!(!window.shows("seven"));

    window.widget("rows").focus();
    window.settle().press(Modifiers::SHIFT, Key::F10).key(Key::Enter);
    assert!(window.shows("eight"));
    assert!(!window.shows("rows (2)"));
    drop(window);
    Window::launch(home.path(), None, [1280.0, 1600.0]).wait_for("rows").click("rows").wait_for("eight");
}

#[test]
fn a_shape_that_cannot_be_stored_is_not_reported_as_saved() {
    let home = tempdir().unwrap();
    std::fs::write(home.path().join("shapes"), "not a folder").unwrap();
    let mut window = Window::blank(home.path());
    window.tap((0, 0)).command("Save as a shape").enter("Dot").wait_for("The shape could not be saved");
    assert!(!window.shows("is now in the library"));
}
