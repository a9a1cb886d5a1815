//! The slow, plain stepper that the real ones are checked against.
//!
//! It takes from the engine only a rule's table and a grid's name and size. Where cells lie, how edges are joined, what
//! states do and what the background does are written here from their definitions, so that a mistake is not made twice.

mod families;

use std::ops::Range;

use petri_engine::{Grid, Pattern, Point, Rule, Seam, Snapshot, State, Topology};

pub fn step(snapshot: &Snapshot) -> Snapshot {
    let rule = snapshot.world.rule;
    let background = background_at(rule, snapshot.generation);
    let next_background = in_uniform_space(rule, background);
    let board = Board::new(snapshot, background);

    let mut cells = Vec::new();
    for y in 0..board.height {
        for x in 0..board.width {
            let neighbourhood =
                std::array::from_fn(|place| board.state(x + place as i64 % 3 - 1, y + place as i64 / 3 - 1));
            let state = families::next_state(rule, neighbourhood) ^ next_background;
            if state != 0 {
                cells.push((board.top_left + Point::new(x.into(), y.into()), state));
            }
        }
    }
    Snapshot { pattern: cells.into_iter().collect(), world: snapshot.world, generation: snapshot.generation + 1 }
}

/// The cells that a population counts.
#[allow(dead_code, reason = "not every test that steps also counts")]
pub fn counted_cells(Snapshot { pattern, world, .. }: &Snapshot) -> Pattern {
    pattern.cells().into_iter().filter(|&cell| families::is_counted(world.rule, pattern.state_at(cell))).collect()
}

/// The next state of a cell whose whole neighbourhood is in one state.
fn in_uniform_space(rule: Rule, state: State) -> State {
    families::next_state(rule, [state; 9])
}

/// The state of every cell that a pattern does not list.
///
/// It starts dead and follows the rule, but one that would come alive for good is taken to have been so all along.
fn background_at(rule: Rule, generation: u128) -> State {
    let mut state = State::from(in_uniform_space(rule, 0) == 1 && in_uniform_space(rule, 1) == 1);
    for _ in 0..generation {
        state = in_uniform_space(rule, state);
    }
    state
}

/// The true state of every cell that can differ from the background in the next generation.
struct Board {
    grid: Grid,
    top_left: Point,
    width: i64,
    height: i64,
    /// Row by row.
    states: Vec<State>,
    background: State,
}

impl Board {
    fn new(snapshot: &Snapshot, background: State) -> Self {
        let grid = snapshot.world.grid;
        let cells = snapshot.pattern.cells();
        let columns = span(grid.width(), cells.iter().map(|cell| cell.x));
        let rows = span(grid.height(), cells.iter().map(|cell| cell.y));
        let top_left = Point::new(columns.start, rows.start);
        let width = columns.end - columns.start;
        let height = rows.end - rows.start;
        let mut states = vec![background; (width * height) as usize];
        for cell in cells {
            let Point { x, y } = cell - top_left;
            states[(y * width + x) as usize] = snapshot.pattern.state_at(cell) ^ background;
        }
        Self { grid, top_left, width: width as i64, height: height as i64, states, background }
    }

    /// Follows the joins, one edge at a time, until it is back on the board.
    fn state(&self, x: i64, y: i64) -> State {
        let down = overshoot(y, self.height);
        let across = overshoot(x, self.width);
        if down == 0 && across == 0 {
            return self.states[(y * self.width + x) as usize];
        }
        let is_beyond_endless_side = (down != 0 && self.grid.height() == 0) || (across != 0 && self.grid.width() == 0);
        if is_beyond_endless_side {
            return self.background;
        }
        let last_column = self.width - 1;
        let last_row = self.height - 1;
        let opposite_x = x - across * self.width;
        let opposite_y = y - down * self.height;
        match self.grid.topology() {
            Topology::Plane => self.background,
            // At the corners of these two, a cell is its own diagonal neighbour.
            Topology::CrossSurface | Topology::Sphere if down != 0 && across != 0 => {
                self.state(x.clamp(0, last_column), y.clamp(0, last_row))
            }
            Topology::Sphere if y < 0 => self.state(0, x),
            Topology::Sphere if x < 0 => self.state(y, 0),
            Topology::Sphere if y > last_row => self.state(last_column, x),
            Topology::Sphere => self.state(y, last_row),
            Topology::CrossSurface if down != 0 => self.state(last_column - x, opposite_y),
            Topology::CrossSurface => self.state(opposite_x, last_row - y),
            Topology::KleinBottle(Seam::TopBottom, is_shifted) if down != 0 => {
                self.state(last_column - x - i64::from(is_shifted), opposite_y)
            }
            Topology::KleinBottle(Seam::LeftRight, is_shifted) if across != 0 => {
                self.state(opposite_x, last_row - y - i64::from(is_shifted))
            }
            Topology::ShiftedTorus(Seam::TopBottom, shift) if down != 0 => {
                self.state(x + down * i64::from(shift), opposite_y)
            }
            Topology::ShiftedTorus(Seam::LeftRight, shift) if across != 0 => {
                self.state(opposite_x, y + across * i64::from(shift))
            }
            Topology::Torus | Topology::KleinBottle(..) | Topology::ShiftedTorus(..) => {
                self.state(opposite_x, opposite_y)
            }
        }
    }
}

/// All of a bounded side, which has the origin in its middle. On an endless side, as far as the cells can spread.
fn span(side: u32, cells: impl Iterator<Item = i128> + Clone) -> Range<i128> {
    if side > 0 {
        let start = -i128::from(side / 2);
        return start..start + i128::from(side);
    }
    let first = cells.clone().min().unwrap_or(0);
    let last = cells.max().unwrap_or(0);
    first - 1..last + 2
}

/// -1 before the start, 1 past the end, and otherwise 0.
fn overshoot(position: i64, length: i64) -> i64 {
    i64::from(position >= length) - i64::from(position < 0)
}
