//! Nudging, stepping parts back, straight lines, the envelope, and the start of a run.

use petri_engine::{Blend, Generation, Pattern, Point, Rect, Snapshot, Universe};
use petri_workbench::headless::Headless;
use petri_workbench::protocol::{Brush, Direction, DishCommand, DishRequest, Event};

use crate::driver::{User, at, blank};

const GLIDER: &str = ".o. ..o ooo";
const GOSPER_GUN: &str = "x = 36, y = 9\n24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$\
    10bo5bo7bo$11bo3bo$12b2o!";
const BACK: DishCommand = DishCommand::StepPart(Direction::Backwards);
const ON: DishCommand = DishCommand::StepPart(Direction::Forwards);

fn opened(text: &str) -> Headless {
    let mut bench = blank();
    bench.open_text(text);
    bench
}

fn copy_as_history(bench: &mut Headless) -> Snapshot {
    bench.events.clear();
    bench.send(DishCommand::CopyAsHistory);
    let Some(Event::Clipboard(clipping)) = bench.events.iter().find(|event| matches!(event, Event::Clipboard(_)))
    else {
        panic!("nothing was copied: {:?}", bench.events)
    };
    petri_formats::read_text(&clipping.text).unwrap().snapshot
}

#[test]
fn nudges_in_a_row_pass_over_other_cells_and_round_a_torus_as_one_step_of_undo() {
    let mut bench = blank();
    bench.set_world("B3/S23:T10,10").draw(0, 0, 2).draw(3, 0, 1);
    let before = bench.cells();
    bench.send(DishRequest::Select(Rect::new(Point::ZERO, 2, 1)));
    for _ in 0..26 {
        bench.send(DishCommand::Nudge(Point::new(1, 0)));
    }
    assert_eq!(bench.cells(), at(-4, 0, "oo.....o"));
    assert_eq!(bench.send(DishCommand::Undo).cells(), before);
    assert_eq!(bench.status.undo.as_deref(), Some("Draw"));
}

#[test]
fn what_repeats_steps_back_to_where_it_came_from() {
    let two_gliders_about_to_meet = "x = 12, y = 3\nbo8bo$2bo6bo$3o6b3o!";
    let brians_brain_ship = "x = 2, y = 2, rule = /2/3\n2A$2B!";
    let marked_glider = "x = 3, y = 3, rule = LifeHistory\n.A$2.A$3A!";
    for text in ["ooo", "x = 3, y = 3\nbo$2bo$3o!", two_gliders_about_to_meet, brians_brain_ship, marked_glider] {
        let mut bench = opened(text);
        let start = bench.send(DishCommand::SelectAll).now();
        for _ in 0..7 {
            bench.send(BACK);
        }
        let mut universe = Universe::new(bench.now());
        assert_ne!(universe.pattern(), start.pattern, "{text}");
        universe.advance(7).unwrap();
        let rule = start.world.rule;
        assert_eq!(rule.counted_cells(&universe.pattern()), rule.counted_cells(&start.pattern), "{text}");
    }
}

#[test]
fn a_gun_takes_its_gliders_back_in() {
    let mut bench = opened(GOSPER_GUN);
    bench.send(DishCommand::SelectAll);
    for _ in 0..40 {
        bench.send(ON);
    }
    let earlier = bench.cells();
    for command in [ON; 45].into_iter().chain([BACK; 45]) {
        bench.send(command);
    }
    assert_eq!(bench.cells(), earlier);
}

#[test]
fn what_does_not_repeat_is_not_stepped_back() {
    for text in ["x = 3, y = 3\nb2o$2o$bo!", "x = 2, y = 2\n2o$o!"] {
        let mut bench = opened(text);
        let before = bench.cells();
        assert_eq!(bench.send(DishCommand::SelectAll).send(BACK).cells(), before);
        assert!(bench.has_said("Only what repeats"), "{text}");
    }
}

#[test]
fn a_straight_line_forgets_the_way_that_the_pointer_took() {
    let mut bench = blank();
    bench.send(DishRequest::StartLine { at: Point::ZERO, brush: Brush::Draw(1) });
    for cell in [Point::new(3, 9), Point::new(-4, -4), Point::new(13, 1)] {
        assert!(bench.send(DishRequest::ContinueStroke(cell)).cells().is_empty());
    }
    assert_eq!(bench.send(DishRequest::EndStroke).cells(), at(0, 0, &"o".repeat(14)));
    assert!(bench.send(DishCommand::Undo).cells().is_empty());
}

#[test]
fn the_envelope_holds_every_generation_through_edits_jumps_and_going_back() {
    for world in ["B3/S23", "B36/S23:T24,20", "B2/S34H"] {
        let mut bench = blank();
        bench.set_world(world).draw(0, 0, 3).draw(1, 1, 4).draw(-1, -1, 2);
        // For each generation, all that has been alive by then.
        let mut envelopes = vec![bench.cells()];
        for generation in 1..=150 {
            let mut visited = envelopes[envelopes.len() - 1].blended(&bench.send(DishCommand::Step).cells(), Blend::Or);
            if generation % 40 == 0 {
                visited = visited.blended(&bench.draw(-6, 5, 5).cells(), Blend::Or);
            }
            envelopes.push(visited);
        }
        for generation in [150, 3, 80, 79, 0, 121] {
            let live = bench.send(DishRequest::GoTo(generation as Generation)).cells();
            let expected = envelopes[generation].painted(2).blended(&live, Blend::Or);
            assert_eq!(copy_as_history(&mut bench).pattern.at_origin(), expected.at_origin(), "{world} {generation}");
        }
    }
}

#[test]
fn a_whole_dish_is_copied_as_history_with_its_grid_and_notes_however_it_is_selected() {
    let mut bench = opened("#N Across the edge\n#CXRLE Pos=-5,0\nx = 10, y = 1, rule = B3/S23:T10,10\no7b2o!");
    let live = bench.send(DishRequest::GoTo(2)).cells();
    let post = copy_as_history(&mut bench);
    assert_eq!((post.world.to_string().as_str(), post.pattern.plane(0)), ("LifeHistory:T10,10", live));
    assert_eq!(post.pattern.cell_count(), 5);
    assert_eq!(copy_as_history(bench.send(DishCommand::SelectAll)), post);

    copy_as_history(bench.set_world("LifeHistory:T10,10"));
    assert!(bench.events.iter().any(|event| matches!(event, Event::Clipboard(post) if post.text.contains("Across"))));
}

#[test]
fn a_gliders_envelope_leaps_with_it() {
    let mut bench = opened("x = 3, y = 3\nbo$2bo$3o!");
    bench.send(DishRequest::GoTo(4_000_000));
    assert_eq!(copy_as_history(&mut bench).pattern.bounds().unwrap().width(), 1_000_003);
}

#[test]
fn making_this_generation_zero_keeps_the_cells_and_can_be_undone() {
    let mut bench = opened(GOSPER_GUN);
    let later = bench.send(DishRequest::GoTo(45)).now();
    assert_eq!(bench.send(DishCommand::MakeGenerationZero).now(), Snapshot { generation: 0, ..later.clone() });
    assert!(bench.status.is_modified);
    assert_eq!(bench.send(DishCommand::Step).send(DishCommand::BackToStart).cells(), later.pattern);
    assert_eq!(bench.send(DishCommand::Undo).send(DishCommand::Undo).now(), later);
}

#[test]
fn an_edit_in_the_past_counts_the_later_edits_that_undo_would_bring_back() {
    let mut bench = blank();
    bench.draw(0, 0, 3).send(DishRequest::GoTo(5)).draw(10, 0, 3).send(DishRequest::GoTo(9)).draw(20, 0, 3);
    assert_eq!(bench.status.dropped_edits, 0);
    assert_eq!(bench.send(DishRequest::GoTo(2)).draw(30, 0, 3).status.dropped_edits, 2);
    assert_eq!(bench.send(DishCommand::Undo).status.dropped_edits, 0);
    assert_eq!(bench.send(DishRequest::GoTo(9)).cells().cell_count(), 9);
}

#[test]
fn back_to_the_start_keeps_a_rule_just_chosen_or_says_that_it_went_back() {
    let mut bench = opened("x = 3, y = 3\nbo$2bo$3o!");
    let start = bench.cells();
    assert_eq!(start.at_origin(), Pattern::from_picture(GLIDER));
    let now = bench.send(DishRequest::GoTo(20)).set_world("B36/S23").send(DishCommand::BackToStart).now();
    assert_eq!(now, Snapshot { pattern: start, world: "B36/S23".parse().unwrap(), generation: 0 });
    assert_eq!(bench.status.dropped_edits, 0);

    bench.send(DishRequest::GoTo(20)).draw(30, 0, 3).set_world("B3/S238").send(DishCommand::BackToStart);
    assert_eq!(bench.now(), now);
    assert!(bench.has_said("The rule is back to what it was at the start: B36/S23."));
}
