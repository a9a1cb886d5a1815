//! Growing or collecting the store between attempts at a leap, a budget at a time.

use super::collect::{self, Room};
use super::node::Id;
use super::store::SquareStore;
use super::table::Item;
use crate::resumable::{Budget, Paused, Resumable};

/// It owns the store until it is finished.
pub struct Upkeep<T> {
    work: Resumable<Upkept<T>>,
    store_bytes: usize,
}

pub struct Upkept<T> {
    pub store: SquareStore<T>,
    pub root: Id,
    pub room: Room,
}

impl<T: Item + 'static> Upkeep<T> {
    /// Every id stays valid.
    pub fn grow(mut store: SquareStore<T>, root: Id, threads: usize) -> Self {
        let store_bytes = store.bytes();
        let work = Resumable::new(|meter| async move {
            store.grow(threads, &meter).await;
            Upkept { store, root, room: Room::Enough }
        });
        Self { work, store_bytes }
    }

    /// Every id becomes invalid, and the root gets a new one.
    pub fn collect(mut store: SquareStore<T>, root: Id, in_progress: Vec<Id>, threads: usize) -> Self {
        let store_bytes = store.bytes();
        let work = Resumable::new(|meter| async move {
            let collected = collect::collect(&mut store, root, &in_progress, &meter).await;
            store.grow(threads, &meter).await;
            Upkept { store, root: collected.root, room: collected.room }
        });
        Self { work, store_bytes }
    }

    /// The size of the store when this began.
    pub fn store_bytes(&self) -> usize {
        self.store_bytes
    }

    pub fn resume(&mut self, budget: &mut Budget) -> Result<Upkept<T>, Paused> {
        self.work.resume(budget)
    }
}
