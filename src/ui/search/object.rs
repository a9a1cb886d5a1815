//! An object that a search has found, as far as its apgcode tells.

use petri_analysis::Motion;
use petri_engine::{Rule, Snapshot, Universe, World};
use petri_formats::{Notes, PatternFile, apgcode};
use petri_workbench::library::{ApgcodePrefix, ObjectKind};

use crate::ui::thumbnail::Thumbnail;

pub struct FoundObject {
    /// `None` if it is too large for its code to spell them.
    cells: Option<Snapshot>,
    pub thumbnail: Thumbnail,
    /// Of a spaceship whose cells are known.
    pub motion: Option<Motion>,
}

impl FoundObject {
    pub fn new(code: &str, prefix: ApgcodePrefix, rule: Rule) -> Self {
        let world = World { rule, ..World::default() };
        let cells = apgcode::decode_under(code, &rule).map(|pattern| Snapshot { pattern, world, generation: 0 });
        let spaceship = cells.as_ref().filter(|_| prefix.kind == ObjectKind::Spaceship);
        Self {
            thumbnail: cells.as_ref().map(|cells| Thumbnail::of(&cells.pattern, rule)).unwrap_or_default(),
            motion: spaceship.and_then(|cells| motion_over(prefix.period, cells)),
            cells,
        }
    }

    pub fn has_cells(&self) -> bool {
        self.cells.is_some()
    }

    pub fn file(&self, name: &str) -> Option<PatternFile> {
        let notes = Notes { name: name.into(), ..Notes::default() };
        Some(PatternFile { snapshot: self.cells.clone()?, notes, names_rule: true, ..PatternFile::default() })
    }
}

/// It takes only a moment, since no object with many cells in all its phases gets a code.
fn motion_over(period: u64, start: &Snapshot) -> Option<Motion> {
    let mut universe = Universe::new(start.clone());
    universe.advance(period.into()).ok()?;
    Some(Motion { period, shift: universe.pattern().bounds()?.min - start.pattern.bounds()?.min })
}
