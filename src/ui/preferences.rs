//! The settings that come back at the next launch.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::platform::Store;
use crate::render::Theme;
use crate::workbench::Options;

const KEY: &str = "settings.json";
const DAMAGED_KEY: &str = "settings-damaged.json";
const MOST_RECENT_FILES: usize = 10;
const MOST_RECENT_SHAPES: usize = 6;

/// A missing key takes its default, so new ones can be added freely.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Preferences {
    pub options: Options,
    pub theme: Theme,
    pub is_dark: bool,
    pub shows_library: bool,
    pub shows_findings: bool,
    pub has_log_population: bool,
    pub has_log_time: bool,
    /// Keys of shapes.
    pub favourites: Vec<String>,
    pub recent_shapes: Vec<String>,
    pub recent_files: Vec<PathBuf>,
    /// Folders and zips in the library.
    pub collections: Vec<PathBuf>,
    /// Where the web version is hosted, for links copied on the desktop.
    pub site: String,
}

impl Default for Preferences {
    fn default() -> Self {
        Self {
            options: Options::default(),
            theme: Theme::default(),
            is_dark: true,
            shows_library: true,
            shows_findings: true,
            has_log_population: false,
            has_log_time: false,
            favourites: Vec::new(),
            recent_shapes: Vec::new(),
            recent_files: Vec::new(),
            collections: Vec::new(),
            site: "http://localhost:8080/".into(),
        }
    }
}

fn move_to_front<T: PartialEq>(list: &mut Vec<T>, item: T, most: usize) {
    list.retain(|other| *other != item);
    list.insert(0, item);
    list.truncate(most);
}

/// Makes in `stored` the changes that lead from `before` to `now`. Lists gain and lose single items.
fn apply_changes(stored: &mut Value, before: &Value, now: &Value) {
    match (stored, before, now) {
        _ if before == now => {}
        (Value::Object(stored), _, Value::Object(now)) => {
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

impl Preferences {
    /// Settings that cannot be read are set aside, so that the next ones do not replace them.
    pub fn load(store: &Store) -> Result<Self, String> {
        let Some(bytes) = store.load(KEY) else { return Ok(Self::default()) };
        serde_json::from_slice(&bytes).map_err(|error| {
            let outcome = match store.save(DAMAGED_KEY, &bytes).and_then(|()| store.remove(KEY)) {
                Ok(()) => format!("They have been set aside as {DAMAGED_KEY}"),
                Err(reason) => format!("They could not be set aside: {reason}"),
            };
            format!("The stored settings cannot be read: {error}. {outcome}.")
        })
    }

    /// Stores only what has changed, since another copy of Petri may have stored changes of its own.
    pub fn save_changes(&self, before: &Self, store: &Store) -> Result<(), String> {
        let mut stored = json!(Self::load(store)?);
        apply_changes(&mut stored, &json!(before), &json!(self));
        store
            .save(KEY, format!("{stored:#}").as_bytes())
            .map_err(|reason| format!("Settings cannot be kept: {reason}."))
    }

    pub fn note_file(&mut self, path: PathBuf) {
        // JSON holds only Unicode paths.
        if let Some(path) = std::path::absolute(path).ok().filter(|path| path.to_str().is_some()) {
            move_to_front(&mut self.recent_files, path, MOST_RECENT_FILES);
        }
    }

    pub fn note_shape(&mut self, key: String) {
        move_to_front(&mut self.recent_shapes, key, MOST_RECENT_SHAPES);
    }
}
