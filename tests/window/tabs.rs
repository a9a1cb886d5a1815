//! Several dishes in one window.

use eframe::egui::{Event, Key, Modifiers, PointerButton};
use petri_engine::Pattern;
use tempfile::tempdir;

use crate::driver::{GLIDER, Window};

const LONG_ROW: &str = "#N Long row\n#C From the forum.\nx = 150, y = 1, rule = B36/S23\n150o!";

fn tab_names(window: &Window) -> Vec<&str> {
    window.status().tabs.all.iter().map(|tab| tab.name.as_str()).collect()
}

fn open_clipboard(window: &mut Window) -> &mut Window {
    window.press(Modifiers::COMMAND | Modifiers::SHIFT, Key::O)
}

#[test]
fn parts_are_kept_in_one_tab_and_built_with_in_another() {
    let home = tempdir().unwrap();
    let mut window = Window::blank(home.path());
    window.click("Open Glider alone").write("]").wait_for("Spaceship");
    let parts_camera = window.harness.state().camera();
    let part = window.copied(|window| window.event(Event::Copy));
    assert!(!window.shows("Tab Glider"));

    window.event(Event::Paste(part)).press(Modifiers::COMMAND, Key::T).tap((0, 0)).tap((10, 0)).key(Key::Escape);
    window.go_to("4");
    assert_eq!(window.population(), 10);
    assert_eq!(window.click("Tab Glider").cells(), Pattern::from_picture(GLIDER));
    assert_eq!(window.harness.state().camera(), parts_camera);
    assert_eq!(window.harness.state().curves().samples.len(), 1);

    window.click("Tab Untitled").ask_to_close().wait_until(|window| window.is_closing);
    drop(window);
    let mut window = Window::open(home.path());
    assert_eq!(tab_names(&window), ["Glider", "Untitled"]);
    assert_eq!(window.harness.state().curves().samples.len(), 5);
    assert_eq!(window.write("{").population(), 5);
}

#[test]
fn a_closed_tab_is_brought_back_by_recover_and_enter() {
    let home = tempdir().unwrap();
    let mut window = Window::blank(home.path());
    window.tap((0, 0)).click("Open Glider alone").click("Close Untitled").wait_for("had unsaved work");
    assert!(!window.shows("Tab Glider"));
    window.command("Recover").wait_for("1 cell, generation 0").settle().key(Key::Enter);
    assert_eq!(window.population(), 1);
}

#[test]
fn a_tab_is_dragged_to_the_place_of_another_and_closed_by_the_middle_button() {
    let home = tempdir().unwrap();
    let mut window = Window::blank(home.path());
    window.tap((0, 0)).click("Open Glider alone");
    let path = ["Tab Glider", "Close Untitled", "Tab Untitled"].map(|label| window.widget(label).rect().center());
    assert_eq!(tab_names(window.drag_through(&path)), ["Glider", "Untitled"]);

    window.widget("Tab Glider").click_button(PointerButton::Middle);
    assert_eq!(tab_names(window.settle()), ["Untitled"]);
}

#[test]
fn tabs_that_do_not_fit_are_reached_from_a_menu() {
    let home = tempdir().unwrap();
    let mut window = Window::launch(home.path(), None, [400.0, 700.0]);
    for _ in 0..6 {
        window.press(Modifiers::COMMAND, Key::T);
    }
    window.click("All tabs").click("Untitled (2)");
    assert_eq!(window.status().tabs.shown, window.status().tabs.all[2].id);
}

#[test]
fn the_clipboard_opens_alone_and_enter_opens_a_paste_that_is_too_large() {
    let home = tempdir().unwrap();
    let mut window = Window::open(home.path());
    open_clipboard(&mut window).wait_for("no text on the clipboard");
    window.event(Event::Paste(LONG_ROW.into())).wait_for("too large for").settle().key(Key::Enter);
    assert_eq!(tab_names(&window), ["Long row"]);

    window.clipboard = LONG_ROW.into();
    open_clipboard(&mut window).wait_until(|window| tab_names(window).len() == 2).wait_for("From the forum");
    assert_eq!(window.status().world.to_string(), "B36/S23");
    assert!(window.status().stamp.is_none());
}

#[test]
fn quitting_leads_to_the_tab_that_could_not_be_stored() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let mut window = Window::blank(&file.path().join("under a file"));
    window.tap((0, 0)).click("Open Glider alone").ask_to_close().wait_for("the tab “Untitled”").settle();
    assert_eq!(window.key(Key::Enter).population(), 1);
    assert!(!window.is_closing);
}
