//! An isotropic rule as a list of switches, one for each of Hensel's letters.

use std::fmt;

use super::{CENTRE, Cells, Neighbourhood, Rule, hensel};

/// A birth or a survival with the neighbours in one arrangement, however that is turned. It is written like `B2a`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Transition {
    cells: Cells,
}

impl Transition {
    /// All 102: births and then survivals, by count and then by letter.
    pub fn all() -> impl Iterator<Item = Self> {
        let lettered = || (1..=7).flat_map(hensel::letters).map(|(_, cells)| cells);
        let arrangements = move || [0].into_iter().chain(lettered()).chain([Neighbourhood::Moore.mask()]);
        [0, CENTRE].into_iter().flat_map(move |centre| arrangements().map(move |cells| Self { cells: cells | centre }))
    }

    /// A picture of it as nine bits, middle included, in the order of [`Rule::lives`].
    pub fn cells(self) -> u16 {
        self.cells
    }

    /// Whether the middle cell is dead.
    pub fn is_birth(self) -> bool {
        self.cells & CENTRE == 0
    }

    /// How many neighbours live.
    pub fn count(self) -> u32 {
        (self.cells & !CENTRE).count_ones()
    }

    /// Hensel's letter. Counts 0 and 8 have none.
    pub fn letter(self) -> Option<char> {
        hensel::letter(self.cells)
    }

    fn covers(self, cells: Cells) -> bool {
        let other = Self { cells };
        other.is_birth() == self.is_birth() && other.count() == self.count() && other.letter() == self.letter()
    }
}

impl fmt::Display for Transition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", if self.is_birth() { 'B' } else { 'S' }, self.count())?;
        self.letter().map_or(Ok(()), |letter| write!(f, "{letter}"))
    }
}

impl Rule {
    /// Every transition, and whether this rule has it. `None` unless its births and survivals are isotropic.
    pub fn transitions(&self) -> Option<Vec<(Transition, bool)>> {
        let plain = self.two_state().filter(Self::is_isotropic)?;
        Some(Transition::all().map(|transition| (transition, plain.lives(transition.cells))).collect())
    }

    /// This rule with one of its [transitions](Rule::transitions) switched. `None` if its family cannot have that.
    pub fn toggled(&self, transition: Transition) -> Option<Self> {
        let plain = self.two_state().filter(Self::is_isotropic)?;
        Self::from_fn(|cells| plain.lives(cells) != transition.covers(cells)).with_family(self.family)
    }
}
