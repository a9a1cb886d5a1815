//! Each placement that is found is put down and run, to see that it does what it says.

use petri_engine::{Blend, Pattern, Point, Rect, Snapshot, Soup, Universe, World};

use super::*;

const GLIDER: &str = ".o. ..o ooo";
const EATER: &str = "oo.. o.o. ..o. ..oo";
const GUN: &str = "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!";
const PERIOD_60_GUN: &str = "27bo$25bobo$15b2o6b2o12b2o$14bo3bo4b2o12b2o$3b2o8bo5bo3b2o$3b2o8bo3bob2o4bobo$13bo5bo7bo$\
    14bo3bo$15b2o$26bo$27b2o$26b2o4$21b2o$9bobo10b2o$9bo2bo8bo$2o10b2o11b2o$2o8bo3b2o8bobo$5b2o5b2o9bo6b2o$\
    4bo4bo2bo10bo2bo2bo2bo$9bobo11bo6b3o$24bobo5b3o$25b2o6bobo$35bo$35b2o!";
const SNARK_WITH_GLIDER: &str = "6b2o3b2o$6b2o2bob3o$10bo4bo$6b4ob2o2bo$6bo2bobobob2o$9bobobobo$10b2obobo$14bo2$2o$\
    bo7b2o$bobo5b2o$2b2o7$12b2o$3b2o7bo$2bobo8b3o$4bo10bo!";

/// From a picture or an RLE, with its middle at a cell.
fn at(text: &str, x: i128, y: i128) -> Pattern {
    let cells = match text.ends_with('!') {
        true => petri_formats::read_text(text).unwrap().snapshot.pattern,
        false => Pattern::from_picture(text),
    };
    cells.centred().translated(Point::new(x, y))
}

fn dish(world: &str, cells: Pattern) -> Snapshot {
    let world: World = world.parse().unwrap();
    Snapshot { pattern: world.fold(&cells), world, generation: 0 }
}

fn later(start: &Snapshot, generations: Generation) -> Snapshot {
    let mut universe = Universe::new(start.clone());
    universe.advance(generations).unwrap();
    universe.snapshot()
}

fn placed(rest: &Snapshot, placement: &Placement) -> Snapshot {
    rest.with_pattern(rest.pattern.blended(&rest.world.fold(&placement.cells), Blend::Or))
}

fn search(part: &Pattern, rest: &Snapshot, searchers: usize) -> Result<Vec<Placement>, Obstacle> {
    let mut list = Shortlist::default();
    for searcher in 0..searchers {
        let share = Share { searcher, searchers };
        Lab::new(rest.world.rule)
            .find_placements(part, ShownShips::Drop, rest, share, |placement| list.add(placement))?;
    }
    Ok(list.placements().to_vec())
}

fn changes(placement: &Placement) -> Vec<TrafficChange> {
    let mut changes: Vec<_> = placement.effect.traffic.iter().map(|traffic| traffic.change).collect();
    changes.sort();
    changes
}

/// For a scene that is used up, so that what is made is all that is left.
#[track_caller]
fn check_products(part: &Pattern, rest: &Snapshot) -> Vec<Placement> {
    let placements = search(part, rest, 1).unwrap();
    let mut lab = Lab::new(rest.world.rule);
    let uses_up_both = |placement: &&Placement| {
        let effect = &placement.effect;
        let is_gone = !effect.removed.is_empty() || !effect.traffic.is_empty();
        placement.validity == Validity::Proved && effect.part != PartFate::Survives && is_gone && !effect.makes_more
    };
    assert!(placements.iter().filter(uses_up_both).count() > 1);
    for placement in placements.iter().filter(uses_up_both) {
        let census = lab.census(&later(&placed(rest, placement), 4_000));
        let mut left: Vec<_> = census.rows.iter().flat_map(|row| row.places.iter().map(|_| &row.apgcode)).collect();
        left.sort();
        let made = placement.effect.made.iter();
        let claimed: Vec<_> = made.flat_map(|objects| (0..objects.count).map(|_| &objects.kind.apgcode)).collect();
        assert_eq!(left, claimed, "{:?}", placement.cells);
        assert_eq!(placement.effect.leaves_nothing, left.is_empty());
    }
    placements
}

#[test]
fn two_gliders_make_what_is_claimed_however_the_search_is_shared() {
    let rest = dish("Life", at(GLIDER, 0, 0));
    let placements = check_products(&at(GLIDER, 12, 12), &rest);
    assert!(placements[0].effect.leaves_nothing);
    for apgcode in ["xs4_33", "xs5_253", "xs6_696", "xs7_2596", "xs7_178c", "xs8_6996", "xp2_7"] {
        let makes_it =
            |placement: &Placement| matches!(&placement.effect.made[..], [one] if one.kind.apgcode == apgcode);
        assert!(placements.iter().any(makes_it), "{apgcode}");
    }
    assert_eq!(search(&at(GLIDER, 12, 12), &rest, 3).unwrap(), placements);
}

#[test]
fn the_best_eater_takes_each_glider_alike_and_not_in_pairs() {
    // The eater is held at the head of the stream. Further back there is room only for the other way.
    for generation in [160, 164, 171] {
        let rest = later(&dish("Life", at(GUN, 0, 0)), generation);
        let best = &search(&at(EATER, 40, 34), &rest, 1).unwrap()[0];
        assert_eq!((best.effect.part, changes(best)), (PartFate::Survives, vec![TrafficChange::Stopped]));
        let around = best.cells.bounds().unwrap().expanded(8);
        let [before, after] = [900, 930].map(|age| later(&placed(&rest, best), age).pattern.clipped(around));
        assert_eq!(before, after, "{generation}");
    }
}

#[test]
fn a_part_that_is_to_keep_its_ships_is_placed_whole() {
    let rest = dish("Life", at(GLIDER, -20, -20));
    let part = at(SNARK_WITH_GLIDER, 0, 0);
    let study = |ships| Part::study(&mut Lab::new(rest.world.rule), &part, ships, &rest).unwrap().alone.pattern;
    assert_eq!(study(ShownShips::Keep).cell_count(), part.cell_count());
    assert_eq!(study(ShownShips::Drop).cell_count(), part.cell_count() - 5);
}

#[test]
fn claims_hold_across_an_edge_and_under_other_rules() {
    check_products(&at(GLIDER, -45, -24), &dish("Life:T100,60", at(GLIDER, 46, 27)));
    check_products(&at(GLIDER, 8, 8), &dish("Life:P40,40", at("oo oo", 0, 0)));
    check_products(&at(GLIDER, 12, 12), &dish("LifeHistory", at(GLIDER, 0, 0)));
    check_products(&at(GLIDER, 8, 8), &dish("B36/S23", at("oo oo", 0, 0)));
    check_products(&at("oo", 3, 3), &dish("B2/S34H", at("oo", 0, 0)));
}

#[test]
fn only_poses_that_differ_and_that_the_rule_allows_are_tried() {
    let poses = |world, picture| {
        let rest = dish(world, Pattern::default());
        Part::study(&mut Lab::new(rest.world.rule), &at(picture, 0, 0), ShownShips::Drop, &rest).unwrap().poses.len()
    };
    assert_eq!(poses("Life", "oo oo"), 1);
    assert_eq!(poses("Life", "ooo"), 2);
    assert_eq!(poses("Life", EATER), 8);
    assert_eq!(poses("Life", GLIDER), 16);
    assert_eq!(poses("B2/S34H", "oo.o ..o."), 12);
    assert_eq!(poses("Langtons-Ant", "oo.o ..o."), 1);
}

#[test]
fn an_eater_goes_on_a_stream_that_is_yet_to_come_from_across_an_edge() {
    for (world, gun, held) in [("Life", (0, 0), (25, 25)), ("Life:T100,60", (0, 20), (22, -20))] {
        let rest = dish(world, at(GUN, gun.0, gun.1));
        let best = &search(&at(EATER, held.0, held.1), &rest, 1).unwrap()[0];
        assert_eq!((best.effect.part, best.validity), (PartFate::Survives, Validity::Proved));
        assert_eq!(changes(best), [TrafficChange::Stopped]);
        let working = later(&placed(&rest, best), 3_000);
        assert_eq!(later(&working, 30).pattern, working.pattern);
        assert!(working.pattern.cell_count() > rest.pattern.cell_count());
    }
}

#[test]
fn a_snark_goes_between_the_gliders_of_a_running_stream() {
    let rest = later(&dish("Life", at(PERIOD_60_GUN, 0, 0)), 600);
    let best = &search(&at(SNARK_WITH_GLIDER, 45, 35), &rest, 1).unwrap()[0];
    assert_eq!(best.cells.cell_count(), at(SNARK_WITH_GLIDER, 0, 0).cell_count() - 5);
    assert_eq!(changes(best), [TrafficChange::Started, TrafficChange::Stopped]);
    let heading = best.effect.kinds(TrafficChange::Started).next().unwrap().shift;
    assert_eq!(heading.x, -heading.y);
    let downstream = Rect::new(Point::new(45, 35) + heading * 300, 1, 1).expanded(75);
    assert!(later(&placed(&rest, best), 3_000).pattern.clipped(downstream).cell_count() >= 30);
}

#[test]
fn an_eater_goes_on_a_stream_far_from_its_gun() {
    let rest = later(&dish("Life", at(GUN, 0, 0)), 20_000);
    let best = &search(&at(EATER, 1025, 1025), &rest, 1).unwrap()[0];
    assert_eq!((best.effect.part, &best.effect.made[..]), (PartFate::Survives, &[][..]));
    let downstream = Rect::new(Point::diagonal(1100), 200, 200);
    assert!(later(&placed(&rest, best), 2_000).pattern.clipped(downstream).is_empty());
}

#[test]
fn what_comes_round_the_dish_is_not_passed_over() {
    let rest = later(&dish("Life:T100,60", at(GUN, -20, -20)), 200);
    let best = &search(&at(EATER, -5, -5), &rest, 1).unwrap()[0];
    assert_eq!(best.effect.part, PartFate::Survives);
    assert_ne!(best.validity, Validity::Proved);
}

#[test]
fn what_cannot_be_tried_is_refused() {
    let glider = at(GLIDER, 0, 0);
    let obstacle = |part: &Pattern, world, cells| search(part, &dish(world, cells), 1).unwrap_err();
    assert_eq!(obstacle(&glider, "Life", at("oo oo", 500, 0)), Obstacle::NothingNear);
    let square = |radius| Soup::new(1).fill(Rect::new(Point::ZERO, 1, 1).expanded(radius));
    assert_eq!(obstacle(&square(100), "Life", glider.clone()), Obstacle::PartTooLarge);
    assert_eq!(obstacle(&glider, "Life", square(1_000)), Obstacle::Crowded);
    assert_eq!(obstacle(&at("o", 0, 0), "B2/S", at("oo.o .oo.", 8, 0)), Obstacle::Unsettled);
}
