//! Drawing, selecting, pasting and changing the rule.

use eframe::egui::{Event, Key, Modifiers};
use petri_engine::{Pattern, Point, Rect};
use tempfile::tempdir;

use crate::driver::{GLIDER, Window};

#[test]
fn a_fast_stroke_has_no_gaps_and_is_one_step_of_undo() {
    let home = tempdir().unwrap();
    let mut window = Window::blank(home.path());
    window.drag(&[(-10, 0), (9, 0), (9, 5)]);
    assert_eq!(window.population(), 25);
    window.tap((0, 0)).click("Erase").drag(&[(9, 1), (9, 5)]);
    assert_eq!(window.cells(), Pattern::from_picture("oooooooooo.ooooooooo"));
    window.click("Undo").click("Undo").click("Undo");
    assert_eq!(window.population(), 0);
    window.click("Redo");
    assert_eq!(window.population(), 25);
}

#[test]
fn drawing_far_away_and_far_in_the_future_hits_the_cell_under_the_pointer() {
    let home = tempdir().unwrap();
    let mut window = Window::blank(home.path());
    window.click("Block").tap((5, 5)).key(Key::Escape).go_to("2^40").tap((0, 0));
    assert_eq!(window.status().generation, 1 << 40);
    assert_eq!(window.population(), 5);
    window.command("Go to position").enter("2^60 0").tap(((1 << 60) + 3, 2));
    assert_eq!(window.status().bounds, Some(Rect::spanning(Point::ZERO, Point::new((1 << 60) + 3, 5))));
}

#[test]
fn an_object_is_identified_selected_moved_and_turned() {
    let home = tempdir().unwrap();
    let mut window = Window::blank(home.path());
    window.click("Glider").tap((0, 0)).click("Block").tap((10, 0)).click("Select").point_at((0, 1)).wait_for("xq4_153");
    window.tap((0, 1)).drag(&[(0, 1), (0, 4), (0, 9)]).click("Flip top to bottom");
    assert_eq!(
        window.status().selection.as_ref().map(|selection| selection.area),
        Some(Rect::new(Point::new(-1, 7), 3, 3))
    );
    assert_eq!(window.cells(), Pattern::from_picture("ooo ..o .o."));
    assert_eq!(window.press(Modifiers::SHIFT, Key::Delete).population(), 5);
}

#[test]
fn paste_wraps_round_the_dish_and_asks_before_changing_the_rule() {
    let home = tempdir().unwrap();
    let mut window = Window::open(home.path());
    window
        .click("Clear")
        .event(Event::Paste("x = 5, y = 1, rule = B36/S23\n5o!".into()))
        .click("Change the rule")
        .tap((49, 0));
    assert_eq!(window.population(), 5);
    assert_eq!(window.status().bounds.unwrap().width(), 100);
    assert_eq!(window.status().world.to_string(), "B36/S23:T100,60");
    assert_eq!(window.click("Toggle").tap((48, 0)).population(), 2);
}

#[test]
fn the_rule_picker_explains_its_errors_and_a_colony_can_be_typed() {
    let home = tempdir().unwrap();
    let mut window = Window::blank(home.path());
    window
        .click("Rule…")
        .enter("B9/S")
        .wait_for("9 is more than the 8 neighbours")
        .click("Seeds")
        .click("Survives with 0")
        .click("Use this rule");
    assert_eq!(window.status().world.to_string(), "B2/S0");
    window
        .command("Type a colony")
        .write(".#")
        .key(Key::Enter)
        .write("..a")
        .key(Key::Enter)
        .write("xyz")
        .click("Open it");
    assert_eq!(window.cells(), Pattern::from_picture(GLIDER));
}

#[test]
fn a_state_is_picked_and_drawn_and_a_patterns_own_table_can_be_chosen_again() {
    let home = tempdir().unwrap();
    let mut window = Window::blank(home.path());
    let table = "@RULE Still\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:none\n1,0,0,0,0,1\n";
    window.event(Event::Paste(format!("x = 2, y = 1, rule = Still\nAB!\n{table}"))).click("Change the rule");
    window.key(Key::Escape).click("Drawing in state 1").click("state 2").tap((0, 0));
    assert_eq!(window.cells().highest_state(), 2);

    window.click("Rule…").enter("/2/4");
    assert_eq!(window.status().world.to_string(), "/2/4");
    window.click("Rule…").click("Rule tables").click("Still").click("Use this rule");
    assert_eq!(window.status().world.to_string(), "Still");
}
