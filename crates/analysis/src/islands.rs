//! Splits cells into islands that share no neighbours, and so do not affect each other in the next generation.

use std::rc::Rc;

use petri_engine::{Pattern, Point, Rect};

/// Cells this far apart, on both axes, have a neighbour in common.
pub const INTERACTION_RANGE: i128 = 2;

/// Patterns with more cells than this are not taken apart.
pub const MOST_CELLS: u64 = 5_000_000;

/// Cells in reading order, as (row, column) from the corner of their bounding box.
pub type Shape = Rc<[(u32, u32)]>;

/// Some cells, somewhere.
#[derive(Clone)]
pub struct Island {
    pub bounds: Rect,
    pub shape: Shape,
}

impl Island {
    /// `None` if there are no cells, or they lie too far apart to be one object.
    pub fn of(cells: impl Iterator<Item = Point> + Clone) -> Option<Self> {
        let bounds = cells.clone().map(|cell| Rect::new(cell, 1, 1)).reduce(Rect::union)?;
        u32::try_from(bounds.width().max(bounds.height())).ok()?;
        let mut shape: Vec<_> =
            cells.map(|cell| cell - bounds.min).map(|Point { x, y }| (y as u32, x as u32)).collect();
        shape.sort_unstable();
        Some(Self { bounds, shape: shape.into() })
    }

    pub fn cells(&self) -> impl Iterator<Item = Point> + Clone {
        self.shape.iter().map(|&(y, x)| self.bounds.min + Point::new(x.into(), y.into()))
    }

    /// The cells, with their corner at the origin.
    pub fn shape_pattern(&self) -> Pattern {
        self.cells().map(|cell| cell - self.bounds.min).collect()
    }
}

/// Union-find over the numbers from 0.
pub struct Sets(Vec<usize>);

impl Sets {
    pub fn new(count: usize) -> Self {
        Self((0..count).collect())
    }

    /// The least member of an item's set.
    pub fn root(&mut self, mut item: usize) -> usize {
        while self.0[item] != item {
            self.0[item] = self.0[self.0[item]];
            item = self.0[item];
        }
        item
    }

    pub fn join(&mut self, a: usize, b: usize) {
        let (a, b) = (self.root(a), self.root(b));
        self.0[a.max(b)] = a.min(b);
    }

    /// Calls `visit` with each set, in the order of their least members.
    pub fn for_each(mut self, mut visit: impl FnMut(&[usize])) {
        let mut items: Vec<_> = (0..self.0.len()).collect();
        items.iter().for_each(|&item| self.0[item] = self.root(item));
        items.sort_by_key(|&item| self.0[item]);
        items.chunk_by(|&a, &b| self.0[a] == self.0[b]).for_each(&mut visit);
    }
}

/// `None` if there are more than [`MOST_CELLS`].
pub fn islands(pattern: &Pattern) -> Option<Vec<Island>> {
    if pattern.cell_count() > MOST_CELLS {
        return None;
    }
    let mut runs: Vec<(Point, i128)> = Vec::new();
    pattern.for_each_run(|start, length| runs.push((start, start.x + i128::from(length) - 1)));
    let mut sets = Sets::new(runs.len());
    // For this row and the two above, the first run that is not wholly behind the current one.
    let mut cursors = [0; INTERACTION_RANGE as usize + 1];
    for (index, &(start, last)) in runs.iter().enumerate() {
        for (cursor, up) in cursors.iter_mut().zip(0..) {
            let row = start.y - up;
            while (runs[*cursor].0.y, runs[*cursor].1) < (row, start.x - INTERACTION_RANGE) {
                *cursor += 1;
            }
            let is_near = |&other: &usize| runs[other].0.y == row && runs[other].0.x <= last + INTERACTION_RANGE;
            (*cursor..index).take_while(is_near).for_each(|other| sets.join(other, index));
        }
    }
    let (mut islands, mut cells) = (Vec::new(), Vec::new());
    sets.for_each(|members| {
        cells.clear();
        for (start, last) in members.iter().map(|&run| runs[run]) {
            cells.extend((start.x..=last).map(|x| Point::new(x, start.y)));
        }
        islands.extend(Island::of(cells.iter().copied()));
    });
    Some(islands)
}
