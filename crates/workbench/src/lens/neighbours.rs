//! Which cells count as a cell's neighbours.

use petri_engine::{Grid, Neighbourhood, Point, Rect, Rule, WideRule};

use super::cells_of;
use super::surroundings::Surroundings;

/// Neighbours side by side that weigh the same. Each takes one subtraction to count, however long it is.
struct Run {
    /// From the cell whose neighbours they are.
    first: Point,
    length: usize,
    weight: i32,
}

pub struct Neighbours {
    wide: Option<&'static WideRule>,
    runs: Vec<Run>,
}

impl Neighbours {
    pub fn of(rule: Rule) -> Self {
        let neighbourhood = rule.neighbourhood();
        let wide = rule.wide();
        let mut runs: Vec<Run> = Vec::new();
        for offset in cells_of(Rect::new(Point::ZERO, 1, 1).expanded(rule.range().into())) {
            let weight = wide.map_or_else(|| holds(neighbourhood, offset).into(), |wide| wide.weight(offset));
            match runs.last_mut() {
                Some(run) if run.weight == weight && run.end() == offset => run.length += 1,
                _ if weight != 0 => runs.push(Run { first: offset, length: 1, weight }),
                _ => {}
            }
        }
        Self { wide, runs }
    }

    pub fn run_count(&self) -> usize {
        self.runs.len()
    }

    /// The sum of the weights of a cell's live neighbours.
    pub fn count(&self, surroundings: &Surroundings, cell: Point) -> i32 {
        self.runs.iter().map(|run| run.weight * surroundings.live_in_row(cell + run.first, run.length)).sum()
    }

    /// Whether `other` is one of a cell's neighbours, perhaps across an edge.
    pub fn includes(&self, grid: Grid, cell: Point, other: Point) -> bool {
        match self.wide {
            Some(wide) => grid.laps().any(|lap| wide.weight(other + lap - cell) != 0),
            None => self.runs.iter().flat_map(Run::offsets).any(|offset| grid.wrap(cell + offset) == Some(other)),
        }
    }
}

impl Run {
    fn end(&self) -> Point {
        self.first + Point::new(self.length as i128, 0)
    }

    fn offsets(&self) -> impl Iterator<Item = Point> {
        cells_of(Rect::new(self.first, self.length as i128, 1))
    }
}

/// For an offset of one cell at most.
fn holds(neighbourhood: Neighbourhood, offset: Point) -> bool {
    neighbourhood.mask() & bit_of(offset) != 0
}

/// In the order of [`Rule::lives`].
pub fn bit_of(offset: Point) -> u16 {
    1 << (4 - 3 * offset.y - offset.x)
}
