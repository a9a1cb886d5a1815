//! Added folders and zips: their trees, going through their files, and telling their shapes apart.

use std::path::Path;

use eframe::egui::{Key, Modifiers, Role};
use egui_kittest::kittest::Queryable;
use serde_json::{Value, json};
use tempfile::{TempDir, tempdir};

use crate::driver::Window;

const TALL: [f32; 2] = [1280.0, 2000.0];

/// Each file has its own population.
const FILES: [(&str, &str); 5] = [
    ("top.rle", "#C A row that\n#C is short.\n#C\n#C Found by accident.\n3o!"),
    ("rows/long/twelve.rle", "12o!"),
    ("rows/seven.rle", "x = 7, y = 1, rule = B36/S23\n7o!"),
    ("twins/a.rle", "#N Glider\n8o!"),
    ("twins/b.rle", "#N Glider\n9o!"),
];

/// A home whose library has the folder `mine`.
fn home_with_folder(mut settings: Value) -> TempDir {
    let home = tempdir().unwrap();
    let folder = home.path().join("mine");
    for (path, text) in FILES {
        std::fs::create_dir_all(folder.join(path).parent().unwrap()).unwrap();
        std::fs::write(folder.join(path), text).unwrap();
    }
    settings["collections"] = json!([folder]);
    std::fs::write(home.path().join("settings.json"), settings.to_string()).unwrap();
    home
}

fn launch(home: &Path) -> Window {
    let mut window = Window::launch(home, None, TALL);
    window.wait_for("mine");
    window
}

/// The populations of the shapes that a key opens, one press after another.
fn opened_by<const PRESSES: usize>(key: Key, window: &mut Window) -> [u32; PRESSES] {
    std::array::from_fn(|_| window.key(key).population())
}

fn click_nth(window: &mut Window, label: &str, index: usize) {
    window.harness.get_all_by_role_and_label(Role::Button, label).nth(index).unwrap().click();
    window.settle();
}

#[test]
fn a_folder_keeps_its_tree() {
    let home = home_with_folder(json!({}));
    let mut window = launch(home.path());
    assert!(window.click("mine").shows("Open top alone"));
    assert!(!window.shows("seven"));
    assert!(window.click("rows").shows("seven"));
    assert!(!window.shows("twelve"));
    window.click("long");
    assert!(window.widget("twelve").rect().left() > window.widget("seven").rect().left());
    assert!(!window.click("rows").shows("twelve"));
}

#[test]
fn a_row_shows_its_rule_only_while_the_dish_has_another() {
    let home = home_with_folder(json!({}));
    let mut window = launch(home.path());
    assert!(window.click("mine").click("rows").shows("Rule HighLife"));
    assert!(!window.shows("Rule Life"));
    assert!(window.click("Open seven alone").shows("Rule Life"));
    assert!(!window.shows("Rule HighLife"));
}

#[test]
fn a_search_covers_folders_rules_and_first_paragraphs_and_enter_picks_a_lone_result() {
    let home = home_with_folder(json!({}));
    let mut window = launch(home.path());
    window.click("Clear");
    for (query, shape) in [("rows long", "twelve"), ("mine row is short", "top")] {
        window.write("/").enter(query);
        assert_eq!(window.status().stamp.as_ref().unwrap().name, shape);
        window.key(Key::Escape);
    }
    assert!(window.write("/").enter("twins").status().stamp.is_none());
    assert!(window.shows("In twins"));
    assert!(window.write("/").enter("accident").shows("No shape matches"));
    window.write("/");
    for query in ["highlife", "B36/S23", "23/36"] {
        window.press(Modifiers::COMMAND, Key::A).write(query);
        assert!(window.shows("Open seven alone"), "{query}");
        assert!(!window.shows("Open top alone"), "{query}");
    }
}

#[test]
fn keys_go_through_the_files_in_the_order_of_the_tree() {
    let home = home_with_folder(json!({}));
    let mut window = launch(home.path());
    assert_eq!(opened_by(Key::PageDown, &mut window), [12, 7, 8, 9, 3, 3]);
    assert!(window.shows("There is no later file in mine"));
    assert!(window.shows("Open twelve alone"));
    assert_eq!(opened_by(Key::PageUp, &mut window), [9, 8]);

    window.click("Open twelve alone");
    assert_eq!(opened_by(Key::PageDown, &mut window), [7]);
    window.click("twins").click("twins");
    assert_eq!(opened_by(Key::PageDown, &mut window), [8]);
}

#[test]
fn keys_go_through_the_search_results() {
    let home = home_with_folder(json!({}));
    let mut window = launch(home.path());
    window.write("/").enter("twins");
    assert_eq!(opened_by(Key::PageDown, &mut window), [8, 9, 9]);
    assert!(window.shows("There is no later file in the search results"));
}

#[test]
fn of_two_shapes_of_one_name_only_the_starred_one_is_a_favourite() {
    let home = home_with_folder(json!({}));
    let mut window = launch(home.path());
    window.click("Classics").click("mine").click("twins");
    click_nth(&mut window, "Favourite Glider", 1);
    drop(window);

    let mut window = launch(home.path());
    assert_eq!(window.click("Classics").click("Open Glider alone").population(), 9);
    assert!(!window.click("Favourite Glider").shows("Favourites"));
}

#[test]
fn shapes_that_were_stored_by_category_and_name_are_still_found() {
    let keys = ["mine/seven", "Spaceships/Glider"];
    let home = home_with_folder(json!({ "favourites": keys, "recent_shapes": keys }));
    let mut window = launch(home.path());
    window.click("Classics");
    assert_eq!(window.click("Open seven alone").population(), 7);
    assert_eq!(opened_by(Key::PageDown, &mut window), [5]);
    assert!(!window.click("Favourite seven").shows("Open seven alone"));
    window.click("Recent");
    assert_eq!(window.harness.get_all_by_label("Open seven alone").count(), 1);
}

#[test]
fn a_reflector_shows_its_repeat_time() {
    let home = tempdir().unwrap();
    assert!(Window::open(home.path()).write("/").write("snark").shows("Repeat time 43"));
}
