//! An open-addressed table that finds items of an array by their hash, and that threads can add to together.
//!
//! A slot is 32 bits: the item's index in as many low bits as the table's size needs, and more of the hash in the
//! rest. So a wrong guess is nearly always seen without fetching the item. Item 0 is never listed, and 0 is a
//! vacant slot. General hash maps take twice the memory, and cannot prefetch.

use std::hint::select_unpredictable;
use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::{AcqRel, Acquire};

use crate::memory::{self, Array};
use crate::resumable::Meter;

/// Probing starts at the first slot of a bucket, so nearly every item is in the one cache line that was prefetched.
#[derive(Default)]
#[repr(align(16))]
struct Bucket([AtomicU32; BUCKET_SLOTS]);

const BUCKET_SLOTS: usize = 4;
/// At most this many eighths of the slots are used.
const FULL_EIGHTHS: usize = 5;
const LEAST_SLOTS_LOG2: u32 = 7;
const LARGE_SLOTS_LOG2: u32 = 23;

#[derive(Default)]
pub struct Index {
    buckets: Array<Bucket>,
}

/// An index, where the compiler can keep it in registers.
#[derive(Clone, Copy)]
pub struct Slots<'a> {
    buckets: &'a [Bucket],
}

impl Index {
    /// Listing everything afresh is slow, so a table that is not yet large grows fourfold.
    fn slots_for(items: usize) -> usize {
        let size_log2 = (items * 8).div_ceil(FULL_EIGHTHS).next_power_of_two().ilog2().max(LEAST_SLOTS_LOG2);
        1 << if size_log2 < LARGE_SLOTS_LOG2 { size_log2 | 1 } else { size_log2 }
    }

    pub fn bytes_for(items: usize) -> usize {
        Self::slots_for(items) * size_of::<u32>()
    }

    pub fn most_items(&self) -> usize {
        self.buckets.len() * BUCKET_SLOTS / 8 * FULL_EIGHTHS
    }

    /// Keeps the allocation, since an allocator may hold on to one that is freed, and so pass the cap.
    pub fn clear(&mut self) {
        self.buckets.truncate(0);
    }

    /// Empties the table and gives it the size for so many items.
    pub async fn reset(&mut self, items: usize, most_bytes: usize, threads: usize, meter: &Meter) {
        self.clear();
        let buckets = Self::slots_for(items) / BUCKET_SLOTS;
        self.buckets.lengthen_resumably(buckets, most_bytes / size_of::<Bucket>(), threads, meter).await;
        self.buckets.release_spare();
    }

    #[inline(always)]
    pub fn slots(&self) -> Slots<'_> {
        assert!(!self.buckets.is_empty(), "an index is reset before it is used");
        Slots { buckets: &self.buckets }
    }
}

impl Slots<'_> {
    #[inline(always)]
    fn home(self, hash: u32) -> usize {
        hash as usize & (self.buckets.len() - 1)
    }

    /// Above every item's index.
    #[inline(always)]
    fn size(self) -> u32 {
        self.buckets.len() as u32 * BUCKET_SLOTS as u32
    }

    #[inline(always)]
    fn tag(self, hash: u32) -> u32 {
        hash & self.size().wrapping_neg()
    }

    #[inline(always)]
    pub fn prefetch(self, hash: u32) {
        memory::prefetch(self.buckets, self.home(hash));
    }

    /// The item that [`Slots::find_or_list`] is likeliest to find, or 0.
    #[inline(always)]
    pub fn guess(self, hash: u32) -> u32 {
        let Bucket([a, b, c, d]) = &self.buckets[self.home(hash)];
        let tag = self.tag(hash);
        let untagged = |slot: &AtomicU32| slot.load(Acquire) ^ tag;
        let item = untagged(a).min(untagged(b)).min(untagged(c).min(untagged(d)));
        select_unpredictable(item < self.size(), item, 0)
    }

    /// The first listed item that matches.
    #[cfg(test)]
    pub fn find(self, hash: u32, is_match: impl Fn(u32) -> bool) -> Option<u32> {
        let (before, from_home) = self.buckets.split_at(self.home(hash));
        let slots = from_home.iter().chain(before).flat_map(|bucket| &bucket.0);
        let entries = slots.map(|slot| slot.load(Acquire)).take_while(|&entry| entry != 0);
        entries.map(|entry| entry ^ self.tag(hash)).find(|&item| item < self.size() && is_match(item))
    }

    /// The listed item that matches. If there is none, `new` is listed and returned, so it must be written already.
    #[inline(always)]
    pub fn find_or_list(self, hash: u32, new: u32, is_match: impl Fn(u32) -> bool) -> u32 {
        let mut bucket = self.home(hash);
        let tag = self.tag(hash);
        loop {
            let Bucket(slots) = &self.buckets[bucket];
            // How many slots hold other items is unpredictable, so they are skipped without a branch.
            let mut first = 0;
            for (index, slot) in slots.iter().enumerate() {
                let entry = slot.load(Acquire);
                first += usize::from((first == index) & (entry != 0) & (entry ^ tag >= self.size()));
            }
            for slot in &slots[first..] {
                let mut entry = slot.load(Acquire);
                if entry == 0 {
                    match slot.compare_exchange(0, tag | new, AcqRel, Acquire) {
                        Ok(_) => return new,
                        Err(rival) => entry = rival,
                    }
                }
                if entry ^ tag < self.size() && is_match(entry ^ tag) {
                    return entry ^ tag;
                }
            }
            bucket = (bucket + 1) & (self.buckets.len() - 1);
        }
    }
}
