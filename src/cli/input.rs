//! Reading a command's PATTERN.

use std::ffi::OsStr;
use std::io;
use std::path::{Path, PathBuf};

use petri_engine::{Blend, Pattern, Rule, Snapshot, World};
use petri_formats::{Cause, PatternFile, ReadError, apgcode};
use petri_workbench::document::{Document, FileKind, ParseError};
use petri_workbench::files::{Loss, OpenError, Source, losses, losses_of_edit, soup};

use super::terminal::say;
use super::{Failure, Options};
use crate::{built_in, platform};

const STANDARD_INPUT: &str = "-";

/// A pattern as it was opened, with `--rule` applied.
pub struct Input {
    pub document: Document,
    /// For messages.
    pub name: String,
    /// A name for the file that it may have come from.
    file: Option<PathBuf>,
    /// What `--rule` took from the document.
    lost_to_rule: Vec<Loss>,
}

impl Input {
    /// Tells the user whatever the reader remarked on.
    pub fn open(pattern: &OsStr, options: &Options) -> Result<Self, Failure> {
        let source = source(pattern)?;
        let name = source.name();
        let mut document = match apgcode_with_states(&source, options) {
            Some(document) => document,
            None => read(&source, options)?,
        };
        for remark in &document.file.remarks {
            say(format_args!("{name}: {remark}"));
        }
        let path = if let Source::Path(path) = &source { Some(path.as_path()) } else { None };
        let world = options.world_for(document.file.snapshot.world.rule, path)?;
        let file = match source {
            Source::Path(path) => Some(path),
            _ if pattern == STANDARD_INPUT => Some("/dev/stdin".into()),
            _ => None,
        };
        let lost_to_rule = world.map_or(Ok(Vec::new()), |world| change_world(&mut document, world))?;
        for loss in &lost_to_rule {
            say(format_args!("{name}: {loss}"));
        }
        Ok(Self { document, name, file, lost_to_rule })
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
    if pattern == STANDARD_INPUT {
        let bytes = platform::read_limited(io::stdin()).map_err(Failure::StandardInput)?;
        return Ok(Source::Bytes { name: "standard input".into(), bytes });
    }
    match pattern.to_str() {
        Some(text) if !is_meant_as_path(text) => Ok(Source::Reference(text.into())),
        _ => Ok(Source::Path(pattern.into())),
    }
}

/// A file that is missing should be reported as that, and not as a name that the library lacks.
fn is_meant_as_path(text: &str) -> bool {
    let path = Path::new(text);
    if path.exists() && !path.is_dir() {
        return true;
    }
    let has_folder = path.components().count() > 1;
    let has_extension = path.extension().is_some_and(|end| end.as_encoded_bytes().iter().all(u8::is_ascii_alphabetic));
    let is_link = text.contains('#');
    let is_soup = text.starts_with(soup::PREFIX);
    (has_folder || has_extension) && !is_link && !is_soup && built_in::library().find(text).is_err()
}

/// Only `--rule` can tell what the layers of such a code mean.
fn apgcode_with_states(source: &Source, options: &Options) -> Option<Document> {
    let Source::Reference(code) = source else { return None };
    // A rule that is refused is reported later.
    let world = options.world_for(Rule::default(), None).ok()??;
    let pattern = apgcode::decode_under(code, &world.rule).filter(Pattern::has_states)?;
    let snapshot = Snapshot { pattern, world: world.on_the_plane(), generation: 0 };
    Some(PatternFile { snapshot, ..PatternFile::default() }.into())
}

/// Cells may lie outside the file's own grid if `--rule` is about to replace it.
fn read(source: &Source, options: &Options) -> Result<Document, Failure> {
    let error = match source.open(&platform::host()) {
        Ok(document) => return Ok(document),
        Err(error) => error,
    };
    if let OpenError::Refused { error: ParseError::Pattern(ReadError { cause: Cause::RuleFile, .. }), .. } = error {
        return Err(Failure::RuleAsPattern(error));
    }
    match error.outside_grid() {
        Some(file) if options.has_rule() => Ok(file.clone().into()),
        Some(_) => Err(Failure::OutsideOwnGrid(error)),
        None => Err(error.into()),
    }
}

/// As in the window, it is an edit of the present generation. Returns what that dropped.
fn change_world(document: &mut Document, world: World) -> Result<Vec<Loss>, Failure> {
    let before = &document.file.snapshot;
    if world == before.world && before.fits_grid() {
        return Ok(Vec::new());
    }
    let converted = before.pattern.with_states_converted(|state| world.rule.convert_state(&before.world.rule, state));
    let after = placed(&before.with_pattern(converted.clone()), world)?;
    if let Some(view) = &mut document.view
        && let Some(from) = converted.bounds()
        && let Some(to) = after.pattern.bounds()
    {
        // The view follows cells that had to move.
        view.centre = view.centre + (to.min - from.min);
    }
    let mut lost = losses_of_edit(document);
    lost.extend(loss_of_conversion(&before.pattern, &converted));
    document.edit(after);
    Ok(lost)
}

/// The cells stay where they are if they fit the world's grid, and otherwise move to the middle.
pub fn placed(snapshot: &Snapshot, world: World) -> Result<Snapshot, Failure> {
    Snapshot { world, ..snapshot.clone() }.moved_to(world).ok_or(Failure::LargerThanGrid(world.grid))
}

fn loss_of_conversion(before: &Pattern, after: &Pattern) -> Option<Loss> {
    if before == after {
        return None;
    }
    let dropped = before.blended(after, Blend::Subtract);
    Some(if dropped.is_empty() { Loss::States } else { Loss::Cells(dropped.population()) })
}
