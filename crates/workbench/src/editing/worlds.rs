//! Finding cells a place on another grid, and states under another rule.

use petri_engine::{Grid, MAX_GRID_SIDE, Pattern, Population, Rule, Snapshot, Topology, World};

/// Switching from the plane makes a dish large enough for the cells, up to this side.
const LARGEST_FITTED_DISH: u32 = 20_000;

pub fn first_dish() -> Grid {
    Grid::new(Topology::Torus, 100, 60).expect("the size is in range")
}

/// Cells in the states of another rule. Those that it has no state for are dropped.
pub fn converted(cells: &Pattern, from: Rule, to: Rule) -> Pattern {
    if (1..=from.last_state()).all(|state| to.convert_state(&from, state) == state) {
        return cells.clone();
    }
    cells.with_states_converted(|state| to.convert_state(&from, state))
}

/// A moment in another world, if it has room and a state for every cell.
pub fn moved_whole(moment: &Snapshot, world: World) -> Option<Snapshot> {
    let pattern = converted(&moment.pattern, moment.world.rule, world.rule);
    if pattern.population() != moment.pattern.population() {
        return None;
    }
    Snapshot { pattern, world, ..*moment }.moved_to(world)
}

/// The plane from a dish. From the plane, the last dish, enlarged for the cells if that is reasonable.
pub fn other_grid(now: &Snapshot, last_dish: Grid) -> Grid {
    if !now.world.grid.is_endless() {
        return Grid::ENDLESS;
    }
    let fitting = enlarged(last_dish, &now.pattern.centred());
    let is_reasonable = (1..=LARGEST_FITTED_DISH).contains(&fitting.width().max(fitting.height()));
    if is_reasonable { fitting } else { last_dish }
}

/// Cells that do not all fit their grid, and the two ways out.
#[derive(PartialEq)]
pub struct Overflow {
    /// In the middle of the grid, if more of them fit there than where they were.
    placed: Snapshot,
}

impl Overflow {
    pub fn new(moment: &Snapshot) -> Self {
        let inside = |cells: &Pattern| cells.clipped(moment.world.grid.rect()).population();
        let centred = moment.pattern.centred();
        let stays = inside(&moment.pattern) >= inside(&centred);
        Self { placed: if stays { moment.clone() } else { moment.with_pattern(centred) } }
    }

    pub fn world(&self) -> World {
        self.placed.world
    }

    pub fn grid(&self) -> Grid {
        self.placed.world.grid
    }

    pub fn cells_outside(&self) -> Population {
        self.placed.pattern.without(self.grid().rect()).population()
    }

    /// Keeps every cell.
    pub fn enlarged(&self) -> Snapshot {
        let world = World { grid: enlarged(self.grid(), &self.placed.pattern), ..self.placed.world };
        Snapshot { world, ..self.placed.clone() }
    }

    /// Keeps the grid.
    pub fn clipped(&self) -> Snapshot {
        self.placed.with_pattern(self.placed.pattern.clipped(self.grid().rect()))
    }
}

/// The grid grown just enough to hold the cells where they are, or the plane if none is that large.
fn enlarged(grid: Grid, cells: &Pattern) -> Grid {
    let Some(bounds) = cells.bounds() else { return grid };
    let grown = |side: u32, low: i128, end: i128| {
        let needed = (-2 * low).max(2 * end - 1);
        if side == 0 { 0 } else { needed.clamp(side.into(), i128::from(MAX_GRID_SIDE) + 1) as u32 }
    };
    let mut width = grown(grid.width(), bounds.min.x, bounds.end.x);
    let mut height = grown(grid.height(), bounds.min.y, bounds.end.y);
    if grid.topology() == Topology::Sphere {
        width = width.max(height);
        height = width;
    }
    Grid::new(grid.topology(), width, height).unwrap_or_default()
}
