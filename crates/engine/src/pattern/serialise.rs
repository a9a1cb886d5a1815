//! Patterns as plain data, with their sharing kept, for threads that share no memory.

use rustc_hash::FxHashMap;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

use super::{LEAF_LEVEL, LeafRows, MIN_LEVEL, Pattern, Square};
use crate::Point;

/// Squares are numbered from 1, children first, and the last is the root. 0 is empty.
#[derive(Serialize, Deserialize)]
struct Flat {
    level: u32,
    centre: Point,
    squares: Vec<FlatSquare>,
    /// None for two states.
    planes: Vec<Pattern>,
}

#[derive(Serialize, Deserialize)]
enum FlatSquare {
    Leaf(Box<LeafRows>),
    Branch([u32; 4]),
}

fn flatten(square: &Square, level: u32, squares: &mut Vec<FlatSquare>, numbers: &mut FxHashMap<usize, u32>) -> u32 {
    if let Some(&number) = numbers.get(&square.identity()) {
        return number;
    }
    let flat = match level {
        LEAF_LEVEL => FlatSquare::Leaf(Box::new(*square.rows())),
        _ => FlatSquare::Branch(square.quadrants().each_ref().map(|part| flatten(part, level - 1, squares, numbers))),
    };
    squares.push(flat);
    numbers.insert(square.identity(), squares.len() as u32);
    squares.len() as u32
}

impl Serialize for Pattern {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut squares = Vec::new();
        let mut numbers = FxHashMap::default();
        numbers.insert(Square::EMPTY.identity(), 0);
        flatten(&self.root, self.level, &mut squares, &mut numbers);
        let planes = if self.has_states() { self.planes() } else { Vec::new() };
        Flat { level: self.level, centre: self.centre, squares, planes }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Pattern {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let flat = Flat::deserialize(deserializer)?;
        let mut squares = vec![Square::EMPTY];
        for square in flat.squares {
            squares.push(match square {
                FlatSquare::Leaf(rows) => Square::leaf(*rows),
                FlatSquare::Branch(parts) if parts.iter().all(|&part| (part as usize) < squares.len()) => {
                    Square::join(parts.map(|part| squares[part as usize].clone()))
                }
                FlatSquare::Branch(_) => return Err(D::Error::custom("a square refers to one that follows it")),
            });
        }
        let root = squares.pop().unwrap_or_default();
        Ok(Self::from_square(root, flat.level.max(MIN_LEVEL), flat.centre).with_planes(flat.planes))
    }
}
