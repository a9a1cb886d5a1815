//! What is kept between visits, in the browser's local storage.

use std::cell::RefCell;
use std::rc::Rc;

use base64::{Engine, prelude::BASE64_STANDARD};
use web_sys::Storage;

use crate::platform::keeping::{now, replaced_key};

/// Other sites may share the origin.
const PREFIX: &str = "petri/";
const AUTOSAVE: &str = "autosave.petri.gz";
/// Holds the `refuge` of the tab that wrote the autosave.
const REFUGE: &str = "autosave-refuge";

#[derive(Clone)]
pub struct Store {
    /// The autosave as this tab last saw it. Tabs share the storage, and must not write over each other's work.
    own_autosave: Rc<RefCell<Option<String>>>,
    /// Where another tab is to move this one's autosave, among the replaced dishes. Each tab has one place there.
    refuge: String,
}

impl Default for Store {
    fn default() -> Self {
        Self { own_autosave: Rc::default(), refuge: replaced_key(now()) }
    }
}

fn storage() -> Result<Storage, String> {
    web_sys::window()
        .and_then(|window| window.local_storage().ok()?)
        .ok_or_else(|| "the browser denies this page its storage".into())
}

fn get(key: &str) -> Option<String> {
    storage().ok()?.get_item(&format!("{PREFIX}{key}")).ok()?
}

fn set(key: &str, text: &str) -> Result<(), String> {
    storage()?.set_item(&format!("{PREFIX}{key}"), text).map_err(|_| "the browser's storage is full".into())
}

impl Store {
    pub fn autosave_key(&self) -> String {
        AUTOSAVE.into()
    }

    /// Another tab's autosave is moved among the replaced dishes before it is written over.
    pub fn other_autosaves(&self) -> Vec<String> {
        Vec::new()
    }

    pub fn load(&self, key: &str) -> Option<Vec<u8>> {
        let text = get(key)?;
        if key == AUTOSAVE {
            self.own_autosave.replace(Some(text.clone()));
        }
        // Damaged text is passed on as it is, for the reader to refuse.
        Some(BASE64_STANDARD.decode(&text).unwrap_or_else(|_| text.into()))
    }

    pub fn save(&self, key: &str, bytes: &[u8]) -> Result<(), String> {
        let text = BASE64_STANDARD.encode(bytes);
        if key != AUTOSAVE {
            return set(key, &text);
        }
        if let Some(other_tabs) = get(key).filter(|stored| Some(stored) != self.own_autosave.borrow().as_ref()) {
            set(&get(REFUGE).unwrap_or_else(|| replaced_key(now())), &other_tabs)?;
        }
        set(key, &text)?;
        self.own_autosave.replace(Some(text));
        set(REFUGE, &self.refuge)
    }

    pub fn remove(&self, key: &str) -> Result<(), String> {
        storage()?.remove_item(&format!("{PREFIX}{key}")).map_err(|_| format!("{key} could not be removed"))
    }

    /// The keys in a folder, in order.
    pub fn list(&self, folder: &str) -> Vec<String> {
        let Ok(storage) = storage() else { return Vec::new() };
        let keys = (0..storage.length().unwrap_or(0))
            .filter_map(|index| Some(storage.key(index).ok()??.strip_prefix(PREFIX)?.to_owned()));
        let mut keys: Vec<_> =
            keys.filter(|key| key.strip_prefix(folder).is_some_and(|name| name.starts_with('/'))).collect();
        keys.sort();
        keys
    }
}
