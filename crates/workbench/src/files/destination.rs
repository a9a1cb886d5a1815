//! Where output goes.

use std::io;
use std::path::{Path, PathBuf};

use petri_engine::StepError;
use petri_formats::{Format, MAX_FILE_BYTES, WriteError};
use serde::{Deserialize, Serialize};

use crate::document::{Document, FileKind};
use crate::host::FileSystem;
use crate::render::ImageError;
use crate::words::printable;

/// Its extension picks the format.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Destination {
    Path(PathBuf),
    /// A file name for the browser to download.
    Download(String),
}

/// A file for the browser to save.
#[derive(Debug, Serialize, Deserialize)]
pub struct Download {
    pub name: String,
    #[serde(with = "serde_bytes")]
    pub bytes: Vec<u8>,
}

#[derive(Debug, thiserror::Error)]
#[error("could not write {}: {cause}", .path.display())]
pub struct WriteFailure {
    path: PathBuf,
    pub cause: WriteCause,
}

#[derive(Debug, thiserror::Error)]
pub enum WriteCause {
    #[error("the name must end in .petri, .rle, .mc, .cells or .lif, with .gz after it to compress")]
    UnknownExtension,
    #[error("it holds more than Petri opened from it, so choose another name")]
    HoldsMore,
    #[error("it is the dish's own file, so choose another name")]
    OwnFile,
    #[error("it would be larger than the 500 MB that Petri opens")]
    TooLargeToOpen,
    #[error(transparent)]
    Format(#[from] WriteError),
    #[error(transparent)]
    Image(#[from] ImageError),
    #[error(transparent)]
    Step(#[from] StepError),
    #[error(transparent)]
    Disk(#[from] io::Error),
}

impl Destination {
    pub fn path(&self) -> &Path {
        match self {
            Self::Path(path) => path,
            Self::Download(name) => Path::new(name),
        }
    }

    /// As it is shown.
    pub fn file_name(&self) -> String {
        printable(&self.path().file_name().unwrap_or_default().to_string_lossy())
    }

    /// The file's [identity](FileSystem::identity). A download has none.
    pub fn identity(&self, files: &dyn FileSystem) -> Option<PathBuf> {
        match self {
            Self::Path(path) => Some(files.identity(path)),
            Self::Download(_) => None,
        }
    }

    pub fn is_gzipped(&self) -> bool {
        self.file_name().to_lowercase().ends_with(".gz")
    }

    /// In lower case, looking through `.gz`.
    pub fn extension(&self) -> String {
        let name = self.file_name().to_lowercase();
        let plain_name = name.strip_suffix(".gz").unwrap_or(&name);
        plain_name.rsplit_once('.').map_or("", |(_, extension)| extension).into()
    }

    pub fn kind(&self) -> Result<FileKind, WriteFailure> {
        match self.extension().as_str() {
            "petri" => Ok(FileKind::Document),
            extension => match Format::from_extension(extension) {
                Some(format) => Ok(FileKind::Pattern(format)),
                None => Err(self.failure(WriteCause::UnknownExtension)),
            },
        }
    }

    pub fn failure(&self, cause: impl Into<WriteCause>) -> WriteFailure {
        WriteFailure { path: self.path().into(), cause: cause.into() }
    }

    pub fn save(&self, document: &Document, files: &dyn FileSystem) -> Result<Option<Download>, WriteFailure> {
        let text = match self.kind()? {
            FileKind::Document => document.to_json(),
            FileKind::Pattern(format) => petri_formats::write(&document.file.snapshot, &document.file.notes, format)
                .map_err(|error| self.failure(error))?,
        };
        if text.len() as u64 > MAX_FILE_BYTES {
            return Err(self.failure(WriteCause::TooLargeToOpen));
        }
        let bytes = if self.is_gzipped() { petri_formats::gzip(text.as_bytes()) } else { text.into_bytes() };
        self.deliver(bytes, files)
    }

    /// Writes a path whole or not at all; a download is handed back.
    pub fn deliver(&self, bytes: Vec<u8>, files: &dyn FileSystem) -> Result<Option<Download>, WriteFailure> {
        match self {
            Self::Path(path) => {
                files.write(path, &bytes).map_err(|error| self.failure(error))?;
                Ok(None)
            }
            Self::Download(name) => Ok(Some(Download { name: name.clone(), bytes })),
        }
    }
}
