//! The cost model: what it takes to do something with a pattern, before it is done.
//!
//! Whoever must decide whether work is worth doing asks here, and compares the answer with a budget of their own.

use crate::{Pattern, Work};

/// One generation of a leaf in which something is happening.
const GENERATION_PER_LEAF: Work = 10;
/// Each leap of HashLife visits the whole pattern, however short the leap is.
const LEAP_PER_LEAF: Work = 3_000;
const SNAPSHOT_BASE: Work = 1_000;
const SNAPSHOT_PER_LEAF: Work = 300;
/// Writing a leaf of soup as text, and compressing it.
const WRITING_PER_LEAF: Work = 15_000;
const FREEING_PER_LEAF: Work = 40;
/// A pattern with more leaves is mostly repeated squares, which are visited once.
const MOST_DISTINCT_LEAVES: Work = 1 << 20;

/// Estimates of [`Work`] for one pattern. They are free to make, and go by how many leaves are occupied.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cost {
    leaves: Work,
}

impl Cost {
    /// The costs of this pattern.
    pub fn of(pattern: &Pattern) -> Self {
        Self { leaves: pattern.leaf_count().into() }
    }

    /// Stepping and counting one generation, if none of the pattern is asleep.
    pub fn generation(self) -> Work {
        self.leaves * GENERATION_PER_LEAF
    }

    /// The fixed part of a long leap.
    pub fn leap(self) -> Work {
        self.distinct_leaves() * LEAP_PER_LEAF
    }

    /// Getting the cells out of a stepper.
    pub fn snapshot(self) -> Work {
        SNAPSHOT_BASE + self.distinct_leaves() * SNAPSHOT_PER_LEAF
    }

    /// Writing the cells as compressed text.
    pub fn writing(self) -> Work {
        self.distinct_leaves() * WRITING_PER_LEAF
    }

    /// Dropping the last copy.
    pub fn freeing(self) -> Work {
        self.distinct_leaves() * FREEING_PER_LEAF
    }

    /// The memory that one more generation takes to hold, if it shares nothing with the last.
    pub fn bytes(self) -> u64 {
        self.distinct_leaves() * size_of::<crate::LeafRows>() as u64
    }

    fn distinct_leaves(self) -> Work {
        self.leaves.min(MOST_DISTINCT_LEAVES)
    }
}
