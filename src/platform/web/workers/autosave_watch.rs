//! How the autosave stands to what is on screen. A page that is going cannot wait for the workbench to say, so it
//! goes by the frames and tasks that it has seen.

use petri_engine::Generation;
use petri_workbench::protocol::{Activity, Revision, Status};

#[derive(Default)]
pub struct AutosaveWatch {
    shown: Option<Shown>,
    /// What was on screen when the dish was restored, or when the last autosave to be stored was handed over.
    stored: Option<Revision>,
    /// Whether unsaved work has been on screen since then. It may have been replaced meanwhile.
    has_unstored_work: bool,
    packing: Packing,
    has_opened_link: bool,
}

#[derive(Clone, Copy)]
struct Shown {
    revision: Revision,
    generation: Generation,
    is_moving: bool,
    is_modified: bool,
    is_at_risk: bool,
}

/// How the latest dish to be stored was packed.
#[derive(Clone, Copy, Default, PartialEq)]
enum Packing {
    /// So quickly that it is stored before the page can go.
    #[default]
    AtOnce,
    /// It is large, and is not stored yet.
    JobUnderWay,
    JobDone,
}

impl AutosaveWatch {
    pub fn note_frame(&mut self, status: &Status) {
        if status.activity == Some(Activity::Restoring) {
            return;
        }
        self.stored.get_or_insert(status.revision);
        self.has_unstored_work |= status.is_modified && self.stored != Some(status.revision);
        self.shown = Some(Shown {
            revision: status.revision,
            generation: status.generation,
            is_moving: status.is_moving(),
            is_modified: status.is_modified,
            is_at_risk: status.is_at_risk,
        });
    }

    pub fn note_link(&mut self) {
        self.has_opened_link = true;
    }

    pub fn note_packing_job(&mut self) {
        self.packing = Packing::JobUnderWay;
    }

    pub fn revision_shown(&self) -> Option<Revision> {
        self.shown.map(|shown| shown.revision)
    }

    /// With the revision that was shown when it was handed over, unless it was a replaced dish.
    pub fn note_written(&mut self, autosaved: Option<Revision>) {
        self.stored = autosaved.or(self.stored);
        self.has_unstored_work &= self.stored != self.revision_shown();
        self.packing = if self.packing == Packing::JobUnderWay { Packing::JobDone } else { Packing::AtOnce };
    }

    /// The generation on screen, if running the autosave leads there.
    pub fn generation_to_resume(&self) -> Option<Generation> {
        let shown = self.shown?;
        // Until a link is edited, the autosave holds the dish from before it.
        let may_be_link = self.has_opened_link && !shown.is_modified;
        (self.stored == Some(shown.revision) && !may_be_link).then_some(shown.generation)
    }

    pub fn would_leaving_lose_work(&self) -> bool {
        let Some(shown) = self.shown else { return false };
        let is_edit_waiting = self.stored != Some(shown.revision);
        let is_behind = match self.packing {
            Packing::AtOnce => false,
            // A run is stored again and again, and can be resumed anyway.
            Packing::JobUnderWay => is_edit_waiting || !shown.is_moving,
            Packing::JobDone => is_edit_waiting,
        };
        let has_unsaved_work = shown.is_modified || self.has_unstored_work;
        shown.is_at_risk || (has_unsaved_work && is_behind)
    }
}
