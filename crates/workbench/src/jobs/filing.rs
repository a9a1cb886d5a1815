//! Opening and saving.

use std::cell::Cell;
use std::path::PathBuf;

use petri_engine::{Cost, Work};
use petri_formats::RuleFinder;
use serde::{Deserialize, Serialize};

use super::Outcome;
use crate::document::Document;
use crate::files::{Content, Destination, Download, OpenError, Source, WriteCause, WriteFailure};
use crate::host::Host;

/// Text of this length is read in a moment, and so is this much that is compressed.
const MOST_QUICK_BYTES: usize = 16_000;
pub(super) const MOST_QUICK_PACKED_BYTES: usize = 4_000;
const MOST_QUICK_WORK: Work = 3_000_000;

#[derive(Debug, Serialize, Deserialize)]
pub struct Opened {
    /// Some of its cells may lie outside its grid.
    pub document: Document,
    /// The file's [identity](crate::host::FileSystem::identity), if it has a path.
    pub identity: Option<PathBuf>,
}

pub fn open(source: &Source, host: &Host) -> Result<Outcome, OpenError> {
    let document = match source.read(host) {
        Ok(Content::Document(document)) => *document,
        Ok(Content::Rule(rule)) => return Ok(Outcome::OpenedRule(rule)),
        Err(error) => error.outside_grid().cloned().ok_or(error)?.into(),
    };
    let identity = if let Source::Path(path) = source { Some(host.files.identity(path)) } else { None };
    Ok(Outcome::Opened(Box::new(Opened { document, identity })))
}

pub fn is_quick_to_open(source: &Source) -> bool {
    match source {
        Source::Path(_) => false,
        Source::Bytes { bytes, .. } => {
            bytes.len() <= MOST_QUICK_BYTES && str::from_utf8(bytes).is_ok_and(|text| !needs_rule_file(text))
        }
        Source::Reference(text) => text.len() <= MOST_QUICK_PACKED_BYTES,
        Source::Pattern(_) => true,
    }
}

/// One may take a while to find, and to compile.
fn needs_rule_file(text: &str) -> bool {
    if text.contains("@RULE") {
        return true;
    }
    let probe = Probe::default();
    _ = petri_formats::read_with(text.as_bytes(), &probe);
    probe.was_asked.get()
}

#[derive(Default)]
struct Probe {
    was_asked: Cell<bool>,
}

impl RuleFinder for Probe {
    fn find(&self, _: &str) -> Option<String> {
        self.was_asked.set(true);
        None
    }

    fn places(&self) -> Vec<String> {
        Vec::new()
    }
}

pub fn is_quick_to_write(document: &Document) -> bool {
    let present = Cost::of(&document.file.snapshot.pattern).writing();
    present + document.run.as_ref().map_or(0, |run| run.writing_cost()) <= MOST_QUICK_WORK
}

#[derive(Debug, Serialize, Deserialize)]
pub struct SaveJob {
    pub document: Box<Document>,
    pub destination: Destination,
    /// The identity of a file that must not be written over, since it holds more than was opened from it.
    pub protected: Option<PathBuf>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct SavedFile {
    pub identity: Option<PathBuf>,
    pub download: Option<Download>,
}

impl SaveJob {
    pub(super) fn write(self, host: &Host) -> Result<SavedFile, WriteFailure> {
        let identity = || match &self.destination {
            Destination::Path(path) => Some(host.files.identity(path)),
            Destination::Download(_) => None,
        };
        if self.protected.is_some() && identity() == self.protected {
            return Err(self.destination.failure(WriteCause::HoldsMore));
        }
        let download = self.destination.save(&self.document, &*host.files)?;
        Ok(SavedFile { identity: identity(), download })
    }
}
