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
    /// Each with whether the user has just asked for it.
    scans: Vec<(Errand, bool)>,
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
            self.scans.push((Errand::start(Job::Scan(source), desk.wake.clone()), false));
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

    pub fn add_collection(&mut self, source: Source, desk: &mut Desk) {
        match &source {
            Source::Path(path) if path.to_str().is_some() && !desk.preferences.collections.contains(path) => {
                desk.preferences.collections.push(path.clone())
            }
            Source::Bytes { name, bytes } => {
                let kept = desk.store.save(&format!("{ZIPS}/{name}"), bytes);
                kept.err()
                    .into_iter()
                    .for_each(|reason| desk.notices.tell(format!("{name} is here for this visit only: {reason}.")));
            }
            _ => {}
        }
        self.scans.push((Errand::start(Job::Scan(source), desk.wake.clone()), true));
    }

    pub fn poll(&mut self, desk: &mut Desk) {
        self.scans.retain_mut(|(scan, was_asked_for)| {
            scan.reports().into_iter().all(|report| {
                match report {
                    Report::Scanned(collection) => {
                        if *was_asked_for {
                            let (shapes, unreadable) = (
                                counted(collection.shapes.len(), "shape"),
                                counted(collection.unreadable.len(), "file"),
                            );
                            let rest = if collection.unreadable.is_empty() {
                                String::new()
                            } else {
                                format!(" {unreadable} could not be read.")
                            };
                            desk.notices.tell(format!("Added {shapes} from {}.{rest}", collection.name));
                        }
                        self.collections.retain(|other| other.origin != collection.origin);
                        self.collections.push(collection);
                    }
                    Report::Failed(text) => {
                        desk.preferences.collections.retain(|path| !text.starts_with(&*path.to_string_lossy()));
                        desk.notices.warn(format!("Left out of the library: {text}"));
                    }
                    _ => return false,
                }
                true
            })
        });
    }

    pub fn remove(&mut self, removal: Removal, desk: &mut Desk) {
        let is_named = |path: &Path, name: &str| path.file_stem().is_some_and(|stem| stem == name);
        let key = match &removal {
            Removal::OwnShape(text) => {
                desk.store.list(SHAPES).into_iter().find(|key| desk.store.load(key).as_deref() == Some(text))
            }
            Removal::Collection(name) => {
                self.collections.retain(|collection| collection.name != *name);
                desk.preferences.collections.retain(|path| !is_named(path, name));
                desk.store.list(ZIPS).into_iter().find(|key| is_named(Path::new(key), name))
            }
        };
        desk.notices.check(key.map_or(Ok(()), |key| desk.store.remove(&key)));
        self.load_own(desk);
    }
}
