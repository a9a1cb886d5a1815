//! What is kept between launches: the autosaves and the replaced dishes, in whichever [`Storage`] the platform has.

mod replaced;
mod rules;
mod tabs;

use std::time::Duration;

use serde::{Deserialize, Serialize};

pub use replaced::Worth;
pub use rules::{RULES_FOLDER, load_own_rules};
pub use tabs::{Arrangement, MOST_TABS, TABS_FOLDER, TabId, tabs_folder};

use crate::document::Packed;
use crate::library::{OwnRules, RuleFile};

/// Named bytes. A key is a file name, or a folder and a file name with `/` between them.
#[expect(async_fn_in_trait, reason = "a browser's futures cannot be sent to another thread, and none is")]
pub trait Storage {
    async fn load(&self, key: &str) -> Result<Option<Vec<u8>>, StorageError>;

    /// Stores all the bytes, or leaves the old ones.
    async fn save(&self, key: &str, bytes: &[u8]) -> Result<(), StorageError>;

    /// Succeeds if nothing is there.
    async fn remove(&self, key: &str) -> Result<(), StorageError>;

    /// The keys in a folder, in order.
    async fn list(&self, folder: &str) -> Result<Vec<String>, StorageError>;

    /// That of the first tab. No other window writes to it, or in its [`tabs_folder`], while this one is open.
    fn autosave_key(&self) -> String;

    async fn other_autosaves(&self) -> Result<Vec<OtherAutosave>, StorageError>;
}

/// The autosave of a tab of another window.
pub struct OtherAutosave {
    pub key: String,
    pub is_open: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error, Serialize, Deserialize)]
pub enum StorageError {
    #[error("the browser's storage is full")]
    Full,
    #[error("the browser denies this page its storage")]
    Denied,
    /// In the system's own words.
    #[error("{place}: {reason}")]
    System { place: String, reason: String },
}

/// A stored dish that is not an autosave of this window.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct StoredDish {
    pub key: String,
    pub origin: Origin,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Origin {
    /// With the date, as the time since 1970.
    Replaced(Duration),
    OpenWindow,
    ClosedWindow,
}

/// The platform performs these one at a time, in the order given.
#[derive(Debug, Serialize, Deserialize)]
pub enum StorageTask {
    LoadRules,
    KeepRule(RuleFile),
    LoadArrangement,
    Arrange(Arrangement),
    LoadAutosave(TabId),
    Autosave(TabId, Packed),
    RemoveAutosave(TabId),
    /// Adds to the replaced dishes.
    Keep {
        dish: Packed,
        worth: Worth,
        date: Duration,
    },
    /// Copies the autosave to the replaced dishes, as it is.
    SetAutosaveAside {
        tab: TabId,
        date: Duration,
    },
    List,
    Load {
        key: String,
        purpose: LoadPurpose,
    },
    Delete {
        key: String,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum LoadPurpose {
    Summarise,
    Recover,
}

#[derive(Debug, Serialize, Deserialize)]
pub enum StorageReport {
    Rules(OwnRules),
    RuleKept {
        name: String,
        outcome: Result<(), StorageError>,
    },
    Arrangement(Arrangement),
    Autosave(Result<Option<StoredBytes>, StorageError>),
    /// For each task that stores something.
    Written(Result<(), StorageError>),
    Listed(Result<Vec<StoredDish>, StorageError>),
    Loaded {
        purpose: LoadPurpose,
        bytes: Result<Option<StoredBytes>, StorageError>,
    },
    Deleted(Result<(), StorageError>),
}

pub type StoredBytes = serde_bytes::ByteBuf;

impl StorageTask {
    pub async fn perform(self, storage: &impl Storage) -> StorageReport {
        match self {
            Self::LoadRules => StorageReport::Rules(load_own_rules(storage).await),
            Self::KeepRule(file) => {
                StorageReport::RuleKept { outcome: rules::keep(storage, &file).await, name: file.name }
            }
            Self::LoadArrangement => StorageReport::Arrangement(tabs::load_arrangement(storage).await),
            Self::Arrange(arrangement) => StorageReport::Written(tabs::save_arrangement(storage, &arrangement).await),
            Self::LoadAutosave(tab) => StorageReport::Autosave(load(storage, &tab.key(storage)).await),
            Self::Autosave(tab, dish) => StorageReport::Written(storage.save(&tab.key(storage), &dish.bytes).await),
            Self::RemoveAutosave(tab) => StorageReport::Written(storage.remove(&tab.key(storage)).await),
            Self::Keep { dish, worth, date } => {
                StorageReport::Written(replaced::add(storage, &dish, worth, date).await)
            }
            Self::SetAutosaveAside { tab, date } => {
                StorageReport::Written(set_autosave_aside(storage, tab, date).await)
            }
            Self::List => StorageReport::Listed(list(storage).await),
            Self::Load { key, purpose } => StorageReport::Loaded { purpose, bytes: load(storage, &key).await },
            Self::Delete { key } => StorageReport::Deleted(storage.remove(&key).await),
        }
    }
}

async fn load(storage: &impl Storage, key: &str) -> Result<Option<StoredBytes>, StorageError> {
    Ok(storage.load(key).await?.map(StoredBytes::from))
}

async fn set_autosave_aside(storage: &impl Storage, tab: TabId, date: Duration) -> Result<(), StorageError> {
    match storage.load(&tab.key(storage)).await? {
        Some(bytes) => replaced::add(storage, &Packed::unread(bytes), Worth::Unsaved, date).await,
        None => Ok(()),
    }
}

/// The replaced dishes, latest first, and then the autosaves of other windows.
async fn list(storage: &impl Storage) -> Result<Vec<StoredDish>, StorageError> {
    let mut dishes = replaced::latest_first(storage).await?;
    for OtherAutosave { key, is_open } in storage.other_autosaves().await? {
        dishes.push(StoredDish { key, origin: if is_open { Origin::OpenWindow } else { Origin::ClosedWindow } });
    }
    Ok(dishes)
}
