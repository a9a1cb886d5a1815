//! Seeded random patterns.

use rand::{Rng, SeedableRng, rngs::Xoshiro256PlusPlus};
use serde::{Deserialize, Serialize};

use crate::pattern::Mosaic;
use crate::{LEAF_SIDE, Orientation, Pattern, Point, Rect};

/// Cells are drawn in blocks of four leaves, a word to a row. The order of the draws decides what a seed gives.
const BLOCK_SIDE: usize = 2 * LEAF_SIDE;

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
    /// The share of cells that live, from 0 to 1, in steps of 1/256, or of 1/65536 below 1/32.
    pub density: f32,
    /// The symmetry.
    pub symmetry: Symmetry,
}

impl Soup {
    /// A half-full soup without symmetry.
    pub fn new(seed: u64) -> Self {
        Self { seed, density: 0.5, symmetry: Symmetry::C1 }
    }

    /// About the most memory that [`Soup::fill`] takes at once, saturating. It is free to ask.
    ///
    /// Cells are kept in leaves of 32 by 32, so a thin area takes far more for each cell than a square one.
    pub fn bytes_for(&self, area: Rect) -> u64 {
        Mosaic::bytes_for(self.filled_part(area))
    }

    /// Fills a rectangle. Time and memory grow with its area, which the caller must limit: see [`Soup::bytes_for`].
    pub fn fill(&self, area: Rect) -> Pattern {
        let area = self.filled_part(area);
        if area.width() <= 0 || area.height() <= 0 {
            return Pattern::default();
        }
        let mut soup = self.draw(area);
        for &orientation in self.symmetry.generators() {
            soup.add_image(orientation);
        }
        soup.into_pattern()
    }

    /// A symmetry with a quarter turn fills only the square in the middle.
    fn filled_part(&self, area: Rect) -> Rect {
        if !matches!(self.symmetry, Symmetry::C4 | Symmetry::D8) {
            return area;
        }
        let side = area.width().min(area.height());
        Rect::new(area.centre() - Point::diagonal(side / 2), side, side)
    }

    /// In [`CERTAIN`]. Coarse steps take fewer random numbers, but would be far out for a thin soup.
    fn chance(&self) -> u32 {
        let density = self.density.clamp(0.0, 1.0);
        let steps = if density < 1.0 / 32.0 { CERTAIN } else { 256 };
        (density * steps as f32).round() as u32 * (CERTAIN / steps)
    }

    /// The cells that are random.
    fn draw(&self, area: Rect) -> Mosaic {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(self.seed);
        let chance = self.chance();
        let mut mosaic = Mosaic::new(area);
        for top in (0..area.height()).step_by(BLOCK_SIDE) {
            for left in (0..area.width()).step_by(BLOCK_SIDE) {
                let block = Point::new(left, top);
                let mut rows = [0; BLOCK_SIDE];
                for (row, mask) in rows.iter_mut().zip(self.seed_region(area, block)) {
                    *row = random_bits(&mut rng, chance) & mask;
                }
                for y in [0, LEAF_SIDE] {
                    for x in [0, LEAF_SIDE] {
                        let leaf = std::array::from_fn(|row| (rows[y + row] >> x) as u32);
                        mosaic.add_leaf(block + Point::new(x as i128, y as i128), leaf);
                    }
                }
            }
        }
        mosaic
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

const CHANCE_DIGITS: u32 = 16;
const CERTAIN: u32 = 1 << CHANCE_DIGITS;

/// Each bit is set with a chance of `chance` in [`CERTAIN`]: read from its lowest digit, a 1 ors in a fair coin and a 0 ands one.
fn random_bits(rng: &mut impl Rng, chance: u32) -> u64 {
    if chance == CERTAIN {
        return u64::MAX;
    }
    let mut bits = 0;
    for digit in chance.trailing_zeros()..CHANCE_DIGITS {
        if chance >> digit & 1 == 1 {
            bits |= rng.next_u64();
        } else {
            bits &= rng.next_u64();
        }
    }
    bits
}
