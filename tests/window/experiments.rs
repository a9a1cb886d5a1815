//! Running colonies, and finding out what becomes of them.

use eframe::egui::{Key, Modifiers, pos2};
use petri_engine::Pattern;
use petri_workbench::run::Sample;
use tempfile::tempdir;

use crate::driver::{GLIDER, Window};

#[test]
fn the_first_launch_grows_a_colony_and_two_clicks_stamp_a_glider() {
    let home = tempdir().unwrap();
    let mut window = Window::open(home.path());
    window.wait_until(|window| window.status().generation > 1);
    assert!(window.status().is_running);
    assert!(window.status().world.grid.is_finite());
    assert!(window.population() > 100);

    window.click("Clear").click("Glider").tap((0, 0));
    assert_eq!(window.cells(), Pattern::from_picture(GLIDER));
    window.write(">").tap((10, 0));
    assert_eq!(window.cells(), Pattern::from_picture(".o........o.. ..o.......o.o ooo.......oo."));
    window.click("Go").wait_until(|window| window.status().generation >= 4).click("Stop");
    assert!(!window.status().is_running);
}

#[test]
fn two_gliders_are_aimed_to_make_a_block() {
    let home = tempdir().unwrap();
    let mut window = Window::blank(home.path());
    window.click("Glider").tap((-4, -4)).key(Key::X).key(Key::Y).click("Outcome preview");
    window.press(Modifiers::COMMAND, Key::Space).tap((0, 7)).key(Key::Escape).wait_for("be still").wait_for("1 Block");
    assert_eq!(window.go_to("100").cells(), Pattern::from_picture("oo oo"));
}

#[test]
fn an_eater_is_put_in_a_guns_stream() {
    let home = tempdir().unwrap();
    let mut window = Window::open(home.path());
    window.click("Open Gosper's glider gun alone").wait_for("Grows for ever").write("[");
    window.arm("Eater 1").tap((34, 20)).wait_for("with period 30");
}

#[test]
fn the_genesis_particle_is_rewound_to_its_peak_edited_and_compared() {
    let home = tempdir().unwrap();
    let mut window = Window::open(home.path());
    window
        .click("Open Genesis particle alone")
        .wait_for("6 Glider")
        .click("Go to generation 1,103")
        .click("Pin this run on the plot");
    assert_eq!(window.population(), 116);

    let plot = window.widget("Population plot").rect();
    let across = |share: f32| pos2(plot.lerp_inside([share, 0.5]).x, plot.center().y);
    window.drag_through(&[across(0.95), across(0.8), across(0.745)]);
    assert!((821..850).contains(&window.status().generation), "{}", window.status().generation);
    while window.status().generation > 821 {
        window.key(Key::B);
    }
    assert_eq!(window.population(), 319);

    let corner = window.status().bounds.unwrap().min;
    let cells = window.cells().translated(corner).cells();
    let cell = cells[cells.len() / 2];
    window
        .command("Go to position")
        .enter(&format!("{} {}", cell.x, cell.y))
        .click("Erase")
        .tap((cell.x, cell.y))
        .go_to("1103");
    let curves = window.harness.state().curves();
    assert_eq!(&curves.edits[..], &[821][..]);
    assert_eq!(curves.pinned()[0].samples.last().unwrap().population.to_string().as_str(), "116");
    let peak = |samples: &[Sample]| samples.iter().map(|sample| sample.population.clone()).max();
    assert_ne!(peak(&curves.samples), peak(&curves.pinned()[0].samples));
    assert_eq!(window.click("Undo").click("Undo").go_to("1103").population(), 116);
}

#[test]
fn autoregenerate_replaces_only_what_random_made() {
    let home = tempdir().unwrap();
    let mut window = Window::open(home.path());
    let first = window.status().notes.clone();
    window.click("Autoregenerate");
    for _ in 0..9 {
        window.write("+");
    }
    window.wait_until(|window| window.status().notes != first);
    assert!(window.status().autoregenerates);
    assert!(!window.click("Block").tap((0, 0)).tap((5, 0)).status().autoregenerates);
}
