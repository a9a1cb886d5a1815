//! A document as Petri keeps it for itself: compressed, and of any size.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use serde::{Deserialize, Serialize};

use super::stored::Stored;
use super::{Document, DocumentError};

#[derive(Debug, Serialize, Deserialize)]
pub struct Packed {
    #[serde(with = "serde_bytes")]
    pub bytes: Vec<u8>,
    /// The same for two copies of the same work, whatever their generation, view and plot.
    pub digest: u64,
}

impl Packed {
    /// Bytes that may be no document at all.
    pub fn unread(bytes: Vec<u8>) -> Self {
        Self { digest: BuildHasherDefault::<DefaultHasher>::default().hash_one(&bytes), bytes }
    }
}

pub fn pack(document: &Document) -> Packed {
    let stored = Stored::of(document);
    Packed { bytes: petri_formats::gzip(stored.to_json().as_bytes()), digest: stored.digest() }
}

/// The limit on the size of a file does not apply, since Petri has held this one in memory before.
pub fn unpack(bytes: &[u8]) -> Result<Document, DocumentError> {
    let json = petri_formats::gunzip_within(bytes, u64::MAX).map_err(|_| DocumentError::DamagedGzip)?;
    Document::from_json(&petri_formats::decode(&json))
}
