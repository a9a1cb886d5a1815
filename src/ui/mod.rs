//! The window. It draws the workbench's latest frame and sends it requests; each panel has its own file or folder.
//!
//! Panels see [`state::UiState`] and queue [`actions::Action`]s on it, which are carried out after they are drawn.
//! The workbench is reached only through `client`, the store through `storage`, and jobs through `background`.

mod actions;
mod activity;
mod app;
mod background;
mod canvas;
mod charts;
mod client;
mod clipboard;
mod command;
mod command_button;
mod commands;
mod dialogs;
mod embed_code;
mod experiments;
mod exports;
mod file_picker;
mod findings;
mod keys;
mod layout;
mod library_panel;
mod menus;
mod notices;
mod object_rows;
mod placements;
mod plot;
mod preferences;
mod preferences_file;
mod quitting;
mod rule_book;
mod search;
mod site;
mod soup_options;
mod state;
mod state_picker;
mod status_bar;
mod storage;
mod style;
mod tabs;
mod thumbnail;
mod toolbar;
mod widgets;

pub use app::{App, Launch};
pub use command::Command;
pub use style::icon;
