//! A wide rule by its plain definition. It shares nothing with the engine, which is given only the rule's text.

use std::collections::HashMap;

use petri_engine::{Grid, Pattern, Point, State, Topology};

pub const LETTERS: [char; 13] = ['M', 'N', 'C', '2', 'B', 'D', '+', 'X', '*', '#', 'H', 'A', '3'];

#[derive(Clone, Debug)]
pub enum Shape {
    Letter(char),
    /// One for each place but the middle.
    Bits(Vec<bool>),
    /// One for each place.
    Weights(Vec<i8>),
}

impl Shape {
    /// The offset and weight of each neighbour.
    pub fn neighbours(&self, r: i128) -> Vec<(Point, i32)> {
        let square = (-r..=r).flat_map(|y| (-r..=r).map(move |x| Point::new(x, y)));
        let around = square.clone().filter(|&place| place != Point::ZERO);
        let weighted: Vec<(Point, i32)> = match self {
            Self::Letter(letter) => around.map(|place| (place, holds(*letter, r, place).into())).collect(),
            Self::Bits(bits) => around.zip(bits.iter().map(|&bit| bit.into())).collect(),
            Self::Weights(weights) => square.zip(weights.iter().map(|&weight| weight.into())).collect(),
        };
        weighted.into_iter().filter(|(_, weight)| *weight != 0).collect()
    }

    fn text(&self) -> String {
        let digit = |bits: &[bool]| format!("{:x}", bits.iter().fold(0, |digit, &bit| 2 * digit + u8::from(bit)));
        let signed = |weight: &i8, sign_bit: u8| weight.unsigned_abs() + if *weight < 0 { sign_bit } else { 0 };
        match self {
            Self::Letter(letter) => letter.to_string(),
            Self::Bits(bits) => bits.chunks(4).fold("@".into(), |text, bits| text + &digit(bits)),
            Self::Weights(weights) if weights.iter().all(|weight| weight.abs() < 8) => {
                weights.iter().fold("W".into(), |text, weight| text + &format!("{:x}", signed(weight, 8)))
            }
            Self::Weights(weights) => {
                weights.iter().fold("W".into(), |text, weight| text + &format!("{:02x}", signed(weight, 128)))
            }
        }
    }
}

fn holds(letter: char, r: i128, Point { x, y }: Point) -> bool {
    match letter {
        'M' => true,
        'N' => x.abs() + y.abs() <= r,
        'C' => x * x + y * y <= r * r + r,
        '2' => x * x + y * y <= r * r,
        'B' => (x + y) & 1 == 1,
        'D' => (x + y) & 1 == 0,
        '+' => x * y == 0,
        'X' => x.abs() == y.abs(),
        '*' => x * y == 0 || x.abs() == y.abs(),
        '#' => x.abs() == 1 || y.abs() == 1,
        'H' => (x - y).abs() <= r,
        'A' => x * y == 0 || x == y,
        '3' => (x == 0 && y < 0) || (y == 0 && x < 0) || (x == y && x > 0),
        _ => panic!("{letter} is no shape"),
    }
}

#[derive(Clone, Debug)]
pub struct NaiveRule {
    pub range: i128,
    pub states: u16,
    /// `Some` for MCell's notation, which has one span in each list.
    pub counts_middle: Option<bool>,
    pub survivals: Vec<(i32, i32)>,
    pub births: Vec<(i32, i32)>,
    pub shape: Shape,
}

pub type Cells = HashMap<Point, State>;

pub fn pattern_of(cells: &Cells) -> Pattern {
    cells.iter().map(|(&cell, &state)| (cell, state)).collect()
}

impl NaiveRule {
    pub fn text(&self) -> String {
        let (middle, mark) = match self.counts_middle {
            Some(counts) => (format!(",M{}", u8::from(counts)), ".."),
            None => (String::new(), "-"),
        };
        let list = |spans: &[(i32, i32)]| {
            spans.iter().map(|(first, last)| format!("{first}{mark}{last}")).collect::<Vec<_>>().join(",")
        };
        let Self { range, states, survivals, births, shape, .. } = self;
        format!("R{range},C{states}{middle},S{},B{},N{}", list(survivals), list(births), shape.text())
    }

    pub fn step(&self, cells: &Cells, grid: Grid) -> Cells {
        let mut neighbours = self.shape.neighbours(self.range);
        if self.counts_middle == Some(true) && !matches!(self.shape, Shape::Weights(_)) {
            neighbours.push((Point::ZERO, 1));
        }
        let mut counts: rustc_hash::FxHashMap<Point, i32> = cells.keys().map(|&cell| (cell, 0)).collect();
        for (&cell, _) in cells.iter().filter(|(_, state)| **state == 1) {
            for &(offset, weight) in &neighbours {
                if let Some(seer) = on_grid(cell - offset, grid) {
                    *counts.entry(seer).or_default() += weight;
                }
            }
        }
        let next = counts.into_iter().map(|(cell, count)| (cell, self.next(*cells.get(&cell).unwrap_or(&0), count)));
        next.filter(|(_, state)| *state != 0).collect()
    }

    fn next(&self, state: State, count: i32) -> State {
        let is_among = |spans: &[(i32, i32)]| spans.iter().any(|&(first, last)| first <= count && count <= last);
        match state {
            0 => is_among(&self.births).into(),
            1 if is_among(&self.survivals) => 1,
            _ => ((u16::from(state) + 1) % self.states.max(2)) as State,
        }
    }
}

fn on_grid(cell: Point, grid: Grid) -> Option<Point> {
    let along = |coordinate: i128, side: u32| {
        let side = i128::from(side);
        if side == 0 || (0..side).contains(&(coordinate + side / 2)) {
            return Some(coordinate);
        }
        (grid.topology() == Topology::Torus).then(|| (coordinate + side / 2).rem_euclid(side) - side / 2)
    };
    Some(Point::new(along(cell.x, grid.width())?, along(cell.y, grid.height())?))
}
