//! Whatever can be opened.

use std::io;
use std::path::PathBuf;

use petri_formats::{Cause, PatternFile, ReadError, apgcode};
use serde::{Deserialize, Serialize};

use super::soup::{self, SoupNameError};
use crate::document::link::{self, LinkError, Target};
use crate::document::{Document, ParseError};
use crate::host::Host;
use crate::library::{Shape, UnknownName};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Source {
    Path(PathBuf),
    /// The name is for messages and the title.
    Bytes {
        name: String,
        #[serde(with = "serde_bytes")]
        bytes: Vec<u8>,
    },
    /// A library name, an apgcode, a soup or a share link.
    Reference(String),
    Pattern(Box<PatternFile>),
}

#[derive(Debug, thiserror::Error)]
pub enum OpenError {
    #[error("{name}: {error}")]
    Unreadable { name: String, error: io::Error },
    #[error("{name}: {error}")]
    Refused { name: String, error: ParseError },
    #[error("The link cannot be opened: {0}.")]
    Link(#[from] LinkError),
    #[error(transparent)]
    Soup(#[from] SoupNameError),
    #[error(transparent)]
    UnknownName(#[from] UnknownName),
}

impl OpenError {
    /// The pattern, if all that is wrong with it is cells outside its grid.
    pub fn outside_grid(&self) -> Option<&PatternFile> {
        match self {
            Self::Refused { error: ParseError::Pattern(ReadError { cause: Cause::OutsideGrid(file), .. }), .. } => {
                Some(file)
            }
            _ => None,
        }
    }
}

impl Source {
    /// What was on the clipboard: a share link, or the text of a file.
    pub fn pasted(text: String) -> Self {
        let is_one_line = !text.trim().contains('\n');
        if is_one_line && text.trim_start().starts_with("http") && text.contains('#') {
            Self::Reference(text)
        } else {
            Self::Bytes { name: "Pasted text".into(), bytes: text.into() }
        }
    }

    pub fn name(&self) -> String {
        match self {
            Self::Path(path) => path.display().to_string(),
            Self::Reference(_) if self.is_link() => "The link".into(),
            Self::Bytes { name, .. } | Self::Reference(name) => name.clone(),
            Self::Pattern(file) => file.notes.name.clone(),
        }
    }

    pub fn is_link(&self) -> bool {
        matches!(self, Self::Reference(text) if text.contains('#'))
    }

    pub fn open(&self, host: &Host) -> Result<Document, OpenError> {
        match self {
            Self::Path(path) => {
                let bytes =
                    host.files.read(path).map_err(|error| OpenError::Unreadable { name: self.name(), error })?;
                parse(&self.name(), &bytes)
            }
            Self::Bytes { name, bytes } => parse(name, bytes),
            Self::Reference(text) if self.is_link() => match link::follow(text)? {
                Target::Document(document) => Ok(*document),
                Target::Name(name) => open_by_name(&name, host),
            },
            Self::Reference(name) => open_by_name(name, host),
            Self::Pattern(file) => Ok(Document::from((**file).clone())),
        }
    }
}

impl From<&Shape> for Source {
    fn from(shape: &Shape) -> Self {
        Self::Bytes { name: shape.name.clone(), bytes: shape.bytes.to_vec() }
    }
}

fn open_by_name(name: &str, host: &Host) -> Result<Document, OpenError> {
    if apgcode::is_apgcode(name) {
        parse(name, name.as_bytes())
    } else if name.starts_with(soup::PREFIX) {
        Ok(soup::open(name)?.into())
    } else {
        let shape = host.library.find(name)?;
        parse(&shape.name, &shape.bytes)
    }
}

fn parse(name: &str, bytes: &[u8]) -> Result<Document, OpenError> {
    Document::parse(bytes).map_err(|error| OpenError::Refused { name: name.into(), error })
}
