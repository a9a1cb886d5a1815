//! A shape that follows the pointer, to be put down as often as the user likes.

use petri_analysis::Seams;
use petri_engine::{Blend, Generation, Orientation, Pattern, Point, Rect, Rule, Settings, Snapshot, World};
use petri_formats::PatternFile;
use serde::{Deserialize, Serialize};

use super::selected::Direction;
use super::turning::turned;
use super::worlds::converted;
use super::{Refusal, check_room};
use crate::dish::{Action, Edit, laid_on};

/// How a stamp's cells meet those under it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum StampMode {
    #[default]
    Or,
    Xor,
    /// Its bounding box is cleared first.
    Replace,
}

pub struct Stamp {
    name: String,
    /// With the origin at the pointer.
    cells: Pattern,
    /// The rule whose states its cells are in.
    rule: Rule,
    /// Whether its file said so.
    names_rule: bool,
    /// Counts its steps either way, since rules that strobe need only its parity.
    generation: Generation,
}

impl Stamp {
    /// It has no use for the place or the grid that its file gives.
    pub fn new(file: &PatternFile, source_name: String) -> Result<Self, Refusal> {
        if file.snapshot.pattern.is_empty() {
            return Err(Refusal::EmptyStamp(source_name));
        }
        let name = if file.notes.name.is_empty() { source_name } else { file.notes.name.clone() };
        Ok(Self {
            name,
            cells: file.snapshot.pattern.centred(),
            rule: file.snapshot.world.rule,
            names_rule: file.names_rule,
            generation: file.snapshot.generation,
        })
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn named_rule(&self) -> Option<Rule> {
        self.names_rule.then_some(self.rule)
    }

    pub fn bounds(&self) -> Option<Rect> {
        self.cells.bounds()
    }

    /// Its cells in the states of the dish's rule.
    pub fn cells_under(&self, rule: Rule) -> Pattern {
        converted(&self.cells, self.rule, rule)
    }

    pub fn turn(&mut self, orientation: Orientation, rule: Rule) -> Result<(), Refusal> {
        self.cells = turned(&self.cells, orientation, rule)?;
        Ok(())
    }

    pub fn step(&mut self, direction: Direction, world: World, settings: Settings) -> Result<(), Refusal> {
        let alone = Snapshot {
            pattern: self.cells_under(world.rule),
            world: world.on_the_plane(),
            generation: self.generation,
        };
        self.cells = direction.step(alone, settings)?;
        self.rule = world.rule;
        self.generation += 1;
        Ok(())
    }

    /// The dish's cells with the stamp put down at a cell.
    pub fn stamped(&self, at: Point, mode: StampMode, now: &Snapshot) -> Pattern {
        let grid = now.world.grid;
        let cells = self.cells_under(now.world.rule).translated(at);
        let mut under = now.pattern.clone();
        if mode == StampMode::Replace
            && let Some(area) = cells.bounds()
        {
            let covered = Seams::of(grid).unfold(&under, area);
            under = under.blended(&Seams::of(grid).fold(&covered), Blend::Subtract);
        }
        let landed = Seams::of(grid).fold(&cells);
        if mode == StampMode::Xor {
            under.blended(&landed, Blend::Xor)
        } else {
            laid_on(&under, &landed, now.world.rule)
        }
    }

    /// `None` if that would change nothing.
    pub fn place(&self, at: Point, mode: StampMode, now: &Snapshot) -> Result<Option<Edit>, Refusal> {
        check_room(now.world.grid, &self.cells.translated(at))?;
        let pattern = self.stamped(at, mode, now);
        let action = Some(Action::Stamp(self.name.clone()));
        Ok((pattern != now.pattern).then_some(Edit::Cells { action, pattern, selection: None }))
    }
}
