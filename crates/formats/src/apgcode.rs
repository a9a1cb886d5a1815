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
    let (number, cells) = word.strip_prefix('x')?.strip_prefix(['s', 'p', 'q'])?.split_once('_')?;
    let is_digits = |text: &str, radix| !text.is_empty() && text.chars().all(|c| c.is_digit(radix));
    (is_digits(number, 10) && is_digits(cells, 36)).then_some(cells)
}

/// The cells of an apgcode, with their top left at the origin.
///
/// ```
/// # use petri_engine::Pattern;
/// assert_eq!(petri_formats::apgcode::decode("xq4_153"), Some(Pattern::from_picture("ooo ..o .o.")));
/// ```
pub fn decode(word: &str) -> Option<Pattern> {
    let mut digits = cells_part(word)?.chars().filter_map(|c| c.to_digit(36));
    let (mut at, mut cells) = (Point::ZERO, Vec::new());
    while let Some(digit) = digits.next() {
        match char::from_digit(digit, 36)? {
            'w' => at.x += 2,
            'x' => at.x += 3,
            'y' => at.x += 4 + i128::from(digits.next()?),
            'z' => at = Point::new(0, at.y + STRIP_ROWS),
            _ => {
                cells.extend((0..STRIP_ROWS).filter(|y| digit >> y & 1 == 1).map(|y| at + Point::new(0, y)));
                at.x += 1;
            }
        }
    }
    Some(cells.into_iter().collect())
}

/// What follows the underscore, for these cells as they lie. Its length grows with their bounding box.
pub fn encode(cells: impl Iterator<Item = Point> + Clone) -> String {
    let corner = cells.clone().reduce(|a, b| Point::new(a.x.min(b.x), a.y.min(b.y))).unwrap_or_default();
    let mut bits: Vec<_> =
        cells.map(|cell| cell - corner).map(|Point { x, y }| (y / STRIP_ROWS, x, 1u32 << (y % STRIP_ROWS))).collect();
    bits.sort_unstable();
    let (mut text, mut strip, mut next_x) = (String::new(), 0, 0);
    for column in bits.chunk_by(|a, b| (a.0, a.1) == (b.0, b.1)) {
        while strip < column[0].0 {
            text.push('z');
            (strip, next_x) = (strip + 1, 0);
        }
        let mut gap = column[0].1 - next_x;
        while gap > 0 {
            let run = gap.min(LONGEST_GAP);
            match run {
                1 => text.push('0'),
                2 => text.push('w'),
                3 => text.push('x'),
                _ => text.extend(std::iter::once('y').chain(char::from_digit(run as u32 - 4, 36))),
            }
            gap -= run;
        }
        text.extend(char::from_digit(column.iter().map(|(.., bit)| bit).sum(), 36));
        next_x = column[0].1 + 1;
    }
    if text.is_empty() { "0".into() } else { text }
}
