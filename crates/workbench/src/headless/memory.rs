//! A clock, files and storage that live in memory, and that fail when they are told to.

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, MutexGuard};
use std::time::Duration;

use crate::clock::{Clock, Instant};
use crate::host::{FileSystem, Fingerprint};
use crate::storage::{OtherAutosave, Storage, StorageError};

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().expect("nothing panics while it holds the lock")
}

#[derive(Default)]
pub struct ManualClock {
    elapsed: Mutex<Duration>,
}

impl ManualClock {
    pub fn advance(&self, time: Duration) {
        *lock(&self.elapsed) += time;
    }
}

impl Clock for ManualClock {
    fn now(&self) -> Instant {
        Instant::after_start(self.date())
    }

    fn date(&self) -> Duration {
        *lock(&self.elapsed)
    }
}

#[derive(Default)]
pub struct MemoryFiles {
    files: Mutex<BTreeMap<PathBuf, Vec<u8>>>,
    is_full: AtomicBool,
}

impl MemoryFiles {
    pub fn set_full(&self, is_full: bool) {
        self.is_full.store(is_full, Ordering::Relaxed);
    }
}

impl FileSystem for MemoryFiles {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        lock(&self.files).get(path).cloned().ok_or(io::ErrorKind::NotFound.into())
    }

    fn write(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        if self.is_full.load(Ordering::Relaxed) {
            return Err(io::ErrorKind::StorageFull.into());
        }
        lock(&self.files).insert(path.into(), bytes.into());
        Ok(())
    }

    fn identity(&self, path: &Path) -> PathBuf {
        path.into()
    }

    fn fingerprint(&self, path: &Path) -> Option<Fingerprint> {
        lock(&self.files).get(path).map(Fingerprint::of)
    }

    fn files_under(&self, folder: &Path) -> Option<Box<dyn Iterator<Item = PathBuf>>> {
        let files = lock(&self.files);
        let inside: Vec<_> = files.keys().filter(|path| path.starts_with(folder) && *path != folder).cloned().collect();
        if inside.is_empty() { None } else { Some(Box::new(inside.into_iter())) }
    }
}

#[derive(Default)]
pub struct MemoryStorage {
    entries: Mutex<BTreeMap<String, Vec<u8>>>,
    failure: Mutex<Option<StorageError>>,
}

impl MemoryStorage {
    /// A storage that is [full](StorageError::Full) can still be read and emptied. Other failures stop everything.
    pub fn fail_with(&self, failure: Option<StorageError>) {
        *lock(&self.failure) = failure;
    }

    pub fn get(&self, key: &str) -> Option<Vec<u8>> {
        lock(&self.entries).get(key).cloned()
    }

    pub fn put(&self, key: &str, bytes: &[u8]) {
        lock(&self.entries).insert(key.into(), bytes.into());
    }

    pub fn keys(&self) -> Vec<String> {
        lock(&self.entries).keys().cloned().collect()
    }

    fn check_readable(&self) -> Result<(), StorageError> {
        match lock(&self.failure).clone() {
            None | Some(StorageError::Full) => Ok(()),
            Some(failure) => Err(failure),
        }
    }
}

impl Storage for MemoryStorage {
    async fn load(&self, key: &str) -> Result<Option<Vec<u8>>, StorageError> {
        self.check_readable()?;
        Ok(self.get(key))
    }

    async fn save(&self, key: &str, bytes: &[u8]) -> Result<(), StorageError> {
        if let Some(failure) = lock(&self.failure).clone() {
            return Err(failure);
        }
        self.put(key, bytes);
        Ok(())
    }

    async fn remove(&self, key: &str) -> Result<(), StorageError> {
        self.check_readable()?;
        lock(&self.entries).remove(key);
        Ok(())
    }

    async fn list(&self, folder: &str) -> Result<Vec<String>, StorageError> {
        self.check_readable()?;
        let prefix = format!("{folder}/");
        Ok(self.keys().into_iter().filter(|key| key.starts_with(&prefix)).collect())
    }

    fn autosave_key(&self) -> String {
        "autosave-1.petri.gz".into()
    }

    async fn other_autosaves(&self) -> Result<Vec<OtherAutosave>, StorageError> {
        Ok(Vec::new())
    }
}
