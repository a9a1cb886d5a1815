//! Saves, one at a time and in the order asked.

use std::collections::VecDeque;
use std::ops::Range;
use std::path::Path;

use petri_engine::Generation;

use super::FileBindings;
use super::binding::{FileOnDisk, Receipt, reach_of_present};
use crate::dish::{OpenDish, Version, WorkId};
use crate::document::{Document, FileKind, Saved};
use crate::files::{Destination, Loss, losses, warnings};
use crate::jobs::{Job, JobFailure, SaveJob, SavedFile};
use crate::protocol::{Event, Lane, Outbox, Topic};

struct WaitingSave {
    work: WorkId,
    version: Version,
    document: Document,
    /// `None` is the work's own file, which an earlier save may still change.
    destination: Option<Destination>,
}

struct RunningSave {
    work: WorkId,
    version: Version,
    saved: Saved,
    reach: Option<Range<Generation>>,
    destination: Destination,
    warnings: Vec<String>,
}

/// A save that was held back, since something else has written to the work's file.
pub struct Conflict {
    pub work: WorkId,
    pub file: Destination,
}

#[derive(Default)]
pub struct Saver {
    waiting: VecDeque<WaitingSave>,
    running: Option<RunningSave>,
}

impl Saver {
    /// The name of the file that is being written.
    pub fn file_under_way(&self) -> Option<String> {
        self.running.as_ref().map(|save| save.destination.file_name())
    }

    /// Whether a save that has not ended may leave a file with anything but the whole of this version.
    pub fn may_displace(&self, version: Version) -> bool {
        let writes_other = |save: &RunningSave| save.version != version || save.saved != Saved::Wholly;
        self.running.as_ref().is_some_and(writes_other) || !self.waiting.is_empty()
    }

    pub fn save(
        &mut self,
        dish: &OpenDish,
        document: Document,
        destination: Option<Destination>,
        bindings: &FileBindings,
        outbox: &mut Outbox,
    ) {
        self.waiting.push_back(WaitingSave { work: dish.work(), version: dish.version(), document, destination });
        self.start_next(bindings, outbox);
    }

    pub fn finish(
        &mut self,
        outcome: Result<SavedFile, JobFailure>,
        bindings: &mut FileBindings,
        outbox: &mut Outbox,
    ) -> Option<Conflict> {
        let save = self.running.take()?;
        let mut conflict = None;
        match outcome {
            Ok(file) => announce_and_record(save, file, bindings, outbox),
            Err(JobFailure::FileChanged) => {
                bindings.note_changed(save.work);
                conflict = Some(Conflict { work: save.work, file: save.destination });
            }
            Err(failure) => outbox.warn(Topic::Saving, failure),
        }
        self.start_next(bindings, outbox);
        conflict
    }

    fn start_next(&mut self, bindings: &FileBindings, outbox: &mut Outbox) {
        while self.running.is_none()
            && let Some(save) = self.waiting.pop_front()
        {
            self.running = start(save, bindings, outbox);
        }
    }
}

fn start(save: WaitingSave, bindings: &FileBindings, outbox: &mut Outbox) -> Option<RunningSave> {
    let WaitingSave { work, version, mut document, destination } = save;
    let binding = bindings.of_work(work);
    // Whoever names a file has agreed to replace it.
    let expected = if destination.is_some() { None } else { binding.and_then(|binding| binding.fingerprint()) };
    let own_file = || Some(Destination::Path(binding?.path()?.into()));
    let Some(destination) = destination.or_else(own_file) else {
        outbox.send(Event::AskWhereToSave);
        return None;
    };
    let kind = destination.kind().inspect_err(|failure| outbox.warn(Topic::Saving, failure)).ok()?;
    let warnings = warnings(&document, kind);
    let losses = losses(&document, kind);
    let loses_edits = losses.contains(&Loss::Edits);
    let loses_pins = losses.contains(&Loss::PinnedRuns);
    let reach = loses_edits.then(|| reach_of_present(&document));
    let saved = if loses_pins || (loses_edits && !document.is_random) { Saved::PresentOnly } else { Saved::Wholly };
    if kind != FileKind::Document {
        document.run = None;
    }
    let protected = binding.and_then(|binding| binding.protected()).map(Path::to_owned);
    let job = SaveJob { document: Box::new(document), destination: destination.clone(), protected, expected };
    outbox.start(Lane::Save, Job::Save(job));
    Some(RunningSave { work, version, saved, reach, destination, warnings })
}

fn announce_and_record(save: RunningSave, outcome: SavedFile, bindings: &mut FileBindings, outbox: &mut Outbox) {
    let RunningSave { work, version, saved, reach, destination, warnings } = save;
    let name = destination.file_name();
    let caveats: String = warnings.iter().map(|warning| format!(" {warning}")).collect();
    outbox.send(Event::Resolved(Topic::Saving));
    outbox.tell(format!("Saved {name}.{caveats}"));
    if let Some(download) = outcome.download {
        outbox.send(Event::Download(download));
    }
    let fingerprint = outcome.fingerprint;
    let file = outcome.identity.map(|identity| FileOnDisk { path: destination.path().into(), identity, fingerprint });
    if let Some(file) = &file {
        outbox.send(Event::Used(file.path.clone()));
    }
    bindings.note_saved(Receipt { work, version, saved, reach, name, file });
}
