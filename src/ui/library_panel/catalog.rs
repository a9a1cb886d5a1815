//! The shapes on offer: the built-in ones, the user's own, and collections. Loads, adds and removes them.

use std::path::Path;

use crate::built_in;
use crate::ui::background::RunningJob;
use crate::ui::state::UiState;
use crate::ui::storage::Storage;
use petri_workbench::files::Source;
use petri_workbench::jobs::{Job, Outcome, Report};
use petri_workbench::library::{self, Collection, Shape};
use petri_workbench::words::counted;

/// The category of the shapes that the user has saved.
pub const OWN: &str = "My shapes";

#[derive(Default)]
pub struct Catalog {
    own: Collection,
    collections: Vec<Collection>,
    scans: Vec<Scan>,
}

struct Scan {
    job: RunningJob,
    /// The path, or the key in the store.
    origin: String,
    added: Added,
}

/// When the user asked for a collection.
#[derive(Clone, Copy, PartialEq)]
enum Added {
    JustNow,
    Earlier,
}

impl Catalog {
    pub fn built_in(&self) -> &[Shape] {
        built_in::library().shapes()
    }

    pub fn own(&self) -> &Collection {
        &self.own
    }

    pub fn collections(&self) -> &[Collection] {
        &self.collections
    }

    pub fn shapes(&self) -> impl Iterator<Item = &Shape> {
        let added = self.collections.iter().flat_map(|collection| &collection.shapes);
        self.own.shapes.iter().chain(self.built_in()).chain(added)
    }

    /// The positions in [`Self::shapes`] of those that match, best first.
    pub fn search(&self, query: &str) -> Vec<usize> {
        library::search(self.shapes(), query)
    }

    pub fn is_scanning(&self) -> bool {
        !self.scans.is_empty()
    }

    pub fn load(&mut self, state: &mut UiState) {
        self.load_own(state);
        for path in &state.preferences.collections {
            self.scan(Source::Path(path.clone()), Added::Earlier, state);
        }
        for zip in state.storage.zips() {
            if let Some(bytes) = zip.bytes {
                self.scan(Source::Bytes { name: zip.key, bytes }, Added::Earlier, state);
            }
        }
    }

    fn load_own(&mut self, state: &mut UiState) {
        self.own = Collection::new(OWN);
        for file in state.storage.shapes() {
            let bytes = file.bytes.ok_or_else(|| std::io::Error::other("it could not be read"));
            if let Err(error) = self.own.add(Path::new(&file.key), bytes) {
                state.notices.warn(error);
            }
        }
    }

    pub fn add_own_shape(&mut self, name: &str, text: &[u8], state: &mut UiState) {
        match state.storage.add_shape(name, text) {
            Ok(()) => state.notices.tell(format!("“{name}” is now in the library, under {OWN}.")),
            Err(reason) => state.notices.warn(format!("The shape could not be saved: {reason}.")),
        }
        self.load_own(state);
    }

    pub fn remove_own_shape(&mut self, text: &[u8], state: &mut UiState) {
        if let Err(error) = state.storage.remove_shape(text) {
            state.notices.warn(error);
        }
        self.load_own(state);
    }

    pub fn add_collection(&mut self, mut source: Source, state: &mut UiState) {
        match &mut source {
            Source::Path(path) => {
                // The settings are JSON, which holds only Unicode paths.
                if path.to_str().is_some() && !state.preferences.collections.contains(path) {
                    state.preferences.collections.push(path.clone());
                }
            }
            Source::Bytes { name, bytes } => {
                if let Err(reason) = state.storage.add_zip(name, bytes) {
                    state.notices.tell(format!("{name} is here for this visit only: {reason}."));
                }
                *name = Storage::zip_key(name);
            }
            Source::Reference(_) | Source::Pattern(_) => {}
        }
        self.scan(source, Added::JustNow, state);
    }

    pub fn remove_collection(&mut self, name: &str, state: &mut UiState) {
        for collection in self.collections.extract_if(.., |collection| collection.name == name) {
            forget(&collection.origin, state);
        }
    }

    fn scan(&mut self, source: Source, added: Added, state: &UiState) {
        let origin = source.name();
        let job = state.background.start(Job::Scan(source));
        self.scans.push(Scan { job, origin, added });
    }

    pub fn poll(&mut self, state: &mut UiState) {
        for mut scan in std::mem::take(&mut self.scans) {
            for report in scan.job.take_reports() {
                self.receive(report, &scan, state);
            }
            if !scan.job.is_finished() {
                self.scans.push(scan);
            }
        }
    }

    fn receive(&mut self, report: Report, scan: &Scan, state: &mut UiState) {
        match report {
            Report::Finished(Ok(Outcome::Scanned(collection))) => {
                if scan.added == Added::JustNow {
                    state.notices.tell(describe_addition(&collection));
                }
                self.insert(collection);
            }
            Report::Finished(Err(text)) => match scan.added {
                Added::JustNow => {
                    forget(&scan.origin, state);
                    state.notices.warn(format!("Left out of the library: {text}"));
                }
                // Its drive may only be unplugged, so it keeps its place.
                Added::Earlier => self.insert(Collection::unreadable(&scan.origin, text)),
            },
            _ => {}
        }
    }

    fn insert(&mut self, collection: Collection) {
        self.collections.retain(|other| other.origin != collection.origin);
        self.collections.push(collection);
    }
}

/// Keeps a collection from coming back at the next launch.
fn forget(origin: &str, state: &mut UiState) {
    state.preferences.collections.retain(|path| path != Path::new(origin));
    if let Err(error) = state.storage.remove_zip(origin) {
        state.notices.warn(error);
    }
}

fn describe_addition(collection: &Collection) -> String {
    let added = format!("Added {} from {}.", counted(collection.shapes.len(), "shape"), collection.name);
    match collection.unreadable.len() {
        0 => added,
        files => format!("{added} {} could not be read.", counted(files, "file")),
    }
}
