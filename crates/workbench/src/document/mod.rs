//! A pattern with as much of its surroundings as its source held, and the `.petri` file that holds them all.

mod autosave;
mod cells;
mod fingerprint;
pub mod link;
pub mod link_view;
mod pins;
mod rules;
mod samples;
mod squares;
mod stored;

use std::path::PathBuf;
use std::time::Duration;

use petri_engine::{Cost, Snapshot, Work};
use petri_formats::{Format, NoRuleFiles, Notes, PatternFile, ReadError, RuleFinder};
use serde::{Deserialize, Serialize};

pub use autosave::{Packed, pack, unpack};
pub use fingerprint::Fingerprint;
pub use stored::DocumentError;

use crate::render::Camera;
use crate::run::{Pins, RecordedEdit, Run, Sample};
use crate::words::printable;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Document {
    pub file: PatternFile,
    pub view: Option<Camera>,
    /// The edits and the plot. The present lies within it.
    pub run: Option<Run>,
    pub pins: Pins,
    /// Whether Random made the colony and nobody has touched it.
    pub is_random: bool,
    /// What it was read from, if Petri can write that kind of file.
    pub read_as: Option<FileKind>,
    /// Only autosaves have these.
    pub save_marks: SaveMarks,
}

/// The kinds of file that a dish can be saved as.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum FileKind {
    Document,
    Pattern(Format),
}

/// How a dish stood with its file when it was autosaved.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct SaveMarks {
    pub saved: Saved,
    pub file_name: Option<String>,
    /// The one path for all the names of that file.
    pub identity: Option<PathBuf>,
    /// That file as it was last read or written, if Save may write there without asking.
    pub fingerprint: Option<Fingerprint>,
    /// As the time since 1970.
    pub date: Option<Duration>,
}

/// How much of a dish could be had again without it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Saved {
    #[default]
    No,
    /// One generation is in a file, but not the edits that the user made in others.
    PresentOnly,
    /// It is in a file, or there is nothing of the user's in it.
    Wholly,
}

#[derive(Debug, thiserror::Error)]
pub enum ParseError {
    #[error(transparent)]
    Pattern(#[from] ReadError),
    #[error(transparent)]
    Document(#[from] DocumentError),
}

impl Document {
    /// Reads a document or any pattern format, by content.
    pub fn parse(bytes: &[u8]) -> Result<Self, ParseError> {
        Self::parse_with(bytes, &NoRuleFiles)
    }

    /// The same, with somewhere to look for a rule that a pattern only names.
    pub fn parse_with(bytes: &[u8], finder: &dyn RuleFinder) -> Result<Self, ParseError> {
        let bytes = petri_formats::gunzip(bytes).map_err(ReadError::from)?;
        let text = petri_formats::decode(&bytes);
        if petri_formats::is_document(&text) {
            Ok(Self::from_json(&text)?)
        } else {
            Ok(petri_formats::read_with(&bytes, finder)?.into())
        }
    }

    pub fn of(snapshot: Snapshot, notes: Notes) -> Self {
        PatternFile { snapshot, notes, ..PatternFile::default() }.into()
    }

    pub fn from_json(text: &str) -> Result<Self, DocumentError> {
        stored::read(text)
    }

    pub fn to_json(&self) -> String {
        stored::Stored::of(self).to_json()
    }

    /// What [`Self::to_json`] takes.
    pub(crate) fn writing_cost(&self) -> Work {
        let present = Cost::of(&self.file.snapshot.pattern).writing();
        present + self.run.as_ref().map_or(0, Run::writing_cost) + self.pins.writing_cost()
    }

    /// Whether it holds nothing to miss: no words, no pinned run, and no cell at any time.
    pub fn is_blank(&self) -> bool {
        let had_cells = |run: &Run| run.timeline.edits().any(|edit| !edit.pattern().is_empty());
        self.file.notes == Notes::default()
            && self.pins.is_empty()
            && self.file.snapshot.pattern.is_empty()
            && !self.run.as_ref().is_some_and(had_cells)
    }

    /// The edits that a rewound run will meet as it goes on, in order.
    pub fn edits_ahead(&self) -> impl Iterator<Item = &RecordedEdit> {
        let edits = self.run.iter().flat_map(|run| run.timeline.edits());
        edits.filter(|edit| edit.generation > self.file.snapshot.generation)
    }

    /// Changes the cells or the world of the present generation. Later edits and the later plot go, as in the window.
    pub fn edit(&mut self, now: Snapshot) {
        if let Some(run) = &mut self.run
            && now != self.file.snapshot
        {
            run.edit(&self.file.snapshot, &now);
        }
        self.file.snapshot = now;
    }

    /// Moves the present to a later generation of the same run.
    pub fn move_on(&mut self, now: Snapshot) {
        if let Some(run) = &mut self.run {
            run.reach(Sample::first(&now));
        }
        self.file.snapshot = now;
    }
}

impl From<PatternFile> for Document {
    fn from(file: PatternFile) -> Self {
        Self { read_as: file.format.map(FileKind::Pattern), file, ..Self::default() }
    }
}

/// The notes without the control characters that would end a title or a line.
pub(crate) fn plain_notes(notes: Notes) -> Notes {
    let is_unsafe = |c: char| c.is_control() && !c.is_whitespace();
    Notes {
        name: printable(&notes.name),
        author: printable(&notes.author),
        comments: notes.comments.iter().map(|line| line.replace(is_unsafe, " ")).collect(),
    }
}
