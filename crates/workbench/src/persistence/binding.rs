//! Which file a piece of work belongs to, and which version of it is there. Undo changes none of this.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use crate::dish::{OpenDish, Version, WorkId};
use crate::document::{SaveMarks, Saved};

#[derive(Clone, Default)]
pub struct FileBinding {
    /// For the title.
    name: Option<String>,
    /// Where Save writes without asking.
    path: Option<PathBuf>,
    /// The identity of the file that `saved` speaks of.
    identity: Option<PathBuf>,
    /// The identity of the file that was opened, if some of what it holds was left out.
    protected: Option<PathBuf>,
    /// How much of `version` could be had again. No other version could.
    saved: Saved,
    version: Version,
    /// A link that has only been looked at does not take the place of the visitor's own dish.
    is_visit: bool,
}

/// A file that has just been read or written.
pub struct FileOnDisk {
    pub path: PathBuf,
    pub identity: PathBuf,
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

    /// The file may have changed since the last launch, so Save will ask before it writes there.
    pub fn restored(marks: &SaveMarks) -> Self {
        Self { name: marks.file_name.clone(), saved: marks.saved, ..Self::default() }
    }

    pub(super) fn opened(name: Option<String>, file: FileOnDisk, rewriting: Rewriting) -> Self {
        Self {
            path: (rewriting == Rewriting::Freely).then_some(file.path),
            protected: (rewriting == Rewriting::Never).then(|| file.identity.clone()),
            identity: Some(file.identity),
            ..Self::replaceable(name)
        }
    }

    pub fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    pub fn protected(&self) -> Option<&Path> {
        self.protected.as_deref()
    }

    pub fn is_visit(&self) -> bool {
        self.is_visit
    }

    /// How much of the dish, as it is now, could be had again without it.
    pub fn saved(&self, dish: &OpenDish) -> Saved {
        // A colony that Random made is no more precious under another rule.
        if dish.is_random() && self.name.is_none() {
            Saved::Wholly
        } else if dish.version() == self.version {
            self.saved
        } else {
            Saved::No
        }
    }
}

/// A save that has succeeded.
pub struct Receipt {
    pub work: WorkId,
    pub version: Version,
    pub saved: Saved,
    pub name: String,
    /// `None` for a download.
    pub file: Option<FileOnDisk>,
}

/// One for each piece of work that Undo can reach.
pub struct FileBindings {
    by_work: HashMap<WorkId, FileBinding>,
}

impl FileBindings {
    pub fn new(dish: &OpenDish) -> Self {
        let mut bindings = Self { by_work: HashMap::new() };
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
        self.by_work.retain(|work, _| reachable.contains(work));
        self.by_work.insert(dish.work(), FileBinding { version: dish.version(), ..binding });
    }

    /// A link that has been edited is the user's own from then on.
    pub fn end_visit_if_edited(&mut self, dish: &OpenDish) {
        if let Some(binding) = self.by_work.get_mut(&dish.work()) {
            binding.is_visit &= binding.version == dish.version();
        }
    }

    pub(super) fn note_saved(&mut self, receipt: Receipt) {
        let identity = receipt.file.as_ref().map(|file| file.identity.clone());
        for overwritten in
            self.by_work.values_mut().filter(|binding| identity.is_some() && binding.identity == identity)
        {
            *overwritten = FileBinding { protected: overwritten.protected.take(), ..FileBinding::unsaved(None) };
        }
        if let Some(binding) = self.by_work.get_mut(&receipt.work) {
            *binding = FileBinding {
                name: Some(receipt.name),
                path: receipt.file.map(|file| file.path),
                identity,
                protected: binding.protected.take(),
                saved: receipt.saved,
                version: receipt.version,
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
        let file = Some(FileOnDisk { path: name.into(), identity: name.into() });
        let receipt =
            Receipt { work: dish.work(), version: dish.version(), saved: Saved::Wholly, name: name.into(), file };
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
