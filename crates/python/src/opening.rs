//! Whatever `Pattern(...)` may be given.

use std::path::{Path, PathBuf};

use petri::{built_in, scripting};
use petri_engine::{Snapshot, World};
use petri_formats::{Format, Notes, PatternFile};
use petri_workbench::document::FileKind;
use petri_workbench::files::{Loss, Source, losses};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyString};

use crate::arrays;
use crate::errors::{Raise, warn};
use crate::pattern::PyPattern;
use crate::settings::host;

/// What a pattern remembers of where it came from.
#[derive(Default)]
pub struct Origin {
    /// It is saved with them.
    pub notes: Notes,
    /// Its file, if that holds more than a pattern can, and so must not be saved over.
    pub fuller_file: Option<PathBuf>,
}

/// `None` is no cells.
pub fn open(py: Python, source: Option<&Bound<PyAny>>, rule: Option<&str>) -> PyResult<(Snapshot, Origin)> {
    let Some(source) = source else { return open_source(py, &Source::Pattern(Box::default()), rule) };
    match source_of(source)? {
        Some(source) => open_source(py, &source, rule),
        None => Ok((arrays::read(source, world_of(rule)?)?, Origin::default())),
    }
}

pub fn world_of(rule: Option<&str>) -> PyResult<World> {
    rule.map_or(Ok(World::default()), |rule| scripting::parse_world(rule, &host()).map_err(Raise::raise))
}

/// The names of the library's shapes that match some words, such as "gun" or "period 3". With none, all of them.
#[pyfunction]
#[pyo3(signature = (query=""))]
pub fn library(query: &str) -> Vec<String> {
    let shapes = built_in::library().shapes();
    petri_workbench::library::search(shapes, query).into_iter().map(|index| shapes[index].name.clone()).collect()
}

/// Nothing, for what can only be an array.
fn source_of(source: &Bound<PyAny>) -> PyResult<Option<Source>> {
    Ok(if let Ok(text) = source.cast::<PyString>() {
        Some(source_of_text(text.to_str()?))
    } else if let Ok(bytes) = source.cast::<PyBytes>() {
        Some(Source::Bytes { name: "the bytes".into(), bytes: bytes.as_bytes().into() })
    } else if let Ok(pattern) = source.cast::<PyPattern>() {
        Some(Source::Pattern(Box::new(pattern.get().to_file())))
    } else if source.hasattr("__fspath__")? {
        Some(Source::Path(source.extract::<PathBuf>()?))
    } else {
        None
    })
}

/// The text of a file has a line break, unless it is one line of RLE.
fn source_of_text(text: &str) -> Source {
    let is_contents = text.contains(['\n', '$']) || text.ends_with('!');
    if !is_contents || Path::new(text).exists() {
        return scripting::source_of(text);
    }
    match Source::pasted(text.into()) {
        Source::Bytes { bytes, .. } => Source::Bytes { name: "the text".into(), bytes },
        link => link,
    }
}

fn open_source(py: Python, source: &Source, rule: Option<&str>) -> PyResult<(Snapshot, Origin)> {
    let host = host();
    let opened = py.detach(|| scripting::open(source, rule, &host)).map_err(Raise::raise)?;
    let mut remarks = opened.remarks();
    if opened.document.edits_ahead().next().is_some() {
        remarks.push("Its edits in later generations are left out.".into());
    }
    let name = source.name();
    for remark in remarks {
        warn(py, &if name.is_empty() { remark } else { format!("{name}: {remark}") })?;
    }
    let is_work = |loss: &Loss| matches!(loss, Loss::LeftOutWhenRead(_) | Loss::Edits | Loss::PinnedRuns);
    let holds_more = losses(&opened.document, FileKind::Pattern(Format::Macrocell)).iter().any(is_work);
    let fuller_file = match source {
        Source::Path(path) if holds_more => Some(host.files.identity(path)),
        _ => None,
    };
    let PatternFile { snapshot, notes, .. } = opened.document.file;
    Ok((snapshot, Origin { notes, fuller_file }))
}
