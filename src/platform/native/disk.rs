//! Reading and writing files.

use std::fs::{self, File};
use std::io::{self, BufWriter, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;
use petri_formats::{Cause, MAX_FILE_BYTES};
use petri_workbench::host::{FileSystem, Fingerprint};

use super::links;
use crate::platform::FolderEntry;

pub struct Disk;

impl FileSystem for Disk {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        let file = File::open(path)?;
        if file.metadata()?.len() > MAX_FILE_BYTES {
            return Err(io::Error::other(Cause::FileTooLarge));
        }
        read_limited(file)
    }

    fn write(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        write_file(path, |file| file.write_all(bytes))
    }

    fn identity(&self, path: &Path) -> PathBuf {
        links::resolved(path)
    }

    fn fingerprint(&self, path: &Path) -> Option<Fingerprint> {
        let file = fs::metadata(path).ok().filter(fs::Metadata::is_file)?;
        Some(Fingerprint::of((file.modified().ok(), file.len())))
    }

    fn files_under(&self, folder: &Path) -> Option<Box<dyn Iterator<Item = PathBuf>>> {
        if folder.is_dir() { Some(Box::new(files_under(folder))) } else { None }
    }
}

/// Stops just past the limit, which the reader of patterns then refuses.
pub fn read_limited(source: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    source.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// How a path is to be written.
enum Target {
    /// Replaced or made whole. It is the end of any symbolic links, which stay.
    File(PathBuf),
    StandardStream(File),
    /// A pipe, a device or an open descriptor, which is added to.
    OtherStream,
}

impl Target {
    fn of(path: &Path) -> io::Result<Self> {
        let old = match fs::metadata(path) {
            Ok(old) => old,
            Err(error) if error.kind() == ErrorKind::NotFound => return Self::new_file(path),
            Err(error) => return Err(error),
        };
        if old.is_dir() {
            Err(ErrorKind::IsADirectory.into())
        } else if let Some(stream) = links::standard_stream(&old) {
            Ok(Self::StandardStream(stream))
        } else if !old.is_file() || links::is_descriptor(path) {
            Ok(Self::OtherStream)
        } else if old.permissions().readonly() {
            Err(io::Error::new(ErrorKind::PermissionDenied, "the file is read-only"))
        } else {
            Ok(Self::File(links::resolved(path)))
        }
    }

    fn new_file(path: &Path) -> io::Result<Self> {
        let file = links::resolved(path);
        let names_a_folder = file.to_string_lossy().ends_with(std::path::is_separator);
        if names_a_folder || !file.parent().is_some_and(Path::is_dir) {
            return Err(io::Error::new(ErrorKind::NotFound, "its folder does not exist"));
        }
        Ok(Self::File(file))
    }
}

/// Fails as [`write_file`] would at its start, and changes nothing.
pub fn check_writable(path: &Path) -> io::Result<()> {
    match Target::of(path)? {
        Target::File(file) => AtomicWriteFile::open(file)?.discard(),
        Target::StandardStream(_) | Target::OtherStream => Ok(()),
    }
}

/// Writes a nameless draft and then puts it in the file's place, so that a crash or a full disk leaves the old
/// contents whole.
pub fn write_file(path: &Path, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let fill = |file: &File| {
        let mut out = BufWriter::new(file);
        write(&mut out)?;
        out.flush()
    };
    match Target::of(path)? {
        Target::File(file) => {
            let draft = AtomicWriteFile::open(file)?;
            fill(draft.as_file())?;
            draft.commit()
        }
        Target::StandardStream(stream) => fill(&stream),
        Target::OtherStream => fill(&File::options().append(true).open(path)?),
    }
}

pub fn files_under(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let is_hidden =
        |entry: &walkdir::DirEntry| entry.depth() > 0 && entry.file_name().as_encoded_bytes().starts_with(b".");
    let entries = walkdir::WalkDir::new(folder).into_iter().filter_entry(move |entry| !is_hidden(entry));
    // What cannot be listed is passed on too, so that reading it reports why.
    entries.filter_map(|entry| match entry {
        Ok(entry) => entry.path().is_file().then(|| entry.into_path()),
        Err(error) => error.path().map(Path::to_owned),
    })
}

/// The visible entries of a folder: folders first, and then by name.
pub fn list_folder(folder: &Path) -> io::Result<Vec<FolderEntry>> {
    let mut entries = Vec::new();
    for entry in fs::read_dir(folder)?.flatten() {
        let name = entry.file_name();
        if !name.as_encoded_bytes().starts_with(b".") {
            entries.push(FolderEntry { name, is_folder: entry.path().is_dir() });
        }
    }
    entries.sort_by_cached_key(|entry| (!entry.is_folder, entry.name.to_string_lossy().to_lowercase()));
    Ok(entries)
}
