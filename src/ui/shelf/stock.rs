//! The user's own shapes and collections: loading, adding and removing them.

use std::path::Path;

use crate::files::Source;
use crate::jobs::{Job, Report};
use crate::library::{self, Collection, Shape};
use crate::platform::Errand;
use crate::ui::desk::Desk;
use crate::words::counted;

pub const OWN: &str = "My shapes";
/// Folders of the store. Zips are kept only where they have no path, in a browser.
const SHAPES: &str = "shapes";
const ZIPS: &str = "zips";

pub enum Removal {
    /// By its text.
    OwnShape(std::sync::Arc<[u8]>),
    /// By its name.
    Collection(String),
}

#[derive(Default)]
pub struct Stock {
    pub own: Collection,
    collections: Vec<Collection>,
    scans: Vec<Scan>,
}

struct Scan {
    errand: Errand,
    /// The path, or the key in the store.
    origin: String,
    /// Whether the user has just asked for it, rather than at an earlier launch.
    is_new: bool,
}

impl Scan {
    fn start(source: Source, is_new: bool, desk: &Desk) -> Self {
        Self { origin: source.name(), is_new, errand: Errand::start(Job::Scan(source), desk.wake.clone()) }
    }
}

/// Keeps a collection from coming back at the next launch.
fn forget(origin: &str, desk: &mut Desk) {
    desk.preferences.collections.retain(|path| path != Path::new(origin));
    let kept = desk.store.list(ZIPS).into_iter().find(|key| key == origin);
    desk.notices.check(kept.map_or(Ok(()), |key| desk.store.remove(&key)));
}

fn describe_addition(collection: &Collection) -> String {
    let added = format!("Added {} from {}.", counted(collection.shapes.len(), "shape"), collection.name);
    match collection.unreadable.len() {
        0 => added,
        files => format!("{added} {} could not be read.", counted(files, "file")),
    }
}

impl Stock {
    pub fn shapes(&self) -> impl Iterator<Item = &Shape> {
        let added = self.collections.iter().flat_map(|collection| &collection.shapes);
        self.own.shapes.iter().chain(library::built_in()).chain(added)
    }

    pub fn collections(&self) -> impl Iterator<Item = &Collection> {
        self.collections.iter()
    }

    pub fn is_scanning(&self) -> bool {
        !self.scans.is_empty()
    }

    pub fn load(&mut self, desk: &mut Desk) {
        self.load_own(desk);
        let zips = desk
            .store
            .list(ZIPS)
            .into_iter()
            .filter_map(|key| Some(Source::Bytes { bytes: desk.store.load(&key)?, name: key }));
        for source in desk.preferences.collections.iter().cloned().map(Source::Path).chain(zips) {
            self.scans.push(Scan::start(source, false, desk));
        }
    }

    fn load_own(&mut self, desk: &mut Desk) {
        self.own = Collection::new(OWN);
        for key in desk.store.list(SHAPES) {
            let bytes = desk.store.load(&key).ok_or_else(|| std::io::Error::other("it could not be read"));
            desk.notices.check(self.own.add(Path::new(&key), bytes));
        }
    }

    /// A name that is taken gets a file of its own, so no shape ever replaces another.
    pub fn add_own(&mut self, name: &str, bytes: Vec<u8>, desk: &mut Desk) {
        let stem: String =
            name.to_lowercase().chars().map(|c| if c.is_alphanumeric() { c } else { '-' }).take(40).collect();
        let taken = desk.store.list(SHAPES);
        let key = (1..)
            .map(|number| format!("{SHAPES}/{stem}-{number}.rle"))
            .find(|key| !taken.contains(key))
            .expect("some number is free");
        match desk.store.save(&key, &bytes) {
            Ok(()) => desk.notices.tell(format!("“{name}” is now in the library, under {OWN}.")),
            Err(reason) => desk.notices.warn(format!("The shape could not be saved: {reason}.")),
        }
        self.load_own(desk);
    }

    pub fn add_collection(&mut self, mut source: Source, desk: &mut Desk) {
        match &mut source {
            Source::Path(path) if path.to_str().is_some() && !desk.preferences.collections.contains(path) => {
                desk.preferences.collections.push(path.clone())
            }
            Source::Bytes { name, bytes } => {
                let key = format!("{ZIPS}/{name}");
                if let Err(reason) = desk.store.save(&key, bytes) {
                    desk.notices.tell(format!("{name} is here for this visit only: {reason}."));
                }
                *name = key;
            }
            _ => {}
        }
        self.scans.push(Scan::start(source, true, desk));
    }

    pub fn poll(&mut self, desk: &mut Desk) {
        self.scans.retain_mut(|Scan { errand, origin, is_new }| {
            errand.reports().into_iter().all(|report| {
                let collection = match report {
                    Report::Scanned(collection) => collection,
                    Report::Failed(text) if *is_new => {
                        forget(origin, desk);
                        desk.notices.warn(format!("Left out of the library: {text}"));
                        return true;
                    }
                    // Its drive may only be unplugged, so it keeps its place.
                    Report::Failed(text) => Collection::unreadable(origin, text),
                    _ => return false,
                };
                if *is_new {
                    desk.notices.tell(describe_addition(&collection));
                }
                self.collections.retain(|other| other.origin != collection.origin);
                self.collections.push(collection);
                true
            })
        });
    }

    pub fn remove(&mut self, removal: Removal, desk: &mut Desk) {
        match removal {
            Removal::OwnShape(text) => {
                let key =
                    desk.store.list(SHAPES).into_iter().find(|key| desk.store.load(key).as_deref() == Some(&text));
                desk.notices.check(key.map_or(Ok(()), |key| desk.store.remove(&key)));
                self.load_own(desk);
            }
            Removal::Collection(name) => {
                let removed = self.collections.extract_if(.., |collection| collection.name == name);
                removed.for_each(|collection| forget(&collection.origin, desk));
            }
        }
    }
}
