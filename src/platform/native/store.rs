//! What is kept between launches, as files in one folder.

use std::fs::{self, File, TryLockError};
use std::io::ErrorKind;
use std::path::PathBuf;
use std::sync::Arc;

use super::{list_folder, read_file, write_file};

#[derive(Clone)]
pub struct Store {
    folder: PathBuf,
    /// Each running copy of Petri locks its own autosave, so that none writes over another's.
    slot: usize,
    _lock: Option<Arc<File>>,
}

fn autosave_key(slot: usize) -> String {
    format!("autosave-{slot}.petri.gz")
}

fn lock_key(slot: usize) -> String {
    format!("autosave-{slot}.lock")
}

impl Store {
    /// In `PETRI_HOME`, or else where the system keeps applications' data.
    pub fn usual_folder() -> PathBuf {
        let system = || Some(directories::ProjectDirs::from("", "", "Petri")?.data_dir().to_owned());
        std::env::var_os("PETRI_HOME").map(PathBuf::from).or_else(system).unwrap_or_else(|| ".petri".into())
    }

    /// A folder that cannot be written shows itself when something is saved.
    pub fn open(folder: PathBuf) -> Self {
        let claim = |slot: usize| {
            let lock = fs::create_dir_all(&folder).and_then(|()| File::create(folder.join(lock_key(slot)))).ok();
            let is_taken = lock.as_ref().is_some_and(|lock| matches!(lock.try_lock(), Err(TryLockError::WouldBlock)));
            (!is_taken).then(|| (slot, lock.map(Arc::new)))
        };
        let (slot, _lock) = (1..).find_map(claim).expect("some slot is free");
        Self { folder, slot, _lock }
    }

    pub fn autosave_key(&self) -> String {
        autosave_key(self.slot)
    }

    /// Those of other copies of Petri, running or not.
    pub fn other_autosaves(&self) -> Vec<String> {
        let slots = (1..).take_while(|&slot| self.folder.join(lock_key(slot)).exists());
        slots.filter(|&slot| slot != self.slot).map(autosave_key).filter(|key| self.folder.join(key).exists()).collect()
    }

    pub fn load(&self, key: &str) -> Option<Vec<u8>> {
        read_file(&self.folder.join(key)).ok()
    }

    pub fn save(&self, key: &str, bytes: &[u8]) -> Result<(), String> {
        let path = self.folder.join(key);
        let saved = match File::open(&path) {
            // What could not be loaded may still hold the user's work.
            Err(error) if error.kind() != ErrorKind::NotFound => Err(error),
            _ => fs::create_dir_all(path.parent().unwrap_or(&path))
                .and_then(|()| write_file(&path, |file| file.write_all(bytes))),
        };
        saved.map_err(|error| format!("{}: {error}", path.display()))
    }

    pub fn remove(&self, key: &str) -> Result<(), String> {
        fs::remove_file(self.folder.join(key)).map_err(|error| format!("{key}: {error}"))
    }

    /// The keys in a folder, in order.
    pub fn list(&self, folder: &str) -> Vec<String> {
        list_folder(&self.folder.join(folder))
            .unwrap_or_default()
            .into_iter()
            .map(|(name, _)| format!("{folder}/{name}"))
            .collect()
    }
}
