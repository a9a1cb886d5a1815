//! What the workbench and its jobs are given by the program around them.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use petri_engine::Pattern;

use crate::clock::Clock;
pub use crate::document::Fingerprint;
use crate::library::{Library, OwnRules};

#[derive(Clone)]
pub struct Host {
    /// Only jobs use it, since a disk may take any time to answer.
    pub files: Arc<dyn FileSystem>,
    pub clock: Arc<dyn Clock>,
    pub library: Arc<Library>,
    pub rules: RulePlaces,
    pub discard: Discard,
}

impl Host {
    pub fn with_own_rules(&self, own: OwnRules) -> Self {
        Self { rules: RulePlaces { own, ..self.rules.clone() }, ..self.clone() }
    }
}

/// Where rule files are, in the order in which they are looked for.
#[derive(Clone, Default)]
pub struct RulePlaces {
    /// Those of `--rules`.
    pub given_folders: Vec<PathBuf>,
    pub own_folder: Option<PathBuf>,
    /// The user's own as the window has them in storage. A job brings them along, since a web worker has no files.
    pub own: OwnRules,
    /// Where Golly's would be. They need not exist.
    pub golly_folders: Vec<PathBuf>,
}

/// Lets go of a pattern. Freeing a huge one takes a while, which a host with threads can spare the caller.
pub type Discard = fn(Pattern);

/// The user's own files.
pub trait FileSystem: Send + Sync {
    /// Need not read far past [`petri_formats::MAX_FILE_BYTES`].
    fn read(&self, path: &Path) -> io::Result<Vec<u8>>;

    /// Writes the whole file, or leaves the old one as it was.
    fn write(&self, path: &Path, bytes: &[u8]) -> io::Result<()>;

    /// One path for all the names of a file.
    fn identity(&self, path: &Path) -> PathBuf;

    /// `None` if there is no ordinary file there.
    fn fingerprint(&self, path: &Path) -> Option<Fingerprint>;

    /// The visible files at any depth, or `None` if this is no folder.
    fn files_under(&self, folder: &Path) -> Option<Box<dyn Iterator<Item = PathBuf>>>;
}
