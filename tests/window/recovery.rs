//! Getting replaced work back, and quitting without losing any.

use eframe::egui::{Key, Modifiers};
use tempfile::tempdir;

use crate::driver::Window;

#[test]
fn a_replaced_dish_is_known_by_its_name_and_cells_and_can_be_recovered_or_deleted() {
    let home = tempdir().unwrap();
    let mut window = Window::blank(home.path());
    window.click("Glider").tap((0, 0)).click("Clear").command("Recover");
    window.wait_for("5 cells, generation 0").wait_for("ago").settle().click("Recover Untitled");
    assert_eq!(window.population(), 5);
    assert!(window.status().is_modified);

    window.command("Recover").wait_for("5 cells").settle().click("Delete Untitled").click("Keep");
    window.click("Delete Untitled").click("Delete for good").wait_for("Nothing has been replaced");
}

#[test]
fn the_window_closes_only_once_the_dish_is_stored() {
    let home = tempdir().unwrap();
    let mut window = Window::blank(home.path());
    window.click("Glider").tap((0, 0)).ask_to_close().wait_until(|window| window.is_closing);

    let autosave = std::fs::read(home.path().join("autosave-1.petri.gz")).unwrap();
    assert_eq!(petri_workbench::document::unpack(&autosave).unwrap().file.snapshot.pattern.cell_count(), 5);
}

#[test]
fn quitting_asks_first_if_the_dish_cannot_be_stored() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let mut window = Window::blank(&file.path().join("under a file"));
    window.click("Glider").tap((0, 0)).ask_to_close().wait_for("Quit and lose work?").settle();
    assert!(!window.is_closing);
    window.widget("Quit anyway").click();
    window.wait_until(|window| window.is_closing);
}

#[test]
fn quitting_offers_to_save_the_generations_that_a_pattern_file_lacks() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let folder = tempdir().unwrap();
    let pattern = folder.path().join("glider.rle");
    let mut window = Window::blank(&file.path().join("under a file"));
    window.click("Glider").tap((0, 0)).go_to("1").press(Modifiers::COMMAND, Key::S).enter(pattern.to_str().unwrap());
    window.wait_for("Saved glider.rle").ask_to_close().wait_for("earlier generations").wait_for("Save as .petri");
}
