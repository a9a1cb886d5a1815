//! Opening and saving.

use std::cell::Cell;
use std::path::PathBuf;

use petri_engine::Work;
use petri_formats::RuleFinder;
use serde::{Deserialize, Serialize};

use super::{JobFailure, Outcome};
use crate::document::Document;
use crate::files::{Content, Destination, Download, OpenError, Source, WriteCause};
use crate::host::{Fingerprint, Host};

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
    pub fingerprint: Option<Fingerprint>,
}

pub fn open(source: &Source, host: &Host) -> Result<Outcome, OpenError> {
    let path = if let Source::Path(path) = source { Some(path) } else { None };
    // Taken first, so that a change made during the reading counts as a later one.
    let fingerprint = path.and_then(|path| host.files.fingerprint(path));
    let document = match source.read(host) {
        Ok(Content::Document(document)) => *document,
        Ok(Content::Rule(rule)) => return Ok(Outcome::OpenedRule(rule)),
        Err(error) => error.outside_grid().cloned().ok_or(error)?.into(),
    };
    let identity = path.map(|path| host.files.identity(path));
    Ok(Outcome::Opened(Box::new(Opened { document, identity, fingerprint })))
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
    document.writing_cost() <= MOST_QUICK_WORK
}

#[derive(Debug, Serialize, Deserialize)]
pub struct SaveJob {
    pub document: Box<Document>,
    pub destination: Destination,
    /// The identity of a file that must not be written over, since it holds more than was opened from it.
    pub protected: Option<PathBuf>,
    /// The file as it was last read or written, unless the user has agreed to replace whatever is there.
    pub expected: Option<Fingerprint>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct SavedFile {
    pub identity: Option<PathBuf>,
    pub fingerprint: Option<Fingerprint>,
    pub download: Option<Download>,
}

impl SaveJob {
    pub(super) fn write(self, host: &Host) -> Result<SavedFile, JobFailure> {
        let files = &*host.files;
        if self.protected.is_some() && self.destination.identity(files) == self.protected {
            return Err(JobFailure::refused(self.destination.failure(WriteCause::HoldsMore)));
        }
        if let Some(expected) = self.expected
            && files.fingerprint(self.destination.path()).is_some_and(|found| found != expected)
        {
            return Err(JobFailure::FileChanged);
        }
        let download = self.destination.save(&self.document, files).map_err(JobFailure::refused)?;
        let identity = self.destination.identity(files);
        let fingerprint = identity.as_deref().and_then(|file| files.fingerprint(file));
        Ok(SavedFile { identity, fingerprint, download })
    }
}
