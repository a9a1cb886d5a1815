//! Bringing back the last launch's tabs, one at a time, since each may be huge.

use std::collections::VecDeque;

use crate::document::Document;
use crate::protocol::Outbox;
use crate::storage::{Arrangement, StorageTask, TabId};

/// What could be opened of the last launch.
#[derive(Default)]
pub struct Restored {
    /// From left to right.
    pub dishes: Vec<(TabId, Document)>,
    pub arrangement: Arrangement,
}

#[derive(Default)]
pub struct Restorer {
    /// The first of them is being read.
    unread: VecDeque<TabId>,
    restored: Restored,
}

impl Restorer {
    pub fn begin(&mut self, arrangement: Arrangement, outbox: &mut Outbox) {
        self.unread = arrangement.tabs.iter().copied().collect();
        self.restored.arrangement = arrangement;
        self.read_next(outbox);
    }

    pub fn tab_under_way(&self) -> Option<TabId> {
        self.unread.front().copied()
    }

    /// Takes in the dish of the tab under way, if it has one. Gives them all after the last.
    pub fn go_on(&mut self, dish: Option<Document>, outbox: &mut Outbox) -> Option<Restored> {
        let tab = self.unread.pop_front()?;
        if let Some(dish) = dish {
            self.restored.dishes.push((tab, dish));
        }
        self.read_next(outbox);
        self.unread.is_empty().then(|| std::mem::take(&mut self.restored))
    }

    fn read_next(&self, outbox: &mut Outbox) {
        if let Some(tab) = self.tab_under_way() {
            outbox.store(StorageTask::LoadAutosave(tab));
        }
    }
}
