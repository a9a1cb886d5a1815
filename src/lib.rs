//! The Petri workbench. `docs/architecture.md` is the map.
//!
//! This library exists for the `petri` binary, the web worker and the tests; it is not a stable interface.
//! The `petri-engine`, `petri-formats` and `petri-analysis` crates are.

#[cfg(all(feature = "window", not(target_arch = "wasm32")))]
mod cli;
pub mod files;
pub mod jobs;
pub mod library;
pub mod platform;
pub mod render;
#[cfg(feature = "window")]
pub mod ui;
pub mod words;
pub mod workbench;
