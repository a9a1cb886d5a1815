//! What the window keeps between launches. Nothing else in the window reads or writes the store.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::sync::mpsc::{self, Receiver};

use petri_workbench::library::OwnRules;
pub use petri_workbench::storage::StorageError;
use petri_workbench::storage::{Storage as _, load_own_rules};

use crate::platform::{Store, Waker};

const SHAPES_FOLDER: &str = "shapes";
/// Zips are kept only where they have no path, in a browser.
const ZIPS_FOLDER: &str = "zips";
const LONGEST_SHAPE_STEM: usize = 40;

pub struct StoredFile {
    pub key: String,
    pub bytes: Result<Vec<u8>, StorageError>,
}

pub type Listing = Result<Vec<StoredFile>, StorageError>;

/// On the desktop it is there at once, and in a browser a moment later.
pub struct Reply<T>(Receiver<T>);

impl<T> Reply<T> {
    pub fn take(&self) -> Option<T> {
        self.0.try_recv().ok()
    }
}

#[derive(Clone)]
pub struct Storage {
    store: Store,
    wake: Waker,
}

impl Storage {
    pub fn new(store: Store, wake: Waker) -> Self {
        Self { store, wake }
    }

    /// The runner writes autosaves and replaced dishes itself.
    pub fn for_runner(&self) -> Store {
        self.store.clone()
    }

    /// Does some work with the store, after all that was asked before.
    pub fn ask<T: 'static>(&self, work: impl AsyncFnOnce(&Store) -> T + 'static) -> Reply<T> {
        let (sender, receiver) = mpsc::channel();
        let Self { store, wake } = self.clone();
        self.store.in_turn(async move {
            _ = sender.send(work(&store).await);
            wake();
        });
        Reply(receiver)
    }

    pub fn shapes(&self) -> Reply<Listing> {
        self.ask(async |store| files_in(SHAPES_FOLDER, store).await)
    }

    /// A name that is taken gets a file of its own, so no shape ever replaces another.
    pub fn add_shape(&self, name: &str, text: Vec<u8>) -> Reply<Result<(), StorageError>> {
        let plain = |c: char| if c.is_alphanumeric() { c } else { '-' };
        let stem: String = name.to_lowercase().chars().map(plain).take(LONGEST_SHAPE_STEM).collect();
        self.ask(async move |store| {
            let taken = store.list(SHAPES_FOLDER).await?;
            let key = (1..)
                .map(|number| format!("{SHAPES_FOLDER}/{stem}-{number}.rle"))
                .find(|key| !taken.contains(key))
                .expect("some number is free");
            store.save(&key, &text).await
        })
    }

    /// Removes the shape with this text, if it is still there.
    pub fn remove_shape(&self, text: Vec<u8>) -> Reply<Result<(), StorageError>> {
        self.ask(async move |store| {
            let shapes = files_in(SHAPES_FOLDER, store).await?;
            match shapes.iter().find(|shape| shape.bytes.as_ref() == Ok(&text)) {
                Some(shape) => store.remove(&shape.key).await,
                None => Ok(()),
            }
        })
    }

    /// The runner adds to them itself.
    pub fn rules(&self) -> Reply<OwnRules> {
        self.ask(async |store| load_own_rules(store).await)
    }

    pub fn zips(&self) -> Reply<Listing> {
        self.ask(async |store| files_in(ZIPS_FOLDER, store).await)
    }

    pub fn add_zip(&self, key: ZipKey, bytes: Vec<u8>) -> Reply<Result<(), StorageError>> {
        self.ask(async move |store| store.save(&key.0, &bytes).await)
    }

    pub fn remove_zip(&self, key: ZipKey) -> Reply<Result<(), StorageError>> {
        self.ask(async move |store| store.remove(&key.0).await)
    }
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ZipKey(pub String);

impl ZipKey {
    /// It depends on the contents, so that no zip replaces another of the same name.
    pub fn new(file_name: &str, bytes: &[u8]) -> Self {
        let digest = BuildHasherDefault::<DefaultHasher>::default().hash_one(bytes);
        Self(format!("{ZIPS_FOLDER}/{digest:016x}/{file_name}"))
    }

    pub fn file_name(&self) -> &str {
        self.0.rsplit_once('/').map_or(&self.0, |(_, name)| name)
    }
}

async fn files_in(folder: &str, store: &Store) -> Listing {
    let mut files = Vec::new();
    for key in store.list(folder).await? {
        if let Some(bytes) = store.load(&key).await.transpose() {
            files.push(StoredFile { key, bytes });
        }
    }
    Ok(files)
}
