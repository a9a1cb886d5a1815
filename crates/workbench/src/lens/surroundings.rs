//! The cells in view and all that they can see, laid out flat, so that nothing else need know of edges.

use petri_analysis::Seams;
use petri_engine::{Blend, Grid, Pattern, Point, Rect, Snapshot, State, Universe, Viewport};

use super::{cells_of, index_in, is_alive};

pub struct StateMap {
    area: Rect,
    states: Vec<State>,
}

impl StateMap {
    /// `cells` has its origin at the area's corner.
    fn of(cells: &Pattern, area: Rect) -> Self {
        let viewport =
            Viewport { min: Point::ZERO, scale_log2: 0, width: area.width() as u32, height: area.height() as u32 };
        Self { area, states: cells.sample_states(&viewport) }
    }

    pub fn state(&self, cell: Point) -> State {
        self.states[index_in(self.area, cell)]
    }
}

pub struct Surroundings {
    /// On the endless plane, and moved to the origin so that it can be stepped even at the limit of coordinates.
    flat: Snapshot,
    map: StateMap,
    /// For each row, the live cells before each column and before its end.
    running_totals: Vec<i32>,
}

impl Surroundings {
    /// For an area of the grid.
    pub fn of(now: &Snapshot, area: Rect) -> Self {
        let rule = now.world.rule;
        let seen = area.expanded(rule.range().into());
        let cells = if rule.range() == 1 {
            now.pattern.clipped(seen).blended(&across_edges(&now.pattern, now.world.grid, seen), Blend::Or)
        } else {
            Seams::of(now.world.grid).unfold(&now.pattern, seen)
        };
        let pattern = cells.translated(-seen.min);
        let map = StateMap::of(&pattern, seen);
        let mut running_totals = Vec::new();
        for row in map.states.chunks(seen.width() as usize) {
            let mut total = 0;
            running_totals.push(total);
            for &state in row {
                total += i32::from(is_alive(rule, state));
                running_totals.push(total);
            }
        }
        let flat = Snapshot { pattern, world: now.world.on_the_plane(), generation: now.generation % 2 };
        Self { flat, map, running_totals }
    }

    /// It is right for the area, whose cells have all their neighbours here.
    pub fn next_generation(&self) -> Option<StateMap> {
        let mut universe = Universe::new(self.flat.clone());
        universe.advance(1).ok()?;
        Some(StateMap::of(&universe.pattern(), self.map.area))
    }

    pub fn state(&self, cell: Point) -> State {
        self.map.state(cell)
    }

    /// A cell and the eight round it, in reading order.
    pub fn block(&self, cell: Point) -> Vec<State> {
        cells_of(Rect::new(cell, 1, 1).expanded(1)).map(|cell| self.state(cell)).collect()
    }

    /// The live ones among so many cells, rightwards from `first`.
    pub fn live_in_row(&self, first: Point, length: usize) -> i32 {
        let row = (first.y - self.map.area.min.y) as usize;
        let start = index_in(self.map.area, first) + row;
        self.running_totals[start + length] - self.running_totals[start]
    }
}

/// What is seen in the places just outside a grid. Only [`Grid::wrap`] knows what lies beyond a sphere's corners.
fn across_edges(cells: &Pattern, grid: Grid, seen: Rect) -> Pattern {
    let outside = cells_of(seen).filter(|&place| !grid.rect().contains(place));
    let states = outside.filter_map(|place| Some((place, cells.state_at(grid.wrap(place)?))));
    states.filter(|&(_, state)| state != 0).collect()
}
