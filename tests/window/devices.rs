//! What differs on a Mac and on a phone.

use eframe::egui::{Key, Modifiers};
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
