//! Whether running the autosave leads to what is on screen, so that a reload can go on to the very generation.

use petri_engine::Generation;
use petri_workbench::protocol::{Activity, Revision, Status};

#[derive(Default)]
pub struct Resumption {
    shown: Option<Shown>,
    /// What was on screen when the dish was restored, or when the last autosave to be stored was handed over.
    stored: Option<Revision>,
    has_opened_link: bool,
}

#[derive(Clone, Copy)]
struct Shown {
    revision: Revision,
    generation: Generation,
    is_modified: bool,
}

impl Resumption {
    pub fn note_frame(&mut self, status: &Status) {
        if status.activity == Some(Activity::Restoring) {
            return;
        }
        self.stored.get_or_insert(status.revision);
        self.shown =
            Some(Shown { revision: status.revision, generation: status.generation, is_modified: status.is_modified });
    }

    pub fn note_link(&mut self) {
        self.has_opened_link = true;
    }

    pub fn revision_shown(&self) -> Option<Revision> {
        self.shown.map(|shown| shown.revision)
    }

    pub fn note_autosaved(&mut self, revision: Revision) {
        self.stored = Some(revision);
    }

    pub fn generation(&self) -> Option<Generation> {
        let shown = self.shown?;
        // Until a link is edited, the autosave holds the dish from before it.
        let may_be_link = self.has_opened_link && !shown.is_modified;
        (self.stored == Some(shown.revision) && !may_be_link).then_some(shown.generation)
    }
}
