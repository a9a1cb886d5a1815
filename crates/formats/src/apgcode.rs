//! Catagolue's names for objects, such as `xq4_153`: a kind, a number, and the cells in extended Wechsler format.
//!
//! Cells with many states are written in *layers*, joined by underscores, as lifelib does. Layer n has the cells in
//! whose state bit n is set. But where cells decay, layer 0 has the live ones, layer 1 the dying ones, and the rest
//! spell in binary how many states a dying cell has still to go through.

use std::collections::HashMap;

use petri_engine::{Family, Pattern, Point, Rule, State};

/// Two, and eight to count down from the highest state.
const MOST_LAYERS: usize = 10;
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
    (is_digits(number, 10) && cells.split('_').all(|layer| is_digits(layer, 36))).then_some(cells)
}

fn is_digits(text: &str, radix: u32) -> bool {
    !text.is_empty() && text.chars().all(|c| c.is_digit(radix))
}

/// The cells of an apgcode, with their top left at the origin. Layers are read as bits: where the rule is known, use
/// [`decode_under`].
///
/// ```
/// # use petri_engine::Pattern;
/// assert_eq!(petri_formats::apgcode::decode("xq4_153"), Some(Pattern::from_picture("ooo ..o .o.")));
/// ```
pub fn decode(word: &str) -> Option<Pattern> {
    decode_layers(word, |bits| State::try_from(bits).ok())
}

/// The cells of an apgcode in a rule's states. `None` too if it has a state that the rule lacks.
///
/// ```
/// # use petri_engine::{Point, Rule};
/// let star_wars: Rule = "345/2/4".parse()?;
/// let photon = petri_formats::apgcode::decode_under("xq1_3_033_03", &star_wars).unwrap();
/// assert_eq!([0, 1, 2].map(|x| photon.state_at(Point::new(x, 0))), [1, 2, 3]);
/// # Ok::<(), petri_engine::RuleError>(())
/// ```
pub fn decode_under(word: &str, rule: &Rule) -> Option<Pattern> {
    let states: HashMap<u16, State> = (1..=rule.last_state()).map(|state| (layer_bits(state, rule), state)).collect();
    decode_layers(word, |bits| states.get(&bits).copied())
}

/// The layers that a cell in this state is in.
fn layer_bits(state: State, rule: &Rule) -> u16 {
    let decays = matches!(rule.family(), Family::Generations { .. } | Family::Wide(_));
    if decays && state >= 2 { u16::from(rule.last_state().saturating_sub(state)) << 2 | 2 } else { state.into() }
}

fn decode_layers(word: &str, state_of: impl Fn(u16) -> Option<State>) -> Option<Pattern> {
    let layers: Vec<_> = cells_part(word)?.split('_').collect();
    if let [only] = layers[..] {
        return Some(decode_layer(only)?.into_iter().collect());
    }
    if layers.len() > MOST_LAYERS {
        return None;
    }
    let mut bits: HashMap<Point, u16> = HashMap::new();
    for (bit, layer) in layers.into_iter().enumerate() {
        for cell in decode_layer(layer)? {
            *bits.entry(cell).or_default() |= 1 << bit;
        }
    }
    bits.into_iter().map(|(cell, bits)| Some((cell, state_of(bits)?))).collect()
}

fn decode_layer(layer: &str) -> Option<Vec<Point>> {
    let mut symbols = layer.chars();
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
    Some(cells)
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
    encode_layers(std::iter::once(cells))
}

/// The cells of each of a pattern's layers, up to the last that has any.
pub fn layers(pattern: &Pattern, rule: &Rule) -> Vec<Vec<Point>> {
    if !pattern.has_states() {
        return vec![pattern.cells()];
    }
    let mut layers = vec![Vec::new(); MOST_LAYERS];
    for (state, cells) in pattern.by_state() {
        let bits = layer_bits(state, rule);
        for bit in (0..MOST_LAYERS).filter(|bit| bits >> bit & 1 == 1) {
            layers[bit].extend(cells.cells());
        }
    }
    while layers.last().is_some_and(Vec::is_empty) {
        layers.pop();
    }
    layers
}

/// As [`encode`], for [`layers`].
pub fn encode_layers(layers: impl Iterator<Item = impl Iterator<Item = Point>> + Clone) -> String {
    let corner = layers.clone().flatten().reduce(|a, b| Point::new(a.x.min(b.x), a.y.min(b.y))).unwrap_or(Point::ZERO);
    layers.map(|cells| encode_layer(cells, corner)).collect::<Vec<_>>().join("_")
}

fn encode_layer(cells: impl Iterator<Item = Point>, corner: Point) -> String {
    let mut cells: Vec<_> = cells.map(|cell| StripCell::new(cell - corner)).collect();
    if cells.is_empty() {
        return "0".into();
    }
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
