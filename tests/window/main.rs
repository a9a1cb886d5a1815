//! Whole jobs, done in the real window.

mod devices;
mod driver;
mod editing;
mod experiments;
mod files;
mod library;
mod recovery;
mod settings;
