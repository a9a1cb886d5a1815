//! Where a path leads.

use std::fs::{self, File, Metadata};
use std::path::{Path, PathBuf};

/// As many as Linux follows.
const MOST_LINKS: usize = 40;

/// One path for a file's names and symbolic links, even if the file is yet to be made.
pub fn resolved(path: &Path) -> PathBuf {
    if let Ok(existing) = path.canonicalize() {
        return existing;
    }
    let target = chain(path).last().unwrap_or_else(|| path.into());
    let names_a_folder = target.to_string_lossy().ends_with(std::path::is_separator);
    match (real_folder(&target), target.file_name()) {
        (Some(folder), Some(name)) if !names_a_folder => folder.join(name),
        _ => target,
    }
}

/// Whether to write one would be to write the other, through links of either kind. No pipe or device counts.
pub fn is_same_file(a: &Path, b: &Path) -> bool {
    let is_stream = |path: &Path| fs::metadata(path).is_ok_and(|found| !found.is_file());
    if is_stream(a) || is_stream(b) {
        return false;
    }
    resolved(a) == resolved(b) || same_file::is_same_file(a, b).unwrap_or(false)
}

/// Whether it stands for something that the process has open, as `/dev/stdout` and `/dev/fd/3` do.
pub fn is_descriptor(path: &Path) -> bool {
    let Ok(descriptors) = fs::canonicalize("/dev/fd") else { return false };
    chain(path).any(|link| real_folder(&link).is_some_and(|folder| folder == descriptors))
}

/// The process's standard output or error, if that is this file. Opening it afresh would give it a second position,
/// and the two would write over each other.
#[cfg(unix)]
pub fn standard_stream(file: &Metadata) -> Option<File> {
    use std::os::fd::AsFd;
    use std::os::unix::fs::MetadataExt;

    let copies = [std::io::stdout().as_fd().try_clone_to_owned(), std::io::stderr().as_fd().try_clone_to_owned()];
    let mut streams = copies.into_iter().flatten().map(File::from);
    streams.find(|stream| stream.metadata().is_ok_and(|own| own.dev() == file.dev() && own.ino() == file.ino()))
}

#[cfg(not(unix))]
pub fn standard_stream(_file: &Metadata) -> Option<File> {
    None
}

/// The path, and then each that a symbolic link leads on to.
fn chain(path: &Path) -> impl Iterator<Item = PathBuf> {
    let follow = |link: &PathBuf| Some(link.parent()?.join(fs::read_link(link).ok()?));
    std::iter::successors(Some(path.to_owned()), follow).take(MOST_LINKS + 1)
}

fn real_folder(path: &Path) -> Option<PathBuf> {
    Path::new(".").join(path.parent()?).canonicalize().ok()
}
