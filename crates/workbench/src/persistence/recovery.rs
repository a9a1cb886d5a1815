//! The list of dishes that can be brought back. Their summaries are read one at a time, since each may be huge.

use std::fmt::Display;
use std::time::Duration;

use crate::document::Document;
use crate::jobs::{Job, JobFailure, Summary};
use crate::protocol::{Event, Lane, Outbox, RecoveryEntry, RecoveryKey, SummaryState};
use crate::storage::{LoadPurpose, Origin, StorageError, StorageTask, StoredBytes, StoredDish};

#[derive(Default)]
pub struct Recovery {
    entries: Vec<RecoveryEntry>,
    in_memory: Vec<Document>,
    /// The date when the list was made.
    date: Duration,
    /// The key whose summary is being read.
    summarising: Option<String>,
}

impl Recovery {
    pub fn relist(&mut self, in_memory: Vec<Document>, stored: Vec<StoredDish>, date: Duration, outbox: &mut Outbox) {
        let mut entries = Vec::new();
        for (place, document) in in_memory.iter().enumerate() {
            let origin = Origin::Replaced(document.save_marks.date.unwrap_or(date));
            entries.push(entry(
                RecoveryKey::InMemory(place),
                origin,
                SummaryState::Known(Summary::of(document).into()),
                date,
            ));
        }
        for StoredDish { key, origin } in stored {
            let key = RecoveryKey::Stored(key);
            // A replaced dish never changes, but another window's autosave does.
            let known = self.entry(&key).filter(|_| matches!(origin, Origin::Replaced(_)));
            let summary = known.map_or(SummaryState::Reading, |known| known.summary.clone());
            entries.push(entry(key, origin, summary, date));
        }
        self.entries = entries;
        self.in_memory = in_memory;
        self.date = date;
        self.announce_and_go_on(outbox);
    }

    pub fn in_memory(&self, place: usize) -> Option<&Document> {
        self.in_memory.get(place)
    }

    pub fn delete(&mut self, key: RecoveryKey, outbox: &mut Outbox) {
        if self.entry(&key).is_some_and(RecoveryEntry::can_be_deleted)
            && let RecoveryKey::Stored(key) = key
        {
            outbox.store(StorageTask::Delete { key });
        }
    }

    pub fn note_loaded(&mut self, bytes: Result<Option<StoredBytes>, StorageError>, outbox: &mut Outbox) {
        match bytes {
            Ok(Some(bytes)) => outbox.start(Lane::Summary, Job::Summarise(bytes)),
            Ok(None) => self.settle(unreadable("it is no longer there"), outbox),
            Err(error) => self.settle(unreadable(error), outbox),
        }
    }

    pub fn note_summary(&mut self, summary: Result<Summary, JobFailure>, outbox: &mut Outbox) {
        self.settle(summary.map(Box::new).map_or_else(unreadable, SummaryState::Known), outbox);
    }

    fn entry(&self, key: &RecoveryKey) -> Option<&RecoveryEntry> {
        self.entries.iter().find(|entry| entry.key == *key)
    }

    fn settle(&mut self, summary: SummaryState, outbox: &mut Outbox) {
        let Some(key) = self.summarising.take().map(RecoveryKey::Stored) else { return };
        if let Some(listed) = self.entries.iter_mut().find(|entry| entry.key == key) {
            *listed = entry(key, listed.origin, summary, self.date);
        }
        self.announce_and_go_on(outbox);
    }

    fn announce_and_go_on(&mut self, outbox: &mut Outbox) {
        outbox.send(Event::Recoverable(self.entries.clone()));
        let unread = self.entries.iter().find(|entry| entry.summary == SummaryState::Reading);
        if self.summarising.is_none()
            && let Some(RecoveryEntry { key: RecoveryKey::Stored(key), .. }) = unread
        {
            self.summarising = Some(key.clone());
            outbox.store(StorageTask::Load { key: key.clone(), purpose: LoadPurpose::Summarise });
        }
    }
}

fn entry(key: RecoveryKey, origin: Origin, summary: SummaryState, today: Duration) -> RecoveryEntry {
    let date = match (origin, &summary) {
        (Origin::Replaced(date), _) => Some(date),
        (_, SummaryState::Known(summary)) => summary.date,
        _ => None,
    };
    RecoveryEntry { key, origin, age: date.map(|date| today.saturating_sub(date)), summary }
}

fn unreadable(reason: impl Display) -> SummaryState {
    SummaryState::Unreadable(reason.to_string())
}
