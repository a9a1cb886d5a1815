//! Saves, one at a time and in the order asked.

use std::collections::VecDeque;
use std::path::Path;

use super::FileBindings;
use super::binding::{FileOnDisk, Receipt};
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
    destination: Destination,
    warnings: Vec<String>,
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

    pub fn finish(&mut self, outcome: Result<SavedFile, JobFailure>, bindings: &mut FileBindings, outbox: &mut Outbox) {
        let Some(save) = self.running.take() else { return };
        match outcome {
            Ok(file) => announce_and_record(save, file, bindings, outbox),
            Err(failure) => outbox.warn(Topic::Saving, failure),
        }
        self.start_next(bindings, outbox);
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
    let own_file = || Some(Destination::Path(binding?.path()?.into()));
    let Some(destination) = destination.or_else(own_file) else {
        outbox.send(Event::AskWhereToSave);
        return None;
    };
    let kind = destination.kind().inspect_err(|failure| outbox.warn(Topic::Saving, failure)).ok()?;
    let warnings = warnings(&document, kind);
    let saved = if losses(&document, kind).contains(&Loss::Edits) && !document.is_random {
        Saved::PresentOnly
    } else {
        Saved::Wholly
    };
    if kind != FileKind::Document {
        document.run = None;
    }
    let protected = binding.and_then(|binding| binding.protected()).map(Path::to_owned);
    let job = SaveJob { document: Box::new(document), destination: destination.clone(), protected };
    outbox.start(Lane::Save, Job::Save(job));
    Some(RunningSave { work, version, saved, destination, warnings })
}

fn announce_and_record(save: RunningSave, outcome: SavedFile, bindings: &mut FileBindings, outbox: &mut Outbox) {
    let RunningSave { work, version, saved, destination, warnings } = save;
    let name = destination.file_name();
    let caveats: String = warnings.iter().map(|warning| format!(" {warning}")).collect();
    outbox.send(Event::Resolved(Topic::Saving));
    outbox.tell(format!("Saved {name}.{caveats}"));
    if let Some(download) = outcome.download {
        outbox.send(Event::Download(download));
    }
    let file = outcome.identity.map(|identity| FileOnDisk { path: destination.path().into(), identity });
    if let Some(file) = &file {
        outbox.send(Event::Used(file.path.clone()));
    }
    bindings.note_saved(Receipt { work, version, saved, name, file });
}
