//! Whole jobs, done in the real window.

mod comparing;
mod devices;
mod driver;
mod editing;
mod experiments;
mod files;
mod findings;
mod lens;
mod library;
mod numbers;
mod placements;
mod plot;
mod precision;
mod recovery;
mod settings;
mod tabs;
