//! Whole jobs, done in the real window.

mod comparing;
mod contrast;
mod devices;
mod dialogs;
mod driver;
mod editing;
mod experiments;
mod files;
mod findings;
mod layout;
mod lens;
mod library;
mod numbers;
mod placements;
mod plot;
mod precision;
mod recovery;
mod settings;
mod tabs;
