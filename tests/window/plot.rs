//! What the plot measures, what pointing at it picks, and exporting it.

use eframe::egui::{Event, Key, Pos2};
use egui_kittest::kittest::{NodeT, Queryable};
use petri_workbench::run::Sample;
use tempfile::tempdir;

use crate::driver::Window;

fn samples(window: &Window) -> &[Sample] {
    &window.harness.state().curves().samples
}

fn on_plot(window: &Window, share: f32) -> Pos2 {
    window.widget("Population plot").rect().lerp_inside([share, 0.5])
}

/// The lines of the tooltip there, without the commas in their numbers.
fn tooltip_at(window: &mut Window, position: Pos2) -> Vec<String> {
    window.event(Event::PointerGone).event(Event::PointerMoved(position)).wait_for(": population ");
    let plot = window.widget("Population plot").rect();
    let mut lines = Vec::new();
    for label in window.harness.get_all_by_label_contains(": population ") {
        assert!(!label.rect().intersects(plot), "the tooltip hides the curve");
        lines.extend(label.accesskit_node().value().unwrap().replace(',', "").lines().map(String::from));
    }
    lines
}

#[test]
fn a_jump_measures_the_box_of_a_small_pattern_all_the_way() {
    let home = tempdir().unwrap();
    let mut window = Window::open(home.path());
    window.click("Open Genesis particle alone").go_to("1103");
    assert!(samples(&window).len() > 300);
    assert!(samples(&window).iter().all(|sample| sample.size.is_some() && !sample.follows_gap));

    let on_the_way = samples(&window)[200].clone();
    let bounds = window.go_to(&on_the_way.generation.to_string()).status().bounds.unwrap();
    assert_eq!(on_the_way.size, Some([bounds.width() as f64, bounds.height() as f64]));
}

#[test]
fn leaps_keep_the_early_peak_and_a_slow_run_fills_in_what_they_sampled() {
    let home = tempdir().unwrap();
    let mut window = Window::open(home.path());
    window.click("Open Genesis particle alone");
    while !window.shows("Leaps of 2^20") {
        window.write("+");
    }
    window.click("Go").wait_until(|window| window.status().generation > 1 << 22).click("Stop");
    assert_eq!(samples(&window).iter().map(|sample| &sample.population).max(), Some(&319u32.into()));

    let is_counted = |sample: &Sample| sample.generation > 3_000_000 && sample.turnover.is_some();
    assert!(!samples(&window).iter().any(is_counted));
    while !window.shows("1,000 gen/s") {
        window.write("-");
    }
    window.go_to("3e6").click("Go").wait_until(|window| samples(window).iter().any(is_counted));
}

#[test]
fn a_click_goes_to_the_generation_pointed_at_where_both_runs_are_compared() {
    let home = tempdir().unwrap();
    let mut window = Window::open(home.path());
    window.click("Open Gosper's glider gun alone").go_to("5000").click("Pin this run on the plot");
    window.click("Clear").arm("Genesis particle").tap((0, 0)).key(Key::Escape).go_to("5000");

    let mut compared = Vec::new();
    for share in [0.05, 0.11, 0.166, 0.2, 0.7] {
        let position = on_plot(&window, share);
        let lines = tooltip_at(&mut window, position);
        window.drag_through(&[position]);
        let generation = window.status().generation;
        assert_eq!(lines[0], format!("Generation {generation}: population {}", window.population()));
        compared.push((generation, lines.last().unwrap().clone()));
    }
    window.arm("Gosper's glider gun").click("Open Gosper's glider gun alone");
    for (generation, line) in compared {
        let population = window.go_to(&generation.to_string()).population();
        assert_eq!(line, format!("Gosper's glider gun: population {population}"));
    }
}

#[test]
fn a_long_export_can_be_cancelled_or_swapped_for_the_plots_points() {
    let home = tempdir().unwrap();
    let cancelled = home.path().join("cancelled.csv");
    let quick = home.path().join("quick.csv");
    let mut window = Window::open(home.path());
    window.click("Open Gosper's glider gun alone").go_to("1e6");

    window.command("Export the plot as CSV").enter(cancelled.to_str().unwrap()).wait_for("of 1,000,000");
    window.settle().click("Cancel").key(Key::Escape);
    assert!(!window.shows("Exporting"));
    assert!(!window.shows("cancelled"));

    window.command("Export the plot as CSV").enter(quick.to_str().unwrap()).wait_for("of 1,000,000");
    window.settle().click("Export the plot's points").wait_for("quick.csv.").wait_for("may skip generations");
    let table = std::fs::read_to_string(quick).unwrap();
    assert!(table.lines().last().unwrap().starts_with("1000000,"));
    assert!(table.lines().count() < 100_000);
    assert!(!cancelled.exists());
}

#[test]
fn the_plot_is_zoomed_far_into_a_long_run_without_a_tick_repeating_and_can_be_hidden() {
    let home = tempdir().unwrap();
    let mut window = Window::open(home.path());
    window.click("Open Blinker alone").go_to("1e7");
    let position = on_plot(&window, 0.67);
    window.event(Event::PointerMoved(position)).event(Event::Zoom(1e5)).wait_for("Show the whole run");

    let drawing = home.path().join("zoomed.svg");
    window.command("Export the plot as a picture").enter(drawing.to_str().unwrap()).wait_for("zoomed.svg.");
    let svg = std::fs::read_to_string(drawing).unwrap();
    let texts = svg.lines().filter_map(|line| line.strip_suffix("</text>")?.rsplit('>').next());
    let ticks: Vec<u32> =
        texts.filter(|text| text.len() == 9).filter_map(|text| text.replace(',', "").parse().ok()).collect();
    assert!(ticks.len() >= 3 && ticks.is_sorted_by(|a, b| a < b && b - a < 100), "{ticks:?}");

    let photograph = home.path().join("plot.jpg");
    window
        .command("Export the plot as a picture")
        .enter(photograph.to_str().unwrap())
        .wait_for("must end in .png or .svg");
    assert!(!photograph.exists());

    assert!(!window.click("Hide the plot").shows("Population plot"));
    assert!(window.command("Plot").shows("Population plot"));
}
