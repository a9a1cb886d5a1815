//! Which autosave is whose.
//!
//! ```text
//! autosaves/3f0c9a1e77b2d405    the dish of one page
//! last-use/3f0c9a1e77b2d405     when the user last did something to it, if they ever did
//! ```
//!
//! Each page makes up a key of its own, and takes an autosave over by moving it there. So two pages never write to
//! one key, even if one is wrongly thought to be closed. A page starts a new autosave only when all the others are
//! held, so there are never more than the most tabs that have been open together, and none has to make way.

use std::cmp::Reverse;

use petri_engine::Generation;
use petri_workbench::storage::{OtherAutosave, StorageError};

use super::database::{Database, Move};
use super::presence;
use super::tab_note::{TabNote, TabState};

const FOLDER: &str = "autosaves";
const LAST_USE_FOLDER: &str = "last-use";

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Date {
    milliseconds: u64,
}

impl Date {
    pub fn now() -> Self {
        Self { milliseconds: js_sys::Date::now() as u64 }
    }

    fn parse(bytes: &[u8]) -> Option<Self> {
        Some(Self { milliseconds: str::from_utf8(bytes).ok()?.parse().ok()? })
    }
}

pub struct Claim {
    pub key: String,
    pub generation_left_at: Option<Generation>,
}

pub fn key_for(id: u64) -> String {
    format!("{FOLDER}/{id:016x}")
}

pub fn is_key(key: &str) -> bool {
    key.split('/').next() == Some(FOLDER)
}

fn last_use_key(autosave_key: &str) -> String {
    autosave_key.replacen(FOLDER, LAST_USE_FOLDER, 1)
}

pub async fn save(database: &Database, key: &str, bytes: &[u8], last_use: Option<Date>) -> Result<(), StorageError> {
    match last_use {
        Some(date) => {
            database.put(&[(key, bytes), (&last_use_key(key), date.milliseconds.to_string().as_bytes())]).await
        }
        None => database.put(&[(key, bytes)]).await,
    }
}

pub async fn remove(database: &Database, key: &str) -> Result<(), StorageError> {
    database.delete(&[key, &last_use_key(key)]).await
}

/// The last used first. A colony that only ran in a tab that nobody touched comes last.
pub async fn others(database: &Database, own_key: &str) -> Result<Vec<OtherAutosave>, StorageError> {
    let mut dated = Vec::new();
    for key in database.keys_in(FOLDER).await? {
        if key != own_key {
            let last_use = database.get(&last_use_key(&key)).await?.as_deref().and_then(Date::parse);
            dated.push((Reverse(last_use), key));
        }
    }
    if dated.is_empty() {
        return Ok(Vec::new());
    }
    dated.sort();
    // Asked after the listing, since a page holds its key before it stores anything there.
    let held = presence::held_keys().await;
    Ok(dated.into_iter().map(|(_, key)| OtherAutosave { is_open: held.contains(&key), key }).collect())
}

/// Finds this page its autosave: the tab's own, or else the last used that no open tab holds, or else none yet.
pub async fn claim(database: &Database, note: Option<TabNote>) -> Claim {
    let new_key = key_for(js_sys::Math::random().to_bits());
    presence::hold(&new_key).await;

    // The page before this one has gone, though the browser may not have let go of its key yet.
    if let Some(TabNote { autosave_key, state: TabState::Left(generation) }) = &note
        && let Some(key) = take_over(database, autosave_key, &new_key).await
    {
        return Claim { key, generation_left_at: *generation };
    }

    let mut free = others(database, &new_key).await.unwrap_or_default();
    free.retain(|other| !other.is_open);
    // A tab that crashed or was put to sleep has a note that still says it is open, as does a duplicate.
    let noted_key = note.map(|note| note.autosave_key);
    free.sort_by_key(|other| Some(&other.key) != noted_key.as_ref());
    for other in free {
        if let Some(key) = take_over(database, &other.key, &new_key).await {
            return Claim { key, generation_left_at: None };
        }
    }
    Claim { key: new_key, generation_left_at: None }
}

/// Gives the key that the autosave now has, or `None` if another page was quicker.
async fn take_over(database: &Database, old_key: &str, new_key: &str) -> Option<String> {
    let moves = [
        Move { from: old_key.into(), to: new_key.into() },
        Move { from: last_use_key(old_key), to: last_use_key(new_key) },
    ];
    match database.rename(&moves).await {
        Ok(0) => None,
        Ok(_) => Some(new_key.into()),
        // Full storage has no room for the move, but the dish can still be read where it is.
        Err(_) if presence::is_let_go(old_key).await => {
            presence::hold(old_key).await;
            Some(old_key.into())
        }
        Err(_) => None,
    }
}
