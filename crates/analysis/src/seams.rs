//! What is seen across the joined edges of a grid.
//!
//! A grid is *unrolled* by laying copies of it round it, each turned and slid so that it meets its neighbours as
//! the edges do. An object that lies across an edge is then in one piece. On a Klein bottle twisted at the top:
//!
//! ```text
//! q q q
//! p P p      P is the grid itself
//! q q q
//! ```

use petri_engine::{Blend, Grid, Orientation, Pattern, Point, Rect, Rule, Seam, Topology};
use rustc_hash::FxHashSet;

use crate::symmetry::Transform;

/// Brings back onto a grid what hangs over its joined edges, by up to the grid's own size.
///
/// ```
/// # use petri_analysis::Seams;
/// # use petri_engine::{Point, Rect};
/// let klein_bottle = Seams::of("K20*,20".parse()?);
/// let over_the_top = Rect::new(Point::new(3, -11), 2, 2);
/// let parts = [Rect::new(Point::new(3, -10), 2, 1), Rect::new(Point::new(-5, 9), 2, 1)];
/// assert_eq!(klein_bottle.fold_rect(over_the_top), parts);
/// # Ok::<(), petri_engine::GridError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Seams {
    grid: Rect,
    /// The grid itself is the first.
    images: Vec<Image>,
}

/// One copy of the grid.
#[derive(Clone, Copy, Debug)]
struct Image {
    orientation: Orientation,
    /// Added to a cell after it is turned.
    offset: Point,
    area: Rect,
}

impl Image {
    fn turned_back(self) -> Orientation {
        match self.orientation {
            Orientation::CLOCKWISE => Orientation::ANTICLOCKWISE,
            Orientation::ANTICLOCKWISE => Orientation::CLOCKWISE,
            own_inverse => own_inverse,
        }
    }

    /// The part of the grid of which `area` shows this copy.
    fn original_of(self, area: Rect) -> Option<Rect> {
        let shown = area.intersection(self.area)?;
        Some(self.turned_back().apply_to_rect(shown.translated(-self.offset)))
    }

    /// Whether cells behave in this copy as they would on the plane.
    fn keeps(self, rule: Rule) -> bool {
        self.orientation == Orientation::IDENTITY || Transform::of(self.orientation).preserves(rule)
    }
}

impl Seams {
    /// The seams of a grid. The plane has none, with or without walls.
    pub fn of(grid: Grid) -> Self {
        let rect = grid.rect();
        let mut images = Vec::new();
        for lap in laps(grid) {
            let orientation = orientation(grid.topology(), lap);
            let whole_laps = Point::new(lap.x * i128::from(grid.width()), lap.y * i128::from(grid.height()));
            let area = rect.translated(whole_laps + slide(grid.topology(), lap));
            images.push(Image { orientation, offset: area.min - orientation.apply_to_rect(rect).min, area });
        }
        Self { grid: rect, images }
    }

    /// The cells of the grid that these stand for. Any beyond a wall are dropped.
    pub fn fold(&self, cells: &Pattern) -> Pattern {
        let mut folded = cells.clipped(self.grid);
        for image in &self.images[1..] {
            let part = cells.clipped(image.area).translated(-image.offset).oriented(image.turned_back());
            folded = folded.blended(&part, Blend::Or);
        }
        folded
    }

    /// The cells of a grid as they are seen in `area`, which may hang over its edges.
    pub fn unfold(&self, cells: &Pattern, area: Rect) -> Pattern {
        self.unroll_where(cells, area, |_| true)
    }

    /// The copy of a cell that lies in `area`, if one does.
    pub fn copy_within(&self, cell: Point, area: Rect) -> Option<Point> {
        let original = self.fold_cell(cell)?;
        let mut copies = self.images.iter().map(|image| image.orientation.apply(original) + image.offset);
        copies.find(|&copy| area.contains(copy))
    }

    /// The parts of the grid that a rectangle covers.
    pub fn fold_rect(&self, area: Rect) -> Vec<Rect> {
        self.images.iter().filter_map(|image| image.original_of(area)).collect()
    }

    /// The cell of the grid that is seen at `cell`.
    pub(crate) fn fold_cell(&self, cell: Point) -> Option<Point> {
        let image = self.images.iter().find(|image| image.area.contains(cell))?;
        Some(image.turned_back().apply(cell - image.offset))
    }

    /// Whether a copy of the grid lies within `distance` of some part of `area`.
    pub(crate) fn is_near(&self, area: Rect, distance: i128) -> bool {
        self.images.len() > 1 && !self.grid.encloses(area.expanded(distance))
    }

    /// What is seen of a grid's cells in `area`. A seam that turns cells in a way that the rule minds is left
    /// closed: what lies across it is no object of the plane.
    pub(crate) fn unroll(&self, cells: &Pattern, area: Rect, rule: Rule) -> Pattern {
        self.unroll_where(cells, area, |image| image.keeps(rule))
    }

    fn unroll_where(&self, cells: &Pattern, area: Rect, is_open: impl Fn(Image) -> bool) -> Pattern {
        let mut unrolled = cells.clipped(area);
        for image in &self.images[1..] {
            if let Some(original) = image.original_of(area)
                && is_open(*image)
            {
                let copy = cells.clipped(original).oriented(image.orientation).translated(image.offset);
                unrolled = unrolled.blended(&copy, Blend::Or);
            }
        }
        unrolled
    }

    /// A grid's cells, each where its copy nearest to `centre` is.
    pub(crate) fn unroll_about(&self, centre: Point, cells: &Pattern, rule: Rule) -> Pattern {
        let around = Rect::new(centre, 1, 1).expanded(self.grid.width().min(self.grid.height()));
        let unrolled = self.unroll(cells, around, rule);
        unrolled.blended(&self.nearest_copies(centre, unrolled.cells()), Blend::And)
    }

    /// Of unrolled cells that stand for the same cell of the grid, keeps the one nearest to `centre`.
    pub(crate) fn nearest_copies(&self, centre: Point, mut cells: Vec<Point>) -> Pattern {
        cells.sort_by_key(|&cell| (cell.x - centre.x).abs() + (cell.y - centre.y).abs());
        let mut seen = FxHashSet::default();
        cells.into_iter().filter(|&cell| seen.insert(self.fold_cell(cell))).collect()
    }
}

/// Where the copies are, counted in grids, the grid itself first.
fn laps(grid: Grid) -> Vec<Point> {
    // A row of copies that has slid along a seam needs one more at its end.
    let most = match grid.topology() {
        Topology::Plane => Point::ZERO,
        Topology::Torus => Point::new(grid.width().min(1).into(), grid.height().min(1).into()),
        Topology::ShiftedTorus(Seam::TopBottom, _) | Topology::KleinBottle(Seam::TopBottom, _) => Point::new(2, 1),
        Topology::ShiftedTorus(Seam::LeftRight, _) | Topology::KleinBottle(Seam::LeftRight, _) => Point::new(1, 2),
        Topology::CrossSurface | Topology::Sphere => Point::diagonal(1),
    };
    let mut laps: Vec<_> = (-most.y..=most.y).flat_map(|y| (-most.x..=most.x).map(move |x| Point::new(x, y))).collect();
    laps.sort_by_key(|&lap| lap != Point::ZERO);
    laps
}

fn orientation(topology: Topology, lap: Point) -> Orientation {
    let is_beside = lap.x != 0;
    let is_above_or_below = lap.y != 0;
    match topology {
        Topology::CrossSurface | Topology::Sphere if is_beside && is_above_or_below => Orientation::HALF_TURN,
        Topology::CrossSurface | Topology::KleinBottle(Seam::TopBottom, _) if is_above_or_below => Orientation::FLIP_X,
        Topology::CrossSurface | Topology::KleinBottle(Seam::LeftRight, _) if is_beside => Orientation::FLIP_Y,
        Topology::Sphere if is_above_or_below => Orientation::ANTICLOCKWISE,
        Topology::Sphere if is_beside => Orientation::CLOCKWISE,
        _ => Orientation::IDENTITY,
    }
}

/// How far a copy is moved along the seam.
fn slide(topology: Topology, lap: Point) -> Point {
    match topology {
        Topology::ShiftedTorus(Seam::TopBottom, shift) => Point::new(-lap.y * i128::from(shift), 0),
        Topology::ShiftedTorus(Seam::LeftRight, shift) => Point::new(0, -lap.x * i128::from(shift)),
        Topology::KleinBottle(Seam::TopBottom, true) => Point::new(-lap.y.abs(), 0),
        Topology::KleinBottle(Seam::LeftRight, true) => Point::new(0, -lap.x.abs()),
        _ => Point::ZERO,
    }
}

#[cfg(test)]
mod tests {
    use petri_engine::{Snapshot, Soup, Universe, World};

    use super::*;

    const JOINED: [&str; 11] =
        ["T12,9", "T12+5,9", "T12-11,9", "T12,9+8", "K12*,9", "K12*+1,9", "K11,8*", "K11,8*+1", "C12,9", "S10", "S9"];

    fn later(pattern: Pattern, grid: Grid, generations: u128) -> Pattern {
        let mut universe =
            Universe::new(Snapshot { pattern, world: World { grid, ..World::default() }, generation: 0 });
        universe.advance(generations).unwrap();
        universe.pattern()
    }

    #[test]
    fn an_unrolled_grid_runs_on_the_plane_as_it_does_rolled_up() {
        for name in JOINED {
            let grid: Grid = name.parse().unwrap();
            let seams = Seams::of(grid);
            let soup = Soup::new(7).fill(grid.rect());
            let unrolled = seams.unroll(&soup, grid.rect().expanded(6), Rule::LIFE);
            assert_eq!(seams.fold(&unrolled), soup, "{name}");
            assert_eq!(later(unrolled, Grid::ENDLESS, 6).clipped(grid.rect()), later(soup, grid, 6), "{name}");
        }
    }

    #[test]
    fn a_seam_that_the_rule_minds_stays_closed() {
        let grid: Grid = "K12*,9".parse().unwrap();
        let soup = Soup::new(7).fill(grid.rect());
        let unrolled = Seams::of(grid).unroll(&soup, grid.rect().expanded(3), "B2/S34H".parse().unwrap());
        assert_eq!(unrolled.bounds(), Some(Rect::new(grid.rect().min - Point::new(3, 0), 18, 9)));
    }
}
