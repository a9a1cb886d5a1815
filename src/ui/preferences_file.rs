//! Storing the preferences. Other copies of Petri share the file, so each stores only what it has changed.

use petri_workbench::protocol::{Notice, Topic};
use petri_workbench::storage::Storage as _;
use serde_json::{Value, json};

use super::notices::Notices;
use super::preferences::Preferences;
use super::state::UiState;
use super::storage::{Reply, Storage, StorageError};
use crate::platform::Store;

const SETTINGS: &str = "settings.json";
const DAMAGED_SETTINGS: &str = "settings-damaged.json";

#[derive(Debug, thiserror::Error)]
enum PreferencesError {
    #[error("The stored settings are damaged at line {line}. They could not be set aside: {cause}.")]
    NotSetAside { line: usize, cause: StorageError },
    #[error("Settings cannot be kept: {0}.")]
    Storage(#[from] StorageError),
}

#[derive(Debug, thiserror::Error)]
#[error("The stored settings are damaged at line {line}. They have been set aside as {DAMAGED_SETTINGS}.")]
struct SetAside {
    line: usize,
}

/// What was in the file.
#[derive(Default)]
struct Found {
    preferences: Option<Preferences>,
    damage: Option<SetAside>,
}

enum State {
    Loading(Reply<Result<Found, PreferencesError>>),
    Idle,
    Storing(Reply<Result<Option<SetAside>, PreferencesError>>),
}

pub struct PreferencesFile {
    state: State,
    /// This copy's preferences when they were last loaded or stored.
    stored: Preferences,
    /// When storing was last tried, so that a failure is not repeated in every frame.
    tried: Preferences,
}

impl PreferencesFile {
    /// [`Self::poll`] delivers the preferences.
    pub fn load(storage: &Storage) -> Self {
        Self { state: State::Loading(storage.ask(read)), stored: Preferences::default(), tried: Preferences::default() }
    }

    pub fn poll(&mut self, state: &mut UiState) {
        match &self.state {
            State::Loading(reply) => {
                let Some(outcome) = reply.take() else { return };
                self.note_loaded(outcome, &mut state.notices);
                state.preferences = self.stored.clone();
            }
            State::Storing(reply) => {
                let Some(outcome) = reply.take() else { return };
                self.note_stored(outcome, &mut state.notices);
            }
            State::Idle => {}
        }
        self.state = State::Idle;
    }

    pub fn save_changes(&mut self, state: &mut UiState) {
        self.poll(state);
        if !matches!(self.state, State::Idle) || state.preferences == self.tried {
            return;
        }
        self.tried = state.preferences.clone();
        let before = self.stored.clone();
        let now = self.tried.clone();
        self.state = State::Storing(state.storage.ask(async move |store| write_changes(&before, &now, store).await));
    }

    fn note_loaded(&mut self, outcome: Result<Found, PreferencesError>, notices: &mut Notices) {
        match outcome {
            Ok(Found { preferences, damage }) => {
                self.stored = preferences.unwrap_or_default();
                self.tried = self.stored.clone();
                tell_of(damage, notices);
            }
            // The autosave's notice says so.
            Err(PreferencesError::Storage(StorageError::Denied)) => {}
            Err(error) => notices.add(Notice::problem(Topic::Settings, error)),
        }
    }

    fn note_stored(&mut self, outcome: Result<Option<SetAside>, PreferencesError>, notices: &mut Notices) {
        match outcome {
            Ok(damage) => {
                self.stored = self.tried.clone();
                notices.resolve(Topic::Settings);
                tell_of(damage, notices);
            }
            Err(error) => notices.add(Notice::problem(Topic::Settings, error)),
        }
    }
}

fn tell_of(damage: Option<SetAside>, notices: &mut Notices) {
    if let Some(damage) = damage {
        notices.add(Notice::problem(Topic::Mishap, damage));
    }
}

/// Settings that cannot be read are set aside, so that the next ones do not replace them.
async fn read(store: &Store) -> Result<Found, PreferencesError> {
    let Some(bytes) = store.load(SETTINGS).await? else { return Ok(Found::default()) };
    let line = match serde_json::from_slice(&bytes) {
        Ok(preferences) => return Ok(Found { preferences, damage: None }),
        Err(error) => error.line(),
    };
    set_aside(&bytes, store).await.map_err(|cause| PreferencesError::NotSetAside { line, cause })?;
    Ok(Found { preferences: None, damage: Some(SetAside { line }) })
}

async fn set_aside(settings: &[u8], store: &Store) -> Result<(), StorageError> {
    store.save(DAMAGED_SETTINGS, settings).await?;
    store.remove(SETTINGS).await
}

/// Stores this copy's changes over what is in the file.
async fn write_changes(
    before: &Preferences,
    now: &Preferences,
    store: &Store,
) -> Result<Option<SetAside>, PreferencesError> {
    let found = read(store).await?;
    let mut merged = json!(found.preferences.as_ref().unwrap_or(before));
    apply_changes(&mut merged, &json!(before), &json!(now));
    store.save(SETTINGS, format!("{merged:#}").as_bytes()).await?;
    Ok(found.damage)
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
