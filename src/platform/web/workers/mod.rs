//! The page's ends of its web workers.

mod autosave_watch;
mod connection;
mod jobs;
mod runner;

pub use jobs::{JobHandle, cores};
pub use runner::Runner;
