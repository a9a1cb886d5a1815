//! The stored settings, when copies share them or they are damaged.

use serde_json::{Value, json};
use tempfile::tempdir;

use crate::driver::Window;

#[test]
fn two_copies_at_once_keep_each_others_settings() {
    let home = tempdir().unwrap();
    Window::open(home.path()).click("Favourite Block").click("Favourite Beehive");
    let mut first = Window::open(home.path());
    let mut second = Window::open(home.path());
    for _ in 0..10 {
        second.write("+");
    }
    first.click("Favourite Glider").command("Black and white").write("+");
    second.click("Favourite Block").click("Favourite T-tetromino").command("Outcome preview");
    first.click("Favourite Genesis particle");

    let stored: Value = serde_json::from_slice(&std::fs::read(home.path().join("settings.json")).unwrap()).unwrap();
    let names = stored["favourites"].as_array().unwrap().iter().filter_map(|key| key.as_str()?.rsplit('/').next());
    assert_eq!(names.collect::<Vec<_>>(), ["Beehive", "Glider", "Genesis particle", "T-tetromino"]);
    assert_eq!(
        [&stored["theme"], &stored["options"]["speed"], &stored["options"]["previews"]],
        [&json!("black-and-white"), &json!({ "per-second": 30 }), &json!(true)]
    );
}

#[test]
fn settings_that_could_not_be_stored_go_with_the_next_change() {
    let home = tempdir().unwrap();
    let file = home.path().join("settings.json");
    std::fs::create_dir(&file).unwrap();
    let mut window = Window::open(home.path());
    window.command("Black and white").wait_for("Settings cannot be kept");
    std::fs::remove_dir(&file).unwrap();
    window.click("Favourite Glider");
    assert!(std::fs::read_to_string(&file).unwrap().contains("black-and-white"));
    assert!(!window.shows("Settings cannot be kept"));

    std::fs::remove_file(&file).unwrap();
    window.write("+");
    assert!(std::fs::read_to_string(&file).unwrap().contains("Glider"));
}

#[test]
fn damaged_settings_that_cannot_be_set_aside_stay_as_they_are() {
    let home = tempdir().unwrap();
    let damaged = "{\"favourites\": [\"Glid";
    std::fs::write(home.path().join("settings.json"), damaged).unwrap();
    std::fs::create_dir(home.path().join("settings-damaged.json")).unwrap();
    Window::open(home.path()).wait_for("could not be set aside").command("Black and white");
    assert_eq!(std::fs::read_to_string(home.path().join("settings.json")).unwrap(), damaged);
}

#[test]
fn damaged_settings_are_set_aside_with_a_message() {
    let home = tempdir().unwrap();
    let damaged = "{\"favourites\": [\"Glid";
    std::fs::write(home.path().join("settings.json"), damaged).unwrap();
    Window::open(home.path()).wait_for("set aside as settings-damaged.json").command("Black and white");
    assert_eq!(std::fs::read_to_string(home.path().join("settings-damaged.json")).unwrap(), damaged);
    assert!(!Window::open(home.path()).shows("set aside"));
    assert!(std::fs::read_to_string(home.path().join("settings.json")).unwrap().contains("black-and-white"));
}

#[test]
fn copy_link_asks_for_a_site_once_and_says_what_a_local_one_is_good_for() {
    let home = tempdir().unwrap();
    std::fs::write(home.path().join("settings.json"), r#"{"site": "http://localhost:8080/"}"#).unwrap();
    let mut window = Window::blank(home.path());
    window.command("Copy link").wait_for("Where should links lead?").enter("life.example");
    assert!(window.shows("Give a whole address"));
    assert!(!window.shows("on the clipboard"));
    let link = window.copied(|window| window.enter("http://127.0.0.1:9000/"));
    assert!(link.starts_with("http://127.0.0.1:9000/#p="));
    window.wait_for("leads to this computer");
    drop(window);

    let link = Window::open(home.path()).copied(|window| window.command("Copy link"));
    assert!(link.starts_with("http://127.0.0.1:9000/#p="));
}

#[test]
fn copying_embed_code_asks_for_the_site_too() {
    let home = tempdir().unwrap();
    let mut window = Window::blank(home.path());
    let code = window.copied(|window| window.command("Copy embed code with").enter("https://life.example/petri"));
    assert!(code.starts_with("<iframe "), "{code}");
    assert!(code.contains(r#"src="https://life.example/petri/embed.html?plot#p="#), "{code}");
    assert!(window.copied(|window| window.command("Copy embed code")).contains("/embed.html#p="));
}
