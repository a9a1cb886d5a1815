//! A dish as plainly as it can be put: sets of cells, and whole copies for Undo.

use std::collections::{BTreeMap, BTreeSet};

use petri_engine::{Generation, Point, Rect, Snapshot, World};

pub type Cells = BTreeSet<Point>;

#[derive(Clone, Debug, PartialEq)]
pub struct Moment {
    pub cells: Cells,
    pub world: World,
}

impl Moment {
    pub fn of(snapshot: &Snapshot) -> Self {
        Self { cells: snapshot.pattern.cells().into_iter().collect(), world: snapshot.world }
    }

    pub fn later(&self, generations: Generation) -> Self {
        let World { rule, grid } = self.world;
        let around = |cell: Point| (0..9).map(move |i| grid.wrap(cell + Point::new(i % 3 - 1, i / 3 - 1)));
        let mut cells = self.cells.clone();
        for _ in 0..generations {
            let is_live = |near: Option<Point>| u16::from(near.is_some_and(|near| cells.contains(&near)));
            let lives = |&cell: &Point| rule.lives(around(cell).fold(0, |bits, near| bits << 1 | is_live(near)));
            let candidates: Cells = cells.iter().flat_map(|&cell| around(cell).flatten()).collect();
            cells = candidates.into_iter().filter(lives).collect();
        }
        Self { cells, world: self.world }
    }
}

/// What the user has made: a name, and the cells after each edit.
#[derive(Clone, Debug, PartialEq)]
pub struct Work {
    pub name: String,
    pub edits: BTreeMap<Generation, Moment>,
}

impl Work {
    pub fn starting_with(name: &str, generation: Generation, moment: Moment) -> Self {
        Self { name: name.into(), edits: BTreeMap::from([(generation, moment)]) }
    }

    pub fn start(&self) -> Generation {
        *self.edits.keys().next().unwrap()
    }

    pub fn at(&self, generation: Generation) -> Moment {
        let (edited, moment) = self.edits.range(..=generation).next_back().unwrap();
        moment.later(generation - edited)
    }

    pub fn is_blank(&self) -> bool {
        self.name.is_empty() && self.edits.values().all(|moment| moment.cells.is_empty())
    }
}

/// A selection that has been moved, and the cells without it.
#[derive(Clone)]
pub struct Floating {
    pub area: Rect,
    pub cells: Cells,
    pub under: Cells,
}

/// All that Undo brings back.
#[derive(Clone)]
pub struct State {
    /// Which piece of work it is. Undo does not change its file.
    pub piece: usize,
    /// Changes with each edit, even one that brings back earlier cells.
    pub version: usize,
    pub work: Work,
    pub now: Generation,
}

impl State {
    pub fn present(&self) -> Moment {
        self.work.at(self.now)
    }
}
