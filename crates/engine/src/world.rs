//! A rule on a grid, and one moment of it.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

use crate::{Blend, Generation, Grid, Pattern, Population, Rect, Rule, RuleError};

/// The laws that a pattern lives under, written as Golly does: `B3/S23` or `B3/S23:T64,48`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct World {
    /// Which cells live.
    pub rule: Rule,
    /// Where they live.
    pub grid: Grid,
}

impl World {
    /// Reads a world whose rule may be in a rule file, as [`Rule::parse_with`] does.
    pub fn parse_with(text: &str, find_rule_file: impl FnMut(&str) -> Option<String>) -> Result<Self, RuleError> {
        let world = match text.split_once(':') {
            Some((rule, grid)) => Self { rule: Rule::parse_with(rule, find_rule_file)?, grid: grid.parse()? },
            None => Self { rule: Rule::parse_with(text, find_rule_file)?, grid: Grid::ENDLESS },
        };
        world.check()?;
        Ok(world)
    }

    /// Says why the rule cannot run on the grid, if it cannot. A world that was parsed has passed this.
    pub fn check(self) -> Result<(), RuleError> {
        self.rule.wide().map_or(Ok(()), |wide| wide.check_grid(self.grid))
    }

    /// The same rule on the endless plane.
    pub fn on_the_plane(self) -> Self {
        Self { grid: Grid::ENDLESS, ..self }
    }

    /// What becomes of a pattern put down on this grid: it wraps round a plain torus, and any other edge cuts it.
    pub fn fold(self, pattern: &Pattern) -> Pattern {
        let mut folded = Pattern::default();
        for lap in self.grid.laps() {
            let part = pattern.translated(lap).clipped(self.grid.rect());
            folded = folded.blended(&part, Blend::Or);
        }
        folded
    }
}

impl FromStr for World {
    type Err = RuleError;

    fn from_str(text: &str) -> Result<Self, RuleError> {
        Self::parse_with(text, |_| None)
    }
}

impl fmt::Display for World {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.grid.is_endless() { self.rule.fmt(f) } else { write!(f, "{}:{}", self.rule, self.grid) }
    }
}

impl TryFrom<String> for World {
    type Error = RuleError;

    fn try_from(text: String) -> Result<Self, RuleError> {
        let Some(file_start) = text.find("\n@RULE") else { return text.parse() };
        let (world, rule_file) = text.split_at(file_start);
        let grid = world.split_once(':').map_or(Ok(Grid::ENDLESS), |(_, grid)| grid.parse())?;
        Ok(Self { rule: Rule::from_rule_file(rule_file)?, grid })
    }
}

/// The whole definition: the world as it is written, and on the lines below, any rule file that it needs.
impl From<World> for String {
    fn from(world: World) -> Self {
        match world.rule.rule_file() {
            Some(rule_file) => format!("{world}\n{rule_file}"),
            None => world.to_string(),
        }
    }
}

/// Everything that decides a universe's future. Cheap to clone and to send to another thread.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Snapshot {
    /// The live cells; under a B0 rule, those that differ from the background.
    pub pattern: Pattern,
    /// The rule and the grid.
    pub world: World,
    /// The generation's number. Its parity matters to rules that [strobe](Rule::strobes).
    pub generation: Generation,
}

impl Snapshot {
    /// Generation 0 of a pattern under Conway's rule on the endless plane.
    pub fn of(pattern: Pattern) -> Self {
        Self { pattern, ..Self::default() }
    }

    /// Other cells in the same world and generation.
    pub fn with_pattern(&self, pattern: Pattern) -> Self {
        Self { pattern, world: self.world, generation: self.generation }
    }

    /// The same cells in another world: where they are if they fit its grid, or else in the middle if they fit there.
    pub fn moved_to(&self, world: World) -> Option<Self> {
        let in_place = Self { world, ..self.clone() };
        if in_place.fits_grid() {
            return Some(in_place);
        }
        let centred = in_place.with_pattern(self.pattern.centred());
        centred.fits_grid().then_some(centred)
    }

    /// The number of [counted cells](Rule::counted_cells).
    pub fn population(&self) -> Population {
        self.world.rule.counted_cells(&self.pattern).population()
    }

    /// The smallest rectangle that holds the [counted cells](Rule::counted_cells).
    pub fn bounds(&self) -> Option<Rect> {
        self.world.rule.counted_cells(&self.pattern).bounds()
    }

    /// Whether every cell is inside the grid.
    pub fn fits_grid(&self) -> bool {
        self.world.grid.is_endless() || self.pattern.bounds().is_none_or(|cells| self.world.grid.rect().encloses(cells))
    }
}
