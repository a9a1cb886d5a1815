//! A folder or zip of the user's own pattern files.

use std::io::{Cursor, Read};
use std::path::Path;

use petri_formats::MAX_FILE_BYTES;
use serde::{Deserialize, Serialize};

use super::Shape;
use crate::files::{self, Source};
use crate::platform;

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

impl Collection {
    pub fn new(name: impl Into<String>) -> Self {
        Self { name: name.into(), ..Self::default() }
    }

    fn from_origin(origin: &str) -> Self {
        Self { origin: origin.into(), ..Self::new(Path::new(origin).file_stem().unwrap_or_default().to_string_lossy()) }
    }

    /// Stands in for a folder or zip that could not be read at all.
    pub fn unreadable(origin: &str, reason: String) -> Self {
        Self { unreadable: vec![reason], ..Self::from_origin(origin) }
    }

    /// Reads every file of a folder or zip, for as long as `keep_going` says.
    pub fn scan(source: &Source, keep_going: &dyn Fn() -> bool) -> Result<Self, String> {
        let name = source.name();
        let mut collection = Self::from_origin(&name);
        match source {
            Source::Path(folder) if folder.is_dir() => {
                for path in platform::files_under(folder).take_while(|_| keep_going()) {
                    collection.add(path.strip_prefix(folder).unwrap_or(&path), platform::read_file(&path))?;
                }
            }
            Source::Path(zip) => collection
                .add_zip(&platform::read_file(zip).map_err(|error| format!("{name}: {error}"))?, keep_going)?,
            Source::Bytes { bytes, .. } => collection.add_zip(bytes, keep_going)?,
            _ => return Err(format!("{name} is not a folder or a zip")),
        }
        collection.shapes.sort_by_cached_key(|shape| shape.name.to_lowercase());
        Ok(collection)
    }

    fn add_zip(&mut self, bytes: &[u8], keep_going: &dyn Fn() -> bool) -> Result<(), String> {
        let mut archive =
            zip::ZipArchive::new(Cursor::new(bytes)).map_err(|error| format!("{}: {error}", self.name))?;
        for index in (0..archive.len()).take_while(|_| keep_going()) {
            match archive.by_index(index) {
                Ok(file) if file.is_dir() => {}
                Ok(file) => {
                    let (path, mut bytes) = (file.enclosed_name().unwrap_or_default(), Vec::new());
                    let read = file.take(MAX_COLLECTION_BYTES + 1 - self.bytes).read_to_end(&mut bytes);
                    self.add(&path, read.map(|_| bytes))?;
                }
                Err(error) => self.unreadable.push(format!("entry {}: {error}", index + 1)),
            }
        }
        Ok(())
    }

    /// Adds one file. Fails only when the collection has grown too large.
    pub fn add(&mut self, path: &Path, bytes: std::io::Result<Vec<u8>>) -> Result<(), String> {
        // Such as .DS_Store, and the ._ files that macOS puts in zips.
        if path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b".")) {
            return Ok(());
        }
        self.bytes += bytes.as_ref().map_or(0, |bytes| bytes.len() as u64);
        if self.bytes > MAX_COLLECTION_BYTES {
            return Err(format!("{} holds more than the limit of 500 MB", self.name));
        }
        let name = path.display().to_string();
        let shape = bytes.map_err(|error| format!("{name}: {error}")).and_then(|bytes| {
            let notes = files::parse(&name, &bytes).map_err(|error| error.to_string())?.file.notes;
            Ok(Shape::new(&path.file_stem().unwrap_or_default().to_string_lossy(), &self.name, &notes, bytes.into()))
        });
        match shape {
            Ok(shape) => self.shapes.push(shape),
            Err(message) => self.unreadable.push(message),
        }
        Ok(())
    }
}
