//! Which tiles there are, where they lie, and who their neighbours are.

use rustc_hash::FxHashMap;

use crate::kernel::{HALO, SPAN};
use crate::{Grid, LEAF_SIDE, LeafRows, Point, Rect, StepError};

/// A tile's index.
pub type TileId = u32;
/// It is always empty, and stands in for every neighbour that does not exist.
pub const NO_TILE: TileId = 0;

/// Some of a tile's three by three `neighbours`, one bit for each: usually those whose blocks a change touches.
pub type Reach = u16;

/// A tile's own place among its `neighbours`.
pub const OWN: usize = 4;

/// A sweep waits for at least this many new tiles.
const LEAST_TILES_PER_SWEEP: usize = 64;

#[derive(Clone, Copy, Default)]
pub struct Tile {
    /// Three by three in reading order.
    pub neighbours: [TileId; 9],
    /// The neighbours that exist or lie outside the grid: those that waking need not create.
    settled_neighbours: Reach,
    /// Whether the tile's block crosses an edge of the grid.
    pub is_at_edge: bool,
}

/// Where a cell is kept.
pub struct Location {
    /// Its tile's place, counted in tiles.
    pub place: Point,
    pub column: usize,
    pub row: usize,
}

/// As much of a leaf as lies in one tile.
pub struct LeafPart<'a> {
    pub place: Point,
    top: usize,
    rows: &'a [u32],
    left_shift: u32,
    right_shift: u32,
    columns: u64,
}

impl LeafPart<'_> {
    /// Each row's number in the tile, and its cells in their columns there.
    pub fn rows(&self) -> impl Iterator<Item = (usize, u64)> {
        (self.top..).zip(self.rows.iter().map(|&row| self.moved(row)))
    }

    fn moved(&self, row: u32) -> u64 {
        (u64::from(row) << self.left_shift).unbounded_shr(self.right_shift) & self.columns
    }
}

/// A map of tiles that are `SIDE` cells each way.
pub struct TileMap<const SIDE: usize = SPAN> {
    grid: Grid,
    /// The top left cell of the tile at place (0, 0).
    origin: Point,
    tiles: Vec<Tile>,
    places: Vec<Point>,
    by_place: FxHashMap<Point, TileId>,
    free: Vec<TileId>,
    /// Empty tiles are swept up when there are this many tiles.
    sweep_at: usize,
    most_tiles: usize,
    /// A tile past a limit is made all the same, so that the generation in hand is whole. The next is refused.
    fault: Option<StepError>,
}

impl<const SIDE: usize> TileMap<SIDE> {
    /// Tiles start at the grid's edges. Where it has none, a small pattern about `centre` falls in one tile.
    pub fn new(grid: Grid, centre: Point, most_tiles: usize) -> Self {
        let mut origin = centre - Point::diagonal(LEAF_SIDE as i128 / 2);
        if grid.width() > 0 {
            origin.x = grid.rect().min.x;
        }
        if grid.height() > 0 {
            origin.y = grid.rect().min.y;
        }
        Self {
            grid,
            origin,
            tiles: vec![Tile::default()],
            places: vec![Point::ZERO],
            by_place: FxHashMap::default(),
            free: Vec::new(),
            sweep_at: 0,
            most_tiles,
            fault: None,
        }
    }

    pub fn grid(&self) -> Grid {
        self.grid
    }

    /// Whether the tiles are within the limits of memory and of coordinates.
    pub fn check(&self) -> Result<(), StepError> {
        self.fault.map_or(Ok(()), Err)
    }

    /// How many tiles there are, awake or not.
    pub fn tile_count(&self) -> usize {
        self.by_place.len()
    }

    /// How many ids there are, with [`NO_TILE`] and those that are free.
    pub fn id_count(&self) -> usize {
        self.tiles.len()
    }

    pub fn tiles(&self) -> &[Tile] {
        &self.tiles
    }

    #[inline(always)]
    pub fn tile(&self, id: TileId) -> &Tile {
        &self.tiles[id as usize]
    }

    pub fn place(&self, id: TileId) -> Point {
        self.places[id as usize]
    }

    pub fn locate(&self, cell: Point) -> Location {
        let span = SIDE as i128;
        let Point { x, y } = cell - self.origin;
        let place = Point::new(x.div_euclid(span), y.div_euclid(span));
        Location { place, column: (x - place.x * span) as usize, row: (y - place.y * span) as usize }
    }

    /// A leaf lies in up to two by two tiles. These are the parts that hold cells.
    pub fn parts_of_leaf<'a>(
        &self,
        corner: Point,
        rows: &'a LeafRows,
    ) -> impl Iterator<Item = LeafPart<'a>> + use<'a, SIDE> {
        let start = self.locate(corner);
        let (upper, lower) = rows.split_at(LEAF_SIDE.min(SIDE - start.row));
        let part = move |quarter: i128| {
            let is_lower = quarter >= 2;
            let is_east = quarter % 2 == 1;
            LeafPart {
                place: start.place + Point::new(quarter % 2, quarter / 2),
                top: if is_lower { 0 } else { start.row },
                rows: if is_lower { lower } else { upper },
                left_shift: if is_east { 0 } else { start.column as u32 },
                right_shift: if is_east { (SIDE - start.column) as u32 } else { 0 },
                columns: u64::MAX >> (64 - SIDE),
            }
        };
        (0..4).map(part).filter(|part| part.moved(part.rows.iter().fold(0, |any, row| any | row)) != 0)
    }

    pub fn rect_of(&self, place: Point) -> Rect {
        Rect::new(self.origin + place * SIDE as i128, SIDE as i128, SIDE as i128)
    }

    /// Finds the tile at a place inside the grid, or makes it.
    pub fn tile_at(&mut self, place: Point) -> TileId {
        if let Some(&id) = self.by_place.get(&place) {
            return id;
        }
        let id = self.free.pop().unwrap_or_else(|| self.new_id());
        let rect = self.rect_of(place);
        // The odd generations of small tiles reach one cell further.
        if !rect.expanded(1).is_in_range() {
            self.fault = Some(StepError::CoordinateLimit);
        }
        self.by_place.insert(place, id);
        self.places[id as usize] = place;

        let grid = self.grid.rect();
        let mut tile = Tile { is_at_edge: !grid.encloses(rect.expanded(HALO as i128)), ..Tile::default() };
        for direction in 0..9 {
            let beside = place + offset(direction);
            if let Some(&neighbour) = self.by_place.get(&beside) {
                tile.link(direction, neighbour);
                self.tiles[neighbour as usize].link(opposite(direction), id);
            } else if tile.is_at_edge && grid.intersection(self.rect_of(beside)).is_none() {
                tile.link(direction, NO_TILE);
            }
        }
        self.tiles[id as usize] = tile;
        id
    }

    fn new_id(&mut self) -> TileId {
        let id = self.tiles.len();
        if id >= self.most_tiles {
            self.fault = Some(StepError::OutOfMemory);
        }
        self.tiles.push(Tile::default());
        self.places.push(Point::ZERO);
        id as TileId
    }

    /// Makes the tiles that a change reaches, where there are none.
    #[inline(always)]
    pub fn make_neighbours(&mut self, id: TileId, reach: Reach) {
        let missing = reach & !self.tile(id).settled_neighbours;
        if missing == 0 {
            return;
        }
        for direction in 0..9 {
            if missing >> direction & 1 == 1 {
                self.tile_at(self.place(id) + offset(direction));
            }
        }
    }

    /// For when the starting cells are all in.
    pub fn plan_first_sweep(&mut self) {
        self.sweep_at = 2 * self.id_count() + LEAST_TILES_PER_SWEEP;
    }

    pub fn is_due_a_sweep(&self) -> bool {
        self.tile_count() >= self.sweep_at.min(self.most_tiles)
    }

    /// Frees the tiles that are not needed, such as those in a glider's wake. They must be empty in every bank.
    pub fn sweep(&mut self, mut is_unneeded: impl FnMut(TileId, &Tile) -> bool) {
        self.by_place.retain(|_, &mut id| {
            if !is_unneeded(id, &self.tiles[id as usize]) {
                return true;
            }
            for (direction, neighbour) in self.tiles[id as usize].neighbours.into_iter().enumerate() {
                self.tiles[neighbour as usize].unlink(opposite(direction));
            }
            self.free.push(id);
            false
        });
        self.sweep_at = self.tile_count() * 3 / 2 + LEAST_TILES_PER_SWEEP;
        if self.fault == Some(StepError::OutOfMemory) && self.free.len() > self.most_tiles / 8 {
            self.fault = None;
        }
    }
}

impl Tile {
    /// The directions and ids of the other tiles around it.
    pub fn others(&self) -> impl Iterator<Item = (usize, TileId)> + use<> {
        self.neighbours.into_iter().enumerate().filter(|&(direction, id)| direction != OWN && id != NO_TILE)
    }

    fn link(&mut self, direction: usize, neighbour: TileId) {
        self.neighbours[direction] = neighbour;
        self.settled_neighbours |= 1 << direction;
    }

    fn unlink(&mut self, direction: usize) {
        self.neighbours[direction] = NO_TILE;
        self.settled_neighbours &= !(1 << direction);
    }
}

/// From a tile's place to that of one of its `neighbours`.
pub fn offset(direction: usize) -> Point {
    Point::new(direction as i128 % 3 - 1, direction as i128 / 3 - 1)
}

pub fn opposite(direction: usize) -> usize {
    8 - direction
}

#[cfg(test)]
mod tests {
    use super::*;

    const ALL_ROUND: Reach = 0b111_111_111;
    const WEST: usize = 3;
    const EAST: usize = 5;

    #[test]
    fn a_swept_tile_is_unlinked_and_its_id_is_used_again() {
        let mut map = <TileMap>::new(Grid::ENDLESS, Point::ZERO, 100);
        let west = map.tile_at(Point::new(0, 0));
        let east = map.tile_at(Point::new(1, 0));
        assert_eq!(map.tile(west).neighbours[EAST], east);

        map.sweep(|id, _| id == east);
        assert_eq!(map.tile(west).neighbours[EAST], NO_TILE);
        map.make_neighbours(west, 1 << WEST);
        assert_eq!(map.tile(west).neighbours[WEST], east);
    }

    #[test]
    fn no_tile_is_made_outside_the_grid() {
        let mut map = <TileMap>::new("P100,100".parse().unwrap(), Point::ZERO, 100);
        let corner = map.tile_at(Point::ZERO);
        map.make_neighbours(corner, ALL_ROUND);
        assert_eq!(map.tile_count(), 4);
    }

    #[test]
    fn too_many_tiles_are_a_fault_until_a_sweep_frees_some() {
        let mut map = <TileMap>::new(Grid::ENDLESS, Point::ZERO, 8);
        let middle = map.tile_at(Point::ZERO);
        map.make_neighbours(middle, ALL_ROUND);
        assert_eq!(map.check(), Err(StepError::OutOfMemory));
        map.sweep(|id, _| id != middle);
        assert_eq!(map.check(), Ok(()));
    }
}
