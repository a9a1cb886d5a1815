//! The open dishes. One is the [`ActiveDish`], and the rest are parked here until they change places with it.
//!
//! Parked dishes get at most half of the memory between them, and the active dish gets all that they leave.

use std::collections::HashMap;
use std::time::Duration;

use petri_engine::{Grid, Snapshot};
use petri_formats::Notes;

use super::active_dish::ActiveDish;
use super::parked_dish::ParkedDish;
use crate::dish::{Action, OpenDish};
use crate::document::{Document, Saved};
use crate::persistence::{Arrival, FileBinding, Persistence, Restored};
use crate::protocol::{Event, Outbox, TabList, TabRequest, TabStatus, dish_name};
use crate::storage::{Arrangement, MOST_TABS, TabId};

#[derive(Debug, thiserror::Error)]
pub enum NoRoom {
    #[error("At most {MOST_TABS} tabs can be open. Close one first.")]
    TooMany,
    #[error("The open tabs leave no room for another. Close one, or raise the memory limit in Settings.")]
    TooHeavy,
}

pub struct Tabs {
    /// From left to right, with the active one.
    order: Vec<TabId>,
    parked: Vec<ParkedDish>,
    newest: TabId,
    memory_bytes: usize,
}

impl Tabs {
    pub fn new(memory_bytes: usize) -> Self {
        Self { order: vec![TabId::FIRST], parked: Vec::new(), newest: TabId::FIRST, memory_bytes }
    }

    pub fn list(&self, active: &ActiveDish) -> TabList {
        let persistence = active.subject().persistence;
        let status = |(tab, dish): (TabId, &OpenDish)| TabStatus {
            id: tab,
            name: name_of(dish, persistence),
            is_modified: persistence.saved(dish) == Saved::No,
            is_at_risk: persistence.is_tab_at_risk(tab),
        };
        let mut all: Vec<_> = self.dishes(active).map(status).collect();
        number_namesakes(&mut all);
        TabList { all, shown: active.tab() }
    }

    pub fn request(&mut self, request: TabRequest, active: &mut ActiveDish, outbox: &mut Outbox) -> Result<(), NoRoom> {
        match request {
            TabRequest::New => self.open_empty(active, outbox)?,
            TabRequest::Close(tab) => self.close(tab, active, outbox),
            TabRequest::Show(tab) => self.show(tab, active, outbox),
            TabRequest::ShowNext => self.show_further_right(1, active, outbox),
            TabRequest::ShowPrevious => self.show_further_right(self.order.len() - 1, active, outbox),
            TabRequest::Move { tab, to } => {
                if let Some((from, to)) = self.place_of(tab).zip(self.place_of(to)) {
                    self.order.remove(from);
                    self.order.insert(to, tab);
                }
            }
        }
        Ok(())
    }

    /// Puts what has been opened in the tab that has its file, or else in the active one unless that has unsaved work.
    pub fn adopt(&mut self, arrival: Arrival, active: &mut ActiveDish, outbox: &mut Outbox) -> Result<(), NoRoom> {
        let mut action = Some(Action::Open);
        if let Some(tab) = self.tab_with_file_of(&arrival, active) {
            let was_shown = tab == active.tab();
            self.show(tab, active, outbox);
            if active.has_unsaved_work() {
                let name = arrival.provenance.name();
                outbox.tell(format!(
                    "{name} is open here already, with work that is not in the file. Close this tab to open it afresh."
                ));
                return Ok(());
            }
            let subject = active.subject();
            if !was_shown && subject.persistence.binding(subject.dish).is_up_to_date_with(&arrival) {
                return Ok(());
            }
        } else if arrival.was_asked_for_elsewhere() || active.has_unsaved_work() {
            self.add(active, outbox)?;
            action = None;
        }
        for remark in &arrival.document.file.remarks {
            outbox.tell(remark);
        }
        // Among other tabs a link is one more, and comes back as they do.
        let binding = if self.parked.is_empty() { arrival.binding() } else { arrival.binding().settled() };
        let linked_area = arrival.linked_area();
        active.load(action, arrival.into_document(), binding, outbox);
        if let Some(area) = linked_area {
            outbox.send(Event::FitOnly(area));
        }
        Ok(())
    }

    /// With no dishes, it leaves the first tab as it is.
    pub fn restore(
        &mut self,
        Restored { dishes, arrangement }: Restored,
        active: &mut ActiveDish,
        outbox: &mut Outbox,
    ) {
        self.newest = arrangement.tabs.iter().copied().max().unwrap_or_default();
        if !dishes.is_empty() {
            self.order = dishes.iter().map(|(tab, _)| *tab).collect();
        }
        for (place, (tab, autosave)) in dishes.into_iter().enumerate() {
            if place > 0 {
                self.parked.push(active.start_tab(tab, outbox));
            }
            active.restore(tab, autosave, outbox);
        }
        outbox.send(Event::Tab(active.tab()));
        self.show(arrangement.shown, active, outbox);
        self.share_memory(active);
    }

    pub fn limit_memory(&mut self, memory_bytes: usize, active: &mut ActiveDish) {
        self.memory_bytes = memory_bytes;
        self.share_memory(active);
    }

    /// Stores the arrangement if it has changed, and the parked dishes that are due. Says when the next will be.
    ///
    /// A dish is stored as it is parked, but a save may still change how it stands with its file.
    pub fn autosave(&mut self, last_dish: Option<Grid>, active: &mut ActiveDish) -> Option<Duration> {
        let arrangement = Arrangement { tabs: self.order.clone(), shown: active.tab(), last_dish };
        let persistence = active.persistence();
        persistence.arrange(arrangement);
        let mut waits = Vec::new();
        for parked in &mut self.parked {
            match persistence.autosave_due(&parked.screen()) {
                Some(Duration::ZERO) => persistence.flush(parked.screen()),
                Some(wait) => waits.push(wait),
                None => {}
            }
        }
        waits.into_iter().min()
    }

    /// Autosaves every dish that differs from its autosave.
    pub fn flush(&mut self, active: &mut ActiveDish) {
        active.flush();
        for parked in &mut self.parked {
            active.persistence().flush(parked.screen());
        }
    }

    /// From left to right.
    fn dishes<'a>(&'a self, active: &'a ActiveDish) -> impl Iterator<Item = (TabId, &'a OpenDish)> {
        self.order.iter().map(|&tab| {
            let parked = self.parked.iter().find(|parked| parked.tab == tab);
            (tab, parked.map_or(active.subject().dish, |parked| &parked.dish))
        })
    }

    fn place_of(&self, tab: TabId) -> Option<usize> {
        self.order.iter().position(|&listed| listed == tab)
    }

    /// Undo can leave two tabs with one file, and then the active one is preferred.
    fn tab_with_file_of(&self, arrival: &Arrival, active: &ActiveDish) -> Option<TabId> {
        let identity = arrival.identity()?;
        let persistence = active.subject().persistence;
        let holders = self.dishes(active).filter(|(_, dish)| persistence.binding(dish).identity() == Some(identity));
        holders.map(|(tab, _)| tab).min_by_key(|&tab| tab != active.tab())
    }

    fn take_parked(&mut self, tab: TabId) -> Option<ParkedDish> {
        let index = self.parked.iter().position(|parked| parked.tab == tab)?;
        Some(self.parked.swap_remove(index))
    }

    fn show(&mut self, tab: TabId, active: &mut ActiveDish, outbox: &mut Outbox) {
        if let Some(parked) = self.take_parked(tab) {
            self.parked.push(active.exchange(parked, outbox));
            self.share_memory(active);
        }
    }

    /// After the last comes the first.
    fn show_further_right(&mut self, places: usize, active: &mut ActiveDish, outbox: &mut Outbox) {
        if let Some(place) = self.place_of(active.tab()) {
            self.show(self.order[(place + places) % self.order.len()], active, outbox);
        }
    }

    fn open_empty(&mut self, active: &mut ActiveDish, outbox: &mut Outbox) -> Result<(), NoRoom> {
        let world = active.subject().dish.player().world();
        self.add(active, outbox)?;
        let empty = Document::of(Snapshot { world, ..Snapshot::default() }, Notes::default());
        active.replace(None, empty, FileBinding::replaceable(None), outbox);
        Ok(())
    }

    /// Shows a new tab, on the right.
    fn add(&mut self, active: &mut ActiveDish, outbox: &mut Outbox) -> Result<(), NoRoom> {
        if self.order.len() >= MOST_TABS {
            return Err(NoRoom::TooMany);
        }
        if self.parked_bytes() > self.most_parked_bytes() {
            return Err(NoRoom::TooHeavy);
        }
        self.newest = self.newest.next(active.date());
        self.order.push(self.newest);
        self.parked.push(active.start_tab(self.newest, outbox));
        self.share_memory(active);
        Ok(())
    }

    fn close(&mut self, tab: TabId, active: &mut ActiveDish, outbox: &mut Outbox) {
        let Some(place) = self.place_of(tab).filter(|_| !self.parked.is_empty()) else { return };
        self.order.remove(place);
        if tab == active.tab() {
            self.show(self.order[place.min(self.order.len() - 1)], active, outbox);
        }
        let Some(mut closed) = self.take_parked(tab) else { return };
        let persistence = active.persistence();
        if persistence.has_unsaved_work(&mut closed.dish) {
            let name = name_of(&closed.dish, persistence);
            outbox.tell(format!("“{name}” had unsaved work. Recover, in the File menu, brings it back."));
        }
        persistence.close(closed.screen());
        self.share_memory(active);
    }

    fn parked_bytes(&self) -> usize {
        self.parked.iter().map(|parked| parked.dish.bytes()).fold(0, usize::saturating_add)
    }

    fn most_parked_bytes(&self) -> usize {
        self.memory_bytes / 2
    }

    fn share_memory(&mut self, active: &mut ActiveDish) {
        if self.parked_bytes() > self.most_parked_bytes() {
            let share = self.most_parked_bytes() / self.parked.len();
            for parked in &mut self.parked {
                parked.dish.shrink_to(share);
            }
        }
        active.limit_memory(self.memory_bytes - self.parked_bytes().min(self.most_parked_bytes()));
    }
}

fn name_of(dish: &OpenDish, persistence: &Persistence) -> String {
    dish_name(persistence.file_name(dish).as_deref(), dish.notes())
}

/// From the second oldest on, so that moving a tab renames none.
fn number_namesakes(tabs: &mut [TabStatus]) {
    let mut oldest_first: Vec<_> = tabs.iter_mut().collect();
    oldest_first.sort_by_key(|tab| tab.id);
    let mut counts = HashMap::new();
    for tab in oldest_first {
        let count = counts.entry(tab.name.clone()).or_insert(0);
        *count += 1;
        if *count > 1 {
            tab.name = format!("{} ({count})", tab.name);
        }
    }
}
