//! Larger than Life and HROT: rules that count the live cells of a neighbourhood up to 500 cells in each direction.

mod notation;
mod registry;
mod shape;

use std::fmt;
use std::hash::{Hash, Hasher};
use std::ops::RangeInclusive;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

pub(super) use notation::is_wide_notation;

use super::{ALL_CELLS, CENTRE, Cells, Family, Rule, RuleError};
use crate::{Grid, Orientation, Point, State, Topology};
use shape::Shape;

/// The furthest that a cell's neighbours can reach.
pub const MAX_RANGE: u32 = 500;

/// A rule that goes by the *count*: the sum of the [weights](WideRule::weight) of the cells in state 1 around a cell.
/// A cell that does not survive decays as under Generations.
///
/// Two ways of writing one rule are equal, though each is written back in its own notation.
///
/// ```
/// # use petri_engine::Rule;
/// let bosco: Rule = "5,34,45,34,58".parse()?;
/// assert_eq!(bosco.range(), 5);
/// assert_eq!(bosco.to_string(), "R5,C0,M1,S34..58,B34..45,NM");
/// assert_eq!(bosco, "R5,C2,S33-57,B34-45".parse()?);
/// # Ok::<(), petri_engine::RuleError>(())
/// ```
pub struct WideRule {
    definition: Definition,
    notation: String,
}

#[derive(PartialEq, Eq)]
struct Definition {
    range: u32,
    last_state: State,
    shape: Shape,
    births: CountSet,
    survivals: CountSet,
}

/// Ascending spans of counts, with a gap between each and the next.
type CountSet = Vec<RangeInclusive<u32>>;

impl WideRule {
    /// How far the neighbours reach along each axis.
    pub fn range(&self) -> u32 {
        self.definition.range
    }

    /// The highest state. It is 1 for two states.
    pub fn last_state(&self) -> State {
        self.definition.last_state
    }

    /// The counts with which an empty cell is born, as ascending spans. 0 is never among them.
    pub fn births(&self) -> &[RangeInclusive<u32>] {
        &self.definition.births
    }

    /// The counts with which a cell stays in state 1, as ascending spans.
    pub fn survivals(&self) -> &[RangeInclusive<u32>] {
        &self.definition.survivals
    }

    /// What a live cell at this offset adds to a cell's count: 0 if it is no neighbour. Only under `NW` is it ever more
    /// than 1 or negative, or does the cell itself add anything.
    pub fn weight(&self, offset: Point) -> i32 {
        self.definition.shape.weight(self.range(), offset)
    }

    /// Whether the cells stand for hexagons, of which north-east and south-west do not touch.
    pub fn is_hexagonal(&self) -> bool {
        self.definition.shape.is_hexagonal()
    }

    /// Whether the image of a pattern has the image of its future, for a one-to-one linear map of the cells.
    pub fn is_preserved_by(&self, map: impl Fn(Point) -> Point) -> bool {
        self.definition.shape.is_preserved_by(self.range(), map)
    }

    /// Whether rotating or reflecting a pattern rotates or reflects its future.
    pub fn is_isotropic(&self) -> bool {
        // These two make up the other six.
        let turns = [Orientation::CLOCKWISE, Orientation::TRANSPOSE];
        turns.into_iter().all(|turn| self.is_preserved_by(|cell| turn.apply(cell)))
    }

    /// Says why the rule cannot run on a grid, if it cannot.
    pub fn check_grid(&self, grid: Grid) -> Result<(), RuleError> {
        let refused = |name: &str| {
            let reason = format!("Larger than Life rules run on the plane, a torus or within walls, not on {name}");
            Err(RuleError::Malformed(reason))
        };
        match grid.topology() {
            Topology::Plane | Topology::Torus => {}
            Topology::ShiftedTorus(..) => return refused("a shifted torus"),
            Topology::KleinBottle(..) => return refused("a Klein bottle"),
            Topology::CrossSurface => return refused("a cross-surface"),
            Topology::Sphere => return refused("a sphere"),
        }
        // Golly would quietly enlarge such a grid.
        let least_side = 2 * self.range();
        if [grid.width(), grid.height()].iter().any(|side| (1..least_side).contains(side)) {
            let reason = format!("at range {}, each side of the grid needs at least {least_side} cells", self.range());
            return Err(RuleError::Malformed(reason));
        }
        Ok(())
    }

    /// Whatever its range.
    fn interned(self) -> Result<&'static Self, RuleError> {
        if self.births().first().is_some_and(|span| span.contains(&0)) {
            return Err(RuleError::Unsupported("B0 Larger than Life"));
        }
        registry::intern(self)
    }

    /// For range 1, where every rule is an ordinary one, which the quicker steppers can run.
    fn to_ordinary(&self) -> Result<Rule, RuleError> {
        let lives = |cells: Cells| {
            let live_bits = (0..ALL_CELLS.count_ones()).filter(|bit| cells >> bit & 1 == 1);
            let offsets = live_bits.map(|bit| Point::new(1 - i128::from(bit % 3), 1 - i128::from(bit / 3)));
            let count: i32 = offsets.map(|offset| self.weight(offset)).sum();
            let spans = if cells & CENTRE == 0 { self.births() } else { self.survivals() };
            u32::try_from(count).is_ok_and(|count| spans.iter().any(|span| span.contains(&count)))
        };
        let family = match self.last_state() {
            1 => Family::TwoState,
            last_state => Family::Generations { last_state },
        };
        let rule = Rule::from_fn(lives).with_family(family);
        rule.ok_or_else(|| RuleError::Malformed("B0 is not allowed with more than two states".into()))
    }
}

/// For text of which [`is_wide_notation`] holds.
pub(super) fn parse_rule(text: &str) -> Result<Rule, RuleError> {
    let rule = notation::parse(text)?;
    if rule.range() == 1 { rule.to_ordinary() } else { Ok(rule.interned()?.into()) }
}

impl From<&'static WideRule> for Rule {
    fn from(rule: &'static WideRule) -> Self {
        Self { family: Family::Wide(rule), ..Self::from_fn(|_| false) }
    }
}

impl PartialEq for WideRule {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other) || self.definition == other.definition
    }
}

impl Eq for WideRule {}

/// Without the shape, which may have a million weights.
impl Hash for WideRule {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (self.range(), self.last_state(), self.births().first(), self.survivals().first()).hash(hasher);
    }
}

impl fmt::Display for WideRule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.notation)
    }
}

impl fmt::Debug for WideRule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.notation)
    }
}

impl Serialize for WideRule {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.notation)
    }
}

impl<'de> Deserialize<'de> for &'static WideRule {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let text = String::deserialize(deserializer)?;
        notation::parse(&text).and_then(WideRule::interned).map_err(de::Error::custom)
    }
}
