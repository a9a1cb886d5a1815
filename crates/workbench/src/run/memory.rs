//! Adding up the memory of things that share parts.

use std::sync::Arc;

use rustc_hash::FxHashSet;

#[derive(Default)]
pub struct MemoryTally {
    counted: FxHashSet<usize>,
    bytes: usize,
}

impl MemoryTally {
    /// Counts a part once, however often it is added, and says whether it was new.
    pub fn add<T>(&mut self, part: &Arc<T>, bytes: usize) -> bool {
        let is_new = self.counted.insert(Arc::as_ptr(part).addr());
        if is_new {
            self.bytes = self.bytes.saturating_add(bytes);
        }
        is_new
    }

    pub fn bytes(&self) -> usize {
        self.bytes
    }
}
