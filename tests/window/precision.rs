//! Putting things exactly where they belong.

use eframe::egui::{Event, Key, Modifiers, PointerButton, vec2};
use petri_engine::{Pattern, Point, Rect};
use tempfile::tempdir;

use crate::driver::{GLIDER, Window};

#[test]
fn arrows_nudge_the_stamp_and_the_selection_and_a_trembling_click_keeps_the_nudge() {
    let home = tempdir().unwrap();
    let mut window = Window::blank(home.path());
    let plain = window.click("Block").tap((0, 0)).status().bounds.unwrap();
    window.click("Undo").point_at((0, 0)).key(Key::ArrowRight).key(Key::ArrowRight);
    let trembled = window.position_of((0, 0)) + vec2(2.0, 1.0);
    window.press(Modifiers::SHIFT, Key::ArrowUp).drag_through(&[trembled]);
    assert_eq!(window.status().bounds, Some(plain.translated(Point::new(2, -10))));

    window
        .key(Key::Escape)
        .press(Modifiers::COMMAND, Key::A)
        .key(Key::ArrowLeft)
        .press(Modifiers::SHIFT, Key::ArrowDown);
    assert_eq!(window.status().bounds, Some(plain.translated(Point::new(1, 0))));
}

#[test]
fn a_stamp_steps_back_and_shows_its_own_lane_and_those_nearby() {
    let home = tempdir().unwrap();
    let mut window = Window::blank(home.path());
    let plain = window.click("Glider").tap((0, 0)).status().bounds.unwrap();
    window.write(">").point_at((12, 0));
    let lanes = &window.status().lanes;
    assert_eq!(lanes.nearby[0].motion.shift, Point::new(1, 1));
    assert_eq!(lanes.of_held[0].motion.shift, Point::new(-1, 1));

    window.click("Undo").write("<");
    for _ in 0..4 {
        window.press(Modifiers::SHIFT, Key::A);
    }
    assert_eq!(window.tap((0, 0)).status().bounds, Some(plain.translated(Point::diagonal(-1))));
    assert_eq!(window.key(Key::Escape).cells(), Pattern::from_picture(GLIDER));
    assert!(window.status().lanes.nearby.is_empty());
}

#[test]
fn shift_draws_a_straight_line() {
    let home = tempdir().unwrap();
    let mut window = Window::blank(home.path());
    let [from, detour, to] = [(0, 0), (-5, 9), (7, 7)].map(|cell| window.position_of(cell));
    let button = |pos, pressed| Event::PointerButton {
        pos,
        button: PointerButton::Primary,
        pressed,
        modifiers: Modifiers::SHIFT,
    };
    window.event(Event::PointerMoved(from)).event(button(from, true));
    window.event(Event::PointerMoved(detour)).event(Event::PointerMoved(to)).event(button(to, false));
    assert_eq!(window.population(), 8);
    assert_eq!(window.status().bounds, Some(Rect::new(Point::ZERO, 8, 8)));
}

#[test]
fn an_edit_in_the_past_offers_to_undo_the_loss_of_later_ones() {
    let home = tempdir().unwrap();
    let mut window = Window::blank(home.path());
    window.click("Block").tap((0, 0)).go_to("10").tap((10, 0)).go_to("5").tap((-10, 0));
    window.wait_for("That dropped 1 later edit.").click("Undo that");
    assert!(!window.shows("That dropped"));
    assert_eq!(window.go_to("10").status().bounds.unwrap().width(), 12);
}

#[test]
fn a_run_is_posted_as_life_history_and_read_back_whole() {
    let home = tempdir().unwrap();
    let mut window = Window::blank(home.path());
    window.click("Glider").tap((0, 0)).key(Key::Escape).key(Key::V).go_to("40");
    assert_eq!(window.status().world.rule.to_string(), "B3/S23");
    let post = window.copied(|window| window.command("Copy as LifeHistory"));
    let posted = petri_formats::read_text(&post).unwrap().snapshot.pattern;
    assert!(post.contains("rule = LifeHistory"));
    assert_eq!(posted.plane(0).at_origin(), Pattern::from_picture(GLIDER));
    assert_eq!(posted.bounds().unwrap().width(), 13);

    window.command("Clear").event(Event::Paste(post)).click("Change the rule").tap((0, 0)).key(Key::Escape);
    assert_eq!(window.cells(), posted.at_origin());
}

#[test]
fn a_library_shape_of_another_rule_is_asked_about() {
    let home = tempdir().unwrap();
    let mut window = Window::blank(home.path());
    window.command("Rule").enter("B36/S23").click("Glider").wait_for("made for the rule B3/S23");
    assert_eq!(window.click("Keep the dish's rule").tap((0, 0)).population(), 5);
    assert_eq!(window.status().world.rule.to_string(), "B36/S23");
}
