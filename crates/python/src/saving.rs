//! A pattern as a file, as text or as a picture.

use std::path::PathBuf;

use petri::platform::Files;
use petri_engine::Snapshot;
use petri_formats::Format;
use petri_workbench::document::{Document, FileKind};
use petri_workbench::files::{Destination, warnings};
use petri_workbench::render::{Film, ImageFormat, ImageOptions, Theme, encode};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::errors::{Raise, warn};
use crate::interrupts::interruptible;
use crate::settings::settings;

pub fn save(py: Python, document: &Document, path: PathBuf) -> PyResult<()> {
    let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
    let destination = Destination::Path(path);
    let image_format = match extension.to_str() {
        Some("png") => ImageFormat::Png,
        Some("gif") => ImageFormat::Gif,
        _ => return save_cells(py, document, &destination),
    };
    let bytes = picture(py, &document.file.snapshot, image_format)?;
    py.detach(|| destination.deliver(bytes, &Files)).map_err(Raise::raise)?;
    Ok(())
}

fn save_cells(py: Python, document: &Document, destination: &Destination) -> PyResult<()> {
    let kind = destination.kind().map_err(Raise::raise)?;
    py.detach(|| destination.save(document, &Files)).map_err(Raise::raise)?;
    for warning in warnings(document, kind) {
        warn(py, &format!("{}: {warning}", destination.path().display()))?;
    }
    Ok(())
}

pub fn text(py: Python, document: &Document, extension: &str) -> PyResult<String> {
    let format = Format::from_extension(extension);
    let format = format.ok_or_else(|| PyValueError::new_err("a format is rle, mc, cells or lif"))?;
    let file = &document.file;
    let text = py.detach(|| petri_formats::write(&file.snapshot, &file.notes, format)).map_err(Raise::raise)?;
    for warning in warnings(document, FileKind::Pattern(format)) {
        warn(py, &warning)?;
    }
    Ok(text)
}

pub fn picture(py: Python, snapshot: &Snapshot, format: ImageFormat) -> PyResult<Vec<u8>> {
    let options = ImageOptions { format, theme: Theme::default(), is_dark: true, cell_size: None, generations: None };
    let settings = settings();
    interruptible(py, |interrupts| {
        let keep_going = || interrupts.is_quiet();
        let film = Film::shoot(snapshot, options, settings, &keep_going).map_err(Raise::raise)?;
        encode(&film, &keep_going).map_err(Raise::raise)
    })
}
