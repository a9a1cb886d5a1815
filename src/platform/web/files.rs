//! A browser has no paths. Its files come as uploads and go as downloads.

use std::io;
use std::path::{Path, PathBuf};

use petri_workbench::host::{FileSystem, Fingerprint};

use crate::platform::FolderEntry;

pub struct NoFiles;

fn no_paths() -> io::Error {
    io::Error::other("a browser has no file paths")
}

pub fn list_folder(_: &Path) -> io::Result<Vec<FolderEntry>> {
    Err(no_paths())
}

impl FileSystem for NoFiles {
    fn read(&self, _: &Path) -> io::Result<Vec<u8>> {
        Err(no_paths())
    }

    fn write(&self, _: &Path, _: &[u8]) -> io::Result<()> {
        Err(no_paths())
    }

    fn identity(&self, path: &Path) -> PathBuf {
        path.into()
    }

    fn fingerprint(&self, _: &Path) -> Option<Fingerprint> {
        None
    }

    fn files_under(&self, _: &Path) -> Option<Box<dyn Iterator<Item = PathBuf>>> {
        None
    }
}
