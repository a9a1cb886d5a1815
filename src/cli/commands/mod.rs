//! One file or folder for each command.

pub mod census;
pub mod completions;
pub mod convert;
pub mod fate;
pub mod library;
pub mod manual;
pub mod print;
pub mod render;
pub mod run;
pub mod search;
pub mod window;
