//! The `petri` program. `docs/architecture.md` is the map.
//!
//! This library exists for the `petri` binary, the web worker, the Python module and the tests; it is not a stable
//! interface. The `petri-engine`, `petri-formats` and `petri-analysis` crates are.

// Lowest first. A module uses only those above it in this list, which `tests/layers.rs` checks.
pub mod built_in;

pub mod platform;

#[cfg(not(target_arch = "wasm32"))]
pub mod scripting;

#[cfg(feature = "window")]
pub mod ui;

#[cfg(all(feature = "window", not(target_arch = "wasm32")))]
pub mod cli;
