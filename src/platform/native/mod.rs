//! The desktop: real files, threads, and a folder for what is kept between launches.

#[cfg(feature = "window")]
mod clipboard;
#[cfg(feature = "window")]
mod desktop;
#[cfg(feature = "window")]
mod dialog;
mod disk;
mod jobs;
mod links;
mod rule_places;
mod runner;
mod store;
mod terminal;

use petri_workbench::protocol::AutosavePace;

#[cfg(feature = "window")]
pub use clipboard::read_clipboard;
#[cfg(feature = "window")]
pub use desktop::*;
#[cfg(feature = "window")]
pub use dialog::pick;
pub use disk::{Disk as Files, check_writable, files_under, list_folder, read_limited, write_file};
pub use jobs::{JobHandle, cores, discard};
pub use links::is_same_file;
pub use rule_places::{rule_places, set_rule_folders};
pub use runner::Runner;
pub use store::Store;
pub use terminal::join_terminal;

/// Whether this is a browser, which has no folders, no paths and no Quit, and keeps some keys for itself.
pub const IS_WEB: bool = false;
pub const AUTOSAVE_PACE: AutosavePace = AutosavePace::DESKTOP;
