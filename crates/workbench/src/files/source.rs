//! Whatever can be opened.

use std::io;
use std::path::PathBuf;

use petri_engine::{Rule, RuleError};
use petri_formats::{Cause, PatternFile, ReadError, RuleFinder, apgcode};
use serde::{Deserialize, Serialize};

use super::RuleSearch;
use super::soup::{self, SoupNameError};
use crate::document::link::{self, LinkError, Target};
use crate::document::{Document, ParseError};
use crate::host::Host;
use crate::library::{RuleFile, Shape, UnknownName};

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

/// What a source turns out to hold.
pub enum Content {
    Document(Box<Document>),
    Rule(Box<OpenedRule>),
}

#[derive(Debug, Serialize, Deserialize)]
pub struct OpenedRule {
    pub rule: Rule,
    pub file: RuleFile,
}

#[derive(Debug, thiserror::Error)]
pub enum OpenError {
    #[error("{name}: {error}")]
    RuleFile { name: String, error: RuleError },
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

    /// Refuses a rule file.
    pub fn open(&self, host: &Host) -> Result<Document, OpenError> {
        match self.read(host)? {
            Content::Document(document) => Ok(*document),
            Content::Rule(_) => {
                Err(OpenError::Refused { name: self.name(), error: ReadError::from(Cause::RuleFile).into() })
            }
        }
    }

    pub fn read(&self, host: &Host) -> Result<Content, OpenError> {
        match self {
            Self::Path(path) => {
                let bytes =
                    host.files.read(path).map_err(|error| OpenError::Unreadable { name: self.name(), error })?;
                parse(&self.name(), &bytes, &RuleSearch::beside(path, host))
            }
            Self::Bytes { name, bytes } => parse(name, bytes, &RuleSearch::new(host)),
            Self::Reference(text) if self.is_link() => match link::follow(text)? {
                Target::Document(document) => Ok(Content::Document(document)),
                Target::Name(name) => open_by_name(&name, host),
            },
            Self::Reference(name) => open_by_name(name, host),
            Self::Pattern(file) => Ok(Document::from((**file).clone()).into()),
        }
    }
}

impl From<Document> for Content {
    fn from(document: Document) -> Self {
        Self::Document(Box::new(document))
    }
}

impl From<&Shape> for Source {
    fn from(shape: &Shape) -> Self {
        Self::Bytes { name: shape.name.clone(), bytes: shape.bytes.to_vec() }
    }
}

fn open_by_name(name: &str, host: &Host) -> Result<Content, OpenError> {
    let search = RuleSearch::new(host);
    if apgcode::is_apgcode(name) {
        parse(name, name.as_bytes(), &search)
    } else if name.starts_with(soup::PREFIX) {
        Ok(Document::from(soup::open(name, |rule| search.find(rule))?).into())
    } else {
        let shape = host.library.find(name)?;
        parse(&shape.name, &shape.bytes, &search)
    }
}

fn parse(name: &str, bytes: &[u8], search: &RuleSearch) -> Result<Content, OpenError> {
    let error = match Document::parse_with(bytes, search) {
        Ok(document) => return Ok(document.into()),
        Err(error) => error,
    };
    if matches!(error, ParseError::Pattern(ReadError { cause: Cause::RuleFile, .. }))
        && let Ok(bytes) = petri_formats::gunzip(bytes)
        && let Some(text) = petri_formats::rule_file(&petri_formats::decode(&bytes))
    {
        let rule = Rule::from_rule_file(&text).map_err(|error| OpenError::RuleFile { name: name.into(), error })?;
        let file = RuleFile { name: rule.to_string(), text: text.into() };
        return Ok(Content::Rule(Box::new(OpenedRule { rule, file })));
    }
    Err(OpenError::Refused { name: name.into(), error })
}
