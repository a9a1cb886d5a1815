//! From the workbench to the window.

use std::fmt::Display;
use std::path::PathBuf;
use std::time::Duration;

use petri_engine::{Rect, Snapshot};
use serde::{Deserialize, Serialize};

use super::{Frame, LinkForm, Revision, TabId};
use crate::files::Download;
use crate::jobs::{Export, PlacementScene, Summary};
use crate::library::RuleFile;
use crate::render::Camera;
use crate::storage::Origin;
use crate::words::printable;

#[derive(Debug, Serialize, Deserialize)]
pub enum Event {
    Frame(Box<Frame>),
    Notice(Notice),
    /// The problems of this kind that have been told are over.
    Resolved(Topic),
    /// Nothing goes ahead until [`DishRequest::Answer`](super::DishRequest::Answer).
    Ask(Question),
    /// What follows is about this tab.
    Tab(TabId),
    /// Move the camera here or, with `None`, fit the next frame.
    Show(Option<Camera>),
    /// The fit that has just been asked for is to be of these cells.
    FitOnly(Rect),
    /// The future has changed, and now follows from this moment.
    Study {
        revision: Revision,
        start: Snapshot,
    },
    /// What is held is to be tried at each place nearby.
    Placing(Box<PlacementScene>),
    /// For the window to run, and to let the user cancel.
    Export(Box<Export>),
    Clipboard(Clipping),
    Link {
        fragment: String,
        form: LinkForm,
    },
    Download(Download),
    /// A file was opened or saved.
    Used(PathBuf),
    /// Save needs a name.
    AskWhereToSave,
    /// For the library, as the text of a file.
    NewShape {
        name: String,
        text: String,
    },
    /// It has become one of the user's own.
    NewRule(RuleFile),
    Recoverable(Vec<RecoveryEntry>),
    /// A tab's autosave now holds this future.
    Autosaved {
        tab: TabId,
        revision: Revision,
    },
    /// All that can be stored has been.
    ReadyToQuit {
        would_lose_work: bool,
    },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Notice {
    pub text: String,
    /// `None` if nothing went wrong.
    pub problem: Option<Topic>,
}

impl Notice {
    pub fn information(text: impl Display) -> Self {
        Self { text: printable_lines(text), problem: None }
    }

    pub fn problem(topic: Topic, text: impl Display) -> Self {
        Self { text: printable_lines(text), problem: Some(topic) }
    }
}

/// A notice may quote a file's name, which can hold any character.
fn printable_lines(text: impl Display) -> String {
    let lines: Vec<_> = text.to_string().lines().map(printable).collect();
    lines.join("\n")
}

/// What a problem is about, which says when it is over.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Topic {
    /// Something that the user tried did not happen. It is over when they go on to something else.
    Attempt,
    /// Over when a file is saved.
    Saving,
    /// Over when an autosave is stored.
    Autosave,
    /// Over when the settings are stored.
    Settings,
    /// Something happened that the user did not ask for. It is over only when they dismiss it.
    Mishap,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Question {
    pub text: String,
    pub choices: Vec<Choice>,
    /// What Enter answers. It is never one that loses cells or a file.
    pub safe_answer: Option<Answer>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Choice {
    pub answer: Answer,
    pub label: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Answer {
    ChangeRule,
    KeepRule,
    Enlarge,
    Clip,
    SaveElsewhere,
    ReplaceFile,
    OpenAlone,
    KeepStamp,
}

/// Text for the clipboard.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Clipping {
    pub text: String,
    /// If its cells were cut, what to name in [`DishRequest::RevertCut`](super::DishRequest::RevertCut).
    pub cut: Option<Revision>,
}

/// A dish that can be brought back.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct RecoveryEntry {
    pub key: RecoveryKey,
    pub origin: Origin,
    /// How long ago it was stored, if that is known.
    pub age: Option<Duration>,
    pub summary: SummaryState,
}

impl RecoveryEntry {
    pub fn can_be_deleted(&self) -> bool {
        matches!(self.key, RecoveryKey::Stored(_)) && self.origin != Origin::OpenWindow
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum RecoveryKey {
    Stored(String),
    /// Its place among those that were only in memory when the list was made.
    InMemory(usize),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum SummaryState {
    Reading,
    Known(Box<Summary>),
    /// With the reason.
    Unreadable(String),
}
