//! Seeing why cells live and die.

use eframe::egui::{Key, Shape};
use tempfile::tempdir;

use crate::driver::Window;

/// The number that is painted on a cell.
fn count_on(window: &Window, cell: (i128, i128)) -> Option<String> {
    let middle = window.position_of(cell);
    window.harness.output().shapes.iter().find_map(|clipped| match &clipped.shape {
        Shape::Text(text) if (text.pos + text.galley.size() / 2.0).distance(middle) < 2.0 => {
            Some(text.galley.text().into())
        }
        _ => None,
    })
}

#[track_caller]
fn assert_explains(window: &mut Window, cell: (i128, i128), sentence: &str) {
    window.point_at(cell).wait_until(|window| window.shows(sentence));
}

#[test]
fn explain_one_step_of_a_glider_cell_by_cell() {
    let home = tempdir().unwrap();
    let mut window = Window::blank(home.path());
    // . o .
    // . . o
    // o o o
    window.tap((1, 0)).tap((2, 1)).drag(&[(0, 2), (2, 2)]).key(Key::W).click("Zoom in");
    for text in ["Will be born", "Will die", "Just born", "Born with 3. Survives with 2 or 3."] {
        assert!(window.shows(text), "{text}");
    }
    for (cell, sentence) in [
        ((1, 0), "1 neighbour: dies, with too few"),
        ((0, 1), "3 neighbours: born"),
        ((1, 1), "5 neighbours: stays empty"),
        ((2, 1), "3 neighbours: survives"),
        ((0, 2), "1 neighbour: dies, with too few"),
        ((1, 2), "3 neighbours: survives"),
        ((2, 2), "2 neighbours: survives"),
        ((1, 3), "3 neighbours: born"),
    ] {
        assert_explains(&mut window, cell, sentence);
        assert_eq!(count_on(&window, cell).as_deref(), Some(&sentence[..1]));
    }
    assert_eq!(count_on(&window, (5, 5)), None);

    window.key(Key::Space).wait_for("2 neighbours: survives");
    assert_eq!(window.cells(), petri_engine::Pattern::from_picture("o.o .oo .o."));
    window.key(Key::W).wait_until(|window| !window.shows("neighbour") && count_on(window, (1, 2)).is_none());
}

#[test]
fn the_lens_sees_across_a_joined_edge_but_not_through_a_wall() {
    let home = tempdir().unwrap();
    let mut window = Window::blank(home.path());
    window.click("Rule…").enter("B3/S23:T12,12").click("Fit").drag(&[(-6, -1), (-6, 1)]).key(Key::W);
    assert_explains(&mut window, (5, 0), "3 neighbours: born");
    window.click("Rule…").enter("B3/S23:P12,12");
    assert_explains(&mut window, (5, 0), "0 neighbours: stays empty");
}

#[test]
fn the_lens_and_the_help_sheet_follow_the_rule() {
    let home = tempdir().unwrap();
    let mut window = Window::blank(home.path());
    assert!(window.write("?").shows("survives with 2 or 3") && window.shows("Just died"));
    window.key(Key::Escape).click("Rule…").enter("B2/S345/C4").drag(&[(0, 0), (1, 0)]).key(Key::W).click("Zoom in");
    assert_explains(&mut window, (0, 1), "2 neighbours: born");
    assert_explains(&mut window, (0, 0), "1 neighbour: starts to die");
    window.key(Key::Space).wait_for("Dying: gone in 2 generations");
    assert!(window.write("?").shows("survives with 3 to 5") && !window.shows("Just died"));
}
