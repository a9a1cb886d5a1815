//! Petri without its window: the open dish and all that can be done to it.
//!
//! A [`Workbench`] takes [`protocol::Request`]s and gives [`protocol::Event`]s. It touches no file and no clock of
//! its own: it is given a [`host::Host`], and it hands slow work to its runner as [`protocol::Task`]s.
//!
//! This crate serves the `petri` program and its web worker; it is not a stable interface.

// Lowest first. A module uses only those above it in this list, which `tests/layers.rs` checks.
pub mod words;

pub mod clock;

pub mod lens;

pub mod render;

pub mod chart;

pub mod run;

pub mod document;

pub mod library;

pub mod host;

pub mod files;

pub mod storage;

pub mod jobs;

mod dish;

mod playback;

mod editing;

pub mod protocol;

mod persistence;

mod frames;

pub mod embed;

mod workbench;

pub mod headless;

pub use editing::worlds::converted;
pub use workbench::Workbench;
