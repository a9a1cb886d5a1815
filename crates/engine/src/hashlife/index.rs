//! An open-addressed table that finds items of an array by their hash.
//!
//! A slot is 32 bits: the item's index in as many low bits as the table's size needs, and more of the hash in the
//! rest. So a wrong guess is nearly always seen without fetching the item. Item 0 is never listed, and 0 is a
//! vacant slot. General hash maps take twice the memory, and cannot prefetch.

use crate::memory;

pub struct Index {
    slots: Vec<u32>,
    size_log2: u32,
}

/// Where a missing item belongs.
pub struct Vacancy {
    slot: usize,
    tag: u32,
}

impl Index {
    pub fn new() -> Self {
        Self { slots: vec![0; 1 << 8], size_log2: 8 }
    }

    fn most_items(&self) -> usize {
        self.slots.len() / 8 * 5
    }

    /// The table's size once a few more items have been added.
    pub fn bytes_soon(&self, items: usize) -> usize {
        size_of_val(&self.slots[..]) << usize::from(items + 64 > self.most_items())
    }

    #[inline(always)]
    fn home(&self, hash: u64) -> usize {
        (hash >> (64 - self.size_log2)) as usize
    }

    #[inline(always)]
    fn tag(&self, hash: u64) -> u32 {
        ((hash >> 12) as u32) << self.size_log2
    }

    #[inline(always)]
    pub fn prefetch(&self, hash: u64) {
        memory::prefetch(&self.slots, self.home(hash));
    }

    /// The item that [`Index::find`] is likeliest to return, or 0.
    #[inline(always)]
    pub fn first_guess(&self, hash: u64) -> usize {
        let (home, mask) = (self.home(hash), self.slots.len() - 1);
        let guess = |slot: usize| (self.slots[slot & mask] ^ self.tag(hash)) as usize;
        let index = guess(home).min(guess(home + 1)).min(guess(home + 2));
        std::hint::select_unpredictable(index <= mask, index, 0)
    }

    #[inline(always)]
    pub fn find(&self, hash: u64, is_match: impl Fn(usize) -> bool) -> Result<usize, Vacancy> {
        let (mut slot, tag, mask) = (self.home(hash), self.tag(hash), self.slots.len() - 1);
        loop {
            let entry = self.slots[slot];
            let index = (entry ^ tag) as usize;
            if entry == 0 {
                return Err(Vacancy { slot, tag });
            } else if index <= mask && is_match(index) {
                return Ok(index);
            }
            slot = (slot + 1) & mask;
        }
    }

    /// Lists the newest item, and says whether the table now needs rebuilding.
    #[inline(always)]
    pub fn insert(&mut self, Vacancy { slot, tag }: Vacancy, index: usize) -> bool {
        self.slots[slot] = tag | index as u32;
        index >= self.most_items()
    }

    /// Lists all the items afresh, in a table of the right size for them.
    pub fn rebuild<T>(&mut self, items: &[T], hash: impl Fn(&T) -> u64) {
        // The old table goes first, so that the two are never in memory together.
        self.slots = Vec::new();
        self.size_log2 = (2 * items.len()).next_power_of_two().ilog2().max(8);
        self.slots = memory::filled(0, 1 << self.size_log2);
        let mut hashes = Vec::new();
        for (batch, first) in items[1..].chunks(32).zip((1..).step_by(32)) {
            hashes.extend(batch.iter().map(&hash).inspect(|&hash| self.prefetch(hash)));
            for (hash, index) in hashes.drain(..).zip(first..) {
                if let Err(vacancy) = self.find(hash, |_| false) {
                    self.insert(vacancy, index);
                }
            }
        }
    }
}
