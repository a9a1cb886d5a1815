//! Replay, the plot and the CSV tell of one and the same run.

use std::cell::RefCell;
use std::time::Duration;

use petri_engine::{Generation, Point};
use petri_workbench::files::Destination;
use petri_workbench::headless::{Headless, Machine};
use petri_workbench::jobs::{Export, Job, JobContext, Outcome, Report};
use petri_workbench::protocol::{Brush, DishCommand, DishRequest, Event, Options, Request, Speed};

use crate::driver::*;

const GENESIS_PARTICLE: &str = "b2o$2o$bo!";

fn at_speed(speed: Speed) -> Request {
    Request::Configure(Options { speed, ..Options::default() })
}

fn csv_export(bench: &mut Headless) -> Export {
    bench.send(DishRequest::ExportCsv(Destination::Download("plot.csv".into())));
    let export = bench.events.iter().rev().find_map(|event| match event {
        Event::Export(export) => Some((**export).clone()),
        _ => None,
    });
    export.expect("an export was started")
}

/// The rows after the header, and the progress that was reported. Each look at `keep_going` takes a second.
fn rows(export: Export) -> (Vec<String>, Vec<Generation>) {
    let machine = Machine::default();
    let progress = RefCell::new(Vec::new());
    let keep_going = || {
        machine.clock.advance(SECOND);
        true
    };
    let report = |report| {
        if let Report::Progress(generation) = report {
            progress.borrow_mut().push(generation);
        }
    };
    let context =
        JobContext { host: &machine.host(), memory_bytes: 100_000_000, keep_going: &keep_going, report: &report };
    let Ok(Outcome::Exported { download: Some(file), .. }) = Job::Export(export).outcome(context) else {
        panic!("it failed")
    };
    (String::from_utf8(file.bytes).unwrap().lines().skip(1).map(String::from).collect(), progress.take())
}

fn peak(bench: &Headless) -> u32 {
    bench.curves.samples.iter().map(|sample| sample.population.clone()).max().unwrap().try_into().unwrap()
}

#[test]
fn a_long_stroke_on_a_running_dish_is_the_same_run_after_a_save_or_a_reload() {
    let machine = Machine::default();
    let mut bench = launch(&machine);
    let start = bench.send(DishCommand::Random).now();
    bench.send(at_speed(Speed::PerSecond(60))).send(DishCommand::Go);
    bench.send(DishRequest::StartStroke { at: Point::ZERO, brush: Brush::Draw(1) });
    for step in 1..=900 {
        bench.wait(Duration::from_millis(17));
        bench.send(DishRequest::ContinueStroke(Point::new(step * 7 % 90 - 45, step % 50 - 25)));
    }
    let end = bench.send(DishRequest::EndStroke).wait(SECOND).send(DishCommand::Stop).now();
    let middle = bench.send(DishRequest::GoTo(450)).now();
    bench.send(DishRequest::GoTo(end.generation)).save_as("run.petri").quit();

    let run = read(&machine, "run.petri").unwrap().run.unwrap();
    assert!(run.edits().len() > 800);
    let mut reopened = launch(&machine);
    reopened.open_file("run.petri");
    for mut bench in [launch(&machine), reopened] {
        assert_eq!(bench.send(DishCommand::BackToStart).now(), start);
        assert_eq!(bench.send(DishRequest::GoTo(450)).now(), middle);
        let (rows, _) = rows(csv_export(&mut bench));
        assert_eq!(rows.len(), run.history().count());
        for (row, sample) in rows.iter().zip(run.history().iter()) {
            assert!(row.starts_with(&format!("{},{},", sample.generation, sample.population)), "{row}");
        }
    }
}

#[test]
fn when_old_edits_must_go_the_plot_goes_with_them_and_the_user_is_told() {
    let mut bench = blank();
    bench.send(Request::Configure(Options { memory_megabytes: 16, ..Options::default() }));
    bench.set_world("Life:T4096,4096").send(DishCommand::Random).send(DishRequest::GoTo(3));
    bench.send(DishCommand::SelectAll).send(DishCommand::ClearInside);
    assert!(bench.has_said("now start at generation 3"));
    assert_eq!(bench.curves.span.first, 3);
    assert_eq!(bench.send(DishCommand::BackToStart).now().generation, 3);
}

#[test]
fn long_leaps_still_count_a_small_patterns_peak() {
    let mut bench = blank();
    bench.open_text(GENESIS_PARTICLE).send(at_speed(Speed::Leap(20))).send(DishCommand::Go).wait(SECOND);
    assert!(bench.send(DishCommand::Stop).now().generation > 1 << 20);
    assert_eq!(peak(&bench), 319);
}

#[test]
fn a_slower_pass_fills_in_what_was_sampled() {
    let sampled = r#"{"format": "petri", "version": 1, "name": "", "author": "", "comments": [], "rule": "B3/S23",
        "grid": null, "generation": "0", "cells": {"format": "rle", "text": "b2o$2o$bo!"}, "view": null, "random": false,
        "edits": [], "history": [["0", "5", null, null, false], ["2000", "116", null, null, true]]}"#;
    let mut bench = blank();
    assert_eq!(peak(bench.open_text(sampled)), 116);

    bench.send(at_speed(Speed::PerSecond(1000))).send(DishCommand::Go).wait(3 * SECOND).send(DishCommand::Stop);
    assert_eq!(peak(&bench), 319);
    assert!(bench.curves.samples.iter().all(|sample| !sample.follows_gap));
}

#[test]
fn counting_for_a_csv_reports_its_progress_and_offers_the_plots_points() {
    let mut bench = blank();
    let export = csv_export(bench.open_text(GENESIS_PARTICLE).send(DishRequest::GoTo(150_000)));
    assert_eq!(export.span(), Some(0..=150_000));
    let (plotted, _) = rows(export.quicker().unwrap());
    let (counted, progress) = rows(export);
    assert_eq!(counted.len(), 150_001);
    assert!(plotted.len() < counted.len() && plotted.last().unwrap().starts_with("150000,116,"));
    assert!(progress.len() > 1 && progress.is_sorted());
}
