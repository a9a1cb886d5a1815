//! Seeded random patterns.

use rand::{Rng, SeedableRng, rngs::Xoshiro256PlusPlus};
use serde::{Deserialize, Serialize};

use crate::{Blend, Orientation, Pattern, PatternBuilder, Point, Rect};

/// The symmetry of a soup within its rectangle.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Symmetry {
    /// None.
    #[default]
    C1,
    /// The same after half a turn.
    C2,
    /// The same after a quarter turn. Fills only a square.
    C4,
    /// Mirrored left to right.
    D2,
    /// Mirrored left to right and top to bottom.
    D4,
    /// Every rotation and reflection. Fills only a square.
    D8,
}

impl Symmetry {
    /// Every symmetry, with its usual name and a description.
    pub const ALL: [(Self, &str, &str); 6] = [
        (Self::C1, "C1", "No symmetry"),
        (Self::C2, "C2", "Half turn"),
        (Self::C4, "C4", "Quarter turn"),
        (Self::D2, "D2", "Mirror"),
        (Self::D4, "D4", "Two mirrors"),
        (Self::D8, "D8", "Kaleidoscope"),
    ];

    /// Blending in the image under each of these in turn yields the whole symmetry.
    fn generators(self) -> &'static [Orientation] {
        match self {
            Self::C1 => &[],
            Self::C2 => &[Orientation::HALF_TURN],
            Self::C4 => &[Orientation::CLOCKWISE, Orientation::HALF_TURN],
            Self::D2 => &[Orientation::FLIP_X],
            Self::D4 => &[Orientation::FLIP_X, Orientation::FLIP_Y],
            Self::D8 => &[Orientation::TRANSPOSE, Orientation::FLIP_X, Orientation::FLIP_Y],
        }
    }
}

/// The recipe for a random pattern. The same recipe gives the same cells on every machine.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Soup {
    /// Seeds the random numbers.
    pub seed: u64,
    /// The share of cells that live, from 0 to 1, in steps of 1/256.
    pub density: f32,
    /// The symmetry.
    pub symmetry: Symmetry,
}

impl Soup {
    /// A half-full soup without symmetry.
    pub fn new(seed: u64) -> Self {
        Self { seed, density: 0.5, symmetry: Symmetry::C1 }
    }

    /// Fills a rectangle. Time and memory grow with its area, which the caller must limit.
    pub fn fill(&self, mut area: Rect) -> Pattern {
        if matches!(self.symmetry, Symmetry::C4 | Symmetry::D8) {
            let side = area.width().min(area.height());
            area = Rect::new(area.centre() - Point::diagonal(side / 2), side, side);
        }
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(self.seed);
        let chance = (self.density.clamp(0.0, 1.0) * 256.0).round() as u32;
        let mut builder = PatternBuilder::new(area.min);
        for top in (0..area.height()).step_by(64) {
            for left in (0..area.width()).step_by(64) {
                let inside = self.seed_region(area, Point::new(left, top));
                let rows: Vec<u64> = inside.map(|mask| random_bits(&mut rng, chance) & mask).collect();
                builder.add_rows(area.min + Point::new(left, top), &rows);
            }
        }
        let mut soup = builder.finish();
        for &orientation in self.symmetry.generators() {
            let back = area.min - orientation.apply_to_rect(area).min;
            let image = soup.oriented(orientation).translated(back);
            soup = soup.blended(&image, Blend::Or);
        }
        soup
    }

    /// Row by row, the cells of a 64 by 64 block that are drawn at random; the symmetry supplies the others.
    fn seed_region(&self, area: Rect, block: Point) -> impl Iterator<Item = u64> {
        let width = area.width();
        let height = area.height();
        let symmetry = self.symmetry;
        let half = |length: i128| (length + 1) / 2;
        let rows = if matches!(symmetry, Symmetry::C1 | Symmetry::D2) { height } else { half(height) };
        (block.y..rows.min(block.y + 64)).map(move |y| {
            let is_middle = 2 * y + 1 == height;
            let columns = match symmetry {
                Symmetry::C1 => width,
                Symmetry::C2 if !is_middle => width,
                Symmetry::C4 if !is_middle => width / 2,
                Symmetry::D8 => y + 1,
                _ => half(width),
            };
            u64::MAX.unbounded_shr((64 - (columns - block.x).clamp(0, 64)) as u32)
        })
    }
}

/// Each bit is set with a chance of `chance` in 256: read from its lowest digit, a 1 ors in a fair coin and a 0 ands one.
fn random_bits(rng: &mut impl Rng, chance: u32) -> u64 {
    if chance == 256 {
        return u64::MAX;
    }
    let mut bits = 0;
    for digit in chance.trailing_zeros()..8 {
        if chance >> digit & 1 == 1 {
            bits |= rng.next_u64();
        } else {
            bits &= rng.next_u64();
        }
    }
    bits
}
