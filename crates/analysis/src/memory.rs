//! How a lab divides its memory limit. The shares that can be in use at once add up to the whole.

use petri_engine::{Cost, Pattern};

use crate::halt::Halt;

/// Taking a pattern apart: for each cell, its span and its place in a shape,
pub const BYTES_PER_LISTED_CELL: u64 = 100;
/// and for each island, its group and the object that it may be.
pub const BYTES_PER_GROUP: u64 = 600;

#[derive(Clone, Copy)]
pub enum Share {
    /// The run has one, and whatever tests it has another.
    Universe,
    /// One of two that do the testing together.
    PairedUniverse,
    /// Cells taken apart, and the counts of successive generations.
    Lists,
    Checkpoints,
    /// That of quick runs.
    Field,
    /// There are three: of trials, of pieces, and of what quick runs meet.
    Cache,
}

#[derive(Clone, Copy)]
pub struct MemoryLimit {
    bytes: usize,
}

impl MemoryLimit {
    pub fn new(bytes: usize) -> Self {
        Self { bytes }
    }

    pub fn bytes_for(self, share: Share) -> usize {
        let thirty_seconds = match share {
            Share::Universe => 8,
            Share::PairedUniverse => 4,
            Share::Lists => 10,
            Share::Checkpoints => 2,
            Share::Field | Share::Cache => 1,
        };
        self.bytes / 32 * thirty_seconds
    }

    /// How many items of this size a list may have.
    pub fn longest_list(self, bytes_each: u64) -> u64 {
        self.bytes_for(Share::Lists) as u64 / bytes_each
    }

    pub fn check_list(self, length: u64, bytes_each: u64) -> Result<(), Halt> {
        self.check_lists(length.saturating_mul(bytes_each))
    }

    pub fn check_lists(self, bytes: u64) -> Result<(), Halt> {
        if bytes <= self.bytes_for(Share::Lists) as u64 { Ok(()) } else { Err(Halt::OutOfMemory) }
    }

    pub fn holds<'a>(self, share: Share, patterns: impl Iterator<Item = &'a Pattern>) -> bool {
        patterns.map(|pattern| Cost::of(pattern).bytes()).sum::<u64>() <= self.bytes_for(share) as u64
    }
}
