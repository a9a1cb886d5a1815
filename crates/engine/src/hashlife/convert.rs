//! Between patterns and the store, a budget at a time.

use std::collections::hash_map;
use std::sync::atomic::Ordering::Relaxed;

use rustc_hash::FxHashMap;

use super::node::{EMPTY, Id, Quadrants, RowPairs, is_leaf};
use super::root::{MIN_ROOT_LEVEL, Root};
use super::scratch::Scratch;
use super::store::{Halt, SquareStore};
use super::table::{Batch, Item};
use crate::resumable::{Budget, Paused};
use crate::{LEAF_LEVEL, Pattern, Square, Work, cost};

/// An import may pause after a square with this many leaves.
const LARGE_SQUARE_LEAVES: u32 = 256;
const IMPORT_BATCH: usize = 32;
/// Freeing may pause after this many squares.
const FREEING_BATCH: usize = 1024;
/// So many exported squares are kept, beyond twice those of one pattern.
const SPARE_EXPORTS: usize = 4096;

/// A pattern on its way into the store.
pub struct Import {
    pattern: Pattern,
    /// By their identities: the squares that may be met again, and the large ones, from which to carry on.
    known: FxHashMap<usize, Id>,
}

/// A square that is not in the store yet, and where its id goes among the answers.
struct Unknown<'a> {
    square: &'a Square,
    place: usize,
}

impl Import {
    pub fn new(pattern: Pattern) -> Self {
        Self { pattern, known: FxHashMap::default() }
    }

    pub fn pattern(&self) -> &Pattern {
        &self.pattern
    }

    pub fn resume(&mut self, store: &SquareStore, scratch: &mut Scratch, budget: &mut Budget) -> Result<Root, Halt> {
        let pattern = self.pattern.clone();
        let level = pattern.level();
        let ids = self.ids_of(&[pattern.root()], level, store, scratch, budget)?;
        Ok(Root { id: ids[0], level }.padded(MIN_ROOT_LEVEL, store, &mut scratch.reserved_nodes)?)
    }

    fn ids_of(
        &mut self,
        squares: &[&Square],
        level: u32,
        store: &SquareStore,
        scratch: &mut Scratch,
        budget: &mut Budget,
    ) -> Result<Vec<Id>, Halt> {
        let mut ids = vec![EMPTY; squares.len()];
        let mut occupied = squares.iter().enumerate().filter(|(_, square)| !square.is_empty());
        if level == LEAF_LEVEL {
            let mut leaves = Batch::new(&mut scratch.wanted_leaves, squares.len());
            for (place, square) in occupied {
                leaves.add(RowPairs::new(square.rows()), place, &mut ids);
            }
            store.leaves.find_all(leaves, &mut scratch.reserved_leaves, &mut ids)?;
            return Ok(ids);
        }
        let mut batch = Vec::with_capacity(IMPORT_BATCH);
        loop {
            batch.clear();
            while batch.len() < IMPORT_BATCH
                && let Some((place, square)) = occupied.next()
            {
                match self.known_id(square) {
                    Some(id) => ids[place] = id,
                    None => batch.push(Unknown { square, place }),
                }
            }
            if batch.is_empty() {
                return Ok(ids);
            }
            let parts: Vec<_> = batch.iter().flat_map(|unknown| unknown.square.quadrants()).collect();
            let part_ids = self.ids_of(&parts, level - 1, store, scratch, budget)?;
            let mut keys = Batch::new(&mut scratch.wanted_nodes, batch.len());
            for (unknown, &quadrants) in batch.iter().zip(part_ids.as_chunks().0) {
                keys.add(Quadrants::new(quadrants), unknown.place, &mut ids);
            }
            store.join_all(keys, &mut scratch.reserved_nodes, &mut ids)?;
            for unknown in &batch {
                if is_worth_noting(unknown.square) {
                    self.known.insert(unknown.square.identity(), ids[unknown.place]);
                }
            }
            budget.spend(batch.len() as Work * cost::hashlife::IMPORT);
            if batch.iter().any(|unknown| is_large(unknown.square)) {
                budget.check()?;
            }
        }
    }

    fn known_id(&self, square: &Square) -> Option<Id> {
        if is_worth_noting(square) { self.known.get(&square.identity()).copied() } else { None }
    }
}

fn is_large(square: &Square) -> bool {
    square.leaf_count() >= LARGE_SQUARE_LEAVES
}

fn is_worth_noting(square: &Square) -> bool {
    square.is_shared() || is_large(square)
}

/// Squares already handed out, so that successive snapshots share them.
#[derive(Default)]
pub struct Exports {
    squares: FxHashMap<Id, Square>,
    /// Known once one whole pattern has been handed out.
    most: Option<usize>,
    /// Squares on their way out, since letting go of millions takes a while.
    forgotten: Vec<hash_map::IntoValues<Id, Square>>,
}

impl Exports {
    pub fn root(&mut self, store: &SquareStore, root: Id, budget: &mut Budget) -> Result<Square, Paused> {
        let root = self.square(store, root, budget)?;
        let most = *self.most.get_or_insert(2 * self.squares.len() + SPARE_EXPORTS);
        if self.squares.len() > most {
            self.forget();
        }
        Ok(root)
    }

    pub fn forget(&mut self) {
        self.forgotten.push(std::mem::take(&mut self.squares).into_values());
        self.most = None;
    }

    pub fn free_forgotten(&mut self, budget: &mut Budget) -> Result<(), Paused> {
        while let Some(squares) = self.forgotten.last_mut() {
            budget.check()?;
            let freed = squares.take(FREEING_BATCH).count();
            budget.spend(freed as Work * cost::hashlife::FREE);
            if freed == 0 {
                self.forgotten.pop();
            }
        }
        Ok(())
    }

    fn square(&mut self, store: &SquareStore, id: Id, budget: &mut Budget) -> Result<Square, Paused> {
        if id == EMPTY {
            return Ok(Square::EMPTY);
        }
        if let Some(square) = self.squares.get(&id) {
            return Ok(square.clone());
        }
        budget.check()?;
        let square = if is_leaf(id) {
            Square::leaf(store.leaves.get(id).key().rows())
        } else {
            let [nw, ne, sw, se] = prefetched_quadrants(store, id);
            let mut part = |id| self.square(store, id, budget);
            Square::join([part(nw)?, part(ne)?, part(sw)?, part(se)?])
        };
        self.squares.insert(id, square.clone());
        budget.spend(cost::hashlife::EXPORT);
        Ok(square)
    }
}

/// The populations that are too large for a node to hold, which few are.
#[derive(Default)]
pub struct Populations {
    large: FxHashMap<Id, u64>,
}

impl Populations {
    /// Live cells, saturating.
    pub fn of(&mut self, store: &SquareStore, id: Id, budget: &mut Budget) -> Result<u64, Paused> {
        if id == EMPTY {
            return Ok(0);
        }
        if is_leaf(id) {
            return Ok(store.leaves.get(id).key().cell_count());
        }
        let noted = &store.nodes.get(id).population;
        let known = match noted.load(Relaxed) {
            0 => None,
            u16::MAX => self.large.get(&id).copied(),
            cells => Some(cells.into()),
        };
        if let Some(cells) = known {
            return Ok(cells);
        }
        budget.check()?;
        let mut cells = 0u64;
        for part in prefetched_quadrants(store, id) {
            cells = cells.saturating_add(self.of(store, part, budget)?);
        }
        noted.store(cells.try_into().unwrap_or(u16::MAX), Relaxed);
        if cells >= u16::MAX.into() {
            self.large.insert(id, cells);
        }
        budget.spend(cost::hashlife::COUNT);
        Ok(cells)
    }
}

fn prefetched_quadrants(store: &SquareStore, node: Id) -> [Id; 4] {
    let quadrants = store.quadrants(node).ids();
    for id in quadrants {
        if is_leaf(id) {
            store.leaves.prefetch(id);
        } else {
            store.nodes.prefetch(id);
        }
    }
    quadrants
}
