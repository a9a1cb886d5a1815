//! Two-state rules on the 3 by 3 neighbourhood.

mod family;
mod hensel;
mod notation;
mod wide;

pub use family::Family;
pub use notation::{NAMED_RULES, RuleError};
pub use wide::{MAX_RANGE, WideRule};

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

    const fn mask(self) -> Cells {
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
    pub fn of(rule: &Rule) -> Option<Self> {
        let mut candidates = Neighbourhood::ALL.into_iter().map(|neighbourhood| Self {
            neighbourhood,
            births: living_counts(rule, neighbourhood, 0),
            survivals: living_counts(rule, neighbourhood, CENTRE),
        });
        candidates.find(|counts| Rule::totalistic(counts.neighbourhood, counts.births, counts.survivals) == *rule)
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

/// The next state for each of the 512 neighbourhoods.
///
/// ```
/// # use petri_engine::Rule;
/// assert_eq!("23/36".parse::<Rule>()?.to_string(), "B36/S23");
/// assert_eq!("life".parse::<Rule>()?, Rule::LIFE);
/// # Ok::<(), petri_engine::RuleError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
pub struct Rule {
    table: [u64; 8],
    family: Family,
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
        let mut table = [0; 8];
        let mut cells = 0;
        while cells <= ALL_CELLS {
            let counts = if cells & CENTRE == 0 { births } else { survivals };
            let lives = counts >> (cells & neighbourhood.mask()).count_ones() & 1;
            table[cells as usize / 64] |= (lives as u64) << (cells % 64);
            cells += 1;
        }
        Self { table, family: Family::TwoState }
    }

    fn from_fn(lives: impl Fn(Cells) -> bool) -> Self {
        let word = |index: usize| (0..64).map(|bit| u64::from(lives(index as Cells * 64 + bit)) << bit).sum();
        Self { table: std::array::from_fn(word), family: Family::TwoState }
    }

    /// Whether the middle cell is live next generation. Bit 8 is the top left cell and bit 0 the bottom right.
    pub fn lives(&self, cells: u16) -> bool {
        self.table[usize::from(cells / 64)] >> (cells % 64) & 1 == 1
    }

    /// The arguments of [`Rule::totalistic`] that give this rule, if any do.
    pub fn counts(&self) -> Option<(Neighbourhood, u16, u16)> {
        if self.wide().is_some() {
            return None;
        }
        let Counts { neighbourhood, births, survivals } = Counts::of(self)?;
        Some((neighbourhood, births, survivals))
    }

    /// Whether rotating or reflecting a pattern rotates or reflects its future.
    pub fn is_isotropic(&self) -> bool {
        if let Some(wide) = self.wide() {
            return wide.is_isotropic();
        }
        *self == Self::LIFE || hensel::is_isotropic(self)
    }

    /// Whether the background flashes on and off (B0 without S8), so that odd and even generations differ.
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
