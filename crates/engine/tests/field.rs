//! A field gives the cells that a universe does, and reads them out whole.

use petri_engine::*;

fn cells_of(field: &Field) -> Pattern {
    let mut saved = SavedField::default();
    field.save(&mut saved);
    saved.cells().finish()
}

fn life_with(pattern: &Pattern, generations: u64) -> Field {
    let mut field = Field::new(Rule::LIFE, Settings::default()).unwrap();
    field.start(pattern).unwrap();
    field.advance(generations / Field::GENERATIONS_PER_PASS).unwrap();
    field
}

#[test]
fn it_steps_as_a_universe_does_at_every_level() {
    for vector_level in VectorLevel::available() {
        for rule in ["Life", "HighLife", "tlife", "B2/S34H", "B13/S012V", "B0124/S0123", "B0123478/S01234678"] {
            let world: World = rule.parse().unwrap();
            let mut field = Field::new(world.rule, Settings { vector_level, ..Settings::default() }).unwrap();
            // The last is tall enough to cross from one group of bricks to the next.
            for (seed, width, height) in [(1, 16, 16), (2, 90, 7), (3, 30, 280)] {
                let pattern = Soup::new(seed).fill(Rect::new(Point::new(-5000, 77), width, height));
                field.start(&pattern).unwrap();
                let mut universe = Universe::new(Snapshot { pattern, world, generation: 0 });
                for passes in [1, 2, 24] {
                    field.advance(passes).unwrap();
                    universe.advance((passes * Field::GENERATIONS_PER_PASS).into()).unwrap();
                    assert_eq!(cells_of(&field), universe.pattern(), "{rule} {seed} {vector_level:?}");
                    assert_eq!(field.population(), universe.pattern().cell_count());
                }
            }
        }
    }
}

#[test]
fn it_refuses_what_it_cannot_hold() {
    assert!(Field::new("/2/3".parse().unwrap(), Settings::default()).is_none());
    assert!(Field::new(Rule::LIFE, Settings { memory_bytes: 1000, ..Settings::default() }).is_none());
    let mut field = life_with(&Pattern::default(), 0);
    assert_eq!(field.start(&Pattern::from_iter([Point::ZERO, Point::new(2000, 0)])), Err(Outgrown));
    field.start(&Soup::new(1).fill(Rect::new(Point::ZERO, 1000, 1000))).unwrap();
    assert_eq!(field.advance(1), Err(Outgrown));
    for turn in Orientation::all() {
        field.start(&Pattern::from_picture(".o..o o.... o...o oooo.").oriented(turn)).unwrap();
        assert!(field.advance(350).is_ok());
        assert_eq!(field.advance(100), Err(Outgrown));
    }
}

#[test]
fn clumps_hold_every_cell_once_and_a_steady_one_repeats() {
    for (side, generations) in [(40, 0), (40, 200), (200, 2000)] {
        let mut field = life_with(&Soup::new(5).fill(Rect::new(Point::ZERO, side, side)), generations);
        let now = cells_of(&field);
        let mut universe = Universe::new(Snapshot::of(now.clone()));
        universe.advance(2).unwrap();
        let mut cells = Vec::new();
        for clump in field.clumps().unwrap() {
            let bounds = clump.trail.bounds;
            assert!(!clump.is_steady || universe.pattern().clipped(bounds) == now.clipped(bounds));
            cells.extend(Patch { rows: clump.cells, bounds }.cells());
        }
        cells.sort_by_key(|cell| (cell.y, cell.x));
        assert_eq!(cells, now.cells());
    }
}

#[test]
fn a_loner_can_be_taken_out_and_put_back() {
    let blinker = Pattern::from_picture("ooo");
    let glider = Pattern::from_picture(".o. ..o ooo").translated(Point::new(40, 40));
    let mut field = life_with(&blinker.blended(&glider, Blend::Or), 8);
    let before = cells_of(&field);
    let [loner] = field.loners()[..] else { panic!("only the glider is awake") };
    field.remove([&loner].into_iter());
    assert!(field.is_asleep() && field.is_empty_within(loner.bounds));
    assert_eq!(cells_of(&field), blinker);
    field.add(&loner).unwrap();
    assert!(!field.is_asleep_within(loner.bounds) && !field.is_empty_within(loner.bounds));
    assert_eq!(cells_of(&field), before);
}
