//! All that differs between a desktop and a browser. Both halves offer the same names.

mod clock;
#[cfg(not(target_arch = "wasm32"))]
mod native;
#[cfg(target_arch = "wasm32")]
mod web;

use std::ffi::OsString;
use std::sync::Arc;
use std::sync::mpsc::Receiver;

#[cfg(not(target_arch = "wasm32"))]
pub use native::*;
#[cfg(target_arch = "wasm32")]
pub use web::*;

use petri_workbench::files::{Destination, Source};
use petri_workbench::host::Host;

use crate::built_in;

/// What this program gives a workbench or a job.
pub fn host() -> Host {
    Host {
        files: Arc::new(Files),
        clock: Arc::new(clock::SystemClock::default()),
        library: built_in::library().clone(),
        rules: rule_places(),
        discard,
    }
}

pub struct FolderEntry {
    pub name: OsString,
    pub is_folder: bool,
}

/// Tells the window that there is something to collect.
pub type Waker = Arc<dyn Fn() + Send + Sync>;

/// What a file dialog is for.
#[derive(Clone, Debug, PartialEq)]
pub enum Pick {
    File,
    Folder,
    /// With a suggested name.
    NewFile(String),
}

#[derive(Debug)]
pub enum Picked {
    Source(Source),
    Destination(Destination),
    Failed(String),
    /// The system has no file dialog, so the window must show its own.
    NoDialog,
}

/// Gives nothing if the user cancels.
pub type PendingPick = Receiver<Picked>;

/// Where text that was copied has gone.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Copied {
    ToClipboard,
    /// The clipboard was refused. The user has been told so, and shown the text to copy by hand.
    LeftToUser,
}

pub type PendingCopy = Receiver<Copied>;

/// The clipboard's text, or a sentence that says why it was withheld.
pub type PendingText = Receiver<Result<String, String>>;
