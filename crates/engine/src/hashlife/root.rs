//! The square that holds the whole pattern, which grows and shrinks about its centre.

use std::sync::atomic::Ordering::Relaxed;

use super::layout::{Cells, Layout};
use super::node::{EMPTY, Id, Node, Quadrants};
use super::store::SquareStore;
use super::table::{Full, Item, Reservation};
use crate::quadtree::{self, Quadtree};
use crate::{LEAF_LEVEL, LeafRows, Point, Rect};

/// The root's grandchildren are always nodes.
pub const MIN_ROOT_LEVEL: u32 = LEAF_LEVEL + 3;

#[derive(Clone, Copy)]
pub struct Root {
    pub id: Id,
    pub level: u32,
}

struct StoredSquare<'a, L: Layout> {
    layout: &'a L,
    store: &'a SquareStore<L::Leaf>,
    cells: Cells,
    id: Id,
    level: u32,
}

impl<L: Layout> Copy for StoredSquare<'_, L> {}

impl<L: Layout> Clone for StoredSquare<'_, L> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<L: Layout> StoredSquare<'_, L> {
    fn has_counted_cells(self) -> bool {
        if self.level == L::SMALLEST_LEVEL {
            return self.layout.cell_count(self.store, self.id) > 0;
        }
        self.store.nodes.get(self.id).population.load(Relaxed) != Node::population_note(0)
    }
}

impl<L: Layout> Quadtree for StoredSquare<'_, L> {
    fn key(self) -> usize {
        if self.cells == Cells::Occupied || self.has_counted_cells() { self.id as usize } else { 0 }
    }

    fn quadrant(self, index: usize) -> Self {
        Self { id: self.store.quadrants(self.id).ids()[index], level: self.level - 1, ..self }
    }

    fn leaf_rows(self) -> LeafRows {
        self.layout.rows(self.store, self.id, self.cells)
    }
}

impl Root {
    /// For [`Cells::Counted`], the root's population must have been found.
    pub fn bounds<L: Layout>(
        self,
        layout: &L,
        store: &SquareStore<L::Leaf>,
        cells: Cells,
        centre: Point,
    ) -> Option<Rect> {
        quadtree::bounds(StoredSquare { layout, store, cells, id: self.id, level: self.level }, self.level, centre)
    }

    /// The same cells in the middle of a square of at least this level.
    pub fn padded(self, level: u32, store: &SquareStore<impl Item>, reserved: &mut Reservation) -> Result<Self, Full> {
        let mut id = self.id;
        for _ in self.level..level {
            let mut quadrants = store.quadrants(id).ids();
            for (outer, quadrant) in quadrants.iter_mut().enumerate() {
                let mut corner = [EMPTY; 4];
                corner[3 - outer] = *quadrant;
                *quadrant = store.join(corner, reserved)?;
            }
            id = store.join(quadrants, reserved)?;
        }
        Ok(Self { id, level: level.max(self.level) })
    }

    /// Without its empty margins.
    pub fn trimmed(mut self, store: &SquareStore<impl Item>, reserved: &mut Reservation) -> Result<Self, Full> {
        while self.level > MIN_ROOT_LEVEL {
            let parts = store.sixteenths(store.quadrants(self.id));
            let has_outer = |outer: usize| (0..4).any(|inner| inner != 3 - outer && parts[outer].ids()[inner] != EMPTY);
            if (0..4).any(has_outer) {
                break;
            }
            self = Self { id: store.join(Quadrants::amid(parts).ids(), reserved)?, level: self.level - 1 };
        }
        Ok(self)
    }
}
