//! The looks of the canvas.

use serde::{Deserialize, Serialize};

use super::Ink;

/// Red, green and blue.
pub type Colour = [u8; 3];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Theme {
    /// Soft round cells on agar
    #[default]
    Dish,
    /// Crisp squares
    Grid,
    /// Plain squares, for paper
    BlackAndWhite,
}

/// A theme's colours. Cells, the stamp and the outcome differ in lightness and along blue to yellow,
/// so that they can be told apart without seeing red against green.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Palette {
    theme: Theme,
    is_dark: bool,
    /// Outside a bounded grid.
    pub bench: Colour,
    pub empty: Colour,
    /// Between cells.
    pub gap: Colour,
    pub rim: Colour,
    pub live: Colour,
    newborn: Colour,
    pub stamp: Colour,
    pub outcome: Colour,
}

pub(super) const fn hex(colour: u32) -> Colour {
    [(colour >> 16) as u8, (colour >> 8) as u8, colour as u8]
}

pub(super) fn mix(from: Colour, to: Colour, share: f32) -> Colour {
    std::array::from_fn(|i| (f32::from(from[i]) * (1.0 - share) + f32::from(to[i]) * share).round() as u8)
}

impl Palette {
    pub fn new(theme: Theme, is_dark: bool) -> Self {
        let [bench, empty, gap, rim, live, newborn] = match (theme, is_dark) {
            (Theme::Dish, true) => [0x0B1012, 0x10262A, 0x10262A, 0x9FD8DC, 0x38C793, 0xC2FBD9],
            (Theme::Dish, false) => [0xDDE3E2, 0xF8F1D8, 0xF8F1D8, 0x5F8D94, 0x0D6B57, 0x2FB883],
            (Theme::Grid, true) => [0x0C0E12, 0x171B22, 0x272D38, 0x6B7686, 0xDDE6F0, 0xDDE6F0],
            (Theme::Grid, false) => [0xDFE2E7, 0xFFFFFF, 0xDCE1E8, 0x7C8796, 0x243042, 0x243042],
            (Theme::BlackAndWhite, true) => [0x1C1C1C, 0x000000, 0x000000, 0xFFFFFF, 0xFFFFFF, 0xFFFFFF],
            (Theme::BlackAndWhite, false) => [0xE4E4E4, 0xFFFFFF, 0xFFFFFF, 0x000000, 0x000000, 0x000000],
        }
        .map(hex);
        let [stamp, outcome] = if is_dark { [0xFFC247, 0x7D7BFF] } else { [0xE8890C, 0x8F9BFF] }.map(hex);
        Self { theme, is_dark, bench, empty, gap, rim, live, newborn, stamp, outcome }
    }

    pub fn theme(&self) -> Theme {
        self.theme
    }

    pub fn is_dark(&self) -> bool {
        self.is_dark
    }

    /// The lens's lines between cells.
    pub fn grid_line(&self) -> Colour {
        mix(self.empty, self.rim, 0.25)
    }

    /// The lens's mark on a cell that is about to be born.
    pub fn birth_mark(&self) -> Colour {
        hex(if self.is_dark { 0x6CC4FF } else { 0x0A62C9 })
    }

    /// The same for one that is about to die.
    pub fn death_mark(&self) -> Colour {
        hex(if self.is_dark { 0xFF7A59 } else { 0xD9360F })
    }

    /// Like [`Palette::coverage`], for a point of a hexagon that is so many cells from its middle.
    pub fn hexagon_coverage(&self, [x, y]: [f64; 2], side: u32) -> f32 {
        if side < 4 {
            return 1.0;
        }
        let towards_an_edge = x.abs().max(0.5 * x.abs() + 0.75f64.sqrt() * y.abs());
        let pixels_inside = (0.5 - towards_an_edge) * f64::from(side);
        (pixels_inside - self.hexagon_gap(side.into()) / 2.0 + 0.5).clamp(0.0, 1.0) as f32
    }

    /// The pixels between hexagons that are `side` pixels apart.
    pub fn hexagon_gap(&self, side: f64) -> f64 {
        if self.theme == Theme::Dish { (0.08 * side).max(1.0) } else { 1.0 }
    }

    /// The colour of each ink.
    pub fn colours(&self) -> [Colour; 256] {
        // Even one cell in a million is plainly visible, and the densities of ash and soup still differ.
        let mut colours = std::array::from_fn(|ink| match (ink as f32 / 110.0).min(1.0).sqrt() {
            share @ ..0.7 => mix(self.empty, self.live, 0.4 + share / 0.7 * 0.6),
            share => mix(self.live, self.newborn, (share - 0.7) / 0.3),
        });
        let trace = |share| mix(self.empty, self.live, if self.theme == Theme::Dish { share } else { 0.0 });
        let brightest = if self.is_dark { [255; 3] } else { hex(0x14106B) };
        let named = [
            self.empty,
            self.live,
            self.newborn,
            trace(0.2),
            trace(0.12),
            trace(0.06),
            self.stamp,
            self.outcome,
            mix(self.outcome, brightest, 0.6),
            mix(self.empty, self.stamp, 0.45),
            mix(self.empty, self.outcome, 0.27),
        ];
        colours[..Ink::Density as usize].copy_from_slice(&named);
        colours
    }

    /// How much of a pixel shows its cell's colour rather than the gap's, in a cell that is `side` pixels wide.
    pub fn coverage(&self, x: u32, y: u32, side: u32) -> f32 {
        let from_middle = |pixel: u32| (pixel as f32 + 0.5) / side as f32 - 0.5;
        match self.theme {
            _ if side < 4 => 1.0,
            Theme::Dish => {
                let x = from_middle(x);
                let y = from_middle(y);
                let disc = ((0.48 - x.hypot(y)) / (1.0 / side as f32).max(0.05) + 0.5).clamp(0.0, 1.0);
                // A little darker away from a light at the top left, which makes a dome.
                disc * (1.0 - 0.75 * (x + 0.12).hypot(y + 0.14).powi(2))
            }
            Theme::Grid => f32::from(x > 0 && y > 0),
            Theme::BlackAndWhite => 1.0,
        }
    }
}
