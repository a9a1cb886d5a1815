//! What all dialogs do with the keyboard.

use eframe::egui::{Key, Modifiers};
use petri_engine::Topology;
use tempfile::tempdir;

use crate::driver::Window;

#[test]
fn enter_confirms_a_dialog_that_has_no_field_in_use() {
    let home = tempdir().unwrap();
    let mut window = Window::open(home.path());
    window.click("Clear").click("Size and edges…").click("Walled dish: nothing lives past the edge").key(Key::Enter);
    assert_eq!(window.status().world.grid.topology(), Topology::Plane);
    assert!(!window.status().is_running);
    assert!(!window.write("?").key(Key::Enter).shows("Keys and basics"));
    assert!(!window.status().is_running);
}

#[test]
fn typing_replaces_the_rule() {
    let home = tempdir().unwrap();
    let mut window = Window::blank(home.path());
    window.click("Rule…").write("B36").write("/S23").key(Key::Enter);
    assert_eq!(window.status().world.to_string(), "B36/S23");
}

#[test]
fn escape_closes_only_a_colony_that_has_nothing_typed() {
    let home = tempdir().unwrap();
    let mut window = Window::blank(home.path());
    assert!(!window.command("Type a colony").key(Key::Escape).shows("Open it"));
    window.command("Type a colony").write("ooo").key(Key::Enter).write("o").key(Key::Escape).key(Key::Escape);
    assert!(window.shows("4 cells"));
    window.press(Modifiers::COMMAND, Key::Enter).wait_until(|window| window.population() == 4);
}

#[test]
fn the_palette_says_why_it_has_nothing_and_enter_takes_a_lone_result() {
    let home = tempdir().unwrap();
    let mut window = Window::blank(home.path());
    assert!(window.command("xyzzy").shows("No command matches"));
    assert!(window.enter("rotate left").shows("“Rotate left” has nothing to work on"));
    assert!(window.enter("and basics").shows("Drag on the plot"));
}
