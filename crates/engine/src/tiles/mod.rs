//! The sparse stepper, for any grid: tiles of 48 by 48 cells that sleep while nothing happens near them.
//!
//! A tile is stepped as a [`Block`](crate::kernel::Block), with a halo of 8 cells from its neighbours, for up to 8
//! generations at once. It keeps its last two generations, and wakes itself and its neighbours only where it differs
//! from two generations before. So still lifes and blinkers cost nothing.
//!
//! Cells are kept in three banks: one for each phase, and a spare. Phase 0 is the parity of the starting generation.
//! - A *leap* takes an even number of generations from phase 0. It writes the spare, which then becomes phase 0.
//! - A *step* takes one generation from either phase, and writes the other.
//!
//! A sleeping tile is right in all three banks.

mod edges;
mod pass;
mod waking;

use std::hash::BuildHasher;
use std::ops::Range;

use fearless_simd::dispatch;
use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::kernel::{HALO, Kernel, SPAN, Words, live_cells};
use crate::pattern::LEAF_WORK;
use crate::resumable::Meter;
use crate::stepper::{self, Counting, Stride};
use crate::{
    Generation, Grid, LEAF_SIDE, Pattern, PatternBuilder, Point, Rect, Snapshot, StepError, Tally, Work, memory,
    threads,
};
use edges::Edge;
use pass::{Counts, Pass, Reach};

/// A tile's rows, eight to a vector. Each row's cells are already in place between the two halos.
type Cells = [Words; BANDS];
const BANDS: usize = SPAN / 8;

/// More tiles than this do not fit in the caches, and a pass waits for memory.
const MOST_CACHED: usize = 4000;

/// A tile's index. Tile 0 is always empty, and stands in for every neighbour that does not exist.
type TileId = u32;

/// What a tile takes, with its share of the lists, the map and a snapshot in the making.
const TILE_BYTES: usize = 3 * size_of::<Cells>() + size_of::<Tile>() + 900;

/// Filling the tiles, and taking a snapshot of them, may pause after this many.
const TILES_PER_PIECE: usize = 2048;

#[derive(Clone, Copy, Default)]
struct Tile {
    /// Three by three in reading order.
    neighbours: [TileId; 9],
    /// The neighbours that exist or lie outside the grid: those that waking need not create.
    settled_neighbours: Reach,
    /// Whether the tile's block crosses an edge of the grid.
    is_at_edge: bool,
    /// This tile's share of `Tiles::asleep`, while it sleeps.
    counts: Counts<u16>,
}

pub struct Tiles {
    grid: Grid,
    /// The top left cell of the tile at place (0, 0).
    origin: Point,
    tiles: Vec<Tile>,
    places: Vec<Point>,
    by_place: FxHashMap<Point, TileId>,
    edges: FxHashMap<TileId, Edge>,
    free: Vec<TileId>,
    phases: [Vec<Cells>; 2],
    spare: Vec<Cells>,
    phase: usize,
    starts_odd: bool,
    /// Until the first pass, the other phase is not the generation before.
    is_fresh: bool,
    awake: Vec<TileId>,
    /// The tiles of the pass before, and how far each one's changes reached.
    stepped: Vec<TileId>,
    reaches: Vec<Reach>,
    /// For each tile, whether it was in the last pass (bit 1) and is in the next (bit 0).
    wakefulness: Vec<u8>,
    asleep: Counts<u64>,
    /// Empty tiles are swept up when there are this many tiles.
    sweep_at: usize,
    most_tiles: usize,
    fault: Option<StepError>,
    kernel: Kernel,
}

impl Tiles {
    /// About the memory that a pattern takes as tiles.
    pub fn bytes_for(pattern: &Pattern) -> u64 {
        let is_dense = pattern.cell_count() > 100 * u64::from(pattern.leaf_count());
        u64::from(pattern.leaf_count()) * TILE_BYTES as u64 / if is_dense { 2 } else { 1 }
    }

    /// The work of a tile's leap, or step.
    pub fn tile_work(kernel: &Kernel, generations: usize) -> Work {
        45 + generations as Work * kernel.block_work()
    }

    pub async fn new(
        snapshot: &Snapshot,
        kernel: Kernel,
        memory_bytes: usize,
        meter: &Meter,
    ) -> Result<Self, StepError> {
        let grid = snapshot.world.grid;
        let start = |cells: u32, edge: i128, otherwise: i128| if cells > 0 { edge } else { otherwise };
        let (corner, centre) = (grid.rect().min, snapshot.pattern.centre());
        let mut tiles = Self {
            grid,
            origin: Point::new(
                start(grid.width(), corner.x, centre.x - 16),
                start(grid.height(), corner.y, centre.y - 16),
            ),
            tiles: vec![Tile::default()],
            places: vec![Point::ZERO],
            by_place: FxHashMap::default(),
            edges: FxHashMap::default(),
            free: Vec::new(),
            phases: [vec![Cells::default()], vec![Cells::default()]],
            spare: vec![Cells::default()],
            phase: 0,
            starts_odd: snapshot.generation % 2 == 1,
            is_fresh: true,
            awake: Vec::new(),
            stepped: Vec::new(),
            reaches: Vec::new(),
            wakefulness: vec![0],
            asleep: Counts::default(),
            sweep_at: 0,
            most_tiles: memory_bytes / TILE_BYTES,
            fault: None,
            kernel,
        };
        snapshot.pattern.visit_leaves(meter, |corner, rows| tiles.add_leaf(corner, rows)).await;
        tiles.stepped = (1..tiles.tiles.len() as TileId).collect();
        tiles.reaches = tiles.phases[0][1..].iter().map(pass::reach_of_cells).collect();
        // Making the neighbours is most of the first waking.
        for piece in (0..tiles.stepped.len()).step_by(TILES_PER_PIECE) {
            let end = tiles.stepped.len().min(piece + TILES_PER_PIECE);
            (piece..end).for_each(|index| tiles.make_neighbours(tiles.stepped[index], tiles.reaches[index]));
            meter.spend((end - piece) * LEAF_WORK).await;
        }
        tiles.wake_neighbours();
        tiles.sweep_at = 2 * tiles.tiles.len() + 64;
        tiles.fault.map_or(Ok(tiles), Err)
    }

    fn add_leaf(&mut self, corner: Point, rows: &[u32; LEAF_SIDE]) {
        if self.fault.is_some() {
            return;
        }
        let (place, column, top) = self.locate(corner);
        let (upper, lower) = rows.split_at(LEAF_SIDE.min(SPAN - top));
        for (down, rows, top) in [(0, upper, top), (1, lower, 0)] {
            for (across, left, right) in [(0, column, 0), (1, 0, SPAN - column)] {
                let part = |row: u32| (u64::from(row) << left >> right & ((1 << SPAN) - 1)) << HALO;
                if part(rows.iter().fold(0, |any, row| any | row)) != 0 {
                    let id = self.tile_at(place + Point::new(across, down));
                    let cells = &mut self.phases[0][id as usize];
                    rows.iter().zip(top..).for_each(|(&row, y)| cells[y / 8].0[y % 8] |= part(row));
                }
            }
        }
    }

    /// The place of a cell's tile, and its column and row there.
    fn locate(&self, cell: Point) -> (Point, usize, usize) {
        let (Point { x, y }, span) = (cell - self.origin, SPAN as i128);
        let place = Point::new(x.div_euclid(span), y.div_euclid(span));
        (place, (x - place.x * span) as usize, (y - place.y * span) as usize)
    }

    fn rect_of(&self, place: Point) -> Rect {
        Rect::new(self.origin + place * SPAN as i128, SPAN as i128, SPAN as i128)
    }

    /// Finds the tile at a place inside the grid, or makes it, empty and asleep.
    fn tile_at(&mut self, place: Point) -> TileId {
        if let Some(&id) = self.by_place.get(&place) {
            return id;
        }
        let id = self.free.pop().unwrap_or_else(|| self.allocate());
        let (rect, grid) = (self.rect_of(place), self.grid.rect());
        if !rect.is_in_range() {
            self.fault = Some(StepError::CoordinateLimit);
        }
        self.by_place.insert(place, id);
        self.places[id as usize] = place;
        let mut tile = Tile { is_at_edge: !grid.encloses(rect.expanded(HALO as i128)), ..Tile::default() };
        for direction in 0..9 {
            let beside = place + offset(direction);
            if let Some(&neighbour) = self.by_place.get(&beside) {
                tile.neighbours[direction] = neighbour;
                self.tiles[neighbour as usize].neighbours[8 - direction] = id;
                self.tiles[neighbour as usize].settled_neighbours |= 1 << (8 - direction);
            } else if !tile.is_at_edge || grid.intersection(self.rect_of(beside)).is_some() {
                continue;
            }
            tile.settled_neighbours |= 1 << direction;
        }
        self.tiles[id as usize] = tile;
        id
    }

    fn allocate(&mut self) -> TileId {
        if self.tiles.len() >= self.most_tiles {
            self.fault = Some(StepError::OutOfMemory);
        }
        let [first, second] = &mut self.phases;
        for bank in [first, second, &mut self.spare] {
            memory::make_room(bank, 1, self.most_tiles);
            bank.push(Cells::default());
        }
        self.tiles.push(Tile::default());
        self.places.push(Point::ZERO);
        self.wakefulness.push(0);
        self.tiles.len() as TileId - 1
    }

    /// The work of a full leap, as things stand.
    pub fn pass_work(&self) -> Work {
        self.awake.len() as Work * Self::tile_work(&self.kernel, HALO)
    }

    /// How many tiles there are, awake or not.
    pub fn count(&self) -> usize {
        self.by_place.len()
    }

    pub fn awake_count(&self) -> usize {
        self.awake.len()
    }

    /// Steps some of the generations wanted: up to 8, or all of them if every tile sleeps.
    pub fn pass(
        &mut self,
        wanted: Generation,
        threads: usize,
        counting: Counting,
        tallies: &mut Vec<Tally>,
    ) -> Result<Stride, StepError> {
        if let Some(fault) = self.fault {
            return Err(fault);
        } else if self.awake.is_empty() {
            return Ok(self.rest(wanted, counting, tallies));
        }
        // What lies beyond an edge is looked up afresh for each generation.
        let edge_tiles = if self.grid.is_endless() { 0 } else { self.prepare_edges() };
        let can_leap = self.phase == 0 && wanted >= 2 && edge_tiles == 0;
        let generations = if can_leap { wanted.min(self.kernel.longest_pass() as Generation) as usize & !1 } else { 1 };
        let tile_work =
            Self::tile_work(&self.kernel, generations) + if self.tiles.len() > MOST_CACHED { 40 } else { 0 };
        let work = self.awake.len() as Work * tile_work + edge_tiles * 150 + 40;
        let threads = threads::threads_for(work, threads);
        if self.awake.len() > 256 || threads > 1 {
            self.sort_awake();
        }
        self.reaches.resize(self.awake.len(), 0);
        let [first, second] = &mut self.phases;
        let (source, other) = if self.phase == 0 { (first, second) } else { (second, first) };
        let pass = Pass {
            tiles: &self.tiles,
            edges: &self.edges,
            source,
            awake: &self.awake,
            reaches: &mut self.reaches,
            first_written: 0,
            other_phase: other,
            spare: &mut self.spare,
            generations,
            from_odd: self.starts_odd != (self.phase == 1),
            is_fresh: self.is_fresh,
            counting,
        };
        let counted = pass.run_on(&self.kernel, threads);
        if counting != Counting::Nothing {
            tallies.extend((0..generations).map(|index| counted[index] + self.asleep.tally(self.phase + index + 1)));
        }
        if can_leap {
            std::mem::swap(&mut self.phases[0], &mut self.spare);
        } else {
            self.phase ^= 1;
        }
        self.is_fresh = false;
        std::mem::swap(&mut self.awake, &mut self.stepped);
        self.wake_neighbours();
        if self.by_place.len() >= self.sweep_at.min(self.most_tiles) {
            self.sweep();
        }
        Ok(Stride { generations: generations as Generation, work })
    }

    fn rest(&mut self, mut generations: Generation, counting: Counting, tallies: &mut Vec<Tally>) -> Stride {
        let mut work = 10;
        if counting != Counting::Nothing {
            generations = generations.min(256);
            work *= generations as Work;
            tallies.extend((1..=generations as usize).map(|index| self.asleep.tally(self.phase + index)));
        }
        self.phase ^= (generations % 2) as usize;
        Stride { generations, work }
    }

    pub fn population(&self) -> u64 {
        let cells = &self.phases[self.phase];
        let awake = self.awake.iter().map(|&id| &cells[id as usize][..]);
        self.asleep.populations[self.phase] + dispatch!(self.kernel.level(), simd => live_cells(simd, awake))
    }

    /// Those of these tiles that may hold cells now.
    fn occupied(&self, ids: Range<usize>) -> impl Iterator<Item = (Point, &Cells)> {
        let may_hold_cells =
            |&id: &usize| self.wakefulness[id] != 0 || self.tiles[id].counts.populations[self.phase] > 0;
        ids.filter(may_hold_cells).map(|id| (self.places[id], &self.phases[self.phase][id]))
    }

    pub fn bounds(&self) -> Option<Rect> {
        let of_tile = |(place, cells): (Point, &Cells)| {
            let rows = cells.map(|words| words.0);
            let (rows, is_live) = (rows.as_flattened(), |&row: &u64| row != 0);
            let (top, bottom) = (rows.iter().position(is_live)?, rows.iter().rposition(is_live)?);
            let columns = rows.iter().fold(0, |any, row| any | row) >> HALO;
            let corner = |x: u32, y: usize| self.rect_of(place).min + Point::new(x.into(), y as i128);
            Some(Rect::spanning(corner(columns.trailing_zeros(), top), corner(columns.ilog2(), bottom)))
        };
        self.occupied(0..self.tiles.len()).filter_map(of_tile).reduce(Rect::union)
    }

    /// Adds one piece of the cells to a snapshot, and gives the work done. `None` if there is no such piece.
    pub fn add_piece(&self, piece: usize, builder: &mut PatternBuilder) -> Option<Work> {
        let ids = piece * TILES_PER_PIECE..self.tiles.len().min((piece + 1) * TILES_PER_PIECE);
        for (place, cells) in self.occupied(ids.clone()) {
            let rows = cells.map(|words| words.0.map(|row| row >> HALO));
            builder.add_rows(self.rect_of(place).min, rows.as_flattened());
        }
        (!ids.is_empty()).then_some((ids.len() * LEAF_WORK) as Work)
    }

    pub fn digest(&self) -> u64 {
        let tiles = self.occupied(0..self.tiles.len()).filter(|(_, cells)| **cells != Cells::default());
        tiles.map(|(place, cells)| stepper::digest(FxBuildHasher.hash_one(place), cells)).fold(0, u64::wrapping_add)
    }
}

/// From a tile's place to that of one of its `neighbours`.
fn offset(direction: usize) -> Point {
    Point::new(direction as i128 % 3 - 1, direction as i128 / 3 - 1)
}
