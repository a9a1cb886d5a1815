//! An array in which each distinct item is stored once. Threads share it, and it grows only while none is using it.

use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use rayon::prelude::*;

use super::index::Index;
use super::node::{EMPTY, Id};

use crate::memory::{self, Array};
use crate::resumable::Meter;
use crate::{Work, cost};

/// A large table grows by at most this much at once, and a sixteenth.
const MOST_ADDED_BYTES: usize = 2 << 20;
/// Making a new index may pause after this many items.
const ITEMS_PER_PIECE: usize = 1 << 16;
/// A thread lists this many at a time.
const ITEMS_PER_SHARE: usize = ITEMS_PER_PIECE / 16;

/// A node or a leaf. The default one is the empty square.
pub trait Item: Default + Send + Sync {
    /// What the item is found by.
    type Key: Copy + Default + PartialEq;
    /// Added to an index to make an id.
    const ID_BIT: Id;
    /// How many places a thread takes at a time.
    const RESERVATION: usize;

    fn hash(key: &Self::Key) -> u32;
    fn key(&self) -> Self::Key;
    fn has_key(&self, key: &Self::Key) -> bool;
    fn set_key(&self, key: &Self::Key);
}

/// The table must grow, or be collected, before anything more is added.
pub struct Full;

/// Places that one thread has taken, and has yet to fill.
pub type Reservation = Range<u32>;

/// A key on its way through [`Table::find_all`].
#[derive(Clone, Copy, Default)]
pub struct Wanted<K> {
    key: K,
    hash: u32,
    /// Where its item goes among the answers.
    place: u32,
    guess: u32,
    /// Not about this key: the list of those whose guesses were wrong is kept in this column.
    missed: u32,
}

/// Item 0 is the empty square. Places that were taken and never filled are gaps.
#[derive(Default)]
pub struct Table<T> {
    items: Array<T>,
    index: Index,
    taken: Taken,
}

/// On its own cache line, since threads write it while they read the other fields.
#[derive(Default)]
#[repr(align(128))]
struct Taken(AtomicUsize);

/// Gathers the keys for [`Table::find_all`].
pub struct Batch<'a, T: Item> {
    wanted: &'a mut [Wanted<T::Key>],
    length: usize,
}

impl<'a, T: Item> Batch<'a, T> {
    #[inline(always)]
    pub fn new(space: &'a mut Vec<Wanted<T::Key>>, most_keys: usize) -> Self {
        Self { wanted: working_space(space, most_keys), length: 0 }
    }

    /// In a sparse pattern many squares are empty, unpredictably, so they are answered at once without a branch.
    #[inline(always)]
    pub fn add(&mut self, key: T::Key, place: usize, answers: &mut [Id]) {
        answers[place] = EMPTY;
        let wanted = &mut self.wanted[self.length];
        wanted.key = key;
        wanted.place = place as u32;
        self.length += usize::from(key != T::Key::default());
    }
}

/// The first `length` items of a list that is only working space, and never shrinks.
#[inline(always)]
pub fn working_space<T: Clone + Default>(list: &mut Vec<T>, length: usize) -> &mut [T] {
    if list.len() < length {
        list.resize(length, T::default());
    }
    &mut list[..length]
}

impl<T: Item> Table<T> {
    pub fn bytes_for(length: usize) -> usize {
        length * size_of::<T>() + Index::bytes_for(length)
    }

    /// Every place, whether or not it has been taken.
    #[inline(always)]
    pub fn items(&self) -> &[T] {
        &self.items
    }

    /// Where the index says that an item is.
    #[cfg(test)]
    pub fn listed(&self, key: &T::Key) -> Option<usize> {
        let found = self.index.slots().find(T::hash(key), |item| self.items[item as usize].has_key(key))?;
        Some(found as usize)
    }

    /// The items in use, gaps included.
    pub fn used(&self) -> &[T] {
        &self.items[..self.taken.0.load(Relaxed).min(self.items.len())]
    }

    #[inline(always)]
    pub fn get(&self, id: Id) -> &T {
        &self.items[(id & !T::ID_BIT) as usize]
    }

    #[inline(always)]
    pub fn prefetch(&self, id: Id) {
        memory::prefetch_ends(&self.items, (id & !T::ID_BIT) as usize);
    }

    /// The length that the table needs in order to go on, in a store with this cap.
    pub fn wanted_length(&self, cap_bytes: usize) -> usize {
        let length = self.items.len();
        if self.used().len() + T::RESERVATION <= length {
            return length;
        }
        // Small tables grow fourfold. Large ones grow by a little, and fill their index before it doubles.
        let most_added = (cap_bytes / 32).min(MOST_ADDED_BYTES) / size_of::<T>();
        let longer = length + (most_added.min(3 * length) + length / 16).max(2 * T::RESERVATION);
        let indexed = self.index.most_items();
        if length + T::RESERVATION <= indexed { longer.min(indexed) } else { longer }
    }

    /// Finds or adds the items of a batch, and writes their ids among the answers. Their slots, and then the
    /// items that those name, are fetched side by side, so the batch waits for memory twice and not twice for each.
    #[inline(always)]
    pub fn find_all(&self, batch: Batch<T>, reserved: &mut Reservation, answers: &mut [Id]) -> Result<(), Full> {
        let items = self.items();
        let slots = self.index.slots();
        let wanted = &mut batch.wanted[..batch.length];
        for wanted in &mut *wanted {
            wanted.hash = T::hash(&wanted.key);
            slots.prefetch(wanted.hash);
        }
        for wanted in &mut *wanted {
            wanted.guess = slots.guess(wanted.hash);
            memory::prefetch_ends(items, wanted.guess as usize);
        }
        // Most guesses are right. The others are set aside without a branch, and looked up in full.
        let mut missed = 0;
        for index in 0..wanted.len() {
            let Wanted { ref key, place, guess, .. } = wanted[index];
            answers[place as usize] = guess | T::ID_BIT;
            let is_wrong = !items[guess as usize].has_key(key);
            wanted[missed].missed = index as u32;
            missed += usize::from(is_wrong);
        }
        for missed in &wanted[..missed] {
            let Wanted { key, hash, place, .. } = &wanted[missed.missed as usize];
            answers[*place as usize] = self.find_hashed(key, *hash, reserved)?;
        }
        Ok(())
    }

    /// Finds or adds one item.
    pub fn find(&self, key: &T::Key, reserved: &mut Reservation) -> Result<Id, Full> {
        if *key == T::Key::default() { Ok(EMPTY) } else { self.find_hashed(key, T::hash(key), reserved) }
    }

    #[inline(always)]
    fn find_hashed(&self, key: &T::Key, hash: u32, reserved: &mut Reservation) -> Result<Id, Full> {
        if reserved.start == reserved.end {
            *reserved = self.reserve()?;
        }
        let new = &self.items[reserved.start as usize];
        new.set_key(key);
        let found =
            self.index.slots().find_or_list(hash, reserved.start, |item| self.items[item as usize].has_key(key));
        if found == reserved.start {
            reserved.start += 1;
        } else {
            new.set_key(&T::Key::default());
        }
        Ok(found | T::ID_BIT)
    }

    #[cold]
    fn reserve(&self) -> Result<Reservation, Full> {
        let take = |taken: usize| Some(taken + T::RESERVATION).filter(|&end| end <= self.items.len());
        let start = self.taken.0.fetch_update(Relaxed, Relaxed, take).map_err(|_| Full)?;
        Ok(start as u32..(start + T::RESERVATION) as u32)
    }

    /// Keeps only the first items, which have been moved or changed, so [`Table::lengthen`] must follow.
    pub fn truncate(&mut self, length: usize) {
        self.items.truncate(length);
        // Nodes and leaves share one cap, so the pages that one of them frees must be there for the other.
        self.items.release_spare();
        self.index.clear();
        self.taken = Taken(length.into());
    }

    /// `most_bytes` is the most that the table may ever take.
    pub async fn lengthen(&mut self, length: usize, most_bytes: usize, threads: usize, meter: &Meter) {
        self.taken.0.fetch_max(1, Relaxed);
        self.items.lengthen_resumably(length, most_bytes / size_of::<T>(), threads, meter).await;
        if length <= self.index.most_items() {
            return;
        }
        self.index.reset(length, most_bytes / 2, threads, meter).await;
        for (piece, first) in self.used().chunks(ITEMS_PER_PIECE).zip((0..).step_by(ITEMS_PER_PIECE)) {
            let list_share = |share: usize, items: &[T]| self.list(items, first + share * ITEMS_PER_SHARE);
            if threads == 1 {
                for (share, items) in piece.chunks(ITEMS_PER_SHARE).enumerate() {
                    list_share(share, items);
                }
            } else {
                piece.par_chunks(ITEMS_PER_SHARE).enumerate().for_each(|(share, items)| list_share(share, items));
            }
            meter.spend(piece.len() as Work * cost::hashlife::LIST / threads as Work).await;
        }
    }

    /// Adds distinct items to the index, a batch at a time, so that their slots are fetched side by side.
    fn list(&self, items: &[T], first: usize) {
        const BATCH: usize = 64;
        let slots = self.index.slots();
        let mut entries = [Entry::default(); BATCH];
        for (batch, first) in items.chunks(BATCH).zip((first as u32..).step_by(BATCH)) {
            let mut length = 0;
            for (key, index) in batch.iter().map(T::key).zip(first..) {
                let hash = T::hash(&key);
                slots.prefetch(hash);
                entries[length] = Entry { hash, index };
                length += usize::from(key != T::Key::default());
            }
            for entry in &entries[..length] {
                slots.find_or_list(entry.hash, entry.index, |_| false);
            }
        }
    }
}

/// An item on its way into a new index.
#[derive(Clone, Copy, Default)]
struct Entry {
    hash: u32,
    index: u32,
}
