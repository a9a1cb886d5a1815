//! What is kept between launches, as files in one folder.

use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use petri_engine::Generation;
use petri_workbench::storage::{OtherAutosave, Storage, StorageError, TabId, tabs_folder};

use super::{list_folder, write_file};

#[derive(Clone)]
pub struct Store {
    folder: PathBuf,
    /// Each running copy of Petri locks its own autosave, so that none writes over another's.
    slot: usize,
    _lock: Option<Arc<File>>,
}

enum Claim {
    Taken,
    /// With no lock if the folder cannot be written, which shows itself when something is saved.
    Ours(Option<File>),
}

fn autosave_key(slot: usize) -> String {
    format!("autosave-{slot}.petri.gz")
}

fn lock_path(folder: &Path, slot: usize) -> PathBuf {
    folder.join(format!("autosave-{slot}.lock"))
}

fn claim(folder: &Path, slot: usize) -> Claim {
    let Ok(lock) = File::create(lock_path(folder, slot)) else { return Claim::Ours(None) };
    match lock.try_lock() {
        Err(TryLockError::WouldBlock) => Claim::Taken,
        _ => Claim::Ours(Some(lock)),
    }
}

impl Store {
    /// In `PETRI_HOME`, or else where the system keeps applications' data.
    pub fn usual_folder() -> PathBuf {
        let system = || Some(directories::ProjectDirs::from("", "", "Petri")?.data_dir().to_owned());
        std::env::var_os("PETRI_HOME").map(PathBuf::from).or_else(system).unwrap_or_else(|| ".petri".into())
    }

    pub fn open(folder: PathBuf) -> Self {
        _ = fs::create_dir_all(&folder);
        let mut slot = 1;
        loop {
            match claim(&folder, slot) {
                Claim::Taken => slot += 1,
                Claim::Ours(lock) => return Self { folder, slot, _lock: lock.map(Arc::new) },
            }
        }
    }

    /// A desktop program is told before it ends, so its autosave is of the generation that it showed.
    pub fn generation_left_at(&self) -> Option<Generation> {
        None
    }

    /// What earlier versions stored is read where it is.
    pub fn upgrade_failure(&self) -> Option<&StorageError> {
        None
    }

    /// Does some work with the store, at once.
    pub fn in_turn(&self, work: impl Future<Output = ()> + 'static) {
        pollster::block_on(work);
    }

    pub fn read(&self, key: &str) -> Result<Option<Vec<u8>>, StorageError> {
        match fs::read(self.folder.join(key)) {
            Ok(bytes) => Ok(Some(bytes)),
            Err(error) if is_absence(&error) => Ok(None),
            Err(error) => Err(self.failure(key, error)),
        }
    }

    pub fn write(&self, key: &str, bytes: &[u8]) -> Result<(), StorageError> {
        write_in_its_folder(&self.folder.join(key), bytes).map_err(|error| self.failure(key, error))
    }

    pub fn delete(&self, key: &str) -> Result<(), StorageError> {
        match fs::remove_file(self.folder.join(key)) {
            Err(error) if !is_absence(&error) => Err(self.failure(key, error)),
            _ => Ok(()),
        }
    }

    /// The keys in a folder, in order.
    pub fn keys(&self, folder: &str) -> Result<Vec<String>, StorageError> {
        match list_folder(&self.folder.join(folder)) {
            Ok(entries) => Ok(entries.iter().map(|entry| format!("{folder}/{}", entry.name.display())).collect()),
            Err(error) if is_absence(&error) => Ok(Vec::new()),
            Err(error) => Err(self.failure(folder, error)),
        }
    }

    /// The keys of the dishes that a copy of Petri has autosaved.
    fn dishes_of(&self, slot: usize) -> Result<Vec<String>, StorageError> {
        let first = autosave_key(slot);
        let mut keys = self.keys(&tabs_folder(&first))?;
        keys.retain(|key| TabId::from_key(key).is_some());
        if self.folder.join(&first).exists() {
            keys.insert(0, first);
        }
        Ok(keys)
    }

    fn failure(&self, key: &str, error: io::Error) -> StorageError {
        StorageError::System { place: self.folder.join(key).display().to_string(), reason: error.to_string() }
    }
}

fn is_absence(error: &io::Error) -> bool {
    matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory)
}

fn write_in_its_folder(path: &Path, bytes: &[u8]) -> io::Result<()> {
    // What cannot be opened was not loaded, and may still hold the user's work.
    if let Err(error) = File::open(path)
        && error.kind() != ErrorKind::NotFound
    {
        return Err(error);
    }
    if let Some(folder) = path.parent() {
        fs::create_dir_all(folder)?;
    }
    write_file(path, |file| file.write_all(bytes))
}

impl Storage for Store {
    async fn load(&self, key: &str) -> Result<Option<Vec<u8>>, StorageError> {
        self.read(key)
    }

    async fn save(&self, key: &str, bytes: &[u8]) -> Result<(), StorageError> {
        self.write(key, bytes)
    }

    async fn remove(&self, key: &str) -> Result<(), StorageError> {
        self.delete(key)
    }

    async fn list(&self, folder: &str) -> Result<Vec<String>, StorageError> {
        self.keys(folder)
    }

    fn autosave_key(&self) -> String {
        autosave_key(self.slot)
    }

    async fn other_autosaves(&self) -> Result<Vec<OtherAutosave>, StorageError> {
        let mut others = Vec::new();
        for slot in (1..).take_while(|&slot| lock_path(&self.folder, slot).exists()) {
            if slot != self.slot {
                let is_open = matches!(claim(&self.folder, slot), Claim::Taken);
                others.extend(self.dishes_of(slot)?.into_iter().map(|key| OtherAutosave { key, is_open }));
            }
        }
        Ok(others)
    }
}
