//! What differs on a Mac, on Windows and on a phone.

use eframe::egui::os::OperatingSystem;
use eframe::egui::{Event, Key, Modifiers, PointerButton};
use tempfile::tempdir;

use crate::driver::Window;

#[test]
fn on_a_mac_the_keys_use_cmd() {
    let home = tempdir().unwrap();
    let mut window = Window::blank(home.path());
    window.harness.ctx.set_os(eframe::egui::os::OperatingSystem::Mac);
    window.click("Glider").tap((0, 0));
    assert_eq!(window.press(Modifiers::CTRL, Key::Z).population(), 5);
    assert_eq!(window.press(Modifiers::MAC_CMD | Modifiers::COMMAND, Key::Z).population(), 0);
    assert!(window.write("?").shows("Cmd+Z"));
    assert!(!window.shows("Ctrl+"));
}

#[test]
fn on_a_phone_the_panels_are_drawers() {
    let home = tempdir().unwrap();
    let mut window = Window::launch(home.path(), None, [390.0, 844.0]);
    assert_eq!(window.widget("Canvas").rect().width(), 390.0);
    assert!(!window.shows("Glider"));
    assert_eq!(window.click("Clear").click("Library").click("Glider").tap((0, 0)).population(), 5);
}

#[test]
fn on_windows_shift_delete_arrives_as_cut_and_clears_outside() {
    let home = tempdir().unwrap();
    let mut window = Window::blank(home.path());
    window.drag(&[(0, 0), (2, 0)]).tap((8, 8)).click("Select").drag(&[(-2, -2), (4, 2)]);
    window.event(Event::ModifiersChanged(Modifiers::SHIFT));
    window.harness.input_mut().events.extend([Event::Cut, Event::ModifiersChanged(Modifiers::NONE)]);
    assert_eq!(window.settle().population(), 3);
    assert_eq!(window.event(Event::Cut).population(), 0);
}

#[test]
fn a_click_that_closes_a_menu_draws_nothing_however_quick() {
    let home = tempdir().unwrap();
    let mut window = Window::blank(home.path());
    assert_eq!(window.click("File").tap((12, 5)).population(), 0);

    let pos = window.click("File").point_at((12, 5)).position_of((12, 5));
    let button =
        |pressed| Event::PointerButton { pos, button: PointerButton::Primary, pressed, modifiers: Modifiers::NONE };
    window.harness.input_mut().events.extend([button(true), button(false)]);
    assert_eq!(window.settle().population(), 0);
    assert_eq!(window.tap((12, 5)).population(), 1);
}

#[test]
fn on_a_mac_the_key_marked_delete_clears_the_selection() {
    let home = tempdir().unwrap();
    let mut window = Window::blank(home.path());
    window.harness.ctx.set_os(OperatingSystem::Mac);
    window.click("Block").tap((0, 0)).command("Select all");
    assert_eq!(window.key(Key::Backspace).population(), 0);
}
