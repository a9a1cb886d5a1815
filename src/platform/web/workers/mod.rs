//! The page's ends of its web workers.

mod connection;
mod jobs;
mod resumption;
mod runner;

pub use jobs::{JobHandle, cores};
pub use runner::Runner;
