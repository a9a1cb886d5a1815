//! The browser: web workers, local storage, uploads and downloads.

mod files;
#[cfg(feature = "window")]
mod page;
mod store;
mod wire;
mod worker;
mod workers;

use petri_workbench::protocol::AutosavePace;

pub use files::{NoFiles as Files, list_folder};
#[cfg(feature = "window")]
pub use page::*;
pub use store::Store;
pub use worker::serve;
pub use workers::{JobHandle, Runner, cores};

pub const IS_WEB: bool = true;
pub const AUTOSAVE_PACE: AutosavePace = AutosavePace::BROWSER;

/// A worker has no other thread to free it on.
pub fn discard(_: petri_engine::Pattern) {}
