//! Which autosave is whose.
//!
//! ```text
//! autosaves/3f0c9a1e77b2d405          the first dish of one page
//! tabs/autosaves/3f0c9a1e77b2d405/    the rest of its dishes, and their arrangement
//! last-use/3f0c9a1e77b2d405           when the user last did something to them, if they ever did
//! ```
//!
//! Each page makes up a key of its own, and takes an autosave over by moving it there. So two pages never write to
//! one key, even if one is wrongly thought to be closed. A page starts a new autosave only when all the others are
//! held, so there are never more than the most tabs that have been open together, and none has to make way.

use std::cmp::Reverse;

use petri_engine::Generation;
use petri_workbench::storage::{OtherAutosave, StorageError, TABS_FOLDER, TabId, tabs_folder};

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

/// The autosave key of the page that a key belongs to, if it belongs to one.
pub fn owner_of(key: &str) -> Option<&str> {
    match key.split_once('/')? {
        (FOLDER, _) => Some(key),
        (TABS_FOLDER, rest) => Some(rest.rsplit_once('/')?.0),
        _ => None,
    }
}

fn last_use_key(autosave_key: &str) -> String {
    autosave_key.replacen(FOLDER, LAST_USE_FOLDER, 1)
}

pub async fn save(database: &Database, key: &str, bytes: &[u8], last_use: Option<Date>) -> Result<(), StorageError> {
    match last_use.zip(owner_of(key)) {
        Some((date, owner)) => {
            database.put(&[(key, bytes), (&last_use_key(owner), date.milliseconds.to_string().as_bytes())]).await
        }
        None => database.put(&[(key, bytes)]).await,
    }
}

/// Removes what is left of another page's autosave, once its last dish has been deleted.
pub async fn remove_if_empty(database: &Database, owner: &str) -> Result<(), StorageError> {
    if dish_keys(database).await?.iter().any(|key| owner_of(key) == Some(owner)) {
        return Ok(());
    }
    let rest = database.keys_in(&tabs_folder(owner)).await?;
    let last_use = last_use_key(owner);
    database.delete(&rest.iter().chain([&last_use]).map(String::as_str).collect::<Vec<_>>()).await
}

/// Those of every page.
async fn dish_keys(database: &Database) -> Result<Vec<String>, StorageError> {
    let mut keys = database.keys_in(FOLDER).await?;
    keys.extend(database.keys_in(TABS_FOLDER).await?.into_iter().filter(|key| TabId::from_key(key).is_some()));
    Ok(keys)
}

/// The dishes of other pages, the last used first. A colony that only ran in a tab that nobody touched comes last.
pub async fn others(database: &Database, own_key: &str) -> Result<Vec<OtherAutosave>, StorageError> {
    let mut dated = Vec::new();
    for key in dish_keys(database).await? {
        if let Some(owner) = owner_of(&key).filter(|&owner| owner != own_key) {
            let last_use = database.get(&last_use_key(owner)).await?.as_deref().and_then(Date::parse);
            dated.push((Reverse(last_use), owner.to_owned(), key));
        }
    }
    if dated.is_empty() {
        return Ok(Vec::new());
    }
    dated.sort();
    // Asked after the listing, since a page holds its key before it stores anything there.
    let held = presence::held_keys().await;
    Ok(dated.into_iter().map(|(_, owner, key)| OtherAutosave { is_open: held.contains(&owner), key }).collect())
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

    let dishes = others(database, &new_key).await.unwrap_or_default();
    let mut free: Vec<_> = dishes.iter().filter(|dish| !dish.is_open).filter_map(|dish| owner_of(&dish.key)).collect();
    free.dedup();
    // A tab that crashed or was put to sleep has a note that still says it is open, as does a duplicate.
    let noted_key = note.map(|note| note.autosave_key);
    free.sort_by_key(|&other| Some(other) != noted_key.as_deref());
    for other in free {
        if let Some(key) = take_over(database, other, &new_key).await {
            return Claim { key, generation_left_at: None };
        }
    }
    Claim { key: new_key, generation_left_at: None }
}

/// Gives the key that the autosave now has, or `None` if another page was quicker.
async fn take_over(database: &Database, old_key: &str, new_key: &str) -> Option<String> {
    let mut moves = vec![
        Move { from: old_key.into(), to: new_key.into() },
        Move { from: last_use_key(old_key), to: last_use_key(new_key) },
    ];
    for from in database.keys_in(&tabs_folder(old_key)).await.ok()? {
        moves.push(Move { to: from.replacen(old_key, new_key, 1), from });
    }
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
