//! No cell changes unasked.

use petri_engine::{Blend, Orientation, Pattern, Point, Rect};
use petri_workbench::protocol::{
    Answer, Brush, Direction, DishCommand, DishRequest, Event, Options, Request, StampMode,
};

use crate::driver::*;

fn select(x: i128, y: i128, width: i128, height: i128) -> DishRequest {
    DishRequest::Select(Rect::new(Point::new(x, y), width, height))
}

#[test]
fn a_reset_in_mid_stroke_leaves_nothing_half_done() {
    let mut bench = blank();
    bench.send(DishRequest::StartStroke { at: Point::ZERO, brush: Brush::Draw(1) });
    bench.send(DishRequest::ContinueStroke(Point::new(2, 0))).send(DishCommand::Clear);
    bench.send(DishRequest::ContinueStroke(Point::new(9, 0))).send(DishRequest::EndStroke);
    assert!(bench.cells().is_empty());
    assert_eq!(bench.send(DishCommand::Undo).cells(), Pattern::from_picture("ooo"));
}

#[test]
fn a_stamps_mode_does_not_apply_to_a_dragged_selection() {
    for stamp_mode in [StampMode::Xor, StampMode::Replace] {
        let mut bench = blank();
        bench.send(Request::Configure(Options { stamp_mode, ..Options::default() }));
        bench.draw(0, 0, 1).draw(5, 0, 3).send(select(0, 0, 3, 1)).drag(Point::ZERO, Point::new(5, 0));
        assert_eq!(bench.cells(), at(5, 0, "ooo"));
    }
}

#[test]
fn turning_a_wide_box_there_and_back_takes_nothing_in() {
    let mut bench = blank();
    let before = bench.draw(-1, 0, 3).draw(0, 5, 2).draw(0, 6, 2).send(select(-8, -1, 17, 3)).cells();
    bench.send(DishCommand::Turn(Orientation::CLOCKWISE));
    assert_eq!(bench.cells(), at(0, -1, "o o o . . . oo oo"));
    assert_eq!(bench.send(DishCommand::Turn(Orientation::ANTICLOCKWISE)).cells(), before);
}

#[test]
fn undo_brings_back_a_floating_selection_with_what_lies_under_it() {
    let mut bench = blank();
    bench.draw(0, 0, 2).draw(5, 0, 1).send(select(0, 0, 2, 1)).drag(Point::ZERO, Point::new(5, 0));
    bench.drag(Point::new(5, 0), Point::new(9, 0)).send(DishCommand::Undo).send(DishCommand::ClearInside);
    assert_eq!(bench.cells(), at(5, 0, "o"));
}

#[test]
fn a_selection_dragged_across_a_joined_edge_is_one_shape() {
    for grid in ["T100,60", "K100*,60", "K100,60*", "T100,60+7", "C100,60"] {
        let mut bench = blank();
        bench.set_world(&format!("Life:{grid}")).draw(0, 0, 4).draw(0, 1, 1).send(select(0, 0, 4, 2));
        bench.drag(Point::ZERO, Point::new(48, 5)).send(DishCommand::Copy);
        assert_eq!(bench.last_clipping(), at(0, 0, "oooo o"), "{grid}");
        assert_eq!(bench.status.selection.as_ref().unwrap().outlines.len(), 2, "{grid}");

        bench.send(DishCommand::Turn(Orientation::FLIP_X)).send(DishCommand::Copy);
        assert_eq!(bench.last_clipping(), at(0, 0, "oooo ...o"), "{grid}");
        assert_eq!(bench.cells().cell_count(), 5, "{grid}");
    }
}

#[test]
fn a_selection_across_the_edge_is_picked_up_by_either_piece() {
    let mut bench = blank();
    bench.set_world("Life:T100,60").draw(0, 0, 4).send(select(0, 0, 4, 1)).drag(Point::ZERO, Point::new(48, 0));
    assert_eq!(bench.drag(Point::new(-49, 0), Point::new(3, 9)).cells(), at(0, 9, "oooo"));
}

#[test]
fn a_block_that_lies_across_a_joined_edge_is_clicked_as_one_shape() {
    for grid in ["T100,60", "K100,60*", "T100,60+7", "C100,60"] {
        let mut bench = blank();
        bench.set_world(&format!("Life:{grid}")).send(DishRequest::Paste("2o$2o!".into()));
        bench.send(DishRequest::Place(Point::new(50, 9))).send(DishCommand::PutDown);
        bench.send(DishRequest::SelectObject(Point::new(49, 9))).send(DishCommand::Copy);
        assert_eq!(bench.last_clipping(), at(0, 0, "oo oo"), "{grid}");
        let (_, apgcode) = bench.status.specimen.clone().unwrap().species.unwrap();
        assert_eq!(apgcode, "xs4_33", "{grid}");
    }
}

#[test]
fn pasting_deselects_so_that_delete_clears_nothing_hidden() {
    let mut bench = blank();
    bench.draw(0, 0, 3).send(select(0, 0, 3, 1)).send(DishRequest::Paste("2o$2o!".into()));
    assert_eq!(bench.send(DishCommand::ClearInside).cells(), at(0, 0, "ooo"));
}

#[test]
fn a_cell_drawn_inside_a_selected_object_is_copied_with_it() {
    let mut bench = blank();
    bench.open_text("#CXRLE Pos=0,0\nb2o$o2bo$b2o!").send(DishRequest::SelectObject(Point::new(1, 0)));
    bench.draw(0, 0, 1).send(DishCommand::Copy);
    assert_eq!(bench.last_clipping(), at(0, 0, "ooo o..o .oo"));
}

#[test]
fn a_cut_that_the_clipboard_refuses_removes_nothing() {
    let mut bench = blank();
    bench.draw(0, 0, 3).send(DishCommand::SelectAll).send(DishCommand::Cut);
    assert!(bench.cells().is_empty());
    assert_eq!(bench.send(DishRequest::RevertCut(bench.status.revision)).cells(), at(0, 0, "ooo"));
}

#[test]
fn cells_are_centred_before_they_are_clipped_and_the_question_counts_those_that_would_go() {
    let mut bench = blank();
    for x in [300, 325, 350] {
        bench.draw(x, 0, 2).draw(x, 1, 2);
    }
    bench.set_world("Life:T40,30");
    let Some(Event::Ask(question)) = bench.events.iter().rfind(|event| matches!(event, Event::Ask(_))) else {
        panic!("nothing was asked");
    };
    assert_eq!(question.choices[1].label, "Clip the 8 cells outside");
    assert_eq!(bench.send(DishRequest::Answer(Some(Answer::Clip))).cells(), at(-1, -1, "oo oo"));

    bench.send(DishCommand::Undo).set_world("Life:T40,30").send(DishRequest::Answer(Some(Answer::Enlarge)));
    let outer_blocks = at(-26, -1, "oo oo").blended(&at(24, -1, "oo oo"), Blend::Or);
    assert_eq!(bench.cells(), outer_blocks.blended(&at(-1, -1, "oo oo"), Blend::Or));
}

#[test]
fn random_on_a_dish_too_long_to_fill_sows_a_patch() {
    let mut bench = blank();
    bench.set_world("Life:T400000000,1").send(DishCommand::Random);
    assert!((1..=4096).contains(&bench.cells().bounds().unwrap().width()));
}

#[test]
fn a_selection_made_before_a_change_of_rule_brings_no_old_cells_back() {
    let mut bench = blank();
    bench.draw(0, 0, 2).draw(0, 1, 2).draw(40, 0, 3).send(DishRequest::GoTo(3));
    bench.send(DishRequest::SelectObject(Point::ZERO)).send(DishRequest::GoTo(0)).set_world("B2/S");
    let before = bench.send(DishRequest::GoTo(3)).cells();
    let area = bench.status.selection.as_ref().unwrap().area;
    assert_eq!(bench.send(DishCommand::ClearInside).cells(), before.without(area));
}

#[test]
fn no_selection_hides_behind_a_stamp_in_hand() {
    let mut bench = blank();
    bench.draw(0, 0, 3).send(select(0, 0, 3, 1)).send(DishCommand::Cut).send(DishRequest::Paste("3o!".into()));
    bench.send(DishCommand::Undo);
    assert!(bench.status.stamp.is_some());
    assert_eq!(bench.send(DishCommand::ClearInside).cells(), at(0, 0, "ooo"));

    assert!(bench.send(select(0, 0, 3, 1)).status.stamp.is_none());
}

#[test]
fn a_box_turned_until_it_is_taller_than_the_dish_keeps_its_cells() {
    for grid in ["P100,60", "T100,60", "K100*,60", "T100+30,60", "C100,60"] {
        let mut bench = blank();
        bench.open_text(&format!("#CXRLE Pos=40,-22\nx = 2, y = 2, rule = B3/S23:{grid}\n2o$2o!"));
        let turned = bench.send(select(-50, -30, 100, 20)).send(DishCommand::Turn(Orientation::CLOCKWISE)).cells();
        let selection = bench.status.selection.clone().unwrap();
        assert!(turned.cells().into_iter().all(|cell| selection.contains(cell)), "{grid}");
        assert_eq!(bench.send(DishCommand::StepPart(Direction::Forwards)).cells(), turned, "{grid}");
    }
}

#[test]
fn a_selection_as_tall_as_the_dish_advances_across_a_twisted_edge() {
    let mut bench = blank();
    let stepped = bench.set_world("Life:K100*,60").draw(20, -30, 3).send(DishCommand::Step).cells();
    bench.send(DishCommand::StepBack).send(select(15, -30, 10, 60));
    assert_eq!(bench.send(DishCommand::StepPart(Direction::Forwards)).cells(), stepped);
}
