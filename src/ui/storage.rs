//! What the window keeps between launches. Nothing else in the window reads or writes the store.

pub use petri_workbench::storage::StorageError;

use crate::platform::Store;

const SETTINGS: &str = "settings.json";
pub const DAMAGED_SETTINGS: &str = "settings-damaged.json";
const SHAPES_FOLDER: &str = "shapes";
/// Zips are kept only where they have no path, in a browser.
const ZIPS_FOLDER: &str = "zips";

pub struct StoredFile {
    pub key: String,
    /// `None` if it could not be read.
    pub bytes: Option<Vec<u8>>,
}

#[derive(Clone)]
pub struct Storage {
    store: Store,
}

impl Storage {
    pub fn new(store: Store) -> Self {
        Self { store }
    }

    /// The runner writes autosaves and replaced dishes itself.
    pub fn for_runner(&self) -> Store {
        self.store.clone()
    }

    pub fn settings(&self) -> Option<Vec<u8>> {
        self.load(SETTINGS)
    }

    pub fn save_settings(&self, bytes: &[u8]) -> Result<(), StorageError> {
        self.save(SETTINGS, bytes)
    }

    /// Moves the settings, whose contents are `bytes`, to [`DAMAGED_SETTINGS`].
    pub fn set_settings_aside(&self, bytes: &[u8]) -> Result<(), StorageError> {
        self.save(DAMAGED_SETTINGS, bytes)?;
        self.remove(SETTINGS)
    }

    pub fn shapes(&self) -> impl Iterator<Item = StoredFile> {
        self.files_in(SHAPES_FOLDER)
    }

    /// A name that is taken gets a file of its own, so no shape ever replaces another.
    pub fn add_shape(&self, name: &str, bytes: &[u8]) -> Result<(), StorageError> {
        let stem: String =
            name.to_lowercase().chars().map(|c| if c.is_alphanumeric() { c } else { '-' }).take(40).collect();
        let taken = self.list(SHAPES_FOLDER);
        let key = (1..)
            .map(|number| format!("{SHAPES_FOLDER}/{stem}-{number}.rle"))
            .find(|key| !taken.contains(key))
            .expect("some number is free");
        self.save(&key, bytes)
    }

    /// Removes the shape with this text, if it is still there.
    pub fn remove_shape(&self, text: &[u8]) -> Result<(), StorageError> {
        match self.shapes().find(|shape| shape.bytes.as_deref() == Some(text)) {
            Some(shape) => self.remove(&shape.key),
            None => Ok(()),
        }
    }

    pub fn zips(&self) -> impl Iterator<Item = StoredFile> {
        self.files_in(ZIPS_FOLDER)
    }

    pub fn zip_key(name: &str) -> String {
        format!("{ZIPS_FOLDER}/{name}")
    }

    pub fn add_zip(&self, name: &str, bytes: &[u8]) -> Result<(), StorageError> {
        self.save(&Self::zip_key(name), bytes)
    }

    /// Does nothing unless the key is a stored zip's.
    pub fn remove_zip(&self, key: &str) -> Result<(), StorageError> {
        let is_stored = self.list(ZIPS_FOLDER).iter().any(|stored| stored == key);
        if is_stored { self.remove(key) } else { Ok(()) }
    }

    fn files_in(&self, folder: &'static str) -> impl Iterator<Item = StoredFile> {
        self.list(folder).into_iter().map(|key| StoredFile { bytes: self.load(&key), key })
    }

    fn load(&self, key: &str) -> Option<Vec<u8>> {
        self.store.read(key).ok()?
    }

    fn list(&self, folder: &str) -> Vec<String> {
        self.store.keys(folder).unwrap_or_default()
    }

    fn save(&self, key: &str, bytes: &[u8]) -> Result<(), StorageError> {
        self.store.write(key, bytes)
    }

    fn remove(&self, key: &str) -> Result<(), StorageError> {
        self.store.delete(key)
    }
}
