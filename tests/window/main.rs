//! Whole jobs, done in the real window.

mod driver;

use std::sync::atomic::{AtomicBool, Ordering};

use eframe::egui::{Event, Key, Modifiers, pos2};
use egui_kittest::kittest::Queryable;
use petri::files::Source;
use petri::workbench::Sample;
use petri_engine::{Pattern, Point, Rect};
use serde_json::{Value, json};
use tempfile::tempdir;

use driver::Window;

const GLIDER: &str = ".o. ..o ooo";

#[test]
fn the_first_launch_grows_a_colony_and_two_clicks_stamp_a_glider() {
    let home = tempdir().unwrap();
    let mut window = Window::open(home.path());
    window.wait_until(|window| window.status().generation > 1);
    assert!(window.status().is_running && window.status().world.grid.is_finite() && window.population() > 100);

    window.click("Clear").click("Glider").tap((0, 0));
    assert_eq!(window.cells(), Pattern::from_picture(GLIDER));
    window.write(">").tap((10, 0));
    assert_eq!(window.cells(), Pattern::from_picture(".o........o.. ..o.......o.o ooo.......oo."));
    window.click("Go").wait_until(|window| window.status().generation >= 4).click("Stop");
    assert!(!window.status().is_running);
}

#[test]
fn a_shape_can_be_dragged_from_the_library() {
    let home = tempdir().unwrap();
    let mut window = Window::blank(home.path());
    let path = [window.widget("Beehive").rect().center(), window.position_of((-5, 0)), window.position_of((4, 4))];
    window.drag_through(&path);
    assert_eq!(window.status().bounds.map(Rect::centre), Some(Point::new(4, 4)));
    assert_eq!(window.population(), 6);
}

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
    assert_eq!((window.status().generation, window.population()), (1 << 40, 5));
    window.command("Go to position").enter("2^60 0").tap(((1 << 60) + 3, 2));
    assert_eq!(window.status().bounds, Some(Rect::spanning(Point::ZERO, Point::new((1 << 60) + 3, 5))));
}

#[test]
fn a_dish_is_saved_and_reopened_whole_and_a_bad_file_changes_nothing() {
    let home = tempdir().unwrap();
    let (file, bad) = (home.path().join("lights.petri"), home.path().join("bad.rle"));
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
    assert_eq!((window.status().generation, window.status().world.to_string().as_str()), (9, "B3/S23:T100,60"));
    assert_eq!(window.harness.state().camera(), camera);

    std::fs::write(&bad, "x = 1, y = 1\n3o$\n2?!").unwrap();
    window.press(Modifiers::COMMAND, Key::O).enter(bad.to_str().unwrap()).wait_for("bad.rle: line 3");
    assert_eq!(window.click("Back to the start").cells(), Pattern::from_picture("ooo .o."));
}

#[test]
fn two_gliders_are_aimed_to_make_a_block() {
    let home = tempdir().unwrap();
    let mut window = Window::blank(home.path());
    window.click("Glider").tap((-4, -4)).key(Key::X).key(Key::Y).click("Outcome preview");
    window
        .press(Modifiers::COMMAND, Key::Space)
        .tap((0, 7))
        .key(Key::Escape)
        .wait_for("Goes still")
        .wait_for("1 Block");
    assert_eq!(window.go_to("100").cells(), Pattern::from_picture("oo oo"));
}

#[test]
fn an_eater_is_put_in_a_guns_stream() {
    let home = tempdir().unwrap();
    let mut window = Window::open(home.path());
    window.click("Open Gosper's glider gun alone").wait_for("Grows for ever").write("[");
    window.arm("Eater 1").tap((34, 20)).wait_for("Oscillates with period 30");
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
    assert_eq!((&curves.edits[..], curves.pinned.last().unwrap().population.to_string().as_str()), (&[821][..], "116"));
    let peak = |samples: &[Sample]| samples.iter().map(|sample| sample.population.clone()).max();
    assert_ne!(peak(&curves.samples), peak(&curves.pinned));
    assert_eq!(window.click("Undo").click("Undo").go_to("1103").population(), 116);
}

#[test]
fn part_of_the_ash_is_saved_as_a_shape_and_stamped_after_a_restart() {
    let home = tempdir().unwrap();
    let mut window = Window::open(home.path());
    window.click("Open T-tetromino alone").go_to("10").click("Select").drag(&[(-6, -6), (1, 8)]);
    let part = window.cells();
    window.click("Save as a shape…").enter("Half the lights").command("Black and white");
    drop(window);

    let mut window = Window::open(home.path());
    assert_eq!((window.status().generation, window.population()), (10, 12));
    assert_eq!(window.click("Clear").click("Half the lights").tap((0, 0)).cells(), part);
    assert!(std::fs::read_to_string(home.path().join("settings.json")).unwrap().contains("black-and-white"));
}

#[test]
fn an_object_is_identified_selected_moved_and_turned() {
    let home = tempdir().unwrap();
    let mut window = Window::blank(home.path());
    window.click("Glider").tap((0, 0)).click("Block").tap((10, 0)).click("Select").point_at((0, 1)).wait_for("xq4_153");
    window.tap((0, 1)).drag(&[(0, 1), (0, 4), (0, 9)]).click("Flip top to bottom");
    assert_eq!(window.status().selection, Some(Rect::new(Point::new(-1, 7), 3, 3)));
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
    assert_eq!((window.population(), window.status().bounds.unwrap().width()), (5, 100));
    assert_eq!(window.status().world.to_string(), "B36/S23:T100,60");
    assert_eq!(window.click("Xor").tap((48, 0)).population(), 2);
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
fn cells_outside_a_files_grid_can_be_kept_by_enlarging_it() {
    let home = tempdir().unwrap();
    let source = Source::Bytes { name: "wide.rle".into(), bytes: b"x = 9, y = 1, rule = B3/S23:T4,4\n9o!".into() };
    let mut window = Window::launch(home.path(), Some(source), [800.0, 600.0]);
    window.wait_for("wide.rle has cells outside").click("Enlarge: Dish 13 × 4");
    assert_eq!(window.population(), 9);
}

#[test]
fn autoregenerate_replaces_only_what_random_made() {
    let home = tempdir().unwrap();
    let mut window = Window::open(home.path());
    let first = window.status().notes.clone();
    window.click("Autoregenerate");
    (0..9).for_each(|_| _ = window.write("+"));
    window.wait_until(|window| window.status().notes != first);
    assert!(window.status().autoregenerates);
    assert!(!window.click("Block").tap((0, 0)).tap((5, 0)).status().autoregenerates);
}

#[test]
fn a_link_and_the_exports_hold_the_dish() {
    let home = tempdir().unwrap();
    let [csv, gif] = ["run.csv", "run.gif"].map(|name| home.path().join(name));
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

    let link = window.copied(|window| window.command("Copy link"));
    let shared = Source::Reference(link).open().unwrap();
    assert_eq!((shared.file.snapshot.generation, shared.file.snapshot.pattern.bounds()), (2, window.status().bounds));
}

#[test]
fn a_folder_joins_the_library_and_a_search_finds_soups() {
    let (home, folder) = (tempdir().unwrap(), tempdir().unwrap());
    std::fs::write(folder.path().join("domino.cells"), "!Name: Domino\nOO").unwrap();
    std::fs::write(folder.path().join("readme.txt"), "These are my patterns.").unwrap();
    let mut window = Window::blank(home.path());
    window.command("Add a folder").enter(folder.path().to_str().unwrap()).wait_for("1 file could not be read");
    assert_eq!(window.arm("Domino").tap((0, 0)).population(), 2);

    window.command("Search for colonies").click("Search").wait_for("Longest").click("Stop searching").click("Census");
    window.click("Rarest").click("Longest");
    window.harness.get_all_by_label_contains("generations soup:").next().unwrap().click();
    assert!(window.settle().status().notes.name.starts_with("soup:"));
}

#[test]
fn on_a_mac_the_keys_use_cmd() {
    let home = tempdir().unwrap();
    let mut window = Window::blank(home.path());
    window.harness.ctx.set_os(eframe::egui::os::OperatingSystem::Mac);
    window.click("Glider").tap((0, 0));
    assert_eq!(window.press(Modifiers::CTRL, Key::Z).population(), 5);
    assert_eq!(window.press(Modifiers::MAC_CMD | Modifiers::COMMAND, Key::Z).population(), 0);
    assert!(window.write("?").shows("Cmd+Z") && !window.shows("Ctrl+"));
}

#[test]
fn on_a_phone_the_panels_are_drawers() {
    let home = tempdir().unwrap();
    let mut window = Window::launch(home.path(), None, [390.0, 844.0]);
    assert_eq!((window.widget("Canvas").rect().width(), window.shows("Glider")), (390.0, false));
    assert_eq!(window.click("Clear").click("Library").click("Glider").tap((0, 0)).population(), 5);
}

#[test]
fn a_runner_that_panics_is_replaced_from_the_autosave() {
    let home = tempdir().unwrap();
    let mut window = Window::blank(home.path());
    window.click("Glider").tap((0, 0));
    let autosave = Source::Path(home.path().join("autosave-1.petri.gz"));
    window.wait_until(|_| autosave.open().is_ok_and(|saved| saved.file.snapshot.pattern.cell_count() == 5));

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
    assert_eq!((window.status().generation, window.cells()), (0, Pattern::from_picture(GLIDER)));
    assert_eq!(window.key(Key::Space).status().generation, 1);
}

#[test]
fn two_copies_at_once_keep_each_others_settings() {
    let home = tempdir().unwrap();
    Window::open(home.path()).click("Favourite Block").click("Favourite Beehive");
    let (mut first, mut second) = (Window::open(home.path()), Window::open(home.path()));
    (0..10).for_each(|_| _ = second.write("+"));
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

    std::fs::remove_file(&file).unwrap();
    window.write("+");
    assert!(std::fs::read_to_string(&file).unwrap().contains("Glider"));
}

#[test]
fn damaged_settings_that_cannot_be_set_aside_stay_as_they_are() {
    let (home, damaged) = (tempdir().unwrap(), "{\"favourites\": [\"Glid");
    std::fs::write(home.path().join("settings.json"), damaged).unwrap();
    std::fs::create_dir(home.path().join("settings-damaged.json")).unwrap();
    Window::open(home.path()).wait_for("could not be set aside").command("Black and white");
    assert_eq!(std::fs::read_to_string(home.path().join("settings.json")).unwrap(), damaged);
}

#[test]
fn damaged_settings_are_set_aside_with_a_message() {
    let (home, damaged) = (tempdir().unwrap(), "{\"favourites\": [\"Glid");
    std::fs::write(home.path().join("settings.json"), damaged).unwrap();
    Window::open(home.path()).wait_for("set aside as settings-damaged.json").command("Black and white");
    assert_eq!(std::fs::read_to_string(home.path().join("settings-damaged.json")).unwrap(), damaged);
    assert!(!Window::open(home.path()).shows("set aside"));
    assert!(std::fs::read_to_string(home.path().join("settings.json")).unwrap().contains("black-and-white"));
}

#[test]
fn a_folder_that_goes_missing_keeps_its_place_until_the_keyboard_removes_it() {
    let (home, drive) = (tempdir().unwrap(), tempdir().unwrap());
    let (folder, elsewhere) = (drive.path().join("rows"), drive.path().join("unplugged"));
    std::fs::create_dir(&folder).unwrap();
    std::fs::write(folder.join("seven.rle"), "7o!").unwrap();
    let launch = || Window::launch(home.path(), None, [1280.0, 1600.0]);
    launch().command("Add a folder to the library").enter(folder.to_str().unwrap()).wait_for("Added 1 shape");

    std::fs::rename(&folder, &elsewhere).unwrap();
    launch().wait_for("rows").click("rows").wait_for("1 file could not be read");
    std::fs::rename(&elsewhere, &folder).unwrap();
    let mut window = launch();
    window.wait_for("rows").click("rows").wait_for("seven");

    window.widget("rows").focus();
    window.settle().press(Modifiers::SHIFT, Key::F10).key(Key::Enter);
    assert!(!window.shows("seven"));
    assert!(!std::fs::read_to_string(home.path().join("settings.json")).unwrap().contains("rows"));
}
