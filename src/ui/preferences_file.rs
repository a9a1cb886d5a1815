//! Storing the preferences. Other copies of Petri share the file, so each stores only what it has changed.

use serde_json::{Value, json};

use super::preferences::Preferences;
use crate::platform::Store;

const KEY: &str = "settings.json";
const DAMAGED_KEY: &str = "settings-damaged.json";

#[derive(Default)]
pub struct PreferencesFile {
    /// This copy's preferences when they were last loaded or stored.
    stored: Preferences,
    /// When storing was last tried, so that a failure is not repeated in every frame.
    tried: Preferences,
}

impl PreferencesFile {
    pub fn load(&mut self, store: &Store) -> Result<Preferences, String> {
        self.stored = read(store)?.unwrap_or_default();
        self.tried = self.stored.clone();
        Ok(self.stored.clone())
    }

    pub fn save_changes(&mut self, now: &Preferences, store: &Store) -> Result<(), String> {
        if *now == self.tried {
            return Ok(());
        }
        self.tried = now.clone();
        let found = read(store);
        let mut merged = match &found {
            Ok(Some(found)) => json!(found),
            // Damaged settings that could not be set aside are still there.
            Err(problem) if store.load(KEY).is_some() => return Err(problem.clone()),
            _ => json!(self.stored),
        };
        apply_changes(&mut merged, &json!(self.stored), &json!(now));
        store
            .save(KEY, format!("{merged:#}").as_bytes())
            .map_err(|reason| format!("Settings cannot be kept: {reason}."))?;
        self.stored = now.clone();
        found.map(drop)
    }
}

/// Settings that cannot be read are set aside, so that the next ones do not replace them.
fn read(store: &Store) -> Result<Option<Preferences>, String> {
    let Some(bytes) = store.load(KEY) else { return Ok(None) };
    serde_json::from_slice(&bytes).map_err(|error| {
        let outcome = match store.save(DAMAGED_KEY, &bytes).and_then(|()| store.remove(KEY)) {
            Ok(()) => format!("They have been set aside as {DAMAGED_KEY}"),
            Err(reason) => format!("They could not be set aside: {reason}"),
        };
        format!("The stored settings are damaged at line {}. {outcome}.", error.line())
    })
}

/// Makes in `stored` the changes that lead from `before` to `now`. Lists gain and lose single items.
fn apply_changes(stored: &mut Value, before: &Value, now: &Value) {
    match (stored, before, now) {
        _ if before == now => {}
        // Objects with other keys are other variants of an enum, and do not mix.
        (Value::Object(stored), _, Value::Object(now)) if stored.keys().eq(now.keys()) => {
            now.iter().for_each(|(key, now)| apply_changes(&mut stored[key], &before[key], now))
        }
        (Value::Array(stored), Value::Array(before), Value::Array(now)) => {
            let own = now.iter().filter(|item| stored.contains(item) || !before.contains(item));
            let others = stored.iter().filter(|item| !now.contains(item) && !before.contains(item));
            *stored = own.chain(others).cloned().collect();
        }
        (stored, ..) => *stored = now.clone(),
    }
}
