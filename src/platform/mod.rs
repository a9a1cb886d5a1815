//! All that differs between a desktop and a browser. Both halves offer the same names.

#[cfg(not(target_arch = "wasm32"))]
mod native;
#[cfg(target_arch = "wasm32")]
mod web;

use std::sync::Arc;
use std::sync::mpsc::Receiver;

#[cfg(not(target_arch = "wasm32"))]
pub use native::*;
#[cfg(target_arch = "wasm32")]
pub use web::*;

use crate::files::{Destination, Source};
use crate::workbench::{Keepsake, Notice, Parcel};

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

/// The folder of the store that holds replaced dishes, and how many it keeps.
pub const REPLACED: &str = "replaced";
const MOST_REPLACED: usize = 10;

impl Store {
    /// Stores what the workbench hands over. A lasting failure is reported once.
    fn keep(&self, keepsake: Keepsake, parcel: Parcel, is_failing: &mut bool) -> Option<Notice> {
        let bytes = parcel.into_bytes();
        let outcome = match keepsake {
            Keepsake::Autosave => self.save(&self.autosave_key(), &bytes),
            Keepsake::Replaced => {
                let now = web_time::SystemTime::now().duration_since(web_time::UNIX_EPOCH).unwrap_or_default();
                let saved = self.save(&format!("{REPLACED}/{:016}.petri.gz", now.as_millis()), &bytes);
                self.list(REPLACED).iter().rev().skip(MOST_REPLACED).for_each(|key| drop(self.remove(key)));
                saved
            }
        };
        let was_failing = std::mem::replace(is_failing, outcome.is_err());
        let text = format!("Autosave is not working: {}. Save to a file to keep your work.", outcome.err()?);
        (!was_failing).then_some(Notice { text, is_error: true })
    }
}
