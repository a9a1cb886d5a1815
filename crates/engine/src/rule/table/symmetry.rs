//! A table's `neighborhood` and `symmetries`.

use super::{RuleFileFault, error::quoted};
use crate::Neighbourhood;

/// The cells that a line of a table lists.
#[derive(Clone, Copy, PartialEq)]
pub enum Layout {
    VonNeumann,
    Moore,
    Hexagonal,
    OneDimensional,
}

impl Layout {
    pub fn parse(name: &str) -> Result<Self, RuleFileFault> {
        match name.to_ascii_lowercase().as_str() {
            "vonneumann" => Ok(Self::VonNeumann),
            "moore" => Ok(Self::Moore),
            "hexagonal" => Ok(Self::Hexagonal),
            "onedimensional" => Ok(Self::OneDimensional),
            _ => Err(RuleFileFault::BadSetting {
                setting: "neighborhood",
                allowed: "Moore, vonNeumann, hexagonal or oneDimensional",
            }),
        }
    }

    /// Each cell's place in reading order: the middle, and then the neighbours going round.
    pub fn places(self) -> &'static [usize] {
        match self {
            Self::VonNeumann => &[4, 1, 5, 7, 3],
            Self::Moore => &[4, 1, 2, 5, 8, 7, 6, 3, 0],
            Self::Hexagonal => &[4, 1, 5, 8, 7, 3, 0],
            Self::OneDimensional => &[4, 3, 5],
        }
    }

    pub fn neighbourhood(self) -> Neighbourhood {
        match self {
            Self::VonNeumann | Self::OneDimensional => Neighbourhood::VonNeumann,
            Self::Moore => Neighbourhood::Moore,
            Self::Hexagonal => Neighbourhood::Hexagonal,
        }
    }
}

/// The other orders of its neighbours that a line stands for.
#[derive(Clone, Copy)]
pub enum Symmetry {
    /// So many equal turns, and their mirror images if `reflects`.
    Turns { turns: usize, reflects: bool },
    /// Every order.
    Permute,
}

impl Symmetry {
    pub fn parse(name: &str, layout: Layout) -> Result<Self, RuleFileFault> {
        use Layout::{Hexagonal, Moore, OneDimensional, VonNeumann};
        let (turns, reflects) = match (name.to_ascii_lowercase().as_str(), layout) {
            ("permute", _) => return Ok(Self::Permute),
            ("none", _) => (1, false),
            ("reflect_horizontal", VonNeumann | Moore) => (1, true),
            ("reflect", OneDimensional) | ("rotate2", Hexagonal) => (2, false),
            ("rotate3", Hexagonal) => (3, false),
            ("rotate4", VonNeumann | Moore) => (4, false),
            ("rotate4reflect", VonNeumann | Moore) => (4, true),
            ("rotate6", Hexagonal) => (6, false),
            ("rotate6reflect", Hexagonal) => (6, true),
            ("rotate8", Moore) => (8, false),
            ("rotate8reflect", Moore) => (8, true),
            _ => return Err(RuleFileFault::UnknownSymmetry(quoted(name))),
        };
        Ok(Self::Turns { turns, reflects })
    }

    /// Whether it has all eight symmetries of a square.
    pub fn is_isotropic(self, layout: Layout) -> bool {
        let is_square = matches!(layout, Layout::VonNeumann | Layout::Moore);
        is_square && matches!(self, Self::Permute | Self::Turns { turns: 4 | 8, reflects: true })
    }
}

/// The different arrangements that turning, and perhaps reflecting, makes of a ring of neighbours.
pub fn images<T: Copy + Ord>(ring: &[T], turns: usize, reflects: bool) -> Vec<Vec<T>> {
    let mut images = Vec::new();
    for turn in 0..turns {
        let mut image = ring.to_vec();
        image.rotate_left(turn * ring.len() / turns);
        images.push(image.clone());
        if reflects {
            // North stays where it is.
            image[1..].reverse();
            images.push(image);
        }
    }
    images.sort_unstable();
    images.dedup();
    images
}
