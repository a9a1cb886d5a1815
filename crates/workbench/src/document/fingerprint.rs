//! Knowing whether a file has changed.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};

use serde::{Deserialize, Serialize};

/// Tells one state of a file from the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fingerprint(pub(super) u64);

impl Fingerprint {
    /// Of anything that changes when the file is written.
    pub fn of(traces: impl Hash) -> Self {
        Self(BuildHasherDefault::<DefaultHasher>::default().hash_one(traces))
    }
}
