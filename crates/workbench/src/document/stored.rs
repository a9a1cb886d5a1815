//! The `.petri` document. `docs/formats.md` specifies it; a change to the stored types needs a new version.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::ops::Not;
use std::time::Duration;

use petri_engine::{Family, Grid, GridError, Pattern, Point, RuleError, Snapshot, State, World};
use petri_formats::{Notes, PatternFile, ReadError};
use serde::{Deserialize, Serialize};

use super::cells::StoredCells;
use super::pins::{self, StoredPin};
use super::rules::Tables;
use super::samples::{StoredSample, generation, number};
use super::{Document, FileKind, Fingerprint, SaveMarks, Saved, plain_notes};
use crate::render::Camera;
use crate::run::{EditedCells, RecordedEdit, Run, RunError, RunParts, Sample};
use crate::words::printable;

const FORMAT: &str = "petri";
const LATEST_VERSION: u32 = 3;

#[derive(Debug, thiserror::Error)]
pub enum DocumentError {
    #[error("not a Petri document, or a damaged one: {0}")]
    Json(#[from] serde_json::Error),
    #[error("not a Petri document")]
    OtherFormat,
    #[error(
        "it was saved by a newer Petri (document version {0}; this one reads {LATEST_VERSION}), so update Petri to open it"
    )]
    Newer(u32),
    #[error("the gzip data is damaged or cut off")]
    DamagedGzip,
    #[error("its {0} is not a whole number in range")]
    Number(&'static str),
    #[error("its generation is past the limit")]
    PastLastGeneration,
    #[error("in its cells, {0}")]
    Cells(#[from] ReadError),
    #[error("its cells are damaged")]
    DamagedSquares,
    #[error("in its rule, {0}")]
    Rule(#[from] RuleError),
    #[error("it refers to a rule table that it does not hold")]
    NoSuchTable,
    #[error("its rule has no state {0}")]
    NoSuchState(State),
    #[error("in its grid, {0}")]
    Grid(#[from] GridError),
    #[error("some of its cells lie outside its grid")]
    OutsideGrid,
    #[error("the history of one of its pinned runs is empty or out of order")]
    DamagedPin,
    #[error(transparent)]
    Run(#[from] RunError),
}

#[derive(Deserialize)]
struct Heading {
    format: String,
    version: u32,
}

#[derive(Serialize, Deserialize)]
pub struct Stored {
    format: String,
    version: u32,
    name: String,
    author: String,
    comments: Vec<String>,
    #[serde(flatten)]
    now: StoredMoment,
    view: Option<StoredView>,
    random: bool,
    #[serde(default, skip_serializing_if = "Not::not")]
    saved: bool,
    #[serde(default, skip_serializing_if = "Not::not")]
    edits_unsaved: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    file: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    path: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    fingerprint: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    date: Option<u64>,
    /// The text of each rule file.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    tables: Vec<String>,
    edits: Vec<StoredMoment>,
    history: Vec<StoredSample>,
    /// Versions 1 and 2 had none.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pins: Vec<StoredPin>,
    #[serde(skip)]
    pins_digest: u64,
}

#[derive(Hash, Serialize, Deserialize)]
struct StoredMoment {
    rule: String,
    /// The rule's place among the document's `tables`, if `rule` is only its name.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    table: Option<usize>,
    grid: Option<String>,
    generation: String,
    cells: StoredCells,
    /// Whether `cells` are only those that the edit flipped.
    #[serde(default, skip_serializing_if = "Not::not")]
    flips: bool,
}

#[derive(Serialize, Deserialize)]
struct StoredView {
    x: String,
    y: String,
    fraction: [f64; 2],
    zoom: f64,
}

impl Stored {
    /// In the lowest version that can hold the document, so that as many readers as possible can open it.
    pub fn of(document: &Document) -> Self {
        let Notes { name, author, comments } = document.file.notes.clone();
        let present = RecordedEdit::whole(&document.file.snapshot);
        let mut tables = Tables::default();
        let now = StoredMoment::of(&present, StoredCells::of(present.pattern()), &mut tables);
        let is_large = !now.cells.is_text();
        let store_edit = |edit: &RecordedEdit| {
            let is_present = is_large && *edit == present;
            let cells = if is_present { StoredCells::Present } else { StoredCells::of(edit.pattern()) };
            StoredMoment::of(edit, cells, &mut tables)
        };
        let recorded: Vec<_> = document.run.iter().flat_map(Run::edits).collect();
        let edits: Vec<_> = recorded.iter().map(store_edit).collect();
        let history = document.run.iter().flat_map(|run| run.history().iter()).map(StoredSample::of).collect();
        let has_two_states = recorded.iter().chain([&present]).all(|edit| edit.world.rule.family() == Family::TwoState);
        let is_whole_text = edits.iter().chain([&now]).all(|moment| !moment.flips && moment.cells.is_text());
        let version = if !document.pins.is_empty() {
            3
        } else if has_two_states && is_whole_text {
            1
        } else {
            2
        };
        let SaveMarks { saved, file_name, identity, fingerprint, date } = document.save_marks.clone();
        Self {
            format: FORMAT.into(),
            version,
            name,
            author,
            comments,
            now,
            view: document.view.map(StoredView::of),
            random: document.is_random,
            saved: saved != Saved::No,
            edits_unsaved: saved == Saved::PresentOnly,
            file: file_name,
            path: identity.map(|path| path.to_string_lossy().into()),
            fingerprint: fingerprint.map(|fingerprint| fingerprint.0.to_string()),
            date: date.map(|date| date.as_secs()),
            tables: tables.rule_files(),
            edits,
            history,
            pins: document.pins.runs().iter().map(StoredPin::of).collect(),
            pins_digest: document.pins.digest(),
        }
    }

    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("the stored types are plain data") + "\n"
    }

    /// Of the notes, the pinned runs and the edits, from which every generation follows.
    pub fn digest(&self) -> u64 {
        let is_present = |edit: &StoredMoment| matches!(edit.cells, StoredCells::Present);
        let mut edits: Vec<_> = self.edits.iter().map(|edit| if is_present(edit) { &self.now } else { edit }).collect();
        if edits.is_empty() {
            edits.push(&self.now);
        }
        let work = (&self.name, &self.author, &self.comments, &self.tables, edits);
        BuildHasherDefault::<DefaultHasher>::default().hash_one(work) ^ self.pins_digest
    }

    fn save_marks(&self) -> SaveMarks {
        let saved = match (self.saved, self.edits_unsaved) {
            (false, _) => Saved::No,
            (true, true) => Saved::PresentOnly,
            (true, false) => Saved::Wholly,
        };
        SaveMarks {
            saved,
            file_name: self.file.as_deref().map(printable),
            identity: self.path.as_ref().map(Into::into),
            fingerprint: self.fingerprint.as_ref().and_then(|digits| digits.parse().ok()).map(Fingerprint),
            date: self.date.map(Duration::from_secs),
        }
    }
}

pub fn read(text: &str) -> Result<Document, DocumentError> {
    let heading: Heading = serde_json::from_str(text)?;
    if heading.format != FORMAT {
        return Err(DocumentError::OtherFormat);
    }
    if heading.version > LATEST_VERSION {
        return Err(DocumentError::Newer(heading.version));
    }
    let stored: Stored = serde_json::from_str(text)?;
    let tables = Tables::read(&stored.tables)?;
    let snapshot = stored.now.read(&Pattern::default(), &tables)?.moment().ok_or(RunError::NoWholeEnds)?;
    let edits = stored.edits.iter().map(|edit| edit.read(&snapshot.pattern, &tables)).collect::<Result<_, _>>()?;
    let samples = stored.history.iter().map(StoredSample::read).collect::<Result<_, _>>()?;
    let run = run_around(&snapshot, RunParts { edits, samples })?;
    let view = stored.view.as_ref().map(StoredView::read).transpose()?;
    let save_marks = stored.save_marks();
    let notes = plain_notes(Notes { name: stored.name, author: stored.author, comments: stored.comments });
    Ok(Document {
        file: PatternFile { snapshot, notes, names_rule: true, ..PatternFile::default() },
        view,
        run,
        pins: pins::read(&stored.pins)?,
        is_random: stored.random,
        read_as: Some(FileKind::Document),
        save_marks,
    })
}

/// Version 1 left out edits that were too many or too large, so a run may lack its start.
fn run_around(now: &Snapshot, mut parts: RunParts) -> Result<Option<Run>, RunError> {
    if parts.edits.is_empty() && parts.samples.is_empty() {
        return Ok(None);
    }
    if parts.edits.first().is_none_or(|first| first.generation > now.generation) {
        parts.edits.insert(0, RecordedEdit::whole(now));
    }
    if parts.samples.is_empty() {
        parts.samples.push(Sample::first(now));
    }
    let mut run = Run::try_from(parts)?;
    let last_edit = Sample::first(run.last_edit());
    run.reach(last_edit);
    run.reach(Sample::first(now));
    Ok(Some(run))
}

impl StoredMoment {
    fn of(edit: &RecordedEdit, cells: StoredCells, tables: &mut Tables) -> Self {
        let World { rule, grid } = edit.world;
        Self {
            rule: rule.to_string(),
            table: tables.place_of(rule),
            grid: (!grid.is_endless()).then(|| grid.to_string()),
            generation: edit.generation.to_string(),
            cells,
            flips: matches!(edit.cells, EditedCells::Flipped(_)),
        }
    }

    fn read(&self, present: &Pattern, tables: &Tables) -> Result<RecordedEdit, DocumentError> {
        let pattern = self.cells.read(present)?;
        let rule = match self.table {
            Some(place) => tables.at(place)?,
            None => self.rule.parse()?,
        };
        let highest_state = pattern.highest_state();
        if !self.flips && highest_state > rule.last_state() {
            return Err(DocumentError::NoSuchState(highest_state));
        }
        let grid = match &self.grid {
            Some(grid) => grid.parse()?,
            None => Grid::ENDLESS,
        };
        let edit = RecordedEdit {
            generation: generation(&self.generation)?,
            world: World { rule, grid },
            cells: if self.flips { EditedCells::Flipped(pattern) } else { EditedCells::Whole(pattern) },
        };
        if edit.moment().is_some_and(|moment| !moment.fits_grid()) {
            return Err(DocumentError::OutsideGrid);
        }
        Ok(edit)
    }
}

impl StoredView {
    fn of(Camera { centre, fraction, zoom }: Camera) -> Self {
        Self { x: centre.x.to_string(), y: centre.y.to_string(), fraction, zoom }
    }

    fn read(&self) -> Result<Camera, DocumentError> {
        let centre = Point::new(number(&self.x, "view")?, number(&self.y, "view")?);
        Ok(Camera { centre, fraction: self.fraction, zoom: self.zoom }.within_limits())
    }
}
