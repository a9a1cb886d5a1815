//! Writes to the storage, strictly in order. One that fails holds up the rest, so the autosave is never written over
//! before the work that it held is among the replaced dishes.

use std::collections::VecDeque;
use std::fmt::Display;
use std::time::Duration;

use crate::clock::{Clock, Instant};
use crate::dish::{Revision, Version};
use crate::document::{Document, Packed};
use crate::jobs::{Job, JobFailure};
use crate::protocol::{Event, Lane, Outbox, Topic};
use crate::storage::{Arrangement, StorageError, StorageTask, TabId, Worth};

const RETRY_INTERVAL: Duration = Duration::from_secs(5);
/// A write that fails slowly is tried again after this many times as long as it took.
const REST_AFTER_FAILURE: u32 = 10;

pub enum Write {
    Autosave {
        tab: TabId,
        revision: Revision,
        document: Box<Document>,
    },
    /// For the replaced dishes.
    Keep {
        version: Version,
        document: Box<Document>,
        worth: Worth,
    },
    SetAutosaveAside(TabId),
    RemoveAutosave(TabId),
    Arrange(Arrangement),
}

impl Write {
    fn document(&self) -> Option<&Document> {
        match self {
            Self::Autosave { document, .. } | Self::Keep { document, .. } => Some(document),
            Self::SetAutosaveAside(_) | Self::RemoveAutosave(_) | Self::Arrange(_) => None,
        }
    }

    fn outdates(&self, earlier: &Self) -> bool {
        match (self, earlier) {
            (Self::Autosave { tab, .. } | Self::RemoveAutosave(tab), Self::Autosave { tab: earlier, .. }) => {
                tab == earlier
            }
            (Self::Arrange(_), Self::Arrange(_)) => true,
            (Self::Keep { version, worth, .. }, Self::Keep { version: earlier, worth: earlier_worth, .. }) => {
                version == earlier && worth == earlier_worth
            }
            _ => false,
        }
    }

    fn is_keep_of(&self, wanted: Worth) -> bool {
        matches!(self, Self::Keep { worth, .. } if *worth == wanted)
    }
}

struct Attempt {
    write: Write,
    started: Instant,
}

#[derive(Default)]
pub struct WriteQueue {
    under_way: Option<Attempt>,
    waiting: VecDeque<Write>,
    /// Whether the last write failed.
    is_failing: bool,
    retry_at: Option<Instant>,
}

impl WriteQueue {
    pub fn push(&mut self, write: Write) {
        self.waiting.retain(|earlier| !write.outdates(earlier));
        if let Write::Keep { worth, .. } = write {
            self.make_room(worth);
        }
        if let Write::RemoveAutosave(_) = write {
            // The room that it makes may be just what the other tabs' autosaves are waiting for.
            let is_rescue = |earlier: &Write| matches!(earlier, Write::Keep { .. } | Write::SetAutosaveAside(_));
            let place = self.waiting.iter().rposition(is_rescue).map_or(0, |last| last + 1);
            self.waiting.insert(place, write);
            self.retry_now();
        } else {
            self.waiting.push_back(write);
        }
    }

    /// No more wait than the storage would keep.
    fn make_room(&mut self, worth: Worth) {
        let count = self.waiting.iter().filter(|write| write.is_keep_of(worth)).count();
        if count >= worth.places()
            && let Some(oldest) = self.waiting.iter().position(|write| write.is_keep_of(worth))
        {
            self.waiting.remove(oldest);
        }
    }

    pub fn is_failing(&self) -> bool {
        self.is_failing
    }

    pub fn is_at_rest(&self) -> bool {
        self.under_way.is_none() && (self.waiting.is_empty() || self.retry_at.is_some())
    }

    pub fn documents(&self) -> impl Iterator<Item = &Document> {
        self.writes().filter_map(Write::document)
    }

    /// The latest of a tab's that has yet to be stored.
    pub fn autosave_of(&self, tab: TabId) -> Option<&Document> {
        self.writes().rfind(|write| matches!(write, Write::Autosave { tab: of, .. } if *of == tab))?.document()
    }

    pub fn replaced_latest_first(&self) -> impl Iterator<Item = &Document> {
        self.writes().rev().filter(|write| matches!(write, Write::Keep { .. })).filter_map(Write::document)
    }

    fn writes(&self) -> impl DoubleEndedIterator<Item = &Write> {
        self.under_way.iter().map(|attempt| &attempt.write).chain(&self.waiting)
    }

    pub fn retry_now(&mut self) {
        self.retry_at = None;
    }

    /// Says how long it is until a failed write is tried again.
    pub fn start_next(&mut self, clock: &dyn Clock, outbox: &mut Outbox) -> Option<Duration> {
        let now = clock.now();
        if let Some(retry_at) = self.retry_at.filter(|&retry_at| retry_at > now) {
            return Some(retry_at - now);
        }
        self.retry_at = None;
        if self.under_way.is_none()
            && let Some(write) = self.waiting.pop_front()
        {
            match &write {
                Write::Autosave { document, .. } | Write::Keep { document, .. } => {
                    outbox.start(Lane::Autosave, Job::Pack(document.clone()));
                }
                &Write::SetAutosaveAside(tab) => {
                    outbox.store(StorageTask::SetAutosaveAside { tab, date: clock.date() })
                }
                &Write::RemoveAutosave(tab) => outbox.store(StorageTask::RemoveAutosave(tab)),
                Write::Arrange(arrangement) => outbox.store(StorageTask::Arrange(arrangement.clone())),
            }
            self.under_way = Some(Attempt { write, started: now });
        }
        None
    }

    pub fn note_packed(&mut self, packed: Result<Packed, JobFailure>, clock: &dyn Clock, outbox: &mut Outbox) {
        let Some(attempt) = &self.under_way else { return };
        match (packed, &attempt.write) {
            (Ok(dish), &Write::Keep { worth, .. }) => {
                outbox.store(StorageTask::Keep { dish, worth, date: clock.date() })
            }
            (Ok(dish), &Write::Autosave { tab, .. }) => outbox.store(StorageTask::Autosave(tab, dish)),
            (Ok(_), _) => unreachable!("no other write is packed"),
            (Err(_), _) => self.fail("the dish could not be packed", clock, outbox),
        }
    }

    pub fn note_written(&mut self, outcome: Result<(), StorageError>, clock: &dyn Clock, outbox: &mut Outbox) {
        if let Err(error) = outcome {
            return self.fail(error, clock, outbox);
        }
        if let Some(Attempt { write: Write::Autosave { tab, revision, .. }, .. }) = self.under_way.take() {
            outbox.send(Event::Autosaved { tab, revision });
        }
        if self.is_failing {
            self.is_failing = false;
            outbox.send(Event::Resolved(Topic::Autosave));
        }
    }

    /// A lasting failure is told once.
    fn fail(&mut self, reason: impl Display, clock: &dyn Clock, outbox: &mut Outbox) {
        let Some(Attempt { write, started }) = self.under_way.take() else { return };
        let now = clock.now();
        self.retry_at = Some(now + RETRY_INTERVAL.max((now - started) * REST_AFTER_FAILURE));
        if !self.waiting.iter().any(|later| later.outdates(&write)) {
            self.waiting.push_front(write);
        }
        if !self.is_failing {
            self.is_failing = true;
            outbox
                .warn(Topic::Autosave, format!("Autosave is not working: {reason}. Save to a file to keep your work."));
        }
    }
}
