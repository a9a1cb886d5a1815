//! The square that holds the whole pattern, which grows and shrinks about its centre.

use super::node::{EMPTY, Id, Quadrants};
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

#[derive(Clone, Copy)]
struct StoredSquare<'a> {
    store: &'a SquareStore,
    id: Id,
}

impl Quadtree for StoredSquare<'_> {
    fn key(self) -> usize {
        self.id as usize
    }

    fn quadrant(self, index: usize) -> Self {
        Self { id: self.store.quadrants(self.id).ids()[index], ..self }
    }

    fn leaf_rows(self) -> LeafRows {
        self.store.leaves.get(self.id).key().rows()
    }
}

impl Root {
    pub fn bounds(self, store: &SquareStore, centre: Point) -> Option<Rect> {
        quadtree::bounds(StoredSquare { store, id: self.id }, self.level, centre)
    }

    /// The same cells in the middle of a square of at least this level.
    pub fn padded(self, level: u32, store: &SquareStore, reserved: &mut Reservation) -> Result<Self, Full> {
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
    pub fn trimmed(mut self, store: &SquareStore, reserved: &mut Reservation) -> Result<Self, Full> {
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
