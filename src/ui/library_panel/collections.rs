//! The folders and zips that the user has added. Each is remembered only once it has been read.

use std::fmt::{self, Display};
use std::path::PathBuf;

use petri_workbench::files::Source;
use petri_workbench::jobs::{Job, JobFailure, Outcome, Report};
use petri_workbench::library::Collection;
use petri_workbench::words::{counted, printable};

use crate::ui::background::RunningJob;
use crate::ui::state::UiState;
use crate::ui::storage::{Listing, Reply, StorageError, StoredFile, ZipKey};

/// What tells collections apart, since their names need not.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Origin {
    Path(PathBuf),
    Upload(ZipKey),
}

impl Origin {
    /// What the keys of its shapes start with.
    pub fn key(&self) -> String {
        match self {
            Self::Path(path) => path.components().collect::<PathBuf>().to_string_lossy().into(),
            Self::Upload(key) => key.0.clone(),
        }
    }
}

impl Display for Origin {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Path(path) => printable(&path.to_string_lossy()).fmt(formatter),
            Self::Upload(key) => printable(key.file_name()).fmt(formatter),
        }
    }
}

pub struct AddedCollection {
    pub origin: Origin,
    pub collection: Collection,
}

#[derive(Default)]
pub struct Collections {
    /// By name and then origin, so that the order does not depend on which was read first.
    all: Vec<AddedCollection>,
    /// Counts the changes to `all`.
    revision: u64,
    stored_zips: Option<Reply<Listing>>,
    scans: Vec<Scan>,
    writes: Vec<Write>,
}

struct Scan {
    job: RunningJob,
    origin: Origin,
    added: Added,
}

/// When the user asked for a collection.
enum Added {
    /// With what is to be remembered.
    JustNow(Source),
    Earlier,
}

struct Write {
    /// What to say if it fails, before the reason.
    consequence: String,
    outcome: Reply<Result<(), StorageError>>,
}

impl Collections {
    pub fn all(&self) -> &[AddedCollection] {
        &self.all
    }

    pub fn revision(&self) -> u64 {
        self.revision
    }

    pub fn is_scanning(&self) -> bool {
        !self.scans.is_empty()
    }

    pub fn load(&mut self, state: &UiState) {
        for path in &state.preferences.collections {
            self.scan(Source::Path(path.clone()), Origin::Path(path.clone()), Added::Earlier, state);
        }
        self.stored_zips = Some(state.storage.zips());
    }

    pub fn add(&mut self, source: Source, state: &UiState) {
        let origin = match &source {
            Source::Path(path) => Origin::Path(path.clone()),
            Source::Bytes { name, bytes } => Origin::Upload(ZipKey::new(name, bytes)),
            Source::Reference(_) | Source::Pattern(_) => unreachable!("only what is picked or dropped is added"),
        };
        self.scan(source.clone(), origin, Added::JustNow(source), state);
    }

    pub fn remove(&mut self, origin: Origin, state: &mut UiState) {
        self.all.retain(|added| added.origin != origin);
        self.revision += 1;
        let consequence = format!("{origin} may be back at the next visit");
        match origin {
            Origin::Path(path) => state.preferences.collections.retain(|other| *other != path),
            Origin::Upload(key) => self.writes.push(Write { consequence, outcome: state.storage.remove_zip(key) }),
        }
    }

    pub fn poll(&mut self, state: &mut UiState) {
        if let Some(listing) = self.stored_zips.as_ref().and_then(Reply::take) {
            self.stored_zips = None;
            self.scan_stored_zips(listing, state);
        }
        for mut scan in std::mem::take(&mut self.scans) {
            match scan.job.take_reports().pop() {
                Some(Report::Finished(Ok(Outcome::Scanned(collection)))) => self.accept(scan, collection, state),
                Some(Report::Finished(Err(failure))) => self.refuse(scan, failure, state),
                _ => self.scans.push(scan),
            }
        }
        for write in std::mem::take(&mut self.writes) {
            match write.outcome.take() {
                Some(Ok(())) => {}
                Some(Err(error)) => state.notices.warn(format!("{}: {error}.", write.consequence)),
                None => self.writes.push(write),
            }
        }
    }

    fn scan_stored_zips(&mut self, listing: Listing, state: &mut UiState) {
        let zips = match listing {
            Ok(zips) => zips,
            // The autosave's notice says so.
            Err(StorageError::Denied) => return,
            Err(error) => return state.notices.warn(format!("Your zips cannot be listed: {error}.")),
        };
        for StoredFile { key, bytes } in zips {
            let key = ZipKey(key);
            let name = key.file_name().to_owned();
            let origin = Origin::Upload(key);
            match bytes {
                Ok(bytes) => self.scan(Source::Bytes { name, bytes }, origin, Added::Earlier, state),
                Err(error) => self.insert(origin, Collection::unreadable(&name, error)),
            }
        }
    }

    fn scan(&mut self, source: Source, origin: Origin, added: Added, state: &UiState) {
        self.scans.push(Scan {
            job: state.background.start(Job::Scan(source, state.rules.own().clone())),
            origin,
            added,
        });
    }

    fn accept(&mut self, scan: Scan, collection: Collection, state: &mut UiState) {
        if let Added::JustNow(source) = scan.added {
            state.notices.tell(describe_addition(&collection));
            self.remember(&scan.origin, source, state);
        }
        self.insert(scan.origin, collection);
    }

    fn refuse(&mut self, Scan { origin, added, .. }: Scan, failure: JobFailure, state: &mut UiState) {
        match added {
            Added::JustNow(_) => state.notices.warn(format!("Left out of the library: {failure}")),
            // Its drive may only be unplugged, so it keeps its place.
            Added::Earlier => {
                let placeholder = Collection::unreadable(&origin.to_string(), failure);
                self.insert(origin, placeholder);
            }
        }
    }

    fn remember(&mut self, origin: &Origin, source: Source, state: &mut UiState) {
        let consequence = format!("{origin} is in the library only until Petri closes");
        if let (Origin::Upload(key), Source::Bytes { bytes, .. }) = (origin, source) {
            self.writes.push(Write { consequence, outcome: state.storage.add_zip(key.clone(), bytes) });
        } else if let Origin::Path(path) = origin
            && let Err(error) = state.preferences.note_collection(path)
        {
            state.notices.warn(format!("{consequence}: {error}."));
        }
    }

    fn insert(&mut self, origin: Origin, collection: Collection) {
        self.all.retain(|other| other.origin != origin);
        self.all.push(AddedCollection { origin, collection });
        self.all.sort_by_cached_key(|added| (added.collection.name.to_lowercase(), added.origin.clone()));
        self.revision += 1;
    }
}

fn describe_addition(collection: &Collection) -> String {
    let added = format!("Added {} from {}.", counted(collection.shapes.len(), "shape"), collection.name);
    match collection.unreadable.len() {
        0 => added,
        files => format!("{added} {} could not be read.", counted(files, "file")),
    }
}
