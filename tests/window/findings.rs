//! The census, and why there is none.

use petri_workbench::files::Source;
use tempfile::tempdir;

use crate::driver::Window;

#[test]
fn a_gun_has_a_census_of_its_parts_and_of_what_it_emits() {
    let home = tempdir().unwrap();
    let mut window = Window::open(home.path());
    window.click("Open Gosper's glider gun alone").wait_for("1 The whole gun");
    for text in ["2 Block", "in moving parts", "Every 30 generations", "1 Glider"] {
        assert!(window.shows(text), "{text}");
    }
    assert!(!window.shows("Look further"));
}

#[test]
fn what_lies_beside_a_gun_is_counted_too() {
    let home = tempdir().unwrap();
    let gun = "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o";
    let source = Source::Bytes { name: "pattern.rle".into(), bytes: format!("60b3o30${gun}!").into_bytes() };
    Window::launch(home.path(), Some(source), [1280.0, 800.0]).wait_for("1 The whole gun").wait_for("1 Blinker");
}

#[test]
fn the_panel_says_why_there_is_no_census() {
    let home = tempdir().unwrap();
    let launch = |rle: &str| {
        let source = Source::Bytes { name: "pattern.rle".into(), bytes: rle.into() };
        Window::launch(home.path(), Some(source), [1280.0, 800.0])
    };
    launch("x = 2, y = 1\n2o!").wait_for("Nothing will be left to count").click("Step").wait_for("Nothing is left");
    // Two gliders that meet long after the first look has ended.
    launch("x = 1, y = 1\nbo$2bo$3o300000$300000b3o$300000bo$300001bo!")
        .wait_for("it was not seen to settle: the limit on generations was reached")
        .click("Look further")
        .wait_until(|window| !window.shows("Undecided"));
}

#[test]
fn the_view_goes_to_a_rows_objects_only_if_they_are_out_of_sight() {
    let home = tempdir().unwrap();
    let mut window = Window::open(home.path());
    window.click("Open Genesis particle alone").wait_for("6 Glider").go_to("5000");
    let is_all_in_view = |window: &Window| {
        let bounds = window.status().bounds.unwrap();
        let canvas = window.widget("Canvas").rect();
        [bounds.min, bounds.end].iter().all(|corner| canvas.contains(window.position_of((corner.x, corner.y))))
    };
    assert!(!is_all_in_view(&window));
    assert!(is_all_in_view(window.click("6 Glider")));

    let camera = window.harness.state().camera();
    assert_eq!(window.click("8 Block").harness.state().camera(), camera);
}

#[test]
fn a_fate_is_in_the_future_until_the_dish_gets_there() {
    let home = tempdir().unwrap();
    let mut window = Window::open(home.path());
    window.click("Open T-tetromino alone").wait_for("Will settle at generation 9");
    assert!(window.shows("It will then oscillate with period 2, with 12 cells.") && window.shows("WHAT WILL BE LEFT"));
    assert!(window.go_to("9").shows("Oscillates with period 2") && !window.shows("Will settle"));
    assert!(window.click("Step back").shows("Will settle"));
}

#[test]
fn an_objects_card_explains_its_terms_and_a_selection_says_where_it_is() {
    let home = tempdir().unwrap();
    let mut window = Window::blank(home.path());
    window
        .drag(&[(3, 4), (5, 4)])
        .tap((5, 3))
        .tap((4, 2))
        .command("Select all")
        .wait_for("Period 4, heading south-east");
    for text in [
        "4.0 cells change in a generation (heat)",
        "Catalogue code (apgcode): xq4_153",
        "at x 3  y 2",
        "every 4 generations (c/4)",
    ] {
        assert!(window.shows(text), "{text}");
    }
}
