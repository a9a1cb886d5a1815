//! Comparing runs, and soups of several kinds.

use std::path::Path;

use eframe::egui::{Event, Key, Modifiers};
use egui_kittest::kittest::{NodeT, Queryable};
use petri_workbench::chart::{Hue, Paper};
use petri_workbench::files::Source;
use tempfile::tempdir;

use crate::driver::Window;

fn pin(window: &mut Window) -> &mut Window {
    window.click("Pin this run on the plot")
}

/// The name and the last population of each pinned run.
fn pinned(window: &Window) -> Vec<(String, u32)> {
    let runs = window.harness.state().curves().pinned().iter();
    runs.map(|run| (run.name.clone(), run.samples.last().unwrap().population.clone().try_into().unwrap())).collect()
}

fn export(window: &mut Window, menu: &str, item: &str, file: &Path) {
    window.click(menu).click(item).enter(file.to_str().unwrap());
    window.wait_for(&format!("Wrote {}", file.display())).settle();
}

/// How many pixels of a PNG have just this colour.
fn pixels_of(hue: Hue, file: &Path) -> usize {
    let bytes = std::io::Cursor::new(std::fs::read(file).unwrap());
    let mut reader = png::Decoder::new(bytes).read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    reader.next_frame(&mut pixels).unwrap();
    pixels.chunks(3).filter(|pixel| *pixel == Paper::WHITE.shade(hue).colour).count()
}

#[test]
fn three_edited_runs_of_the_genesis_particle_are_compared_saved_and_pictured() {
    let home = tempdir().unwrap();
    let mut window = Window::open(home.path());
    window.click("Open Genesis particle alone").click("Erase");
    let mut expected = Vec::new();
    for generation in ["5", "10", "20"] {
        window.go_to(generation);
        let corner = window.status().bounds.unwrap().min;
        let cell = window.cells().translated(corner).cells()[2];
        window.command("Go to position").enter(&format!("{} {}", cell.x, cell.y)).tap((cell.x, cell.y));
        expected.push((format!("Edited at {generation}"), pin(window.go_to("200")).population()));
        window.click("Undo").click("Undo");
    }
    assert_eq!(window.go_to("1103").population(), 116);
    assert_eq!(pinned(&window), expected);
    assert!(window.status().is_modified);

    window.click("Pinned run: Edited at 10").click("Red").click("Name of the pinned run").enter("Ten <& more>");
    expected[1].0 = "Ten <& more>".into();
    window.click("Pinned run: Edited at 5").click("Remove");
    assert_eq!(pinned(&window), expected[1..]);
    assert_eq!(pinned(window.click("Undo")), expected);

    let picture = home.path().join("runs.png");
    export(&mut window, "Export the plot", "Picture (PNG)…", &picture);
    assert!([Hue::Blue, Hue::Red, Hue::Purple].iter().all(|&hue| pixels_of(hue, &picture) > 100));
    assert_eq!(pixels_of(Hue::Orange, &picture), 0);
    let drawing = home.path().join("runs.svg");
    export(&mut window, "Export the plot", "Drawing for any size (SVG)…", &drawing);
    let svg = std::fs::read_to_string(drawing).unwrap();
    for words in ["Generation", "Live cells", "1,000", "This run", "Edited at 5", "Ten &lt;&amp; more&gt;"] {
        assert!(svg.contains(&format!(">{words}</text>")), "{words}");
    }

    let document = home.path().join("runs.petri");
    window.command("Save as").enter(document.to_str().unwrap()).wait_for("Saved runs.petri");
    assert!(!window.settle().status().is_modified);
    assert_eq!(pinned(window.click("Open Blinker alone")), []);
    let elsewhere = tempdir().unwrap();
    assert_eq!(pinned(&Window::launch(elsewhere.path(), Some(Source::Path(document)), [1280.0, 800.0])), expected);
}

#[test]
fn pinned_runs_are_unsaved_work_that_outlasts_random_a_restart_and_closing() {
    let home = tempdir().unwrap();
    let mut window = Window::open(home.path());
    pin(window.click("Stop"));
    pin(window.click("Random").go_to("30"));
    assert!(window.click("Random").status().is_modified);
    let expected = pinned(&window);
    assert_eq!(expected[1].0, "Random colony (2)");

    let pattern = home.path().join("colony.rle");
    window.command("Save as").enter(pattern.to_str().unwrap()).wait_for("The pinned runs need a .petri document");
    assert!(window.settle().status().has_unsaved_generations);
    drop(window);

    let mut window = Window::open(home.path());
    assert_eq!(pinned(&window), expected);
    assert_eq!(pinned(window.click("Open Blinker alone")), []);
    assert_eq!(pinned(window.command("Previous tab")), expected);
    assert_eq!(pinned(window.command("Close tab")), []);
    window.command("Recover").wait_for("Recover colony.rle").settle().click("Recover colony.rle");
    assert_eq!(pinned(&window), expected);
}

#[test]
fn the_first_document_with_pinned_runs_still_opens() {
    let home = tempdir().unwrap();
    let sample = Path::new(env!("CARGO_MANIFEST_DIR")).join("crates/workbench/tests/documents/version-3.petri");
    let window = Window::launch(home.path(), Some(Source::Path(sample)), [1280.0, 800.0]);
    assert_eq!(pinned(&window), [("Row of four".into(), 6)]);
    assert_eq!(window.harness.state().curves().pinned()[0].hue, Hue::Orange);
}

/// The whole of the label that holds some words.
fn label_with(window: &Window, words: &str) -> String {
    window.harness.get_by_label_contains(words).accesskit_node().value().unwrap()
}

fn run_experiment<'a>(window: &'a mut Window, values: &str, soups: &str) -> &'a mut Window {
    window.click("Soups of each value").enter(soups).click("Values to compare").enter(values);
    window.wait_for(&format!("{soups} soups of each")).settle()
}

#[test]
fn the_density_that_leaves_the_most_cells_is_found_and_its_picture_saved() {
    let home = tempdir().unwrap();
    let mut window = Window::open(home.path());
    window.click("Stop").click("Experiment…").wait_for("125 soups of each").settle();
    let headline = label_with(&window, "the most cells");
    assert!(headline.contains("of 10%, 20%, 35%, 50% and 65% leave the most cells, about equally"), "{headline}");

    let picture = home.path().join("densities.png");
    export(&mut window, "Export the experiment", "Picture (PNG)…", &picture);
    assert!(Hue::spectrum(8).all(|hue| pixels_of(hue, &picture) > 100));

    let drawing = home.path().join("ends.svg");
    export(window.click("In the end"), "Export the experiment", "Drawing for any size (SVG)…", &drawing);
    let svg = std::fs::read_to_string(drawing).unwrap();
    // A long title takes two lines.
    let lines: Vec<_> = svg.split("</text>").filter_map(|before| before.rsplit('>').next()).collect();
    assert!(lines.join(" ").contains(&headline), "{lines:?}");
    for words in ["Lifespan in generations", "Final density", "Starting density", "80%"] {
        assert!(svg.contains(&format!(">{words}</text>")), "{words}");
    }
}

#[test]
fn a_soup_that_is_clicked_opens_and_ends_as_its_row_says() {
    let home = tempdir().unwrap();
    let mut window = Window::open(home.path());
    window.click("Stop").click("Experiment…").click("Dish size");
    run_experiment(&mut window, "24, 16", "30").click("In the end");
    let tables = ["first.csv", "again.csv"].map(|name| {
        let file = home.path().join(name);
        export(&mut window, "Export the experiment", "Table with a row for each soup (CSV)…", &file);
        window.click("Run the experiment").wait_for("30 soups of each");
        std::fs::read_to_string(file).unwrap()
    });
    assert_eq!(tables[0], tables[1]);
    assert_eq!(tables[0].lines().count(), 1 + 2 * 30);

    let position = window.widget("Lifespans").rect().lerp_inside([0.75, 0.4]);
    window.event(Event::PointerMoved(position)).wait_for("A soup of 24 × 24").drag_through(&[position]);
    let name = window.status().notes.name.clone();
    let row = tables[0].lines().find(|row| row.ends_with(&format!("\"{name}\""))).unwrap();
    let fields: Vec<_> = row.split(',').collect();
    assert_eq!(window.population().to_string(), fields[4]);
    assert_eq!(window.go_to(fields[6]).population().to_string(), fields[7]);
    assert!(window.click("Back to the experiment").shows("30 soups of each"));
}

#[test]
fn an_experiment_is_refused_with_a_reason_or_stopped_with_what_it_has() {
    let home = tempdir().unwrap();
    let mut window = Window::open(home.path());
    window.click("Stop").click("Experiment…").click("Values to compare").enter("10, 200");
    assert!(window.shows("“200” is not a percentage"));

    window.click("Soups of each value").enter("5000").click("Side of the dish").enter("1024");
    window.click("Values to compare").enter("30, 40").click("Stop the experiment");
    assert!(window.shows("of 10,000 soups"));
    assert!(window.shows("Run the experiment"));
}

#[test]
fn the_experiment_keeps_keys_from_the_dish_and_follows_its_rule() {
    let home = tempdir().unwrap();
    let mut window = Window::open(home.path());
    let population = window.click("Stop").population();
    window.click("Experiment…").press(Modifiers::COMMAND, Key::A).key(Key::Delete).key(Key::N);
    assert_eq!(window.population(), population);
    window.click("Soups of each value").enter("2").wait_for("2 soups of each").wait_for("Too few soups");

    assert!(!window.key(Key::Escape).shows("Experiment with soups"));
    window.command("Rule").enter("HighLife").click("Experiment…").wait_for("2 soups of each, rule HighLife");
}

#[test]
fn runs_under_two_rules_are_named_and_captioned_by_them() {
    let home = tempdir().unwrap();
    let mut window = Window::open(home.path());
    pin(window.click("Open Genesis particle alone").go_to("50"));
    pin(window.key(Key::R).command("Rule").enter("HighLife").go_to("50"));
    pin(window.key(Key::R).command("Rule").enter("Life").tap((4, 4)).go_to("50"));
    let names: Vec<_> = pinned(&window).into_iter().map(|(name, _)| name).collect();
    assert_eq!(names, ["Genesis particle", "HighLife", "Edited at 0"]);

    let drawing = home.path().join("rules.svg");
    export(&mut window, "Export the plot", "Drawing for any size (SVG)…", &drawing);
    assert!(std::fs::read_to_string(drawing).unwrap().contains("HighLife: Endless plane, rule B36/S23."));
}
