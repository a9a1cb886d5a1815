//! The browser: web workers, local storage, uploads and downloads.

#[cfg(feature = "window")]
mod page;
mod store;
mod wire;
mod worker;
mod workers;

use std::io::{self, Write};
use std::path::{Path, PathBuf};

#[cfg(feature = "window")]
pub use page::*;
pub use store::Store;
pub use worker::serve;
pub use workers::{Errand, Runner, cores};

pub const IS_WEB: bool = true;

/// A worker has no other thread to free it on.
pub fn discard(_: petri_engine::Pattern) {}

fn no_paths<T>() -> io::Result<T> {
    Err(io::Error::other("a browser has no file paths"))
}

pub fn read_file(_: &Path) -> io::Result<Vec<u8>> {
    no_paths()
}

pub fn write_file(_: &Path, _: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    no_paths()
}

pub fn list_folder(_: &Path) -> io::Result<Vec<(String, bool)>> {
    no_paths()
}

pub fn files_under(_: &Path) -> impl Iterator<Item = PathBuf> {
    std::iter::empty()
}
