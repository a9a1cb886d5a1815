//! The workbench without its window, on a clock, files and storage that the tests control.

mod driver;
mod embedding;
mod files;
mod model;
mod precision;
mod recovery;
mod rules;
mod selections;
mod states;
mod tabs;
mod timeline;
