//! A large pattern as its quadtree, in base64. `docs/formats.md` specifies it.
//!
//! ```text
//! a leaf     5       32 rows of 32 bits
//! a branch   level   4 quadrants, each the number of an earlier square, or 0 for an empty one
//! ```

use base64::{Engine, prelude::BASE64_STANDARD};
use petri_engine::{LEAF_LEVEL, LEAF_SIDE, Pattern, Point, Rect, Square};
use rustc_hash::FxHashMap;

const LOWEST_BRANCH: u32 = LEAF_LEVEL + 1;
const HIGHEST_LEVEL: u32 = 122;

pub fn encode(pattern: &Pattern) -> String {
    let (root, level) = pattern.to_square(Point::ZERO);
    let mut writer = Writer::default();
    writer.write(&root, level);
    BASE64_STANDARD.encode(writer.bytes)
}

#[derive(Default)]
struct Writer {
    bytes: Vec<u8>,
    count: u32,
    /// By identity, the numbers of the squares that may come up again.
    numbers: FxHashMap<usize, u32>,
}

impl Writer {
    /// Returns the square's number.
    fn write(&mut self, square: &Square, level: u32) -> u32 {
        if square.is_empty() {
            return 0;
        }
        if let Some(&number) = self.numbers.get(&square.identity()) {
            return number;
        }
        if level == LEAF_LEVEL {
            self.write_record(level, square.rows());
        } else {
            let quadrants = square.quadrants().each_ref().map(|quadrant| self.write(quadrant, level - 1));
            self.write_record(level, &quadrants);
        }
        if square.is_shared() {
            self.numbers.insert(square.identity(), self.count);
        }
        self.count
    }

    fn write_record(&mut self, level: u32, words: &[u32]) {
        self.bytes.push(level as u8);
        self.bytes.extend(words.iter().flat_map(|word| word.to_le_bytes()));
        self.count += 1;
    }
}

struct Record {
    square: Square,
    level: u32,
}

pub fn decode(text: &str) -> Option<Pattern> {
    let bytes = BASE64_STANDARD.decode(text).ok()?;
    let mut rest = bytes.as_slice();
    let mut records = Vec::new();
    while let Some(&level) = rest.split_off_first() {
        let level = u32::from(level);
        let square = match level {
            LEAF_LEVEL => Square::leaf(take_words::<LEAF_SIDE>(&mut rest)?),
            LOWEST_BRANCH..=HIGHEST_LEVEL => {
                let [a, b, c, d] = take_words(&mut rest)?.map(|number| quadrant(&records, number, level - 1));
                Square::join([a?, b?, c?, d?])
            }
            _ => return None,
        };
        records.push(Record { square, level });
    }
    let root = records.pop().filter(|root| root.level > LEAF_LEVEL)?;
    let pattern = Pattern::from_square(root.square, root.level, Point::ZERO);
    pattern.bounds().is_none_or(Rect::is_in_range).then_some(pattern)
}

fn quadrant(records: &[Record], number: u32, level: u32) -> Option<Square> {
    let Some(index) = number.checked_sub(1) else { return Some(Square::default()) };
    let record = records.get(index as usize)?;
    (record.level == level).then(|| record.square.clone())
}

fn take_words<const N: usize>(bytes: &mut &[u8]) -> Option<[u32; N]> {
    let (words, _) = bytes.split_off(..4 * N)?.as_chunks();
    Some(std::array::from_fn(|index| u32::from_le_bytes(words[index])))
}

#[cfg(test)]
mod tests {
    use petri_engine::Soup;

    use super::*;

    #[test]
    fn cells_come_back_where_they_were_and_a_cut_text_is_refused() {
        let soup = Soup::new(3).fill(Rect::new(Point::new(-70, 1 << 80), 200, 90));
        let text = encode(&soup);
        assert_eq!(decode(&text), Some(soup));
        assert_eq!(decode(&text[..text.len() - 8]), None);
        assert_eq!(decode(&text[172..]), None);
    }

    #[test]
    fn a_square_that_repeats_is_written_once() {
        let mut square = Square::leaf([1; LEAF_SIDE]);
        for _ in LEAF_LEVEL..60 {
            square = Square::join(std::array::from_fn(|_| square.clone()));
        }
        let vast = Pattern::from_square(square, 60, Point::ZERO);
        let text = encode(&vast);
        assert!(text.len() < 2000);
        assert_eq!(decode(&text).unwrap().population(), vast.population());
    }
}
