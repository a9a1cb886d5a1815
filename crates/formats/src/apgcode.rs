//! Catagolue's names for objects, such as `xq4_153`: a kind, a number, and the cells in extended Wechsler format.

use petri_engine::{Pattern, Point};

const STRIP_ROWS: i128 = 5;
/// `y` and one digit stand for 4 to 39 empty columns.
const LONGEST_GAP: i128 = 39;

/// Whether a word has the form of an apgcode that holds cells.
pub fn is_apgcode(word: &str) -> bool {
    cells_part(word).is_some()
}

fn cells_part(word: &str) -> Option<&str> {
    let after_kind = word.strip_prefix('x')?.strip_prefix(['s', 'p', 'q'])?;
    let (number, cells) = after_kind.split_once('_')?;
    (is_digits(number, 10) && is_digits(cells, 36)).then_some(cells)
}

fn is_digits(text: &str, radix: u32) -> bool {
    !text.is_empty() && text.chars().all(|c| c.is_digit(radix))
}

/// The cells of an apgcode, with their top left at the origin.
///
/// ```
/// # use petri_engine::Pattern;
/// assert_eq!(petri_formats::apgcode::decode("xq4_153"), Some(Pattern::from_picture("ooo ..o .o.")));
/// ```
pub fn decode(word: &str) -> Option<Pattern> {
    let mut symbols = cells_part(word)?.chars();
    let mut at = Point::ZERO;
    let mut cells = Vec::new();
    while let Some(symbol) = symbols.next() {
        match symbol.to_ascii_lowercase() {
            'w' => at.x += 2,
            'x' => at.x += 3,
            'y' => at.x += 4 + i128::from(symbols.next()?.to_digit(36)?),
            'z' => at = Point::new(0, at.y + STRIP_ROWS),
            column => {
                let bits = column.to_digit(36)?;
                for y in 0..STRIP_ROWS {
                    if bits >> y & 1 == 1 {
                        cells.push(at + Point::new(0, y));
                    }
                }
                at.x += 1;
            }
        }
    }
    Some(cells.into_iter().collect())
}

/// A live cell, as a bit in one column of a strip. Cells sort in the order in which they are written.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct StripCell {
    strip: i128,
    x: i128,
    bit: u32,
}

impl StripCell {
    fn new(cell: Point) -> Self {
        Self { strip: cell.y / STRIP_ROWS, x: cell.x, bit: 1 << (cell.y % STRIP_ROWS) }
    }
}

/// What follows the underscore, for these cells as they lie. Its length grows with their bounding box.
pub fn encode(cells: impl Iterator<Item = Point> + Clone) -> String {
    let Some(corner) = cells.clone().reduce(|a, b| Point::new(a.x.min(b.x), a.y.min(b.y))) else {
        return "0".into();
    };
    let mut cells: Vec<_> = cells.map(|cell| StripCell::new(cell - corner)).collect();
    cells.sort_unstable();

    let mut text = String::new();
    let mut strip = 0;
    let mut next_x = 0;
    for column in cells.chunk_by(|a, b| a.strip == b.strip && a.x == b.x) {
        let top = &column[0];
        while strip < top.strip {
            text.push('z');
            strip += 1;
            next_x = 0;
        }
        push_gap(&mut text, top.x - next_x);
        push_digit(&mut text, column.iter().map(|cell| cell.bit).sum());
        next_x = top.x + 1;
    }
    text
}

fn push_gap(text: &mut String, mut columns: i128) {
    while columns > 0 {
        let run = columns.min(LONGEST_GAP);
        match run {
            1 => text.push('0'),
            2 => text.push('w'),
            3 => text.push('x'),
            _ => {
                text.push('y');
                push_digit(text, run as u32 - 4);
            }
        }
        columns -= run;
    }
}

fn push_digit(text: &mut String, value: u32) {
    if let Some(digit) = char::from_digit(value, 36) {
        text.push(digit);
    }
}
