//! The replaced dishes. A key says all that is needed to choose which of them make way.
//!
//! ```text
//! replaced/0001799064898544.3f0c9a1e77b2d405.saved.petri.gz
//!          milliseconds     digest           only if it holds no unsaved work; `closed` if it is the unsaved work of a closed tab
//! ```

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::{MOST_TABS, Origin, Storage, StorageError, StoredDish};
use crate::document::Packed;

const FOLDER: &str = "replaced";

/// A dish makes way only for others of its own worth.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Worth {
    Unsaved,
    /// Unsaved, and its tab was closed. There is a place for every tab of a window.
    Closed,
    /// It is in a file too, or Random made it.
    Saved,
}

impl Worth {
    pub fn places(self) -> usize {
        match self {
            Self::Unsaved => 10,
            Self::Closed => MOST_TABS,
            Self::Saved => 3,
        }
    }

    fn mark(self) -> Option<&'static str> {
        match self {
            Self::Unsaved => None,
            Self::Closed => Some("closed"),
            Self::Saved => Some("saved"),
        }
    }
}

struct Entry {
    key: String,
    date: Duration,
    /// Keys of version 1 have none.
    digest: Option<u64>,
    worth: Worth,
}

impl Entry {
    fn from_key(key: String) -> Option<Self> {
        let mut parts = key.split(['/', '.']).skip(1);
        let date = Duration::from_millis(parts.next()?.parse().ok()?);
        let digest = parts.next().and_then(|digest| u64::from_str_radix(digest, 16).ok());
        let mark = parts.next();
        let worth =
            [Worth::Closed, Worth::Saved].into_iter().find(|worth| worth.mark() == mark).unwrap_or(Worth::Unsaved);
        Some(Self { key, date, digest, worth })
    }
}

fn key_for(date: Duration, digest: u64, worth: Worth) -> String {
    let mark = worth.mark().map(|mark| format!(".{mark}")).unwrap_or_default();
    format!("{FOLDER}/{:016}.{digest:016x}{mark}.petri.gz", date.as_millis())
}

async fn entries_latest_first(storage: &impl Storage) -> Result<Vec<Entry>, StorageError> {
    Ok(storage.list(FOLDER).await?.into_iter().rev().filter_map(Entry::from_key).collect())
}

pub async fn latest_first(storage: &impl Storage) -> Result<Vec<StoredDish>, StorageError> {
    let entries = entries_latest_first(storage).await?.into_iter();
    Ok(entries.map(|entry| StoredDish { key: entry.key, origin: Origin::Replaced(entry.date) }).collect())
}

/// Only once the dish is stored do an older copy of it, and the oldest of too many, make way.
pub async fn add(storage: &impl Storage, dish: &Packed, worth: Worth, date: Duration) -> Result<(), StorageError> {
    let older = entries_latest_first(storage).await?;
    // It must come last in order, even if the clock has been set back.
    let date = older.first().map_or(date, |latest| date.max(latest.date + Duration::from_millis(1)));
    storage.save(&key_for(date, dish.digest, worth), &dish.bytes).await?;

    let mut places_left = worth.places() - 1;
    for entry in &older {
        let is_copy = entry.digest == Some(dish.digest);
        let makes_way = if entry.worth == worth {
            is_copy || places_left == 0
        } else {
            is_copy && worth == Worth::Closed && entry.worth == Worth::Unsaved
        };
        if makes_way {
            // One that stays takes up room, but harms nothing.
            _ = storage.remove(&entry.key).await;
        } else if entry.worth == worth {
            places_left -= 1;
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::headless::MemoryStorage;

    fn keep(storage: &MemoryStorage, dish: u8, worth: Worth) {
        pollster::block_on(add(storage, &Packed::unread(vec![dish]), worth, Duration::ZERO)).unwrap();
    }

    fn kept(storage: &MemoryStorage) -> Vec<u8> {
        let dishes = pollster::block_on(latest_first(storage)).unwrap();
        dishes.iter().flat_map(|dish| storage.get(&dish.key).unwrap()).collect()
    }

    #[test]
    fn neither_copies_nor_saved_dishes_push_unsaved_work_out() {
        let storage = MemoryStorage::default();
        for dish in 0..=10 {
            keep(&storage, dish, Worth::Unsaved);
        }
        assert_eq!(kept(&storage), [10, 9, 8, 7, 6, 5, 4, 3, 2, 1]);
        for dish in 20..30 {
            keep(&storage, 5, Worth::Unsaved);
            keep(&storage, dish, Worth::Saved);
        }
        assert_eq!(kept(&storage), [29, 5, 28, 27, 10, 9, 8, 7, 6, 4, 3, 2, 1]);
    }
}
