//! Where the user's work is, besides on screen: in its file, in the autosave, or among the replaced dishes.
//!
//! All the tabs share this, so that their saves and autosaves keep one order and each knows when its file is taken.

mod autosaver;
mod binding;
mod opener;
mod recovery;
mod restorer;
mod saver;
mod write_queue;

use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

pub use autosaver::Departure;
pub use binding::FileBinding;
pub use opener::Arrival;
pub use restorer::Restored;
pub use saver::Conflict;

use crate::clock::Clock;
use crate::dish::OpenDish;
use crate::document::{Document, Packed, SaveMarks, Saved};
use crate::files::{Destination, Source};
use crate::jobs::{Job, JobFailure, Opened, SavedFile, Summary};
use crate::protocol::{Activity, AutosavePace, Lane, Outbox, RecoveryKey, Topic};
use crate::render::Camera;
use crate::storage::{Arrangement, LoadPurpose, StorageError, StorageReport, StorageTask, StoredBytes, TabId};
use autosaver::{Autosaver, Standing};
use binding::FileBindings;
use opener::Opener;
use recovery::Recovery;
use restorer::Restorer;
use saver::Saver;

/// The dish, and what an autosave needs to know of its surroundings.
pub struct OnScreen<'a> {
    pub tab: TabId,
    pub dish: &'a mut OpenDish,
    pub view: Option<Camera>,
    pub is_moving: bool,
}

/// Something for the dish, that storage or a job has come up with.
pub enum Delivery {
    Restored(Restored),
    Opened(Box<Arrival>),
    Conflict(Conflict),
}

pub struct Persistence {
    clock: Arc<dyn Clock>,
    bindings: FileBindings,
    autosaver: Autosaver,
    saver: Saver,
    opener: Opener,
    recovery: Recovery,
    /// Until the last launch's tabs are delivered.
    restorer: Option<Restorer>,
}

impl Persistence {
    pub fn new(dish: &OpenDish, clock: Arc<dyn Clock>) -> Self {
        Self {
            clock,
            bindings: FileBindings::new(dish),
            autosaver: Autosaver::new(AutosavePace::DESKTOP),
            saver: Saver::default(),
            opener: Opener::default(),
            recovery: Recovery::default(),
            restorer: None,
        }
    }

    pub fn binding(&self, dish: &OpenDish) -> &FileBinding {
        self.bindings.of(dish)
    }

    pub fn file_name(&self, dish: &OpenDish) -> Option<String> {
        self.bindings.of(dish).name().map(String::from)
    }

    pub fn saved(&self, dish: &OpenDish) -> Saved {
        self.bindings.of(dish).saved(dish)
    }

    /// Whether the dish holds anything that its file does not.
    pub fn has_unsaved_work(&self, dish: &mut OpenDish) -> bool {
        self.saved(dish) != Saved::Wholly && !dish.document().is_blank()
    }

    /// The identities of the files that an export of the dish may not replace.
    pub fn own_files(&self, dish: &OpenDish) -> Vec<PathBuf> {
        let binding = self.bindings.of(dish);
        [binding.identity(), binding.protected()].into_iter().flatten().map(Path::to_owned).collect()
    }

    pub fn is_at_risk(&self) -> bool {
        self.autosaver.is_at_risk()
    }

    pub fn is_tab_at_risk(&self, tab: TabId) -> bool {
        self.autosaver.is_tab_at_risk(tab)
    }

    /// Whether all has been written that can be.
    pub fn is_at_rest(&self) -> bool {
        self.saver.file_under_way().is_none() && self.autosaver.is_at_rest()
    }

    pub fn activity(&self) -> Option<Activity> {
        if self.restorer.is_some() {
            return Some(Activity::Restoring);
        }
        let saving = self.saver.file_under_way().map(Activity::Saving);
        saving.or_else(|| self.opener.name_under_way().map(Activity::Opening))
    }

    /// Asks for the last launch's tabs. Nothing is autosaved until they have been delivered.
    pub fn restore(&mut self, pace: AutosavePace, outbox: &mut Outbox) {
        self.autosaver = Autosaver::new(pace);
        self.restorer = Some(Restorer::default());
        // First, so that they are here for whatever is waiting to be opened.
        outbox.store(StorageTask::LoadRules);
        outbox.store(StorageTask::LoadArrangement);
    }

    /// The dish has just come out of the autosave.
    pub fn note_restored(&mut self, screen: &OnScreen) {
        self.autosaver.note_restored(self.standing(screen));
    }

    pub fn open(&mut self, source: Source, outbox: &mut Outbox) {
        self.opener.open(source, self.saver.file_under_way().is_some(), outbox);
    }

    pub fn open_pasted(&mut self, text: String, outbox: &mut Outbox) {
        self.opener.open_pasted(text, outbox);
    }

    /// A dish is leaving the screen for that of another tab.
    pub fn exchange(&mut self, leaving: OnScreen, coming: &OpenDish) {
        self.bindings.unpark(coming);
        self.bindings.park(leaving.dish);
        self.opener.note_other_tab();
        self.flush(leaving);
    }

    /// For the tab of a parked dish.
    pub fn close(&mut self, closed: OnScreen) {
        self.bindings.unpark(closed.dish);
        let departure = self.departure(closed);
        self.autosaver.note_closed(departure);
    }

    pub fn arrange(&mut self, arrangement: Arrangement) {
        if self.restorer.is_none() {
            self.autosaver.arrange(arrangement);
        }
    }

    /// The user has put something else in the dish since asking.
    pub fn give_up_opening(&mut self, outbox: &mut Outbox) {
        self.opener.give_up(outbox);
    }

    /// With no destination, to the work's own file.
    pub fn save(&mut self, screen: OnScreen, destination: Option<Destination>, outbox: &mut Outbox) {
        let document = Document { view: screen.view, ..screen.dish.document() };
        self.saver.save(screen.dish, document, destination, &self.bindings, outbox);
        if self.saver.file_under_way().is_some() {
            self.opener.reread(true, outbox);
        }
    }

    pub fn note_exported(&mut self, identity: &Path, outbox: &mut Outbox) {
        self.bindings.note_overwritten(identity);
        self.opener.reread(self.saver.file_under_way().is_some(), outbox);
    }

    pub fn recover(&mut self, key: RecoveryKey, outbox: &mut Outbox) -> Option<Arrival> {
        match key {
            RecoveryKey::InMemory(place) => self.recovery.in_memory(place).cloned().map(Arrival::recovered),
            RecoveryKey::Stored(key) => {
                self.opener.expect_recovery(outbox);
                outbox.store(StorageTask::Load { key, purpose: LoadPurpose::Recover });
                None
            }
        }
    }

    pub fn delete_recoverable(&mut self, key: RecoveryKey, outbox: &mut Outbox) {
        self.recovery.delete(key, outbox);
    }

    /// The work on screen, as it would be stored.
    pub fn departure(&self, screen: OnScreen) -> Departure {
        let standing = self.standing(&screen);
        let date = Some(self.clock.date());
        let save_marks = SaveMarks {
            saved: standing.saved,
            file_name: standing.file_name.clone(),
            identity: standing.identity.clone(),
            fingerprint: standing.fingerprint,
            date,
        };
        Departure { standing, document: Document { view: screen.view, save_marks, ..screen.dish.document() } }
    }

    /// Called after every edit, with the work that it replaced and the binding of new work, if there are any.
    pub fn note_edit(&mut self, dish: &OpenDish, departure: Option<Departure>, binding: Option<FileBinding>) {
        if let Some(binding) = binding {
            self.bindings.bind(dish, binding);
        }
        self.bindings.end_visit_if_edited(dish);
        if let Some(departure) = departure {
            self.autosaver.note_departure(departure, self.bindings.of(dish).is_visit(), self.clock.now());
        }
    }

    /// How long it is until the dish is due to be autosaved, if it differs from its autosave.
    pub fn autosave_due(&mut self, screen: &OnScreen) -> Option<Duration> {
        if self.restorer.is_some() {
            return None;
        }
        let now = self.clock.now();
        self.autosaver.observe(&self.standing(screen), now).map(|due| due - now)
    }

    /// Autosaves the dish, if it differs from its autosave.
    pub fn flush(&mut self, screen: OnScreen) {
        if self.autosave_due(&screen).is_some() {
            let Departure { standing, document } = self.departure(screen);
            self.autosaver.store(standing, document, self.clock.now());
        }
    }

    pub fn retry_now(&mut self) {
        self.autosaver.retry_now();
    }

    /// Starts the next write if it may, and says when to try again after a failure.
    pub fn write(&mut self, outbox: &mut Outbox) -> Option<Duration> {
        self.autosaver.write(&*self.clock, outbox)
    }

    pub fn note_storage(&mut self, report: StorageReport, outbox: &mut Outbox) -> Option<Delivery> {
        match report {
            StorageReport::Rules(rules) => *outbox.own_rules() = rules,
            StorageReport::RuleKept { name, outcome: Ok(()) } => {
                outbox.tell(format!("“{name}” is now one of your rules."))
            }
            StorageReport::RuleKept { name, outcome: Err(error) } => {
                warn(&format!("The rule “{name}” could not be stored"), error, outbox);
            }
            StorageReport::Arrangement(arrangement) => {
                self.autosaver.note_stored_arrangement(arrangement.clone());
                self.restorer.as_mut()?.begin(arrangement, outbox);
            }
            StorageReport::Autosave(Ok(Some(bytes))) => outbox.start(Lane::Open, Job::Unpack(bytes)),
            StorageReport::Autosave(Ok(None)) => return self.go_on_restoring(None, outbox),
            StorageReport::Autosave(Err(error)) => return self.note_not_loaded(&error, outbox),
            StorageReport::Written(outcome) => self.autosaver.note_written(outcome, &*self.clock, outbox),
            StorageReport::Listed(stored) => {
                let stored = stored.inspect_err(|error| warn("The stored dishes cannot be listed", error, outbox));
                let in_memory = self.autosaver.replaced_in_memory().cloned().collect();
                self.recovery.relist(in_memory, stored.unwrap_or_default(), self.clock.date(), outbox);
            }
            StorageReport::Loaded { purpose: LoadPurpose::Summarise, bytes } => {
                self.recovery.note_loaded(bytes, outbox)
            }
            StorageReport::Loaded { purpose: LoadPurpose::Recover, bytes } => self.note_loaded(bytes, outbox),
            StorageReport::Deleted(outcome) => {
                if let Err(error) = outcome {
                    warn("The dish could not be deleted", error, outbox);
                }
                self.retry_now();
                outbox.store(StorageTask::List);
            }
        }
        None
    }

    pub fn note_opened(&mut self, opened: Opened) -> Option<Delivery> {
        self.opener.finish(opened).map(|arrival| Delivery::Opened(Box::new(arrival)))
    }

    pub fn note_unpacked(&mut self, document: Document, outbox: &mut Outbox) -> Option<Delivery> {
        if self.restorer.is_some() {
            return self.go_on_restoring(Some(document), outbox);
        }
        self.note_opened(Opened { document, identity: None, fingerprint: None })
    }

    pub fn note_not_opened(&mut self, failure: JobFailure, outbox: &mut Outbox) -> Option<Delivery> {
        if self.restorer.is_some() {
            let text = format!("The autosave: {failure}. It has been set aside among the replaced dishes.");
            outbox.warn(Topic::Mishap, text);
            return self.set_autosave_aside(outbox);
        }
        if self.opener.expects_recovery() {
            warn("The dish cannot be recovered", failure, outbox);
        } else {
            outbox.warn(Topic::Attempt, failure);
        }
        self.opener.give_up(outbox);
        None
    }

    pub fn note_saved(&mut self, outcome: Result<SavedFile, JobFailure>, outbox: &mut Outbox) -> Option<Delivery> {
        let conflict = self.saver.finish(outcome, &mut self.bindings, outbox);
        if self.saver.file_under_way().is_none() {
            self.opener.note_saves_done(outbox);
        }
        conflict.map(Delivery::Conflict)
    }

    pub fn note_packed(&mut self, packed: Result<Packed, JobFailure>, outbox: &mut Outbox) {
        self.autosaver.note_packed(packed, &*self.clock, outbox);
    }

    pub fn note_summary(&mut self, summary: Result<Summary, JobFailure>, outbox: &mut Outbox) {
        self.recovery.note_summary(summary, outbox);
    }

    fn note_loaded(&mut self, bytes: Result<Option<StoredBytes>, StorageError>, outbox: &mut Outbox) {
        if !self.opener.expects_recovery() {
            return;
        }
        match bytes {
            Ok(Some(bytes)) => return outbox.start(Lane::Open, Job::Unpack(bytes)),
            Ok(None) => warn("The dish cannot be recovered", "it is no longer there", outbox),
            Err(error) => warn("The dish cannot be recovered", error, outbox),
        }
        self.opener.give_up(outbox);
    }

    fn go_on_restoring(&mut self, dish: Option<Document>, outbox: &mut Outbox) -> Option<Delivery> {
        let restored = self.restorer.as_mut()?.go_on(dish, outbox)?;
        self.restorer = None;
        Some(Delivery::Restored(restored))
    }

    fn note_not_loaded(&mut self, error: &StorageError, outbox: &mut Outbox) -> Option<Delivery> {
        // Only the first tab's place is ever used again. Setting it aside will fail too, which tells the user.
        if self.restorer.as_ref()?.tab_under_way()? == TabId::FIRST {
            return self.set_autosave_aside(outbox);
        }
        outbox.warn(Topic::Mishap, format!("A tab could not be read: {error}. The next launch will try again."));
        self.go_on_restoring(None, outbox)
    }

    fn set_autosave_aside(&mut self, outbox: &mut Outbox) -> Option<Delivery> {
        self.autosaver.note_unreadable(self.restorer.as_ref()?.tab_under_way()?);
        self.go_on_restoring(None, outbox)
    }

    fn standing(&self, screen: &OnScreen) -> Standing {
        let dish = &*screen.dish;
        let binding = self.bindings.of(dish);
        let may_lose_its_file = binding.identity().is_some() && self.saver.may_displace(dish.version());
        Standing {
            tab: screen.tab,
            work: dish.work(),
            version: dish.version(),
            revision: dish.revision(),
            saved: if may_lose_its_file { Saved::No } else { binding.saved(dish) },
            file_name: self.file_name(dish),
            identity: binding.identity().map(Path::to_owned),
            fingerprint: binding.fingerprint_for_next_launch(),
            generation: dish.player().generation(),
            view: screen.view,
            is_moving: screen.is_moving,
            is_visit: binding.is_visit(),
            is_file_in_doubt: binding.is_file_in_doubt(),
        }
    }
}

fn warn(what: &str, reason: impl Display, outbox: &mut Outbox) {
    outbox.warn(Topic::Attempt, format!("{what}: {reason}."));
}
