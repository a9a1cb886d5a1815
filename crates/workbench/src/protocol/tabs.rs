//! Several dishes in one window.

use serde::{Deserialize, Serialize};

use crate::storage::TabId;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum TabRequest {
    /// An empty dish with the present rule and grid.
    New,
    /// Unsaved work goes to the replaced dishes. The only tab stays.
    Close(TabId),
    Show(TabId),
    ShowNext,
    ShowPrevious,
    /// To the place that another has.
    Move {
        tab: TabId,
        to: TabId,
    },
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct TabList {
    /// From left to right.
    pub all: Vec<TabStatus>,
    pub shown: TabId,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TabStatus {
    pub id: TabId,
    pub name: String,
    pub is_modified: bool,
    /// Whether its dish has unsaved work that the autosave has failed to store.
    pub is_at_risk: bool,
}
