//! Number fields, and the search that they set up.

use eframe::egui::{Key, Role};
use egui_kittest::kittest::{NodeT, Queryable};
use tempfile::tempdir;

use crate::driver::Window;

fn fill<'a>(window: &'a mut Window, field: &str, text: &str) -> &'a mut Window {
    window.harness.get_by_role_and_label(Role::TextInput, field).click();
    window.settle().write(text).key(Key::Enter)
}

fn is_disabled(window: &Window, button: &str) -> bool {
    window.widget(button).accesskit_node().is_disabled()
}

#[test]
fn a_search_reads_grouped_numbers_and_its_results_keep_their_rule() {
    let home = tempdir().unwrap();
    let mut window = Window::blank(home.path());
    window.command("Search for colonies");
    fill(&mut window, "Soups", "lots").wait_for("Soups: “lots” is not a whole number");
    assert!(is_disabled(&window, "Search"));
    fill(&mut window, "Soups", "0").wait_for("Soups: type a number from 1 to 1,000,000,000");
    fill(&mut window, "Size", "2^2").click("D2");
    fill(&mut window, "Soups", "2,000").wait_for("2,000 soups searched under B3/S23");

    window.click("Rule…").enter("B36/S23").click("C4").wait_for("The dish has another rule now");
    assert!(window.shows("2,000 soups searched under B3/S23"));
    assert!(window.shows("4 × 4, mirror symmetry (D2), seed 1"));
}

#[test]
fn a_search_says_why_soups_were_undecided() {
    let home = tempdir().unwrap();
    let mut window = Window::blank(home.path());
    window.click("Rule…").enter("B2/S").command("Search for colonies");
    fill(&mut window, "Soups", "1").wait_for("1 undecided, since ");
    assert!(window.shows("No soup has settled"));
}

#[test]
fn a_dialog_waits_for_a_number_that_it_can_read() {
    let home = tempdir().unwrap();
    let mut window = Window::open(home.path());
    window.click("Clear").click("Size and edges…");
    fill(&mut window, "Width", "1,5").wait_for("Width: “1,5” is not a whole number");
    assert!(is_disabled(&window, "Apply"));

    window.click("Cancel").click("Size and edges…");
    assert!(!window.shows("is not a whole number"));
    fill(&mut window, "Width", "1,500");
    assert_eq!(window.status().world.grid.width(), 1500);
}
