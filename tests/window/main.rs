//! Whole jobs, done in the real window.

mod devices;
mod driver;
mod editing;
mod experiments;
mod files;
mod findings;
mod library;
mod numbers;
mod plot;
mod recovery;
mod settings;
