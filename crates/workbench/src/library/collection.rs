//! A folder or zip of the user's own pattern files.

use std::fmt::Display;
use std::io::{self, Cursor, Read};
use std::path::Path;

use petri_formats::MAX_FILE_BYTES;
use serde::{Deserialize, Serialize};

use super::Shape;
use crate::document::Document;

/// The files of a collection are held in memory, up to this much in all.
const MAX_COLLECTION_BYTES: u64 = MAX_FILE_BYTES;

/// The shapes of one folder or zip.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Collection {
    pub name: String,
    /// The path or file name that it was read from.
    pub origin: String,
    pub shapes: Vec<Shape>,
    /// A message for each file that could not be read.
    pub unreadable: Vec<String>,
    bytes: u64,
}

#[derive(Debug, thiserror::Error)]
pub enum CollectionError {
    #[error("{name}: {error}")]
    Unreadable { name: String, error: io::Error },
    #[error("{name}: {error}")]
    DamagedZip { name: String, error: zip::result::ZipError },
    #[error("{0} is not a folder or a zip")]
    OtherKind(String),
    #[error("{0} holds more than the limit of 500 MB")]
    TooLarge(String),
}

impl Collection {
    pub fn new(name: impl Into<String>) -> Self {
        Self { name: name.into(), ..Self::default() }
    }

    /// An empty one, named after a path.
    pub fn from_origin(origin: &str) -> Self {
        let name = Path::new(origin).file_stem().unwrap_or_default().to_string_lossy();
        Self { origin: origin.into(), ..Self::new(name) }
    }

    /// Stands in for a folder or zip that could not be read at all.
    pub fn unreadable(origin: &str, reason: impl Display) -> Self {
        Self { unreadable: vec![reason.to_string()], ..Self::from_origin(origin) }
    }

    /// Adds the files of a zip, for as long as `keep_going` says.
    pub fn add_zip(&mut self, bytes: &[u8], keep_going: &dyn Fn() -> bool) -> Result<(), CollectionError> {
        let mut archive = zip::ZipArchive::new(Cursor::new(bytes))
            .map_err(|error| CollectionError::DamagedZip { name: self.name.clone(), error })?;
        for index in (0..archive.len()).take_while(|_| keep_going()) {
            match archive.by_index(index) {
                Ok(file) if file.is_dir() => {}
                Ok(file) => {
                    let path = file.enclosed_name().unwrap_or_default();
                    let mut bytes = Vec::new();
                    let read = file.take(MAX_COLLECTION_BYTES + 1 - self.bytes).read_to_end(&mut bytes);
                    self.add(&path, read.map(|_| bytes))?;
                }
                Err(error) => self.unreadable.push(format!("entry {}: {error}", index + 1)),
            }
        }
        Ok(())
    }

    /// Adds one file. Fails only when the collection has grown too large.
    pub fn add(&mut self, path: &Path, bytes: io::Result<Vec<u8>>) -> Result<(), CollectionError> {
        // Such as .DS_Store, and the ._ files that macOS puts in zips.
        if path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b".")) {
            return Ok(());
        }
        let bytes = match bytes {
            Ok(bytes) => bytes,
            Err(error) => {
                self.note_unreadable(path, error);
                return Ok(());
            }
        };
        self.bytes += bytes.len() as u64;
        if self.bytes > MAX_COLLECTION_BYTES {
            return Err(CollectionError::TooLarge(self.name.clone()));
        }
        match Document::parse(&bytes) {
            Ok(document) => {
                let stem = path.file_stem().unwrap_or_default().to_string_lossy();
                self.shapes.push(Shape::new(&stem, &self.name, &document.file.notes, bytes.into()));
            }
            Err(error) => self.note_unreadable(path, error),
        }
        Ok(())
    }

    fn note_unreadable(&mut self, path: &Path, reason: impl Display) {
        self.unreadable.push(format!("{}: {reason}", path.display()));
    }
}
