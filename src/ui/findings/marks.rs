//! Where the objects of a census are in another generation.

use petri_analysis::{Motion, Place, Seams};
use petri_engine::{Grid, Point, Rect, Seam, Topology};

/// The parts of the grid that objects cover, so many generations after their census.
/// Those in a gun or puffer come back with every period of its motion, the `carrier`.
pub fn marks(places: &[Place], elapsed: i128, carrier: Option<Motion>, grid: Grid) -> Vec<Rect> {
    let seams = Seams::of(grid);
    let envelopes = places.iter().filter_map(|place| envelope_after(place, elapsed, carrier));
    envelopes.flat_map(|envelope| seams.fold_rect(brought_near(envelope, grid))).collect()
}

/// On the unrolled grid. `None` if that is out of range.
fn envelope_after(place: &Place, elapsed: i128, carrier: Option<Motion>) -> Option<Rect> {
    let offset = match carrier {
        Some(carrier) => {
            let phase = elapsed.rem_euclid(carrier.period.into());
            travelled(carrier, elapsed - phase)? + travelled(place.motion, phase)?
        }
        None => travelled(place.motion, elapsed)?,
    };
    Some(place.envelope.translated(offset)).filter(|envelope| envelope.is_in_range())
}

fn travelled(motion: Motion, elapsed: i128) -> Option<Point> {
    let along = |shift: i128| Some(shift.checked_mul(elapsed)?.div_euclid(motion.period.into()));
    Some(Point::new(along(motion.shift.x)?, along(motion.shift.y)?)).filter(|offset| offset.is_in_range())
}

/// [`Seams`] knows only the nearest copies of a grid, so this takes off whole laps.
/// It takes them two at a time, since one may turn or mirror what goes round it.
fn brought_near(area: Rect, grid: Grid) -> Rect {
    let width = i128::from(grid.width());
    let height = i128::from(grid.height());
    let even_laps = |distance: i128, side: i128| if side == 0 { 0 } else { (distance + side).div_euclid(2 * side) * 2 };
    let reduced = |distance: i128, side: i128| distance - even_laps(distance, side) * side;
    let slide = |laps: i128, shift: i128, side: i128| laps.checked_rem(side).unwrap_or(0) * shift;

    let from_middle = area.centre() - grid.rect().centre();
    let mut slid = from_middle;
    match grid.topology() {
        Topology::Plane => return area,
        Topology::ShiftedTorus(Seam::TopBottom, shift) => {
            slid.x += slide(even_laps(from_middle.y, height), shift.into(), width);
        }
        Topology::ShiftedTorus(Seam::LeftRight, shift) => {
            slid.y += slide(even_laps(from_middle.x, width), shift.into(), height);
        }
        Topology::Torus | Topology::KleinBottle(..) | Topology::CrossSurface | Topology::Sphere => {}
    }
    area.translated(Point::new(reduced(slid.x, width), reduced(slid.y, height)) - from_middle)
}

#[cfg(test)]
mod tests {
    use petri_analysis::Lab;
    use petri_engine::{Pattern, Snapshot, Universe, World};

    use super::*;

    #[test]
    fn a_glider_stays_marked_lap_after_lap_of_any_joined_grid() {
        let grids =
            ["T40,30", "T40,0", "T40+7,30", "T40,30-7", "K40*,30", "K40*+1,30", "K40,30*", "C40,40", "S40", "T0,0"];
        for name in grids {
            let grid: Grid = name.parse().unwrap();
            let pattern = Pattern::from_picture(".o. ..o ooo").translated(Point::new(-10, 9));
            let start = Snapshot { pattern, world: World { grid, ..World::default() }, generation: 0 };
            let census = Lab::new(start.world.rule).census(&start);
            let mut universe = Universe::new(start);
            for elapsed in (0..1200).step_by(4) {
                let marks = marks(&census.rows[0].places, elapsed, None, grid);
                let is_marked = |cell: &Point| marks.iter().any(|mark| mark.contains(*cell));
                assert!(universe.pattern().cells().iter().all(is_marked), "{name} after {elapsed}");
                assert!(marks.iter().map(|mark| mark.area()).sum::<i128>() <= 36, "{name} after {elapsed}");
                universe.advance(4).unwrap();
            }
        }
    }
}
