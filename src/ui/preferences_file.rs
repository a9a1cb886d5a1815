//! Storing the preferences. Other copies of Petri share the file, so each stores only what it has changed.

use serde_json::{Value, json};

use super::preferences::Preferences;
use super::storage::{DAMAGED_SETTINGS, Storage, StorageError};

#[derive(Debug, thiserror::Error)]
pub enum PreferencesError {
    #[error("The stored settings are damaged at line {line}. They have been set aside as {DAMAGED_SETTINGS}.")]
    SetAside { line: usize },
    #[error("The stored settings are damaged at line {line}. They could not be set aside: {cause}.")]
    NotSetAside { line: usize, cause: StorageError },
    #[error("Settings cannot be kept: {0}.")]
    NotStored(StorageError),
}

#[derive(Default)]
pub struct PreferencesFile {
    /// This copy's preferences when they were last loaded or stored.
    stored: Preferences,
    /// When storing was last tried, so that a failure is not repeated in every frame.
    tried: Preferences,
}

impl PreferencesFile {
    pub fn load(&mut self, storage: &Storage) -> Result<Preferences, PreferencesError> {
        self.stored = read(storage)?.unwrap_or_default();
        self.tried = self.stored.clone();
        Ok(self.stored.clone())
    }

    pub fn save_changes(&mut self, now: &Preferences, storage: &Storage) -> Result<(), PreferencesError> {
        if *now == self.tried {
            return Ok(());
        }
        self.tried = now.clone();
        match read(storage) {
            Ok(found) => self.write(found, now, storage),
            // Damaged settings that are still there must not be written over.
            Err(damage) if storage.settings().is_some() => Err(damage),
            Err(damage) => {
                self.write(None, now, storage)?;
                Err(damage)
            }
        }
    }

    /// Stores this copy's changes over what was `found` in the file.
    fn write(
        &mut self,
        found: Option<Preferences>,
        now: &Preferences,
        storage: &Storage,
    ) -> Result<(), PreferencesError> {
        let mut merged = json!(found.as_ref().unwrap_or(&self.stored));
        apply_changes(&mut merged, &json!(self.stored), &json!(now));
        storage.save_settings(format!("{merged:#}").as_bytes()).map_err(PreferencesError::NotStored)?;
        self.stored = now.clone();
        Ok(())
    }
}

/// Settings that cannot be read are set aside, so that the next ones do not replace them.
fn read(storage: &Storage) -> Result<Option<Preferences>, PreferencesError> {
    let Some(bytes) = storage.settings() else { return Ok(None) };
    serde_json::from_slice(&bytes).map_err(|error| {
        let line = error.line();
        match storage.set_settings_aside(&bytes) {
            Ok(()) => PreferencesError::SetAside { line },
            Err(cause) => PreferencesError::NotSetAside { line, cause },
        }
    })
}

/// Makes in `stored` the changes that lead from `before` to `now`. Lists gain and lose single items.
fn apply_changes(stored: &mut Value, before: &Value, now: &Value) {
    if before == now {
        return;
    }
    match (stored, before, now) {
        // Objects with other keys are other variants of an enum, and do not mix.
        (Value::Object(stored), _, Value::Object(now)) if stored.keys().eq(now.keys()) => {
            for (key, now) in now {
                apply_changes(&mut stored[key], &before[key], now);
            }
        }
        (Value::Array(stored), Value::Array(before), Value::Array(now)) => {
            let own = now.iter().filter(|item| stored.contains(item) || !before.contains(item));
            let others = stored.iter().filter(|item| !now.contains(item) && !before.contains(item));
            *stored = own.chain(others).cloned().collect();
        }
        (stored, ..) => *stored = now.clone(),
    }
}
