//! Turning and flipping cells so that they behave as before: by quarter turns on squares, and by sixths on hexagons.

use petri_engine::{Orientation, Pattern, Point, Rect, Rule};

use super::Refusal;
use crate::render::Lattice;

/// Hexagons are moved one by one.
pub const MOST_HEXAGONS_TURNED: u64 = 2_000_000;

/// About the origin.
pub fn turned(cells: &Pattern, orientation: Orientation, rule: Rule) -> Result<Pattern, Refusal> {
    if Lattice::of(rule) == Lattice::Square {
        return Ok(cells.oriented(orientation));
    }
    if cells.cell_count() > MOST_HEXAGONS_TURNED {
        return Err(Refusal::TooManyHexagons);
    }
    let turned_plane = |plane: &Pattern| {
        let places: Vec<_> = plane.cells().into_iter().map(|cell| turned_hexagon(cell, orientation)).collect();
        let is_in_range = places.iter().all(|place| place.is_in_range());
        is_in_range.then(|| places.into_iter().collect()).ok_or(Refusal::OutOfRange)
    };
    Ok(Pattern::from_planes(cells.planes().iter().map(turned_plane).collect::<Result<_, _>>()?))
}

/// A held selection's area and cells, about the origin.
pub fn turned_with_area(
    area: Rect,
    cells: &Pattern,
    orientation: Orientation,
    rule: Rule,
) -> Result<(Rect, Pattern), Refusal> {
    let cells = turned(cells, orientation, rule)?;
    let area = match Lattice::of(rule) {
        Lattice::Square => orientation.apply_to_rect(area),
        Lattice::Hexagonal => cells.bounds().unwrap_or(area),
    };
    Ok((area, cells))
}

/// A selection's area and cells, turned where they lie. Turning back returns the cells to their places.
pub fn turned_in_place(
    area: Rect,
    cells: &Pattern,
    orientation: Orientation,
    rule: Rule,
) -> Result<(Rect, Pattern), Refusal> {
    if Lattice::of(rule) == Lattice::Square {
        let turned_area = orientation.apply_to_rect(area);
        // Division towards zero, which is the same both ways.
        let slack = Point::new((area.width() - turned_area.width()) / 2, (area.height() - turned_area.height()) / 2);
        let offset = area.min + slack - turned_area.min;
        return Ok((turned_area.translated(offset), cells.oriented(orientation).translated(offset)));
    }
    let pivot = area.centre();
    let cells = turned(&cells.translated(-pivot), orientation, rule)?.translated(pivot);
    // The area grows equally on opposite sides, to keep its pivot.
    let both = cells.bounds().map_or(area, |bounds| bounds.union(area));
    let before = area.min - both.min;
    let after = Point::new(both.width() - area.width(), both.height() - area.height()) - before;
    let margin = Point::new(before.x.max(after.x), before.y.max(after.y));
    Ok((Rect::new(area.min - margin, area.width() + 2 * margin.x, area.height() + 2 * margin.y), cells))
}

/// Each row is drawn half a cell to the left of the one above.
fn turned_hexagon(cell: Point, orientation: Orientation) -> Point {
    let Point { x, y } = cell;
    match orientation {
        Orientation::CLOCKWISE => Point::new(x - y, x),
        Orientation::ANTICLOCKWISE => Point::new(y, y - x),
        Orientation::FLIP_X => Point::new(y - x, y),
        Orientation::FLIP_Y => Point::new(x - y, -y),
        // The others are symmetries of hexagons as they are.
        _ => orientation.apply(cell),
    }
}

#[cfg(test)]
mod tests {
    use petri_engine::{Settings, Snapshot, World};

    use super::super::selected::a_generation_later;
    use super::*;

    const SHAPE: &str = "oo.o. .ooo. o..oo ...o.";

    fn world() -> World {
        "B2/S34H".parse().unwrap()
    }

    #[test]
    fn turned_hexagons_behave_as_before() {
        let next = |pattern| {
            a_generation_later(Snapshot { pattern, world: world(), generation: 0 }, Settings::default()).unwrap()
        };
        let shape = Pattern::from_picture(SHAPE);
        for orientation in Orientation::all() {
            let turn = |cells: &Pattern| turned(cells, orientation, world().rule).unwrap();
            assert_eq!(next(turn(&shape)), turn(&next(shape.clone())), "{orientation:?}");
        }
    }

    #[test]
    fn the_sixth_turn_brings_hexagons_back_and_each_stays_in_its_area() {
        let shape = Pattern::from_picture(SHAPE).painted(3).translated(Point::new(-7, 20));
        let mut area = shape.bounds().unwrap();
        let mut cells = shape.clone();
        for turn in 1..=6 {
            (area, cells) = turned_in_place(area, &cells, Orientation::CLOCKWISE, world().rule).unwrap();
            assert!(area.encloses(cells.bounds().unwrap()));
            assert_eq!(cells == shape, turn == 6);
        }
    }
}
