//! Opening, saving, exporting and recovering.

use std::sync::atomic::{AtomicBool, Ordering};

use eframe::egui::{Event, Key, Modifiers};
use petri_engine::Pattern;
use petri_workbench::files::Source;
use tempfile::tempdir;

use crate::driver::{GLIDER, Window};

#[test]
fn a_dish_is_saved_and_reopened_whole_and_a_bad_file_changes_nothing() {
    let home = tempdir().unwrap();
    let file = home.path().join("lights.petri");
    let bad = home.path().join("bad.rle");
    let mut window = Window::open(home.path());
    window.click("Clear").click("T-tetromino").tap((0, 0)).key(Key::Escape).go_to("9").write("]");
    let camera = window.harness.state().camera();
    assert!(window.status().is_modified);
    window.press(Modifiers::COMMAND, Key::S).enter(file.to_str().unwrap()).wait_for("Saved lights.petri");
    assert!(!window.status().is_modified);

    window.click("Switch to the plane").click("Random").press(Modifiers::COMMAND, Key::O).enter(file.to_str().unwrap());
    let populations: Vec<_> =
        window.harness.state().curves().samples.iter().map(|sample| sample.population.to_string()).collect();
    assert_eq!(populations, ["4", "7", "6", "6", "8", "8", "12", "12", "20", "12"].map(String::from)[..]);
    assert_eq!(window.status().generation, 9);
    assert_eq!(window.status().world.to_string().as_str(), "B3/S23:T100,60");
    assert_eq!(window.harness.state().camera(), camera);

    std::fs::write(&bad, "x = 1, y = 1\n3o$\n2?!").unwrap();
    window.press(Modifiers::COMMAND, Key::O).enter(bad.to_str().unwrap()).wait_for("bad.rle: line 3");
    assert_eq!(window.click("Back to the start").cells(), Pattern::from_picture("ooo .o."));
}

#[test]
fn cells_outside_a_files_grid_can_be_kept_by_enlarging_it() {
    let home = tempdir().unwrap();
    let source = Source::Bytes { name: "wide.rle".into(), bytes: b"x = 9, y = 1, rule = B3/S23:T4,4\n9o!".into() };
    let mut window = Window::launch(home.path(), Some(source), [800.0, 600.0]);
    window.wait_for("wide.rle has cells outside").click("Enlarge: Dish 13 × 4");
    assert_eq!(window.population(), 9);
}

#[test]
fn a_link_and_the_exports_hold_the_dish() {
    let home = tempdir().unwrap();
    let csv = home.path().join("run.csv");
    let gif = home.path().join("run.gif");
    let mut window = Window::open(home.path());
    window
        .click("Open Glider alone")
        .go_to("2")
        .command("Export the plot")
        .enter(csv.to_str().unwrap())
        .wait_for("run.csv.");
    assert_eq!(std::fs::read_to_string(csv).unwrap(), "generation,population,births,deaths\n0,5,,\n1,5,2,2\n2,5,2,2\n");
    window
        .command("Export a picture")
        .click("A looping GIF of one period")
        .click("Export")
        .enter(gif.to_str().unwrap())
        .wait_for("run.gif.");
    assert!(std::fs::read(gif).unwrap().starts_with(b"GIF89a"));

    let link = window.copied(|window| window.command("Copy link").enter("https://life.example/"));
    let shared = Source::Reference(link).open(&petri::platform::host()).unwrap();
    assert_eq!(shared.file.snapshot.generation, 2);
    assert_eq!(shared.file.snapshot.pattern.bounds(), window.status().bounds);
}

#[test]
fn a_runner_that_panics_is_replaced_from_the_autosave() {
    let home = tempdir().unwrap();
    let mut window = Window::blank(home.path());
    window.click("Glider").tap((0, 0));
    let autosave = Source::Path(home.path().join("autosave-1.petri.gz"));
    window.wait_until(|_| {
        autosave.open(&petri::platform::host()).is_ok_and(|saved| saved.file.snapshot.pattern.cell_count() == 5)
    });

    // The runner calls this when it wakes the window, which is the one place where a test can reach it.
    let has_panicked = AtomicBool::new(false);
    window.harness.ctx.set_request_repaint_callback(move |_| {
        if std::thread::current().name() == Some("runner") && !has_panicked.swap(true, Ordering::Relaxed) {
            panic!("a fault in the runner");
        }
    });
    window.harness.event(Event::Key {
        key: Key::Enter,
        physical_key: None,
        pressed: true,
        repeat: false,
        modifiers: Modifiers::NONE,
    });
    window.wait_for("The last autosave has been restored").settle();
    assert_eq!(window.status().generation, 0);
    assert_eq!(window.cells(), Pattern::from_picture(GLIDER));
    assert_eq!(window.key(Key::Space).status().generation, 1);
}
