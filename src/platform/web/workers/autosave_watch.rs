//! How the autosaves stand to what is on screen. A page that is going cannot wait for the workbench to say, so it
//! goes by the events and tasks that it has seen.

use std::collections::BTreeMap;

use petri_engine::Generation;
use petri_workbench::protocol::{Activity, Revision, Status, TabId};
use petri_workbench::storage::StorageTask;

#[derive(Default)]
pub struct AutosaveWatch {
    /// Each tab that has been on screen.
    dishes: BTreeMap<TabId, WatchedDish>,
    shown: Option<Shown>,
    /// The tab that the next visit would show.
    stored_tab: Option<TabId>,
    /// Whether a large dish is on its way to storage. A small one is stored before the page can go.
    is_packing: bool,
    has_opened_link: bool,
}

struct WatchedDish {
    /// As it was last shown.
    revision: Revision,
    is_modified: bool,
    /// What the autosave holds.
    stored: Revision,
    /// Whether unsaved work has been on screen since then. It may have been replaced meanwhile.
    has_unstored_work: bool,
    /// Whether its last autosave took a job to pack.
    is_large: bool,
}

impl WatchedDish {
    fn is_edit_waiting(&self) -> bool {
        self.stored != self.revision
    }
}

#[derive(Clone, Copy)]
struct Shown {
    tab: TabId,
    generation: Generation,
    is_moving: bool,
    is_at_risk: bool,
}

/// What a task stores.
#[derive(Clone, Copy)]
pub enum Content {
    Autosave(TabId),
    Removal(TabId),
    Arrangement { shown: TabId },
    Other,
}

impl Content {
    pub fn of(task: &StorageTask) -> Self {
        match task {
            StorageTask::Autosave(tab, _) => Self::Autosave(*tab),
            StorageTask::RemoveAutosave(tab) => Self::Removal(*tab),
            StorageTask::Arrange(arrangement) => Self::Arrangement { shown: arrangement.shown },
            _ => Self::Other,
        }
    }
}

impl AutosaveWatch {
    pub fn note_frame(&mut self, status: &Status) {
        if status.activity == Some(Activity::Restoring) {
            return;
        }
        let tab = status.tabs.shown;
        let dish = self.dishes.entry(tab).or_insert(WatchedDish {
            revision: status.revision,
            is_modified: false,
            stored: status.revision,
            has_unstored_work: false,
            is_large: false,
        });
        dish.revision = status.revision;
        dish.is_modified = status.is_modified;
        dish.has_unstored_work = (dish.has_unstored_work || status.is_modified) && dish.is_edit_waiting();
        self.stored_tab.get_or_insert(tab);
        self.shown = Some(Shown {
            tab,
            generation: status.generation,
            is_moving: status.is_moving(),
            is_at_risk: status.is_at_risk,
        });
    }

    pub fn note_link(&mut self) {
        self.has_opened_link = true;
    }

    pub fn note_packing_job(&mut self) {
        self.is_packing = true;
    }

    pub fn note_autosaved(&mut self, tab: TabId, revision: Revision) {
        if let Some(dish) = self.dishes.get_mut(&tab) {
            dish.stored = revision;
            dish.has_unstored_work &= dish.is_edit_waiting();
        }
    }

    pub fn note_written(&mut self, content: Content) {
        let was_packing = std::mem::take(&mut self.is_packing);
        match content {
            Content::Autosave(tab) => {
                if let Some(dish) = self.dishes.get_mut(&tab) {
                    dish.is_large = was_packing;
                }
            }
            Content::Removal(tab) => _ = self.dishes.remove(&tab),
            Content::Arrangement { shown } => self.stored_tab = Some(shown),
            Content::Other => {}
        }
    }

    /// The generation on screen, if running the autosave leads there.
    pub fn generation_to_resume(&self) -> Option<Generation> {
        let shown = self.shown.filter(|shown| self.stored_tab == Some(shown.tab))?;
        let dish = self.dishes.get(&shown.tab)?;
        // Until a link is edited, the autosave may hold the dish from before it.
        let may_be_link = self.has_opened_link && !dish.is_modified;
        (!dish.is_edit_waiting() && !may_be_link).then_some(shown.generation)
    }

    pub fn would_leaving_lose_work(&self) -> bool {
        let Some(shown) = self.shown else { return false };
        let would_lose_work = |(&tab, dish): (&TabId, &WatchedDish)| {
            let is_waiting_on_a_job = dish.is_large || (self.is_packing && tab == shown.tab);
            // A run is stored again and again, and can be resumed anyway.
            let is_behind = (is_waiting_on_a_job && dish.is_edit_waiting()) || (self.is_packing && !shown.is_moving);
            (dish.is_modified || dish.has_unstored_work) && is_behind
        };
        shown.is_at_risk || self.dishes.iter().any(would_lose_work)
    }
}
