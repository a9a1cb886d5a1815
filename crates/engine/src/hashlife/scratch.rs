//! What each thread needs of its own in order to work on the store.

use std::sync::Mutex;

use super::node::{Id, Quadrants, RowPairs};
use super::table::{Reservation, Wanted};
use crate::Work;

/// The same at every level of the recursion.
#[derive(Default)]
pub struct Scratch {
    pub reserved_nodes: Reservation,
    pub reserved_leaves: Reservation,
    pub wanted_nodes: Vec<Wanted<Quadrants>>,
    pub wanted_leaves: Vec<Wanted<RowPairs>>,
    /// Squares of four leaves, whose middles are wanted.
    pub squares: Vec<Quadrants>,
    /// Work that has not yet been added to the leap's total.
    pub work: Work,
}

/// The working space of one level.
#[derive(Default)]
pub struct LevelLists {
    pub batch: Vec<Id>,
    pub nine: Vec<Id>,
    pub four: Vec<Id>,
    pub waiting: Vec<Id>,
}

/// Scratch spaces that are not in use. Their reservations last until the store is collected.
#[derive(Default)]
pub struct ScratchPool(Mutex<Vec<(Scratch, Vec<LevelLists>)>>);

impl ScratchPool {
    /// Lends a scratch, with lists for all the levels up to this one.
    pub fn lend<T>(&self, level: u32, work: impl FnOnce(&mut Scratch, &mut [LevelLists]) -> T) -> T {
        let resting = || self.0.lock().expect("nothing panics while it holds the lock");
        let (mut scratch, mut lists) = resting().pop().unwrap_or_default();
        lists.resize_with(lists.len().max(level as usize + 1), LevelLists::default);
        let outcome = work(&mut scratch, &mut lists[..=level as usize]);
        resting().push((scratch, lists));
        outcome
    }
}
