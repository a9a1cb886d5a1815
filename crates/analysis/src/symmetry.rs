//! The turns and reflections under which a rule is the same, so that an object and its images are one kind.
//!
//! A hexagonal rule lives on the square grid, sheared. Its six neighbours are those that are not crossed out,
//! and a sixth of a turn moves each to the next letter:
//!
//! ```text
//! e f x
//! d . a
//! x c b
//! ```

use petri_engine::{Family, Orientation, Point, Rule};

/// A linear map of the cells, by where it takes one step east and one step south.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Transform {
    east: Point,
    south: Point,
}

impl Transform {
    const IDENTITY: Self = Self::new(Point::new(1, 0), Point::new(0, 1));

    pub fn of(orientation: Orientation) -> Self {
        Self::new(orientation.apply(Self::IDENTITY.east), orientation.apply(Self::IDENTITY.south))
    }

    const fn new(east: Point, south: Point) -> Self {
        Self { east, south }
    }

    pub fn apply(self, cell: Point) -> Point {
        self.east * cell.x + self.south * cell.y
    }

    fn then(self, next: Self) -> Self {
        Self::new(next.apply(self.east), next.apply(self.south))
    }

    /// Whether the image of a pattern is sure to have the image of its future.
    pub fn preserves(self, rule: Rule) -> bool {
        match rule.family() {
            Family::TwoState | Family::Generations { .. } => self.preserves_truth_table(|cells| rule.lives(cells)),
            Family::History | Family::Super => {
                let beside = rule.neighbourhood().mask();
                self.preserves_truth_table(|cells| rule.lives(cells))
                    && self.preserves_truth_table(|walls| walls & beside != 0)
            }
            Family::Table(_) => Orientation::all().any(|turn| self == Self::of(turn) && rule.has_symmetry(turn)),
            Family::Wide(wide) => wide.is_preserved_by(|offset| self.apply(offset)),
        }
    }

    fn preserves_truth_table(self, holds: impl Fn(u16) -> bool) -> bool {
        // For each bit of a neighbourhood, the bit of its image. A cell that is taken out of the 3 by 3 has none.
        let images: [u16; 9] = std::array::from_fn(|bit| {
            let image = self.apply(neighbour(bit));
            (0..9).find(|&other| neighbour(other) == image).map_or(0, |other| 1 << other)
        });
        (0..512).all(|cells: u16| {
            let image = (0..9).filter(|bit| cells >> bit & 1 == 1).map(|bit| images[bit]).sum();
            holds(image) == holds(cells)
        })
    }
}

/// The offset of the cell that a bit of a neighbourhood stands for: bit 0 is the bottom right and bit 8 the top left.
pub fn neighbour(bit: usize) -> Point {
    Point::new(1 - bit as i128 % 3, 1 - bit as i128 / 3)
}

/// The shape that a rule's cells may be taken to have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tiling {
    Squares,
    /// North-east and south-west are not neighbours, as in rules that end in `H`.
    Hexagons,
    /// North-west and south-east are not neighbours.
    MirroredHexagons,
}

impl Tiling {
    /// Whether a cell touches the one at this offset within its 3 by 3.
    pub fn touches(self, offset: Point) -> bool {
        match self {
            Self::Squares => true,
            Self::Hexagons => offset.x * offset.y >= 0,
            Self::MirroredHexagons => offset.x * offset.y <= 0,
        }
    }

    /// All its turns, each with and without a reflection.
    fn transforms(self) -> Vec<Transform> {
        let least_turn = match self {
            Self::Squares => Transform::new(Point::new(0, 1), Point::new(-1, 0)),
            Self::Hexagons => Transform::new(Point::new(1, 1), Point::new(-1, 0)),
            Self::MirroredHexagons => Transform::new(Point::new(0, 1), Point::new(-1, 1)),
        };
        let reflection = Transform::new(Point::new(0, 1), Point::new(1, 0));
        let mut transforms = Vec::new();
        let mut turn = Transform::IDENTITY;
        while !transforms.contains(&turn) {
            transforms.extend([turn, turn.then(reflection)]);
            turn = turn.then(least_turn);
        }
        transforms
    }
}

/// A rule's symmetries, on the tiling that has the most of them. They form a group.
pub struct Symmetries {
    tiling: Tiling,
    transforms: Vec<Transform>,
}

impl Symmetries {
    pub fn of(rule: Rule) -> Self {
        if rule.is_isotropic() {
            return Self { tiling: Tiling::Squares, transforms: Tiling::Squares.transforms() };
        }
        let on = |tiling: Tiling| {
            let transforms = tiling.transforms().into_iter().filter(|transform| transform.preserves(rule)).collect();
            Self { tiling, transforms }
        };
        let mut best = on(Tiling::Squares);
        for other in [Tiling::Hexagons, Tiling::MirroredHexagons].map(on) {
            if other.transforms.len() > best.transforms.len() {
                best = other;
            }
        }
        best
    }

    pub fn tiling(&self) -> Tiling {
        self.tiling
    }

    pub fn transforms(&self) -> &[Transform] {
        &self.transforms
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The MAP rule in which a cell lives when exactly one of these neighbours does.
    fn one_of(offsets: &[(i128, i128)]) -> Rule {
        const DIGITS: &[u8] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
        let counts = |bit: &usize| offsets.contains(&(neighbour(*bit).x, neighbour(*bit).y));
        let mask: usize = (0..9).filter(counts).map(|bit| 1 << bit).sum();
        let lives = |cells: usize| usize::from(cells < 512 && (cells & mask).count_ones() == 1);
        let digit = |index: usize| (0..6).fold(0, |digit, place| 2 * digit + lives(6 * index + place));
        let text: String = (0..86).map(|index| char::from(DIGITS[digit(index)])).collect();
        format!("MAP{text}").parse().unwrap()
    }

    #[track_caller]
    fn check(rule: Rule, tiling: Tiling, count: usize) {
        let symmetries = Symmetries::of(rule);
        assert_eq!(symmetries.tiling(), tiling);
        assert_eq!(symmetries.transforms().len(), count);
    }

    #[test]
    fn a_rule_has_the_symmetries_of_its_table() {
        check(Rule::LIFE, Tiling::Squares, 8);
        check("B13/S012V".parse().unwrap(), Tiling::Squares, 8);
        check("B2/S34H".parse().unwrap(), Tiling::Hexagons, 12);
        check("34/2/5H".parse().unwrap(), Tiling::Hexagons, 12);
        check("B2/S34HHistory".parse().unwrap(), Tiling::Hexagons, 12);
        check("R3,C2,S3-5,B4,NH".parse().unwrap(), Tiling::Hexagons, 12);
        check("WireWorld".parse().unwrap(), Tiling::Squares, 8);
        check("Langtons-Ant".parse().unwrap(), Tiling::Squares, 1);
        check(one_of(&[(1, 0), (1, -1), (0, -1), (-1, 0), (-1, 1), (0, 1)]), Tiling::MirroredHexagons, 12);
        check(one_of(&[(1, 0), (0, 1), (-1, -1)]), Tiling::Hexagons, 6);
        check(one_of(&[(-1, -1), (0, -1), (1, -1)]), Tiling::Squares, 2);
        check(one_of(&[(-1, -1), (0, -1), (1, -1), (1, 0)]), Tiling::Squares, 1);
    }
}
