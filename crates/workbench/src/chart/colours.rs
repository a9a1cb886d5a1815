//! The colours of charts.

use serde::{Deserialize, Serialize};

use crate::render::Colour;

/// A colour for one line among several, which has a shade for light paper and one for dark.
/// None is green, which is the colour of the run in the dish.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Hue {
    Blue,
    Orange,
    Purple,
    Red,
    Cyan,
    Yellow,
    Pink,
    Olive,
    Brown,
    Grey,
}

impl Hue {
    /// The first few are the easiest to tell apart.
    pub const ALL: [Self; 10] = [
        Self::Blue,
        Self::Orange,
        Self::Purple,
        Self::Red,
        Self::Cyan,
        Self::Yellow,
        Self::Pink,
        Self::Olive,
        Self::Brown,
        Self::Grey,
    ];

    const SPECTRUM: [Self; 10] = [
        Self::Grey,
        Self::Purple,
        Self::Blue,
        Self::Cyan,
        Self::Olive,
        Self::Yellow,
        Self::Orange,
        Self::Red,
        Self::Pink,
        Self::Brown,
    ];

    /// So many of them in the order of the rainbow, for values that have an order.
    pub fn spectrum(count: usize) -> impl Iterator<Item = Self> {
        Self::SPECTRUM.into_iter().filter(move |hue| Self::ALL.iter().take(count).any(|chosen| chosen == hue))
    }

    fn on_light(self) -> u32 {
        match self {
            Self::Blue => 0x1F62D0,
            Self::Orange => 0xDD6B00,
            Self::Purple => 0x8040C8,
            Self::Red => 0xCB2431,
            Self::Cyan => 0x0B93B0,
            Self::Yellow => 0xAD8A00,
            Self::Pink => 0xD6479E,
            Self::Olive => 0x5F8A14,
            Self::Brown => 0x82553A,
            Self::Grey => 0x68737A,
        }
    }

    fn on_dark(self) -> u32 {
        match self {
            Self::Blue => 0x5C9DFF,
            Self::Orange => 0xFF9A3D,
            Self::Purple => 0xB68CFF,
            Self::Red => 0xFF6464,
            Self::Cyan => 0x4FD5F0,
            Self::Yellow => 0xF2D74E,
            Self::Pink => 0xFF8AD0,
            Self::Olive => 0xA3CC4E,
            Self::Brown => 0xC29A7C,
            Self::Grey => 0xA5B0B6,
        }
    }
}

/// A colour that may let what is under it show.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ink {
    pub colour: Colour,
    /// From 0 to 1.
    pub opacity: f32,
}

impl Ink {
    pub fn faded(self, share: f32) -> Self {
        Self { opacity: self.opacity * share, ..self }
    }
}

impl From<Colour> for Ink {
    fn from(colour: Colour) -> Self {
        Self { colour, opacity: 1.0 }
    }
}

/// What a chart is drawn on, and the inks that suit it.
#[derive(Clone, Copy, Debug)]
pub struct Paper {
    pub is_dark: bool,
    pub background: Ink,
    pub grid: Ink,
    pub weak_text: Ink,
    pub text: Ink,
    pub accent: Ink,
}

impl Paper {
    /// For print.
    pub const WHITE: Self = Self {
        is_dark: false,
        background: hex(0xFFFFFF),
        grid: hex(0xE2E6E5),
        weak_text: hex(0x4E5A57),
        text: hex(0x141C1A),
        accent: hex(0x0A7556),
    };

    pub fn shade(&self, hue: Hue) -> Ink {
        hex(if self.is_dark { hue.on_dark() } else { hue.on_light() })
    }
}

const fn hex(colour: u32) -> Ink {
    let [_, red, green, blue] = colour.to_be_bytes();
    Ink { colour: [red, green, blue], opacity: 1.0 }
}
