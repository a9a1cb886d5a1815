//! Rules: what each cell becomes, given those around it.

mod error;
mod family;
mod hensel;
mod hexagonal;
mod lists;
mod map;
mod names;
mod notation;
mod states;
mod table;
mod transition;
mod wide;

pub use error::RuleError;
pub use family::Family;
pub use names::{NAMED_RULES, RuleGroup, WELL_KNOWN_RULES, WellKnownRule, is_rule_file_name};
pub use table::{DecisionTree, RuleFileError, RuleFileFault, RuleTable};
pub use transition::Transition;
pub use wide::{MAX_RANGE, WideRule};

use crate::Orientation;

/// A 3 by 3 neighbourhood as nine bits, in the order of MAP rules:
///
/// ```text
/// 256 128  64
///  32  16   8
///   4   2   1
/// ```
pub(crate) type Cells = u16;

pub(crate) const CENTRE: Cells = 16;
const ALL_CELLS: Cells = 511;

/// The cells that count as neighbours.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Neighbourhood {
    /// All eight.
    Moore,
    /// All but north-east and south-west.
    Hexagonal,
    /// North, east, south and west.
    VonNeumann,
}

impl Neighbourhood {
    const ALL: [Self; 3] = [Self::Moore, Self::Hexagonal, Self::VonNeumann];

    /// Where a rule that looks at these cells lives. It takes both ends of the slanting axis to make hexagons.
    fn holding(cells: Cells) -> Self {
        let neighbours = cells & !CENTRE;
        let corners = neighbours & !Self::VonNeumann.mask();
        if corners == 0 && neighbours != 0 {
            Self::VonNeumann
        } else if corners == Self::Hexagonal.mask() & !Self::VonNeumann.mask() {
            Self::Hexagonal
        } else {
            Self::Moore
        }
    }

    /// The neighbours as nine bits, in the order of [`Rule::lives`].
    pub const fn mask(self) -> Cells {
        match self {
            Self::Moore => 0b111_101_111,
            Self::Hexagonal => 0b110_101_011,
            Self::VonNeumann => 0b010_101_010,
        }
    }

    /// How many neighbours a cell has.
    pub const fn size(self) -> u32 {
        self.mask().count_ones()
    }
}

/// A rule that depends only on how many neighbours live. Bit n of each set stands for n of them.
#[derive(Clone, Copy)]
pub(crate) struct Counts {
    pub neighbourhood: Neighbourhood,
    pub births: u16,
    pub survivals: u16,
}

impl Counts {
    /// Of a rule's births and survivals, whatever else its family does.
    pub fn of(rule: &Rule) -> Option<Self> {
        Neighbourhood::ALL.into_iter().find_map(|neighbourhood| Self::on(neighbourhood, rule))
    }

    fn on(neighbourhood: Neighbourhood, rule: &Rule) -> Option<Self> {
        let births = living_counts(rule, neighbourhood, 0);
        let survivals = living_counts(rule, neighbourhood, CENTRE);
        let counts = Self { neighbourhood, births, survivals };
        let plain = rule.two_state()?;
        (0..=ALL_CELLS).all(|cells| counts.lives(cells) == plain.lives(cells)).then_some(counts)
    }

    const fn lives(self, cells: Cells) -> bool {
        let counts = if cells & CENTRE == 0 { self.births } else { self.survivals };
        counts >> (cells & self.neighbourhood.mask()).count_ones() & 1 == 1
    }
}

/// The counts with which the middle cell is live next, going by one arrangement of each.
fn living_counts(rule: &Rule, neighbourhood: Neighbourhood, centre: Cells) -> u16 {
    let mut counts = 0;
    let mut neighbours = neighbourhood.mask();
    for count in (0..=neighbourhood.size()).rev() {
        counts |= u16::from(rule.lives(neighbours | centre)) << count;
        // One fewer.
        neighbours &= neighbours.wrapping_sub(1);
    }
    counts
}

/// What each cell becomes: who lives in each of the 512 neighbourhoods, and what the [`Family`] adds to that.
///
/// ```
/// # use petri_engine::Rule;
/// assert_eq!("23/36".parse::<Rule>()?.to_string(), "B36/S23");
/// assert_eq!("life".parse::<Rule>()?, Rule::LIFE);
/// # Ok::<(), petri_engine::RuleError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Rule {
    table: [u64; 8],
    family: Family,
    /// Where History and Super look for walls and colours, which `table` need not show. Moore in other families.
    beside: Neighbourhood,
}

impl Default for Rule {
    fn default() -> Self {
        Self::LIFE
    }
}

impl std::fmt::Debug for Rule {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{self}")
    }
}

impl Rule {
    /// Conway's rule, B3/S23.
    pub const LIFE: Self = Self::totalistic(Neighbourhood::Moore, 1 << 3, 1 << 2 | 1 << 3);

    /// The rule in which bit n of `births` or `survivals` says that a cell with n live neighbours is born or survives.
    pub const fn totalistic(neighbourhood: Neighbourhood, births: u16, survivals: u16) -> Self {
        let counts = Counts { neighbourhood, births, survivals };
        let mut table = [0; 8];
        let mut cells = 0;
        while cells <= ALL_CELLS {
            table[cells as usize / 64] |= (counts.lives(cells) as u64) << (cells % 64);
            cells += 1;
        }
        Self { table, family: Family::TwoState, beside: Neighbourhood::Moore }
    }

    fn from_fn(lives: impl Fn(Cells) -> bool) -> Self {
        let word = |index: usize| (0..64).map(|bit| u64::from(lives(index as Cells * 64 + bit)) << bit).sum();
        Self { table: std::array::from_fn(word), family: Family::TwoState, beside: Neighbourhood::Moore }
    }

    /// Whether the middle cell is live next generation. Bit 8 is the top left cell and bit 0 the bottom right.
    ///
    /// This speaks of states 0 and 1 alone, so it is the whole rule only in [`Family::TwoState`]. Of a wide rule it
    /// says nothing.
    pub fn lives(&self, cells: u16) -> bool {
        self.table[usize::from(cells / 64)] >> (cells % 64) & 1 == 1
    }

    /// The arguments of [`Rule::totalistic`] that give this rule, if any do. Of another family, ask its
    /// [two-state rule](Rule::two_state).
    pub fn counts(&self) -> Option<(Neighbourhood, u16, u16)> {
        if self.family != Family::TwoState {
            return None;
        }
        let Counts { neighbourhood, births, survivals } = Counts::of(self)?;
        Some((neighbourhood, births, survivals))
    }

    /// The cells that matter to a cell, and so whether it is best drawn as a hexagon. Of a wide rule it tells only that.
    pub fn neighbourhood(&self) -> Neighbourhood {
        match self.family {
            Family::TwoState | Family::Generations { .. } => {
                let matters = |cell: &Cells| (0..=ALL_CELLS).any(|cells| self.lives(cells) != self.lives(cells ^ cell));
                Neighbourhood::holding((0..9).map(|bit| 1 << bit).filter(matters).sum())
            }
            Family::History | Family::Super => self.beside,
            Family::Table(table) => table.neighbourhood(),
            Family::Wide(wide) if wide.is_hexagonal() => Neighbourhood::Hexagonal,
            Family::Wide(_) => Neighbourhood::Moore,
        }
    }

    /// Whether rotating or reflecting a pattern is sure to rotate or reflect its future.
    pub fn is_isotropic(&self) -> bool {
        // These two generate all eight orientations.
        *self == Self::LIFE || (self.has_symmetry(Orientation::CLOCKWISE) && self.has_symmetry(Orientation::FLIP_X))
    }

    /// Whether turning a pattern this way is sure to turn its future the same way. A table is taken at its word.
    pub fn has_symmetry(&self, orientation: Orientation) -> bool {
        if let Family::Table(table) = self.family {
            return table.is_isotropic() || orientation == Orientation::IDENTITY;
        }
        if let Family::Wide(wide) = self.family {
            return wide.is_preserved_by(|offset| orientation.apply(offset));
        }
        let turned = |cells| hensel::oriented(cells, orientation);
        turned(self.beside.mask()) == self.beside.mask()
            && (0..=ALL_CELLS).all(|cells| self.lives(cells) == self.lives(turned(cells)))
    }

    /// Whether the background flashes on and off (B0 without S8), so that odd and even generations differ.
    /// Only two-state rules have B0.
    pub fn strobes(&self) -> bool {
        self.lives(0) && !self.lives(ALL_CELLS)
    }

    /// The rule that takes the cells which differ from the background on from an even or an odd generation.
    /// It never gives birth in empty space.
    pub fn relative_to_background(&self, from_odd: bool) -> Self {
        if !self.lives(0) {
            return *self;
        }
        let background_before = !self.strobes() || from_odd;
        let background_after = !self.strobes() || !from_odd;
        let inverted = if background_before { ALL_CELLS } else { 0 };
        Self::from_fn(|cells| self.lives(cells ^ inverted) != background_after)
    }
}
