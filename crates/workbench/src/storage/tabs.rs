//! Where each tab of a window is autosaved.
//!
//! ```text
//! autosave-1.petri.gz                        the window's first tab, unless that has been closed
//! tabs/autosave-1/1799064898544.petri.gz     each later one
//! tabs/autosave-1/arrangement.json           their order
//! ```
//!
//! The dishes that are there say which tabs there are, so a lost or outdated arrangement loses no work.

use std::time::Duration;

use petri_engine::Grid;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Storage, StorageError};

pub const MOST_TABS: usize = 50;
pub const TABS_FOLDER: &str = "tabs";
const EXTENSION: &str = ".petri.gz";

/// Names a tab for as long as it is open, through any number of launches.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct TabId(u64);

impl TabId {
    pub const FIRST: Self = Self(0);

    /// It goes by the date, so that it is not that of a stored tab which could not be listed.
    pub(crate) fn next(self, date: Duration) -> Self {
        Self(self.0.wrapping_add(1).max(date.as_millis() as u64))
    }

    /// `None` unless the key is that of a later tab's dish.
    pub fn from_key(key: &str) -> Option<Self> {
        let (_, file_name) = key.rsplit_once('/')?;
        file_name.strip_suffix(EXTENSION)?.parse().ok().map(Self)
    }

    pub(super) fn key(self, storage: &impl Storage) -> String {
        let autosave_key = storage.autosave_key();
        if self == Self::FIRST { autosave_key } else { format!("{}/{}{EXTENSION}", tabs_folder(&autosave_key), self.0) }
    }
}

/// What a window remembers apart from its dishes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Arrangement {
    pub tabs: Vec<TabId>,
    pub shown: TabId,
    /// The dish to return to from the plane, once the user has had one.
    #[serde(serialize_with = "write_grid", deserialize_with = "read_grid")]
    pub last_dish: Option<Grid>,
}

impl Default for Arrangement {
    fn default() -> Self {
        Self { tabs: vec![TabId::FIRST], shown: TabId::FIRST, last_dish: None }
    }
}

fn write_grid<S: Serializer>(grid: &Option<Grid>, serializer: S) -> Result<S::Ok, S::Error> {
    grid.map(|grid| grid.to_string()).serialize(serializer)
}

fn read_grid<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Grid>, D::Error> {
    Ok(Option::<String>::deserialize(deserializer)?.and_then(|text| text.parse().ok()))
}

/// The folder that holds the rest of a window's tabs.
pub fn tabs_folder(autosave_key: &str) -> String {
    format!("{TABS_FOLDER}/{}", autosave_key.trim_end_matches(EXTENSION))
}

fn arrangement_key(storage: &impl Storage) -> String {
    format!("{}/arrangement.json", tabs_folder(&storage.autosave_key()))
}

/// It lists every stored tab. It also lists the first, which may turn out to have no dish.
pub(super) async fn load_arrangement(storage: &impl Storage) -> Arrangement {
    let bytes = storage.load(&arrangement_key(storage)).await.unwrap_or_default();
    let stored: Arrangement = bytes.and_then(|bytes| serde_json::from_slice(&bytes).ok()).unwrap_or_default();
    let keys = storage.list(&tabs_folder(&storage.autosave_key())).await.unwrap_or_default();
    let mut tabs: Vec<_> = keys.iter().filter_map(|key| TabId::from_key(key)).chain([TabId::FIRST]).collect();
    tabs.sort_by_key(|tab| (stored.tabs.iter().position(|listed| listed == tab).unwrap_or(usize::MAX), *tab));
    tabs.dedup();
    Arrangement { tabs, shown: stored.shown, last_dish: stored.last_dish.filter(|grid| grid.is_finite()) }
}

pub(super) async fn save_arrangement(storage: &impl Storage, arrangement: &Arrangement) -> Result<(), StorageError> {
    let json = serde_json::to_vec(arrangement).expect("an arrangement is plain data");
    storage.save(&arrangement_key(storage), &json).await
}
