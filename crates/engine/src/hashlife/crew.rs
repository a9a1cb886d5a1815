//! What each thread needs of its own in order to work on the store.

use std::sync::Mutex;

use super::node::{Id, Quadrants, RowPairs};
use super::table::{Plot, Wanted};
use crate::Work;

/// The same at every level of the recursion.
#[derive(Default)]
pub struct Hand {
    pub node_plot: Plot,
    pub leaf_plot: Plot,
    pub wanted_nodes: Vec<Wanted<Quadrants>>,
    pub wanted_leaves: Vec<Wanted<RowPairs>>,
    /// Squares of four leaves, whose middles are wanted.
    pub squares: Vec<Quadrants>,
    /// Work that has not yet been added to the leap's total.
    pub work: Work,
}

/// The working space of one level.
#[derive(Default)]
pub struct Lists {
    pub batch: Vec<Id>,
    pub nine: Vec<Id>,
    pub four: Vec<Id>,
    pub waiting: Vec<Id>,
}

/// Hands that are not in use. Their plots last until the store is collected.
#[derive(Default)]
pub struct Crew(Mutex<Vec<(Hand, Vec<Lists>)>>);

impl Crew {
    /// Lends a hand, with lists for all the levels up to this one.
    pub fn lend<T>(&self, level: u32, work: impl FnOnce(&mut Hand, &mut [Lists]) -> T) -> T {
        let resting = || self.0.lock().expect("nothing panics while it holds the lock");
        let (mut hand, mut lists) = resting().pop().unwrap_or_default();
        lists.resize_with(lists.len().max(level as usize + 1), Lists::default);
        let outcome = work(&mut hand, &mut lists[..=level as usize]);
        resting().push((hand, lists));
        outcome
    }
}
