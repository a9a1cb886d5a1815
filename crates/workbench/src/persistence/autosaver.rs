//! Which state of which work is stored, and where. It alone answers "would this be lost?".
//!
//! Nothing has to tell it of a change: it compares the dish with what it last stored.

use std::collections::HashMap;
use std::path::PathBuf;
use std::time::Duration;

use petri_engine::{Generation, Work};

use super::write_queue::{Write, WriteQueue};
use crate::clock::{Clock, Instant, time_for};
use crate::dish::{Revision, Version, WorkId};
use crate::document::{Document, Fingerprint, Packed, Saved};
use crate::jobs::JobFailure;
use crate::protocol::{AutosavePace, Outbox};
use crate::render::Camera;
use crate::storage::{Arrangement, StorageError, TabId, Worth};

/// The next autosave waits this many times as long as the last took, so that a large dish is not always being stored.
const REST_AFTER_AN_EDIT: u32 = 4;
const REST_WHILE_RUNNING: u32 = 20;
const MOST_WORK_RESTED_FOR: Work = 1_500_000_000;

/// All that an autosave depends on.
#[derive(Clone, Debug, PartialEq)]
pub struct Standing {
    pub tab: TabId,
    pub work: WorkId,
    pub version: Version,
    pub revision: Revision,
    pub saved: Saved,
    pub file_name: Option<String>,
    pub identity: Option<PathBuf>,
    pub fingerprint: Option<Fingerprint>,
    pub generation: Generation,
    pub view: Option<Camera>,
    pub is_moving: bool,
    pub is_visit: bool,
    pub is_file_in_doubt: bool,
}

/// Work as it leaves the screen.
pub struct Departure {
    pub standing: Standing,
    pub document: Document,
}

#[derive(Clone, Copy, PartialEq)]
enum Change {
    /// Only time has passed, or the view has moved.
    Progress,
    Edit,
}

/// How one tab's autosave stands.
#[derive(Default)]
struct Record {
    /// What the autosave holds, or will once the queue is done.
    stored: Option<Standing>,
    /// When the dish was first seen to differ from that, in each way.
    progressed_at: Option<Instant>,
    edited_at: Option<Instant>,
    last_autosave: Instant,
    last_autosave_took: Duration,
}

impl Record {
    fn change(&self, now: &Standing) -> Option<Change> {
        let Some(stored) = &self.stored else { return Some(Change::Edit) };
        let has_other_file = now.file_name != stored.file_name || now.identity != stored.identity;
        let is_edited = now.version != stored.version || now.saved != stored.saved || has_other_file;
        let has_moved = now.generation != stored.generation;
        if is_edited || (has_moved && !now.is_moving) {
            Some(Change::Edit)
        } else if has_moved || now.view != stored.view {
            Some(Change::Progress)
        } else {
            None
        }
    }
}

pub struct Autosaver {
    pace: AutosavePace,
    records: HashMap<TabId, Record>,
    /// As it is stored, or will be once the queue is done.
    arrangement: Arrangement,
    /// While a link is being looked at in the only tab, the user's own work, which is still in the autosave.
    own_work: Option<Departure>,
    queue: WriteQueue,
}

impl Autosaver {
    pub fn new(pace: AutosavePace) -> Self {
        Self {
            pace,
            records: HashMap::new(),
            arrangement: Arrangement::default(),
            own_work: None,
            queue: WriteQueue::default(),
        }
    }

    pub fn note_stored_arrangement(&mut self, arrangement: Arrangement) {
        self.arrangement = arrangement;
    }

    /// Stores it, if it has changed.
    pub fn arrange(&mut self, arrangement: Arrangement) {
        if arrangement != self.arrangement {
            self.arrangement = arrangement.clone();
            self.queue.push(Write::Arrange(arrangement));
        }
    }

    /// The dish has just come out of the autosave.
    pub fn note_restored(&mut self, standing: Standing) {
        self.records.insert(standing.tab, Record { stored: Some(standing), ..Record::default() });
    }

    /// The autosave could not be opened. It does not go until it has been set aside.
    pub fn note_unreadable(&mut self, tab: TabId) {
        self.queue.push(Write::SetAutosaveAside(tab));
        self.queue.push(Write::RemoveAutosave(tab));
    }

    /// A tab has been closed. Its autosave does not go until its work is among the replaced dishes.
    pub fn note_closed(&mut self, departure: Departure) {
        let tab = departure.standing.tab;
        self.records.remove(&tab);
        self.keep_if_missed(departure, Worth::Closed);
        self.queue.push(Write::RemoveAutosave(tab));
    }

    /// Other work has come into the dish.
    pub fn note_departure(&mut self, departure: Departure, arrival_is_visit: bool, now: Instant) {
        if departure.standing.is_visit {
            return;
        }
        if arrival_is_visit {
            self.store(departure.standing.clone(), departure.document.clone(), now);
            self.own_work = Some(departure);
        } else {
            self.keep_if_missed(departure, Worth::Unsaved);
        }
    }

    /// Looks at the dish, and says when it is due to be stored, if it is.
    pub fn observe(&mut self, standing: &Standing, now: Instant) -> Option<Instant> {
        if standing.is_visit {
            return None;
        }
        if let Some(own_work) = self.own_work.take()
            && own_work.standing.work != standing.work
        {
            self.keep(own_work, Worth::Unsaved);
        }
        let record = self.records.entry(standing.tab).or_default();
        let Some(change) = record.change(standing) else {
            record.progressed_at = None;
            record.edited_at = None;
            return None;
        };
        let (due, rest) = match change {
            Change::Edit => (*record.edited_at.get_or_insert(now) + self.pace.after_an_edit, REST_AFTER_AN_EDIT),
            Change::Progress => {
                (*record.progressed_at.get_or_insert(now) + self.pace.while_running, REST_WHILE_RUNNING)
            }
        };
        Some(due.max(record.last_autosave + record.last_autosave_took * rest))
    }

    pub fn store(&mut self, standing: Standing, document: Document, now: Instant) {
        let Standing { tab, revision, .. } = standing;
        let cost = document.writing_cost();
        let record = Record {
            stored: Some(standing),
            progressed_at: None,
            edited_at: None,
            last_autosave: now,
            last_autosave_took: time_for(cost.min(MOST_WORK_RESTED_FOR)),
        };
        self.records.insert(tab, record);
        self.queue.push(Write::Autosave { tab, revision, document: Box::new(document) });
    }

    /// Starts the next write if it may, and says when to try again after a failure.
    pub fn write(&mut self, clock: &dyn Clock, outbox: &mut Outbox) -> Option<Duration> {
        self.queue.start_next(clock, outbox)
    }

    /// Something has changed that may let a failed write succeed.
    pub fn retry_now(&mut self) {
        self.queue.retry_now();
    }

    pub fn note_packed(&mut self, packed: Result<Packed, JobFailure>, clock: &dyn Clock, outbox: &mut Outbox) {
        self.queue.note_packed(packed, clock, outbox);
    }

    pub fn note_written(&mut self, outcome: Result<(), StorageError>, clock: &dyn Clock, outbox: &mut Outbox) {
        self.queue.note_written(outcome, clock, outbox);
    }

    /// Whether all has been written that can be.
    pub fn is_at_rest(&self) -> bool {
        self.queue.is_at_rest()
    }

    /// Whether unsaved work has failed to be stored, and would go if the program ended.
    pub fn is_at_risk(&self) -> bool {
        self.queue.is_failing() && self.queue.documents().any(holds_unsaved_work)
    }

    /// The same, for the dish that is in one tab.
    pub fn is_tab_at_risk(&self, tab: TabId) -> bool {
        self.queue.is_failing() && self.queue.autosave_of(tab).is_some_and(holds_unsaved_work)
    }

    /// The work that has left the screen, but is not yet among the stored replaced dishes.
    pub fn replaced_in_memory(&self) -> impl Iterator<Item = &Document> {
        let own_work = self.own_work.iter().map(|own| &own.document).filter(|document| !document.is_blank());
        own_work.chain(self.queue.replaced_latest_first())
    }

    fn keep_if_missed(&mut self, departure: Departure, worth_if_unsaved: Worth) {
        if departure.standing.saved != Saved::Wholly || departure.standing.is_file_in_doubt {
            self.keep(departure, worth_if_unsaved);
        }
    }

    fn keep(&mut self, Departure { standing, document }: Departure, worth_if_unsaved: Worth) {
        if !document.is_blank() {
            let worth = if standing.saved == Saved::Wholly { Worth::Saved } else { worth_if_unsaved };
            self.queue.push(Write::Keep { version: standing.version, document: Box::new(document), worth });
        }
    }
}

fn holds_unsaved_work(document: &Document) -> bool {
    document.save_marks.saved != Saved::Wholly && !document.is_blank()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn standing(generation: Generation, is_moving: bool) -> Standing {
        Standing {
            tab: TabId::FIRST,
            work: WorkId::default(),
            version: Version::default(),
            revision: Revision::default(),
            saved: Saved::No,
            file_name: None,
            identity: None,
            fingerprint: None,
            generation,
            view: None,
            is_moving,
            is_visit: false,
            is_file_in_doubt: false,
        }
    }

    fn at(milliseconds: u64) -> Instant {
        Instant::after_start(Duration::from_millis(milliseconds))
    }

    #[test]
    fn a_run_is_stored_now_and_then_and_a_stop_or_a_save_soon() {
        let mut autosaver = Autosaver::new(AutosavePace::DESKTOP);
        autosaver.note_restored(standing(0, false));
        assert_eq!(autosaver.observe(&standing(0, false), at(0)), None);
        assert_eq!(autosaver.observe(&standing(5, true), at(1000)), Some(at(11_000)));
        assert_eq!(autosaver.observe(&standing(9, true), at(2000)), Some(at(11_000)));
        assert_eq!(autosaver.observe(&standing(9, false), at(3000)), Some(at(3500)));

        autosaver.store(standing(9, false), Document::default(), at(3500));
        assert_eq!(autosaver.observe(&standing(9, false), at(4000)), None);
        let saved = Standing { saved: Saved::Wholly, ..standing(9, false) };
        assert_eq!(autosaver.observe(&saved, at(5000)), Some(at(5500)));
    }

    #[test]
    fn a_link_that_is_only_looked_at_is_never_due() {
        let mut autosaver = Autosaver::new(AutosavePace::BROWSER);
        assert_eq!(autosaver.observe(&Standing { is_visit: true, ..standing(7, false) }, at(0)), None);
    }
}
