//! What a page leaves for the next one in its tab. Session storage outlasts a reload, and is written at once.

use petri_engine::Generation;
use serde::{Deserialize, Serialize};

use super::window;

const KEY: &str = "petri/tab";

#[derive(Serialize, Deserialize)]
pub struct TabNote {
    pub autosave_key: String,
    pub state: TabState,
}

#[derive(Serialize, Deserialize)]
pub enum TabState {
    Open,
    /// With the generation on screen, if running the autosave leads there.
    Left(Option<Generation>),
}

impl TabNote {
    pub fn read() -> Option<Self> {
        let text = window().session_storage().ok()??.get_item(KEY).ok()??;
        serde_json::from_str(&text).ok()
    }

    /// Without a note, a reloaded tab counts as a new one.
    pub fn write(&self) {
        if let Ok(Some(storage)) = window().session_storage() {
            _ = storage.set_item(KEY, &serde_json::to_string(self).expect("a note is plain data"));
        }
    }
}
