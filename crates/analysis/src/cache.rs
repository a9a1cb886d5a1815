//! A table of results that keeps within a size by starting afresh when it is full.

use std::hash::Hash;

use rustc_hash::FxHashMap;

pub struct Cache<K, V> {
    entries: FxHashMap<K, V>,
    bytes: usize,
    most_bytes: usize,
}

impl<K: Eq + Hash, V> Cache<K, V> {
    /// A table may be half empty, and while it grows the old one is still there.
    const BYTES_PER_ENTRY: usize = 3 * size_of::<(K, V)>();

    pub fn new(most_bytes: usize) -> Self {
        Self { entries: FxHashMap::default(), bytes: 0, most_bytes }
    }

    pub fn get(&self, key: &K) -> Option<&V> {
        self.entries.get(key)
    }

    /// `heap_bytes` is what the key and the value point to.
    pub fn insert(&mut self, key: K, value: V, heap_bytes: usize) {
        let bytes = Self::BYTES_PER_ENTRY + heap_bytes;
        if bytes > self.most_bytes {
            return;
        }
        if self.bytes + bytes > self.most_bytes {
            *self = Self::new(self.most_bytes);
        }
        self.bytes += bytes;
        self.entries.insert(key, value);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_never_holds_more_than_its_size() {
        let mut cache = Cache::new(2500);
        for key in 1..=3 {
            cache.insert(key, (), 1000);
        }
        cache.insert(4, (), 3000);
        let kept: Vec<_> = (1..=4).filter(|key| cache.get(key).is_some()).collect();
        assert_eq!(kept, [3]);
    }
}
