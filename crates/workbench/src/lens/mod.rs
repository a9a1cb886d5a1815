//! Why each cell is about to be born, survive or die.
//!
//! What becomes of a cell is never worked out here: the engine steps the cells in view, so the lens cannot disagree
//! with Step. This counts their neighbours, and finds the words.

mod conditions;
mod neighbours;
mod sentence;
mod statement;
mod surroundings;

use petri_engine::{Family, Point, Rect, Rule, Snapshot, State, Viewport};
use serde::{Deserialize, Serialize};

use neighbours::Neighbours;
use sentence::Case;
pub use statement::{state_rule, summarise_rule};
use surroundings::{StateMap, Surroundings};

/// In pixels. A smaller cell has no room for a number.
pub const SMALLEST_CELL: f64 = 12.0;
/// Runs of neighbours added up for one frame. Only an intricate neighbourhood of great range needs more.
const MOST_ADDITIONS: usize = 20_000_000;

/// What the next generation does to a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Change {
    /// It stays as it is, or goes on fading.
    None,
    Birth,
    Death,
    /// It takes another state, without being born or dying.
    OtherState,
}

impl Change {
    fn between(rule: Rule, state: State, next: State) -> Self {
        let is_table = matches!(rule.family(), Family::Table(_));
        match (is_alive(rule, state), is_alive(rule, next)) {
            (false, true) => Self::Birth,
            (true, false) => Self::Death,
            _ if state != next && (is_table || rule.has_marks()) => Self::OtherState,
            _ => Self::None,
        }
    }
}

/// A table says nothing of life and death, so there any cell but an empty one is alive.
fn is_alive(rule: Rule, state: State) -> bool {
    match rule.family() {
        Family::TwoState | Family::Generations { .. } | Family::Wide(_) => state == 1,
        Family::History | Family::Super => state % 2 == 1,
        Family::Table(_) => state != 0,
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct LensCell {
    /// Of its live neighbours. `None` under a table, which does not go by counts, and where counting would take too long.
    pub count: Option<i32>,
    pub is_alive: bool,
    pub change: Change,
    /// Of the cell that is explained.
    pub is_neighbour: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Explanation {
    pub cell: Point,
    /// `3 neighbours: born`.
    pub sentence: String,
}

/// The cells in view, with what is about to happen to them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Lens {
    area: Rect,
    /// Row by row.
    cells: Vec<LensCell>,
    explanation: Option<Explanation>,
}

impl Lens {
    /// Of a viewport with one cell to a sample. `None` if none of the grid is in view, or the cells cannot be stepped.
    pub fn of(now: &Snapshot, viewport: Viewport, pointer: Option<Point>) -> Option<Self> {
        let rule = now.world.rule;
        let area = viewport.rect().intersection(now.world.grid.rect())?;
        let surroundings = Surroundings::of(now, area);
        let next = surroundings.next_generation()?;
        let neighbours = Neighbours::of(rule);
        let is_countable = !matches!(rule.family(), Family::Table(_))
            && neighbours.run_count().saturating_mul(area.area() as usize) <= MOST_ADDITIONS;
        let pointer = pointer.filter(|&cell| area.contains(cell));
        let lens_cell = |cell: Point| {
            let state = surroundings.state(cell);
            LensCell {
                count: is_countable.then(|| neighbours.count(&surroundings, cell)),
                is_alive: is_alive(rule, state),
                change: Change::between(rule, state, next.state(cell)),
                is_neighbour: pointer.is_some_and(|pointer| neighbours.includes(now.world.grid, pointer, cell)),
            }
        };
        let explain =
            |cell: Point| Explanation { cell, sentence: sentence(now, &surroundings, &neighbours, &next, cell) };
        Some(Self { area, cells: cells_of(area).map(lens_cell).collect(), explanation: pointer.map(explain) })
    }

    pub fn area(&self) -> Rect {
        self.area
    }

    /// From the top of the area.
    pub fn rows(&self) -> impl Iterator<Item = &[LensCell]> {
        self.cells.chunks(self.area.width() as usize)
    }

    pub fn at(&self, cell: Point) -> Option<LensCell> {
        self.area.contains(cell).then(|| self.cells[index_in(self.area, cell)])
    }

    /// Of the cell that is pointed at.
    pub fn explanation(&self) -> Option<&Explanation> {
        self.explanation.as_ref()
    }
}

fn sentence(
    now: &Snapshot,
    surroundings: &Surroundings,
    neighbours: &Neighbours,
    next: &StateMap,
    cell: Point,
) -> String {
    let case = Case {
        rule: conditions::as_shown(now.world.rule, now.generation),
        neighbourhood: now.world.rule.neighbourhood(),
        block: surroundings.block(cell),
        count: neighbours.count(surroundings, cell),
        next: next.state(cell),
    };
    case.sentence()
}

/// Row by row.
fn cells_of(area: Rect) -> impl Iterator<Item = Point> {
    (area.min.y..area.end.y).flat_map(move |y| (area.min.x..area.end.x).map(move |x| Point::new(x, y)))
}

/// A cell's place among [`cells_of`].
fn index_in(area: Rect, cell: Point) -> usize {
    let Point { x, y } = cell - area.min;
    y as usize * area.width() as usize + x as usize
}

#[cfg(test)]
mod tests;
