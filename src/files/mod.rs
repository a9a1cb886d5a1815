//! Where patterns come from and go to: files, bytes, links and documents, with errors that name them.

mod document;
pub mod link;
pub mod soup;

use std::path::{Path, PathBuf};

use petri_formats::{Cause, Format, PatternFile, ReadError};
use serde::{Deserialize, Serialize};

pub use document::Document;

use crate::{library, platform};

/// Something that can be opened.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Source {
    Path(PathBuf),
    /// The name is for messages and the title.
    Bytes {
        name: String,
        bytes: Vec<u8>,
    },
    /// A library name, an apgcode, a soup or a share link.
    Reference(String),
    Pattern(Box<PatternFile>),
}

/// Why something could not be opened.
#[derive(Debug, thiserror::Error)]
pub enum OpenError {
    #[error("{name}: {error}")]
    Pattern { name: String, error: ReadError },
    #[error("{0}")]
    Other(String),
}

impl OpenError {
    /// The pattern, if all that is wrong with it is cells outside its grid.
    pub fn outside_grid(&self) -> Option<&PatternFile> {
        if let Self::Pattern { error: ReadError { cause: Cause::OutsideGrid(file), .. }, .. } = self {
            Some(file)
        } else {
            None
        }
    }
}

impl Source {
    pub fn name(&self) -> String {
        match self {
            Self::Path(path) => path.display().to_string(),
            Self::Bytes { name, .. } | Self::Reference(name) => name.clone(),
            Self::Pattern(file) => file.notes.name.clone(),
        }
    }

    pub fn open(&self) -> Result<Document, OpenError> {
        match self {
            Self::Path(path) => {
                let bytes =
                    platform::read_file(path).map_err(|error| OpenError::Other(format!("{}: {error}", self.name())))?;
                parse(&self.name(), &bytes)
            }
            Self::Bytes { name, bytes } => parse(name, bytes),
            Self::Reference(text) if text.contains('#') => link::open(text),
            Self::Reference(name) if petri_formats::apgcode::is_apgcode(name) => parse(name, name.as_bytes()),
            Self::Reference(name) if name.starts_with(soup::PREFIX) => soup::open(name).map_err(OpenError::Other),
            Self::Reference(name) => library::find(name).map_err(OpenError::Other)?.source().open(),
            Self::Pattern(file) => Ok(Document::from((**file).clone())),
        }
    }
}

/// Reads a document or any pattern format, by content.
pub fn parse(name: &str, bytes: &[u8]) -> Result<Document, OpenError> {
    let refused = |error: ReadError| OpenError::Pattern { name: name.into(), error };
    let bytes = petri_formats::gunzip(bytes).map_err(|cause| refused(cause.into()))?;
    let text = petri_formats::decode(&bytes);
    if text.trim_start().starts_with('{') {
        Document::from_json(&text).map_err(|reason| OpenError::Other(format!("{name}: {reason}")))
    } else {
        petri_formats::read(&bytes).map(Document::from).map_err(refused)
    }
}

/// Where output goes. Its extension picks the format.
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
    pub bytes: Vec<u8>,
}

impl Destination {
    pub fn path(&self) -> &Path {
        match self {
            Self::Path(path) => path,
            Self::Download(name) => Path::new(name),
        }
    }

    /// The extension in lower case, looking through `.gz`, and whether that was there.
    pub fn extension(&self) -> (String, bool) {
        let name = self.path().file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        let plain = name.strip_suffix(".gz");
        (plain.unwrap_or(&name).rsplit_once('.').map_or("", |(_, extension)| extension).into(), plain.is_some())
    }

    /// The pattern format asked for, or `None` for a document.
    pub fn format(&self) -> Result<Option<Format>, String> {
        match self.extension().0.as_str() {
            "petri" => Ok(None),
            extension => Format::from_extension(extension).map(Some).ok_or_else(|| {
                self.failure("the name must end in .petri, .rle, .mc, .cells or .lif, with .gz after it to compress")
            }),
        }
    }

    pub fn failure(&self, reason: impl std::fmt::Display) -> String {
        format!("could not write {}: {reason}", self.path().display())
    }

    pub fn save(&self, document: &Document) -> Result<Option<Download>, String> {
        let text = match self.format()? {
            Some(format) => petri_formats::write(&document.file.snapshot, &document.file.notes, format)
                .map_err(|error| self.failure(error))?,
            None => document.to_json(),
        };
        self.deliver(if self.extension().1 { petri_formats::gzip(text.as_bytes()) } else { text.into_bytes() })
    }

    /// Writes a path whole or not at all; a download is handed back.
    pub fn deliver(&self, bytes: Vec<u8>) -> Result<Option<Download>, String> {
        match self {
            Self::Path(path) => platform::write_file(path, |file| file.write_all(&bytes))
                .map(|()| None)
                .map_err(|error| self.failure(error)),
            Self::Download(name) => Ok(Some(Download { name: name.clone(), bytes })),
        }
    }
}
