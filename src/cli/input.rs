//! Reading a command's PATTERN.

use std::ffi::OsStr;
use std::io;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use petri_engine::Snapshot;
use petri_workbench::document::{Document, FileKind};
use petri_workbench::files::{Loss, Source, losses};

use super::terminal::say;
use super::{Failure, Options, STANDARD_STREAM};
use crate::platform;
use crate::scripting::{self, Opened};

/// A pattern as it was opened, with `--rule` applied.
#[derive(Clone)]
pub struct Input {
    pub document: Document,
    /// For messages.
    pub name: String,
    /// What reading and parsing took.
    pub load_time: Duration,
    /// A name for the file that it may have come from.
    file: Option<PathBuf>,
    /// What `--rule` took from the document.
    lost_to_rule: Vec<Loss>,
}

impl Input {
    /// Tells the user whatever the reader remarked on.
    pub fn open(pattern: &OsStr, options: &Options) -> Result<Self, Failure> {
        let started = Instant::now();
        let source = source(pattern)?;
        let name = source.name();
        let opened = scripting::open(&source, options.rule.as_deref(), &platform::host())?;
        for remark in opened.remarks() {
            say(format_args!("{name}: {remark}"));
        }
        let file = match source {
            Source::Path(path) => Some(path),
            _ if pattern == STANDARD_STREAM => Some("/dev/stdin".into()),
            _ => None,
        };
        let Opened { document, lost_to_rule } = opened;
        Ok(Self { document, name, load_time: started.elapsed(), file, lost_to_rule })
    }

    pub fn is_from(&self, path: &Path) -> bool {
        self.file.as_ref().is_some_and(|file| platform::is_same_file(file, path))
    }

    /// What the file holds that would be gone if it were rewritten as this kind.
    pub fn losses(&self, kind: FileKind) -> Vec<Loss> {
        [self.lost_to_rule.clone(), losses(&self.document, kind)].concat()
    }

    /// For a command that studies the cells as they stand.
    pub fn into_present(self) -> Snapshot {
        if self.document.edits_ahead().next().is_some() {
            let name = &self.name;
            say(format_args!("{name}: Its edits in later generations are left out. `petri run` replays them."));
        }
        self.document.file.snapshot
    }
}

/// What a PATTERN argument refers to.
pub fn source(pattern: &OsStr) -> Result<Source, Failure> {
    if pattern == STANDARD_STREAM {
        let bytes = platform::read_limited(io::stdin()).map_err(Failure::StandardInput)?;
        return Ok(Source::Bytes { name: "standard input".into(), bytes });
    }
    Ok(pattern.to_str().map_or_else(|| Source::Path(pattern.into()), scripting::source_of))
}
