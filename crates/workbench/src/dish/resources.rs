//! How a dish shares out its memory.

use petri_engine::Settings;

use crate::host::Discard;

/// How much of the machine a dish may use.
#[derive(Clone, Copy)]
pub struct Resources {
    pub memory_bytes: usize,
    pub threads: usize,
    pub discard: Discard,
}

impl Resources {
    /// The steppers get three quarters of the memory,
    pub fn stepping(self) -> Settings {
        Settings { memory_bytes: 6 * self.bytes_for_snapshots(), threads: self.threads, ..Settings::default() }
    }

    /// and the timeline and Undo an eighth each.
    pub fn bytes_for_snapshots(self) -> usize {
        self.memory_bytes / 8
    }
}
