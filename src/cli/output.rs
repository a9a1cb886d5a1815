//! The files that commands write. Each is checked before any long work, and none replaces the input with less.

use std::path::Path;

use petri_engine::Snapshot;
use petri_formats::Notes;
use petri_workbench::document::{Document, FileKind};
use petri_workbench::files::{Destination, warnings};

use super::Failure;
use super::input::Input;
use super::terminal::say;
use crate::platform;

/// A file for the pattern itself. It may be the input, if it can hold all that the input does.
pub struct PatternOutput {
    destination: Destination,
    kind: FileKind,
}

impl PatternOutput {
    pub fn check(path: &Path, input: &Input) -> Result<Self, Failure> {
        let destination = Destination::Path(path.into());
        let kind = destination.kind()?;
        if input.is_from(path)
            && let Some(loss) = input.losses(kind).into_iter().next()
        {
            return Err(Failure::ReplacesInputWithLess { file: path.into(), loss: Box::new(loss) });
        }
        if let FileKind::Pattern(format) = kind {
            let world_alone = Snapshot { world: input.document.file.snapshot.world, ..Snapshot::default() };
            petri_formats::write(&world_alone, &Notes::default(), format)
                .map_err(|error| destination.failure(error))?;
        }
        platform::check_writable(path).map_err(|error| destination.failure(error))?;
        Ok(Self { destination, kind })
    }

    pub fn path(&self) -> &Path {
        self.destination.path()
    }

    /// Tells the user what the format had no place for.
    pub fn save(&self, document: &Document) -> Result<(), Failure> {
        self.destination.save(document, &platform::Files)?;
        for warning in warnings(document, self.kind) {
            say(format_args!("{}: {warning}", self.path().display()));
        }
        Ok(())
    }
}

/// A file for a table or a picture, which is always less than the input.
pub fn check_export(path: &Path, input: &Input) -> Result<Destination, Failure> {
    if input.is_from(path) {
        return Err(Failure::ReplacesInput(path.into()));
    }
    let destination = Destination::Path(path.into());
    platform::check_writable(path).map_err(|error| destination.failure(error))?;
    Ok(destination)
}
