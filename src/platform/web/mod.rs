//! The browser. The page draws and stores; web workers run the workbench and the jobs.

#[cfg(not(feature = "window"))]
mod embed;
mod files;
#[cfg(feature = "window")]
mod page;
#[cfg(feature = "window")]
mod store;
mod wire;
#[cfg(not(feature = "window"))]
mod worker;
#[cfg(feature = "window")]
mod workers;

use petri_workbench::protocol::AutosavePace;

pub use files::{NoFiles as Files, list_folder};
#[cfg(feature = "window")]
pub use page::*;
#[cfg(feature = "window")]
pub use store::Store;
#[cfg(feature = "window")]
pub use workers::{JobHandle, Runner, cores};

pub const IS_WEB: bool = true;
pub const AUTOSAVE_PACE: AutosavePace = AutosavePace::BROWSER;

/// A worker has no other thread to free it on.
pub fn discard(_: petri_engine::Pattern) {}

#[cfg(feature = "window")]
fn window() -> web_sys::Window {
    web_sys::window().expect("the app runs in a page")
}

/// A browser has no folders.
pub fn rule_places() -> petri_workbench::host::RulePlaces {
    petri_workbench::host::RulePlaces::default()
}
