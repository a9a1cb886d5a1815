//! Which file a piece of work belongs to, and which version of it is there. Undo changes none of this.

use std::collections::{HashMap, HashSet};
use std::ops::Range;
use std::path::{Path, PathBuf};

use petri_engine::Generation;

use super::Arrival;
use crate::dish::{OpenDish, Version, WorkId};
use crate::document::{Document, Saved};
use crate::host::Fingerprint;

#[derive(Clone, Default)]
pub struct FileBinding {
    /// For the title.
    name: Option<String>,
    /// Where Save writes without asking.
    path: Option<PathBuf>,
    /// The identity of the file that `saved` speaks of.
    identity: Option<PathBuf>,
    /// That file as it was last read or written.
    fingerprint: Option<Fingerprint>,
    /// The identity of the file that was opened, if some of what it holds was left out.
    protected: Option<PathBuf>,
    /// How much of `version` could be had again. No other version could.
    saved: Saved,
    version: Version,
    /// If the file lacks some of the run, the generations that follow from the one that it holds.
    reach: Option<Range<Generation>>,
    /// A link that has only been looked at does not take the place of the visitor's own dish.
    is_visit: bool,
    /// A page never learns whether a download arrived, and a file may have gone since the last launch.
    is_file_in_doubt: bool,
}

/// A file that has just been read or written.
pub struct FileOnDisk {
    pub path: PathBuf,
    pub identity: PathBuf,
    pub fingerprint: Option<Fingerprint>,
}

/// What Save may do to the file that was opened.
#[derive(Clone, Copy, PartialEq)]
pub enum Rewriting {
    /// It would come out as the same kind of file, with nothing missing.
    Freely,
    OnlyByName,
    /// It holds more than was opened.
    Never,
}

impl FileBinding {
    /// For work that exists nowhere else.
    pub fn unsaved(name: Option<String>) -> Self {
        Self { name, ..Self::default() }
    }

    /// For what is easily had again: an upload, a library shape, a random colony, an empty dish.
    pub fn replaceable(name: Option<String>) -> Self {
        Self { name, saved: Saved::Wholly, ..Self::default() }
    }

    pub fn visit() -> Self {
        Self { is_visit: true, ..Self::replaceable(None) }
    }

    /// The same, but no visit.
    pub fn settled(self) -> Self {
        Self { is_visit: false, ..self }
    }

    /// Save writes to its file as it did in the last launch, or asks if that has changed.
    pub fn restored(autosave: &Document) -> Self {
        let marks = &autosave.save_marks;
        Self {
            name: marks.file_name.clone(),
            path: marks.identity.clone().filter(|_| marks.fingerprint.is_some()),
            identity: marks.identity.clone(),
            fingerprint: marks.fingerprint,
            saved: marks.saved,
            is_file_in_doubt: marks.file_name.is_some(),
            reach: (marks.saved == Saved::PresentOnly).then(|| reach_of_present(autosave)),
            ..Self::default()
        }
    }

    pub(super) fn opened(name: Option<String>, file: FileOnDisk, rewriting: Rewriting) -> Self {
        Self {
            path: (rewriting == Rewriting::Freely).then_some(file.path),
            protected: (rewriting == Rewriting::Never).then(|| file.identity.clone()),
            identity: Some(file.identity),
            fingerprint: file.fingerprint,
            ..Self::replaceable(name)
        }
    }

    pub fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    pub fn identity(&self) -> Option<&Path> {
        self.identity.as_deref()
    }

    pub fn fingerprint(&self) -> Option<Fingerprint> {
        self.fingerprint
    }

    /// Only the identity is stored, which through a link may end in another format's name.
    pub(super) fn fingerprint_for_next_launch(&self) -> Option<Fingerprint> {
        let identity = self.identity().filter(|identity| identity.to_str().is_some())?;
        self.fingerprint.filter(|_| self.path().is_some_and(|path| path.file_name() == identity.file_name()))
    }

    /// Whether its file, which has just been read again, is as it was last read or written.
    pub fn is_up_to_date_with(&self, arrival: &Arrival) -> bool {
        self.fingerprint.is_some() && self.fingerprint == arrival.fingerprint()
    }

    pub fn protected(&self) -> Option<&Path> {
        self.protected.as_deref()
    }

    pub fn is_visit(&self) -> bool {
        self.is_visit
    }

    pub fn is_file_in_doubt(&self) -> bool {
        self.is_file_in_doubt
    }

    /// How much of the dish, as it is now, could be had again without it.
    pub fn saved(&self, dish: &OpenDish) -> Saved {
        // Pinned runs outlast Random and Clear, and so their file.
        if self.name.is_none() && !self.is_visit && !dish.pins().is_empty() {
            return Saved::No;
        }
        let is_in_reach = self.reach.as_ref().is_none_or(|reach| reach.contains(&dish.player().generation()));
        // A colony that Random made is no more precious under another rule.
        if dish.is_random() && self.name.is_none() {
            Saved::Wholly
        } else if dish.version() == self.version && is_in_reach {
            self.saved
        } else {
            Saved::No
        }
    }
}

/// The generations that follow from a document's present without any of its edits.
pub(super) fn reach_of_present(document: &Document) -> Range<Generation> {
    let next_edit = document.edits_ahead().next().map_or(Generation::MAX, |edit| edit.generation);
    document.file.snapshot.generation..next_edit
}

/// A save that has succeeded.
pub struct Receipt {
    pub work: WorkId,
    pub version: Version,
    pub saved: Saved,
    pub reach: Option<Range<Generation>>,
    pub name: String,
    /// `None` for a download.
    pub file: Option<FileOnDisk>,
}

/// One for each piece of work that Undo can reach, in any tab.
pub struct FileBindings {
    by_work: HashMap<WorkId, FileBinding>,
    /// The work of the tabs that are not shown.
    parked: HashSet<WorkId>,
}

impl FileBindings {
    pub fn new(dish: &OpenDish) -> Self {
        let mut bindings = Self { by_work: HashMap::new(), parked: HashSet::new() };
        bindings.bind(dish, FileBinding::replaceable(None));
        bindings
    }

    pub fn of(&self, dish: &OpenDish) -> &FileBinding {
        &self.by_work[&dish.work()]
    }

    pub fn of_work(&self, work: WorkId) -> Option<&FileBinding> {
        self.by_work.get(&work)
    }

    /// For the piece of work that has just come into the dish.
    pub fn bind(&mut self, dish: &OpenDish, binding: FileBinding) {
        let reachable: HashSet<_> = dish.reachable_work().collect();
        self.by_work.retain(|work, _| reachable.contains(work) || self.parked.contains(work));
        self.by_work.insert(dish.work(), FileBinding { version: dish.version(), ..binding });
    }

    /// A tab's link is the user's own once they turn to another tab.
    pub(super) fn park(&mut self, dish: &OpenDish) {
        self.parked.extend(dish.reachable_work());
        for binding in self.by_work.values_mut() {
            binding.is_visit = false;
        }
    }

    pub(super) fn unpark(&mut self, dish: &OpenDish) {
        for work in dish.reachable_work() {
            self.parked.remove(&work);
        }
    }

    /// A link that has been edited is the user's own from then on.
    pub fn end_visit_if_edited(&mut self, dish: &OpenDish) {
        if let Some(binding) = self.by_work.get_mut(&dish.work()) {
            binding.is_visit &= binding.version == dish.version();
        }
    }

    /// Petri has put something else in a file, so the work that it held has no file now.
    pub(super) fn note_overwritten(&mut self, identity: &Path) {
        for binding in self.by_work.values_mut().filter(|binding| binding.identity() == Some(identity)) {
            *binding = FileBinding { protected: binding.protected.take(), ..FileBinding::unsaved(None) };
        }
    }

    /// Something other than Petri has written to a work's file. Save keeps asking before it writes there.
    pub(super) fn note_changed(&mut self, work: WorkId) {
        let Some(identity) = self.of_work(work).and_then(|binding| binding.identity.clone()) else { return };
        let outdated = self.by_work[&work].fingerprint;
        for binding in self.by_work.values_mut() {
            if binding.identity() == Some(&identity) && binding.fingerprint == outdated {
                binding.saved = Saved::No;
            }
        }
    }

    pub(super) fn note_saved(&mut self, receipt: Receipt) {
        let identity = receipt.file.as_ref().map(|file| file.identity.clone());
        if let Some(identity) = &identity {
            self.note_overwritten(identity);
        }
        if let Some(binding) = self.by_work.get_mut(&receipt.work) {
            *binding = FileBinding {
                name: Some(receipt.name),
                is_file_in_doubt: receipt.file.is_none(),
                fingerprint: receipt.file.as_ref().and_then(|file| file.fingerprint),
                path: receipt.file.map(|file| file.path),
                identity,
                protected: binding.protected.take(),
                saved: receipt.saved,
                version: receipt.version,
                reach: receipt.reach,
                is_visit: false,
            };
        }
    }
}

#[cfg(test)]
mod tests {
    use petri_formats::Notes;

    use super::*;
    use crate::dish::{Action, Edit, Resources};

    fn save(bindings: &mut FileBindings, dish: &OpenDish, name: &str) {
        let file = Some(FileOnDisk { path: name.into(), identity: name.into(), fingerprint: None });
        let receipt = Receipt {
            work: dish.work(),
            version: dish.version(),
            saved: Saved::Wholly,
            reach: None,
            name: name.into(),
            file,
        };
        bindings.note_saved(receipt);
    }

    fn dish() -> OpenDish {
        OpenDish::new(Resources { memory_bytes: 100_000_000, threads: 1, discard: drop })
    }

    #[test]
    fn undo_changes_whether_the_dish_is_saved_but_not_where() {
        let mut dish = dish();
        let mut bindings = FileBindings::new(&dish);
        save(&mut bindings, &dish, "a.rle");
        dish.apply(Edit::Notes(Notes { name: "Garden".into(), ..Notes::default() }));
        save(&mut bindings, &dish, "b.rle");
        assert_eq!(bindings.of(&dish).saved(&dish), Saved::Wholly);

        dish.apply(Edit::Undo);
        assert_eq!(bindings.of(&dish).saved(&dish), Saved::No);
        assert_eq!(bindings.of(&dish).path(), Some(Path::new("b.rle")));
    }

    #[test]
    fn work_whose_file_other_work_has_taken_is_unsaved_and_has_no_file() {
        let mut dish = dish();
        let mut bindings = FileBindings::new(&dish);
        save(&mut bindings, &dish, "a.rle");
        dish.apply(Edit::Replace { action: Some(Action::Clear), document: Box::default() });
        bindings.bind(&dish, FileBinding::replaceable(None));
        save(&mut bindings, &dish, "a.rle");

        dish.apply(Edit::Undo);
        assert_eq!(bindings.of(&dish).saved(&dish), Saved::No);
        assert_eq!(bindings.of(&dish).path(), None);
    }
}
