//! Every tool keeps the states of cells.

use std::collections::BTreeSet;
use std::io::Cursor;

use petri_engine::{Orientation, Pattern, Point, Rect, Settings, State};
use petri_workbench::headless::{Headless, Machine};
use petri_workbench::protocol::{Answer, Brush, DishCommand, DishRequest, Event};
use petri_workbench::render::{Film, ImageFormat, ImageOptions, Theme, encode};

use crate::driver::*;

/// A tail, a head and five cells of wire.
const WIRE: &str = "#CXRLE Pos=0,0\nx = 7, y = 1, rule = WireWorld\nBA5C!";

fn row(bench: &mut Headless, y: i128, length: i128) -> Vec<State> {
    let cells = bench.cells();
    (0..length).map(|x| cells.state_at(Point::new(x, y))).collect()
}

fn click(bench: &mut Headless, x: i128, state: State) {
    bench.send(DishRequest::StartStroke { at: Point::new(x, 0), brush: Brush::Draw(state) });
    bench.send(DishRequest::EndStroke);
}

fn has_asked(bench: &Headless) -> bool {
    bench.events.iter().any(|event| matches!(event, Event::Ask(_)))
}

#[test]
fn a_click_paints_over_another_state_and_takes_away_its_own() {
    let mut bench = blank();
    bench.open_text(WIRE);
    click(&mut bench, 2, 1);
    click(&mut bench, 3, 3);
    click(&mut bench, 0, 200);
    assert_eq!(row(&mut bench, 0, 5), [3, 1, 1, 0, 3]);
    bench.send(DishCommand::Undo).send(DishCommand::Undo).send(DishCommand::Undo);
    assert_eq!(row(&mut bench, 0, 5), [2, 1, 3, 3, 3]);
}

#[test]
fn a_selection_is_dragged_turned_and_copied_with_its_states() {
    let mut bench = blank();
    bench.open_text(WIRE).send(DishRequest::Select(Rect::new(Point::ZERO, 3, 1)));
    bench.drag(Point::ZERO, Point::new(0, 4));
    bench.send(DishCommand::Turn(Orientation::CLOCKWISE)).send(DishCommand::Turn(Orientation::CLOCKWISE));
    assert_eq!(row(&mut bench, 4, 3), [3, 1, 2]);
    let copied = bench.send(DishCommand::Copy).last_clipping();
    assert_eq!([0, 1, 2].map(|x| copied.state_at(Point::new(x, 0))), [3, 1, 2]);
}

#[test]
fn an_edit_of_states_alone_is_replayed_after_a_rewind_and_a_relaunch() {
    let machine = Machine::default();
    let mut bench = launch(&machine);
    bench.open_text(WIRE).send(DishCommand::Step);
    click(&mut bench, 6, 2);
    bench.send(DishCommand::Step);
    assert_eq!(row(&mut bench, 0, 7), [3, 3, 2, 1, 3, 3, 3]);
    assert!(!bench.quit());

    let mut bench = launch(&machine);
    assert_eq!(row(bench.send(DishRequest::GoTo(0)), 0, 7), [2, 1, 3, 3, 3, 3, 3]);
    assert_eq!(row(bench.send(DishRequest::GoTo(1)), 0, 7), [3, 2, 1, 3, 3, 3, 2]);
}

#[test]
fn a_stamps_trail_does_not_cover_a_live_cell() {
    let mut bench = blank();
    bench.open_text("#CXRLE Pos=0,0\nx = 1, y = 1, rule = LifeHistory\nA!");
    bench.send(DishRequest::Paste("x = 3, y = 1, rule = LifeHistory\nBDC!".into()));
    bench.send(DishRequest::Place(Point::new(1, 0)));
    assert_eq!(row(&mut bench, 0, 3), [1, 4, 3]);
}

#[test]
fn a_change_of_rule_asks_only_if_it_would_drop_cells() {
    let mut bench = blank();
    bench.draw(0, 0, 3).set_world("LifeHistory").set_world("Life");
    assert!(!has_asked(&bench));

    bench.set_world("LifeHistory").send(DishCommand::Step).set_world("Life");
    assert!(has_asked(&bench));
    assert_eq!(bench.send(DishRequest::Answer(None)).cells().highest_state(), 2);

    bench.set_world("Life").send(DishRequest::Answer(Some(Answer::ChangeRule)));
    assert_eq!(bench.cells(), at(1, -1, "o o o"));
    assert_eq!(row(bench.send(DishCommand::Undo), 0, 3), [2, 1, 2]);
}

#[test]
fn a_stamp_of_another_family_is_converted_if_the_dish_keeps_its_rule() {
    let mut bench = blank();
    bench.draw(0, 9, 1).send(DishRequest::Paste("x = 3, y = 1, rule = LifeHistory\nBDC!".into()));
    bench.send(DishRequest::Answer(Some(Answer::KeepRule))).send(DishRequest::Place(Point::new(1, 0)));
    assert_eq!(row(&mut bench, 0, 3), [0, 0, 1]);
    assert_eq!(bench.cells().clipped(Rect::new(Point::new(0, 9), 1, 1)).at_origin(), Pattern::from_picture("o"));
}

#[test]
fn the_plot_counts_each_state() {
    let mut bench = blank();
    bench.open_text(WIRE).send(DishCommand::Step).send(DishCommand::Step).wait(SECOND);
    let samples = bench.curves.samples;
    assert_eq!(samples.len(), 3);
    for sample in samples {
        let counts: Vec<_> = sample.states.unwrap().iter().map(|count| (count.state, count.cells)).collect();
        assert_eq!(counts, [(1, 1), (2, 1), (3, 5)]);
    }
}

#[test]
fn a_gif_has_a_colour_for_each_state() {
    let options = ImageOptions {
        format: ImageFormat::Gif,
        theme: Theme::default(),
        is_dark: true,
        cell_size: Some(1),
        generations: Some(2),
    };
    let film = Film::shoot(&blank().open_text(WIRE).now(), options, Settings::default(), &|| true).unwrap();
    let bytes = encode(&film, &|| true).unwrap();
    let mut decoding = gif::DecodeOptions::new();
    decoding.set_color_output(gif::ColorOutput::RGBA);
    let mut decoder = decoding.read_info(Cursor::new(bytes)).unwrap();
    let frame = decoder.read_next_frame().unwrap().unwrap();
    let colours: BTreeSet<_> = frame.buffer.chunks(4).collect();
    assert_eq!(colours.len(), 4);
}
