//! A folder or zip of the user's own pattern files.

use std::fmt::Display;
use std::io::{self, Cursor, Read};
use std::path::{Path, PathBuf};

use petri_formats::{Format, MAX_FILE_BYTES, NoRuleFiles, PatternFile, RuleFinder};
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

    /// Adds one file, which needs no other. Fails only when the collection has grown too large.
    pub fn add(&mut self, path: &Path, bytes: io::Result<Vec<u8>>) -> Result<(), CollectionError> {
        let mut files = GatheredFiles::default();
        self.gather(path, bytes, &mut files)?;
        self.add_gathered(files, &NoRuleFiles, &|| true)
    }

    /// Gathers the files of a zip, for as long as `keep_going` says.
    pub fn gather_zip(
        &mut self,
        bytes: &[u8],
        files: &mut GatheredFiles,
        keep_going: &dyn Fn() -> bool,
    ) -> Result<(), CollectionError> {
        let mut archive = zip::ZipArchive::new(Cursor::new(bytes))
            .map_err(|error| CollectionError::DamagedZip { name: self.name.clone(), error })?;
        for index in (0..archive.len()).take_while(|_| keep_going()) {
            match archive.by_index(index) {
                Ok(file) if file.is_dir() => {}
                Ok(file) => {
                    let path = file.enclosed_name().unwrap_or_default();
                    let mut bytes = Vec::new();
                    let read = file.take(MAX_COLLECTION_BYTES + 1 - self.bytes).read_to_end(&mut bytes);
                    self.gather(&path, read.map(|_| bytes), files)?;
                }
                Err(error) => self.unreadable.push(format!("entry {}: {error}", index + 1)),
            }
        }
        Ok(())
    }

    /// Fails only when the collection has grown too large.
    pub fn gather(
        &mut self,
        path: &Path,
        bytes: io::Result<Vec<u8>>,
        files: &mut GatheredFiles,
    ) -> Result<(), CollectionError> {
        // Such as .DS_Store, and the ._ files that macOS puts in zips.
        if path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b".")) {
            return Ok(());
        }
        match bytes {
            Ok(bytes) => {
                self.count_bytes(bytes.len())?;
                let is_rule = path.extension().is_some_and(|extension| extension == "rule");
                let list = if is_rule { &mut files.rules } else { &mut files.patterns };
                list.push(GatheredFile { path: path.into(), bytes });
            }
            Err(error) => self.note_unreadable(path, error),
        }
        Ok(())
    }

    /// Makes shapes of the patterns. A rule that is not among the files is looked for `elsewhere`.
    pub fn add_gathered(
        &mut self,
        files: GatheredFiles,
        elsewhere: &dyn RuleFinder,
        keep_going: &dyn Fn() -> bool,
    ) -> Result<(), CollectionError> {
        for GatheredFile { path, mut bytes } in files.patterns.into_iter().take_while(|_| keep_going()) {
            let finder = GatheredRules { rules: &files.rules, pattern: &path, elsewhere };
            let file = match Document::parse_with(&bytes, &finder) {
                Ok(document) => document.file,
                Err(error) => {
                    self.note_unreadable(&path, error);
                    continue;
                }
            };
            if has_rule_elsewhere(&file, &bytes)
                && let Some(text) = with_its_rule(&file)
            {
                self.count_bytes(text.len().saturating_sub(bytes.len()))?;
                bytes = text.into();
            }
            self.shapes.push(Shape::new(&path, &self.name, &file, bytes.into()));
        }
        Ok(())
    }

    fn count_bytes(&mut self, bytes: usize) -> Result<(), CollectionError> {
        self.bytes += bytes as u64;
        if self.bytes > MAX_COLLECTION_BYTES { Err(CollectionError::TooLarge(self.name.clone())) } else { Ok(()) }
    }

    fn note_unreadable(&mut self, path: &Path, reason: impl Display) {
        self.unreadable.push(format!("{}: {reason}", path.display()));
    }
}

fn has_rule_elsewhere(file: &PatternFile, bytes: &[u8]) -> bool {
    let rule = file.snapshot.world.rule;
    rule.rule_file().is_some() && !Document::parse(bytes).is_ok_and(|alone| alone.file.snapshot.world.rule == rule)
}

/// A shape is opened and pictured far from its collection, so its text must hold its rule.
fn with_its_rule(file: &PatternFile) -> Option<String> {
    let write = |format| petri_formats::write(&file.snapshot, &file.notes, format).ok();
    write(file.format.unwrap_or(Format::Rle)).or_else(|| write(Format::Macrocell))
}

/// No pattern is parsed until all the files are here, since its rule may be the last of them.
#[derive(Default)]
pub struct GatheredFiles {
    patterns: Vec<GatheredFile>,
    rules: Vec<GatheredFile>,
}

struct GatheredFile {
    path: PathBuf,
    bytes: Vec<u8>,
}

/// Looks beside one pattern, then anywhere in its collection, and then elsewhere.
struct GatheredRules<'a> {
    rules: &'a [GatheredFile],
    pattern: &'a Path,
    elsewhere: &'a dyn RuleFinder,
}

impl RuleFinder for GatheredRules<'_> {
    fn find(&self, name: &str) -> Option<String> {
        let beside = self.pattern.with_file_name(format!("{name}.rule"));
        let namesakes = self.rules.iter().filter(|rule| rule.path.file_name() == beside.file_name());
        match namesakes.min_by_key(|rule| rule.path != beside) {
            Some(rule) => Some(petri_formats::decode(&rule.bytes).into()),
            None => self.elsewhere.find(name),
        }
    }

    fn places(&self) -> Vec<String> {
        ["in the collection".into()].into_iter().chain(self.elsewhere.places()).collect()
    }
}
