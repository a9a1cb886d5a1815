//! Shapes that lie across the joined edges of a grid.
//!
//! ```text
//! unrolled:  |      o|o        folded:  |o     o|
//!            |      o|o                 |o     o|
//! ```

use petri_engine::{Blend, Grid, Pattern, Point, Rect, Topology};

/// Twisted and shifted edges are crossed a cell at a time, and only this far.
const DEEPEST_OVERHANG: i128 = 512;
const MOST_CELLS_CROSSING: u64 = 4_000_000;

/// Where cells land on the grid. Those beyond a wall are lost.
pub fn fold(grid: Grid, cells: &Pattern) -> Pattern {
    let rect = grid.rect();
    if grid.topology() == Topology::Torus {
        return union(grid.laps().map(|lap| cells.translated(lap).clipped(rect)));
    }
    let overhang = cells.without(rect).clipped(reach(grid));
    if overhang.cell_count() > MOST_CELLS_CROSSING {
        return cells.clipped(rect);
    }
    let landed: Pattern = overhang.cells().into_iter().filter_map(|cell| grid.wrap(cell)).collect();
    cells.clipped(rect).blended(&landed, Blend::Or)
}

/// The cells of the grid that an area covers, as they lie in that area.
pub fn unroll(grid: Grid, cells: &Pattern, area: Rect) -> Pattern {
    if grid.topology() == Topology::Torus {
        return union(grid.laps().map(|lap| cells.translated(lap).clipped(area)));
    }
    let beyond = overhangs(grid, area).filter(|part| part.area() <= MOST_CELLS_CROSSING.into()).flat_map(cells_of);
    let seen: Pattern = beyond.filter(|&cell| grid.wrap(cell).is_some_and(|cell| cells.contains(cell))).collect();
    cells.clipped(area).blended(&seen, Blend::Or)
}

/// The parts of the grid that an area covers.
pub fn outlines(grid: Grid, area: Rect) -> Vec<Rect> {
    let rect = grid.rect();
    if grid.topology() == Topology::Torus {
        return grid.laps().filter_map(|lap| area.translated(lap).intersection(rect)).collect();
    }
    let landed = |part: Rect| Some(Rect::spanning(grid.wrap(part.min)?, grid.wrap(part.end - Point::diagonal(1))?));
    area.intersection(rect).into_iter().chain(overhangs(grid, area).filter_map(landed)).collect()
}

/// The middle of an area, cut down until it cannot run into itself around the grid.
pub fn within_one_lap(grid: Grid, area: Rect) -> Rect {
    let width = area.width().min(grid.rect().width());
    let height = area.height().min(grid.rect().height());
    let trimmed = Point::new((area.width() - width) / 2, (area.height() - height) / 2);
    Rect::new(area.min + trimmed, width, height)
}

/// The lap of a plain torus that takes a cell into an area, if any does.
pub fn lap_into(grid: Grid, cell: Point, area: Rect) -> Point {
    grid.laps().find(|&lap| area.contains(cell + lap)).unwrap_or_default()
}

fn reach(grid: Grid) -> Rect {
    let rect = grid.rect();
    rect.expanded(DEEPEST_OVERHANG.min(rect.width()).min(rect.height()))
}

/// The parts of an area beyond each edge and corner of the grid.
fn overhangs(grid: Grid, area: Rect) -> impl Iterator<Item = Rect> {
    let rect = grid.rect();
    let reach = reach(grid);
    let xs = [reach.min.x, rect.min.x, rect.end.x, reach.end.x];
    let ys = [reach.min.y, rect.min.y, rect.end.y, reach.end.y];
    let zone = move |column: usize, row: usize| Rect {
        min: Point::new(xs[column], ys[row]),
        end: Point::new(xs[column + 1], ys[row + 1]),
    };
    let zones = (0..3).flat_map(move |row| (0..3).map(move |column| zone(column, row)));
    zones.filter(move |&zone| zone != rect).filter_map(move |zone| zone.intersection(area))
}

fn cells_of(area: Rect) -> impl Iterator<Item = Point> {
    (area.min.y..area.end.y).flat_map(move |y| (area.min.x..area.end.x).map(move |x| Point::new(x, y)))
}

fn union(parts: impl Iterator<Item = Pattern>) -> Pattern {
    parts.reduce(|all, part| all.blended(&part, Blend::Or)).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_shape_across_any_joined_edge_is_folded_and_unrolled_whole() {
        for grid in ["T20,20", "T20+3,20", "K20*,20", "K20,20*", "C20,20", "S20"] {
            let grid: Grid = grid.parse().unwrap();
            for corner in [Point::new(9, 2), Point::new(-4, -12)] {
                let glider = Pattern::from_picture(".o. ..o ooo").translated(corner);
                let area = glider.bounds().unwrap();
                let folded = fold(grid, &glider);
                assert_eq!(folded.clipped(grid.rect()).cell_count(), 5, "{grid}");
                assert_eq!(unroll(grid, &folded, area), glider, "{grid}");
                let outlines = outlines(grid, area);
                assert!(folded.cells().iter().all(|&cell| outlines.iter().any(|part| part.contains(cell))), "{grid}");
            }
        }
    }

    #[test]
    fn a_wall_cuts_a_shape_off() {
        let row = Pattern::from_picture("ooo").translated(Point::new(9, 0));
        assert_eq!(fold("P20,20".parse().unwrap(), &row).cell_count(), 1);
    }
}
