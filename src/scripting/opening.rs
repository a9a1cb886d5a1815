//! Opening a PATTERN, perhaps under another rule than its own.

use std::path::Path;

use petri_engine::{Blend, Grid, Pattern, Snapshot, World};
use petri_formats::{Cause, PatternFile, ReadError, WorldError, apgcode};
use petri_workbench::converted;
use petri_workbench::document::{Document, ParseError};
use petri_workbench::files::{Loss, OpenError, RuleSearch, Source, losses_of_edit, soup};
use petri_workbench::host::Host;

use crate::built_in;

pub struct Opened {
    pub document: Document,
    /// What the new rule took from the document.
    pub lost_to_rule: Vec<Loss>,
}

impl Opened {
    /// What the user should be told, as sentences.
    pub fn remarks(&self) -> Vec<String> {
        let on_reading = self.document.file.remarks.iter().map(ToString::to_string);
        on_reading.chain(self.lost_to_rule.iter().map(ToString::to_string)).collect()
    }
}

/// The caller adds advice, since it knows how a rule is given.
#[derive(Debug, thiserror::Error)]
pub enum OpeningError {
    #[error(transparent)]
    Open(#[from] OpenError),
    #[error(transparent)]
    OutsideOwnGrid(OpenError),
    #[error(transparent)]
    RuleAsPattern(OpenError),
    #[error("{typed}: {error}")]
    Rule { typed: String, error: WorldError },
    #[error("the pattern is larger than the grid {0}")]
    LargerThanGrid(Grid),
}

/// A file's name, or else a library name, an apgcode, a soup or a link.
pub fn source_of(text: &str) -> Source {
    if is_meant_as_path(text) { Source::Path(text.into()) } else { Source::Reference(text.into()) }
}

/// `rule` replaces the pattern's own rule and grid.
pub fn open(source: &Source, rule: Option<&str>, host: &Host) -> Result<Opened, OpeningError> {
    let mut document = match rule.and_then(|rule| apgcode_with_states(source, rule, host)) {
        Some(document) => document,
        None => read(source, rule, host)?,
    };
    let mut lost_to_rule = Vec::new();
    if let Some(rule) = rule {
        let search = match source {
            Source::Path(path) => RuleSearch::beside(path, host),
            _ => RuleSearch::new(host),
        };
        let world = find_world(rule, &search.starting_with(document.file.snapshot.world.rule))?;
        lost_to_rule = change_world(&mut document, world)?;
    }
    Ok(Opened { document, lost_to_rule })
}

/// A rule and grid that come with no pattern.
pub fn parse_world(typed: &str, host: &Host) -> Result<World, OpeningError> {
    find_world(typed, &RuleSearch::new(host))
}

/// The cells stay where they are if they fit the world's grid, and otherwise move to the middle.
pub fn placed(snapshot: &Snapshot, world: World) -> Result<Snapshot, OpeningError> {
    snapshot.moved_to(world).ok_or(OpeningError::LargerThanGrid(world.grid))
}

fn find_world(typed: &str, search: &RuleSearch) -> Result<World, OpeningError> {
    petri_formats::parse_world(typed, search).map_err(|error| OpeningError::Rule { typed: typed.into(), error })
}

/// A file that is missing should be reported as that, and not as a name that the library lacks.
fn is_meant_as_path(text: &str) -> bool {
    let path = Path::new(text);
    if path.exists() && !path.is_dir() {
        return true;
    }
    let has_folder = path.components().count() > 1;
    let has_extension = path.extension().is_some_and(|end| end.as_encoded_bytes().iter().all(u8::is_ascii_alphabetic));
    let is_link_or_soup = text.contains('#') || text.starts_with(soup::PREFIX);
    (has_folder || has_extension) && !is_link_or_soup && built_in::library().find(text).is_err()
}

/// Only the rule can tell what the layers of such a code mean.
fn apgcode_with_states(source: &Source, rule: &str, host: &Host) -> Option<Document> {
    let Source::Reference(code) = source else { return None };
    if !apgcode::is_apgcode(code) {
        return None;
    }
    // A rule that is refused is reported later.
    let world = parse_world(rule, host).ok()?;
    let pattern = apgcode::decode_under(code, &world.rule).filter(Pattern::has_states)?;
    let snapshot = Snapshot { pattern, world: world.on_the_plane(), generation: 0 };
    Some(PatternFile { snapshot, ..PatternFile::default() }.into())
}

/// Cells may lie outside the file's own grid if `rule` is about to replace it.
fn read(source: &Source, rule: Option<&str>, host: &Host) -> Result<Document, OpeningError> {
    let error = match source.open(host) {
        Ok(document) => return Ok(document),
        Err(error) => error,
    };
    if let OpenError::Refused { error: ParseError::Pattern(ReadError { cause: Cause::RuleFile, .. }), .. } = error {
        return Err(OpeningError::RuleAsPattern(error));
    }
    match error.outside_grid() {
        Some(file) if rule.is_some() => Ok(file.clone().into()),
        Some(_) => Err(OpeningError::OutsideOwnGrid(error)),
        None => Err(error.into()),
    }
}

/// As in the window, it is an edit of the present generation. Returns what that dropped.
fn change_world(document: &mut Document, world: World) -> Result<Vec<Loss>, OpeningError> {
    let before = &document.file.snapshot;
    if world == before.world && before.fits_grid() {
        return Ok(Vec::new());
    }
    let cells = converted(&before.pattern, before.world.rule, world.rule);
    let after = placed(&before.with_pattern(cells.clone()), world)?;
    if let Some(view) = &mut document.view
        && let Some(from) = cells.bounds()
        && let Some(to) = after.pattern.bounds()
    {
        // The view follows cells that had to move.
        view.centre = view.centre + (to.min - from.min);
    }
    let mut lost = losses_of_edit(document);
    lost.extend(loss_of_conversion(&before.pattern, &cells));
    document.edit(after);
    Ok(lost)
}

fn loss_of_conversion(before: &Pattern, after: &Pattern) -> Option<Loss> {
    if before == after {
        return None;
    }
    let dropped = before.blended(after, Blend::Subtract);
    Some(if dropped.is_empty() { Loss::States } else { Loss::Cells(dropped.population()) })
}
