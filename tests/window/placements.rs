//! Finding where a stamp should go.

use eframe::egui::Key;
use egui_kittest::kittest::Queryable;
use petri_engine::Pattern;
use tempfile::tempdir;

use crate::driver::Window;

const FINISHED: &str = "click to place";

fn find_at(window: &mut Window, cell: (i128, i128)) -> &mut Window {
    window.point_at(cell).key(Key::P).wait_for(FINISHED)
}

/// Clicks the first outcome that says this.
fn choose<'a>(window: &'a mut Window, text: &str) -> &'a mut Window {
    let row = window.harness.query_all_by_label_contains(text).next().unwrap_or_else(|| panic!("no row says {text}"));
    row.scroll_to_me();
    for _ in 0..10 {
        window.settle();
    }
    window.harness.query_all_by_label_contains(text).next().unwrap().click();
    window.settle()
}

#[test]
fn a_snark_and_an_eater_go_on_a_period_60_stream_at_the_first_try() {
    let home = tempdir().unwrap();
    let mut window = Window::open(home.path());
    window.click("Clear").arm("Twogun").tap((-28, -15)).arm("Snark");
    find_at(&mut window, (10, 10));
    assert!(window.shows("Turns the stream 90°"));
    choose(&mut window, "leave to the north-east").arm("Eater 1");
    find_at(&mut window, (30, -12));
    choose(&mut window, "Eater 1 survives and the gliders are gone");
    assert!(!window.shows(FINISHED));
    window.key(Key::Escape).wait_for("with period 60");
}

#[test]
fn two_gliders_make_a_pond_in_one_step_of_undo() {
    let home = tempdir().unwrap();
    let mut window = Window::open(home.path());
    window.click("Clear").click("Glider").tap((0, 0));
    find_at(&mut window, (12, 10));
    assert!(window.shows("Everything dies"));
    assert_eq!(choose(&mut window, "Makes a pond.").population(), 10);
    assert_eq!(window.click("Undo").population(), 5);
    window.click("Redo").key(Key::Escape).go_to("200");
    assert_eq!(window.cells(), Pattern::from_picture(".oo. o..o o..o .oo."));
}

#[test]
fn the_list_goes_when_the_dish_changes_or_the_stamp_is_put_down() {
    let home = tempdir().unwrap();
    let mut window = Window::open(home.path());
    window.click("Clear").click("Glider").point_at((0, 0)).key(Key::P).wait_for("Nothing comes near it");
    assert!(!window.tap((0, 0)).shows("Nothing comes near it"));
    assert!(!find_at(&mut window, (12, 10)).go_to("4").shows(FINISHED));
    assert!(!find_at(&mut window, (12, 10)).key(Key::Escape).shows(FINISHED));
    assert_eq!(window.population(), 5);
}
