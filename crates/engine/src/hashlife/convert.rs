//! Between patterns and the store, a budget at a time.

use std::collections::hash_map;
use std::sync::atomic::Ordering::Relaxed;

use rustc_hash::FxHashMap;

use super::node::{EMPTY, Id, LEAF_BIT, Quadrants, RowPairs};
use super::scratch::Scratch;
use super::store::{Halt, Store};
use super::table::{Batch, Item};
use crate::resumable::{Budget, Paused};
use crate::{LEAF_LEVEL, Pattern, Square, Work};

const IMPORT_WORK: Work = 100;
const EXPORT_WORK: Work = 250;
const FREEING_WORK: Work = 60;
const COUNT_WORK: Work = 40;

/// A pattern on its way into the store.
pub struct Import {
    pub pattern: Pattern,
    /// By their identities: the squares that may be met again, and the large ones, from which to carry on.
    known: FxHashMap<usize, Id>,
}

impl Import {
    pub fn new(pattern: Pattern) -> Self {
        Self { pattern, known: FxHashMap::default() }
    }

    /// The pattern's root.
    pub fn finish(&mut self, store: &Store, scratch: &mut Scratch, budget: &mut Budget) -> Result<Id, Halt> {
        let pattern = self.pattern.clone();
        let (root, level) = pattern.root();
        Ok(self.ids_of(&[root], level, store, scratch, budget)?[0])
    }

    fn ids_of(
        &mut self,
        squares: &[&Square],
        level: u32,
        store: &Store,
        scratch: &mut Scratch,
        budget: &mut Budget,
    ) -> Result<Vec<Id>, Halt> {
        let mut ids = vec![EMPTY; squares.len()];
        let occupied = squares.iter().enumerate().filter(|(_, square)| !square.is_empty());
        if level == LEAF_LEVEL {
            let mut leaves = Batch::new(&mut scratch.wanted_leaves, squares.len());
            occupied.for_each(|(place, square)| leaves.add(RowPairs::new(square.rows()), place, &mut ids));
            store.leaves.find_all(leaves, &mut scratch.reserved_leaves, &mut ids)?;
            return Ok(ids);
        }
        let is_large = |square: &Square| square.leaf_count() >= 256;
        let is_noted = |square: &Square| square.is_shared() || is_large(square);
        let mut occupied = occupied.peekable();
        while occupied.peek().is_some() {
            let is_new = |&(place, square): &(usize, &&Square)| {
                let known = is_noted(square).then(|| self.known.get(&square.identity())).flatten();
                known.map(|&id| ids[place] = id).is_none()
            };
            let batch: Vec<_> = occupied.by_ref().filter(is_new).take(32).collect();
            if batch.is_empty() {
                break;
            }
            let parts: Vec<_> = batch.iter().flat_map(|(_, square)| square.quadrants()).collect();
            let parts = self.ids_of(&parts, level - 1, store, scratch, budget)?;
            let mut keys = Batch::new(&mut scratch.wanted_nodes, batch.len());
            for (&(place, _), &quadrants) in batch.iter().zip(parts.as_chunks().0) {
                keys.add(Quadrants::new(quadrants), place, &mut ids);
            }
            store.join_all(keys, &mut scratch.reserved_nodes, &mut ids)?;
            let noted = batch.iter().filter(|(_, square)| is_noted(square));
            self.known.extend(noted.map(|&(place, square)| (square.identity(), ids[place])));
            budget.spend(batch.len() as Work * IMPORT_WORK);
            if batch.iter().any(|(_, square)| is_large(square)) {
                budget.check()?;
            }
        }
        Ok(ids)
    }
}

/// Squares already handed out, so that successive snapshots share them.
#[derive(Default)]
pub struct Exports {
    squares: FxHashMap<Id, Square>,
    /// Known once one whole pattern has been handed out.
    most: Option<usize>,
    /// Squares on their way out, since letting go of millions takes a while.
    retired: Vec<hash_map::IntoValues<Id, Square>>,
}

impl Exports {
    pub fn root(&mut self, store: &Store, root: Id, budget: &mut Budget) -> Result<Square, Paused> {
        let root = self.square(store, root, budget)?;
        if self.squares.len() > *self.most.get_or_insert(2 * self.squares.len() + 4096) {
            self.forget();
        }
        Ok(root)
    }

    pub fn forget(&mut self) {
        self.retired.push(std::mem::take(&mut self.squares).into_values());
        self.most = None;
    }

    /// Frees what was forgotten.
    pub fn let_go(&mut self, budget: &mut Budget) -> Result<(), Paused> {
        while let Some(squares) = self.retired.last_mut() {
            budget.check()?;
            match squares.take(1024).count() {
                0 => drop(self.retired.pop()),
                freed => budget.spend(freed as Work * FREEING_WORK),
            }
        }
        Ok(())
    }

    fn square(&mut self, store: &Store, id: Id, budget: &mut Budget) -> Result<Square, Paused> {
        if id == EMPTY {
            return Ok(Square::EMPTY);
        } else if let Some(square) = self.squares.get(&id) {
            return Ok(square.clone());
        }
        budget.check()?;
        let square = if id & LEAF_BIT == 0 {
            let [nw, ne, sw, se] = prefetched_quadrants(store, id);
            let mut part = |id| self.square(store, id, budget);
            Square::join([part(nw)?, part(ne)?, part(sw)?, part(se)?])
        } else {
            Square::leaf(store.leaves.get(id).key().rows())
        };
        self.squares.insert(id, square.clone());
        budget.spend(EXPORT_WORK);
        Ok(square)
    }
}

/// The populations that are too large for a node to hold, which few are.
#[derive(Default)]
pub struct Populations(FxHashMap<Id, u64>);

impl Populations {
    /// Live cells, saturating.
    pub fn of(&mut self, store: &Store, id: Id, budget: &mut Budget) -> Result<u64, Paused> {
        if id == EMPTY {
            return Ok(0);
        } else if id & LEAF_BIT != 0 {
            return Ok(store.leaves.get(id).key().0.iter().map(|pair| u64::from(pair.count_ones())).sum());
        }
        let noted = &store.nodes.get(id).population;
        match noted.load(Relaxed) {
            0 => {}
            u16::MAX if !self.0.contains_key(&id) => {}
            u16::MAX => return Ok(self.0[&id]),
            cells => return Ok(cells.into()),
        }
        budget.check()?;
        let mut cells = 0u64;
        for part in prefetched_quadrants(store, id) {
            cells = cells.saturating_add(self.of(store, part, budget)?);
        }
        noted.store(cells.try_into().unwrap_or(u16::MAX), Relaxed);
        if cells >= u16::MAX.into() {
            self.0.insert(id, cells);
        }
        budget.spend(COUNT_WORK);
        Ok(cells)
    }
}

fn prefetched_quadrants(store: &Store, node: Id) -> [Id; 4] {
    let quadrants = store.quadrants(node).ids();
    for id in quadrants {
        if id & LEAF_BIT == 0 { store.nodes.prefetch(id) } else { store.leaves.prefetch(id) }
    }
    quadrants
}
