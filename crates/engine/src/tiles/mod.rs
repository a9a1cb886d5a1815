//! The sparse stepper, for any grid: tiles of 48 by 48 cells that sleep while nothing happens near them.
//!
//! A tile is stepped as a [`Block`](crate::kernel::Block), with a halo of 8 cells from its neighbours, for up to 8
//! generations at once. It keeps its last two generations, and wakes itself and its neighbours only where it differs
//! from two generations before. So still lifes and blinkers cost nothing.
//!
//! Cells are kept in three banks: one for each parity, and a spare. Parity 0 is that of the starting generation.
//! - A *long pass* takes an even number of generations from parity 0. It writes the spare, which then becomes parity 0.
//! - A *short pass* takes one generation from either parity, and writes the other.
//!
//! A sleeping tile is right in all three banks.
//!
//! With more states than two, a tile has those cells once for each plane, and a change in any of them is a change.
//!
//! The [`TileMap`] knows where the tiles are, the [`Banks`] hold their cells, the [`Schedule`] says which are awake,
//! and the [`Edges`] join those at the sides of a bounded grid. [`small`] is another stepper, on the same kind of map.

mod banks;
mod edges;
mod map;
mod pass;
mod plane_pass;
mod schedule;
mod small;

use std::hash::BuildHasher;
use std::ops::Range;

use fearless_simd::dispatch;
use rustc_hash::FxBuildHasher;

use crate::kernel::{HALO, Kernel, PlaneSet, SPAN, Words, live_cells};
use crate::resumable::{Budget, Meter, Paused, Resumable};
use crate::stepper::{
    self, AwakeTiles, Conditions, Counting, Estimate, Filling, PieceExport, Pieces, StepRequest, Stepper,
    StepperFactory, Stride,
};
use crate::threads::threads_for;
use crate::{Generation, LeafRows, Pattern, PatternBuilder, Point, Rect, StepError, StepperKind, Tally, Work, cost};
use banks::Banks;
use edges::Edges;
use map::{TileId, TileMap};
use pass::Pass;
use schedule::Schedule;
pub use small::SmallTilesFactory;

/// A tile's rows, eight to a vector. Each row's cells are already in place between the two halos.
type Cells = [Words; BANDS];
const BANDS: usize = SPAN / 8;

/// More tiles than this do not fit in the caches, and a pass waits for memory.
const MOST_CACHED: usize = 4000;
/// More awake tiles than this are worth putting in the order of memory.
const MOST_UNSORTED: usize = 256;

/// This many tiles are enough to tell how much of each is awake.
const MOST_SAMPLED_TILES: usize = 256;

/// A tile's share of the lists, the map and a snapshot in the making.
const OVERHEAD_BYTES: usize = 948;
/// Its share of each plane of a snapshot.
const SNAPSHOT_BYTES: usize = 400;

/// Filling the tiles, and taking a snapshot of them, may pause after this many.
const TILES_PER_PIECE: usize = 2048;
/// The most tallies to append at once, when every tile sleeps.
const MOST_RESTING_TALLIES: Generation = 256;

pub struct TilesFactory;

impl StepperFactory for TilesFactory {
    fn kind(&self) -> StepperKind {
        StepperKind::Tiles
    }

    fn can_run(&self, conditions: &Conditions) -> bool {
        conditions.world.rule.wide().is_none()
    }

    fn can_count(&self) -> bool {
        true
    }

    fn estimate(&self, pattern: &Pattern, conditions: &Conditions) -> Option<Estimate> {
        let leaves = pattern.leaf_count();
        // A tile is as large as two leaves, but scattered leaves have a tile each.
        let leaves_per_tile = if cost::is_dense(pattern) { 2 } else { 1 };
        let look_up_work = conditions.kernel.foreseen_look_up_work(pattern);
        let tile_work = tile_work(&conditions.kernel, conditions.planes, HALO);
        Some(Estimate {
            bytes: u64::from(leaves) * tile_bytes(conditions.planes) as u64 / leaves_per_tile,
            work_per_generation: f64::from(leaves) * tile_work as f64 / HALO as f64 + look_up_work,
        })
    }

    fn fill(&self, pattern: Pattern, generation: Generation, conditions: Conditions) -> Filling {
        Resumable::new(|meter| async move {
            let tiles = Tiles::new(pattern, generation, conditions, &meter).await?;
            Ok(Box::new(tiles) as Box<dyn Stepper>)
        })
    }
}

fn tile_bytes(planes: PlaneSet) -> usize {
    let snapshot_planes = if planes.states > 1 { planes.states } else { 0 };
    3 * planes.stored * size_of::<Cells>() + OVERHEAD_BYTES + snapshot_planes * SNAPSHOT_BYTES
}

/// One tile's part in a pass, without any look-ups.
fn tile_work(kernel: &Kernel, planes: PlaneSet, generations: usize) -> Work {
    cost::tiles::tile(kernel.plane_block_work(planes.stored), planes.stored, generations)
}

struct Tiles {
    map: TileMap,
    banks: Banks,
    schedule: Schedule,
    edges: Edges,
    kernel: Kernel,
    /// The work of a generation's look-ups in the last pass.
    look_up_rate: Work,
    export: PieceExport,
}

impl Tiles {
    async fn new(
        pattern: Pattern,
        generation: Generation,
        conditions: Conditions,
        meter: &Meter,
    ) -> Result<Self, StepError> {
        let Conditions { world, kernel, planes, memory_bytes } = conditions;
        let most_tiles = memory_bytes / tile_bytes(planes);
        let mut map: TileMap = TileMap::new(world.grid, pattern.centre(), most_tiles);
        let mut banks = Banks::new(generation, planes, most_tiles);
        banks.cover(map.id_count());
        for plane in 0..planes.stored {
            let cells = planes.starting_cells(&pattern, plane);
            cells.visit_leaves(meter, |corner, rows| add_leaf(&mut map, &mut banks, plane, corner, rows)).await;
        }

        // Every live cell counts as a change. Making the neighbours that they reach is most of the first waking.
        let ids: Vec<TileId> = (1..map.id_count() as TileId).collect();
        let reaches: Vec<_> = ids.iter().map(|&id| pass::reach_of_cells(&union(banks.present(id)))).collect();
        for (ids, reaches) in ids.chunks(TILES_PER_PIECE).zip(reaches.chunks(TILES_PER_PIECE)) {
            for (&id, &reach) in ids.iter().zip(reaches) {
                map.make_neighbours(id, reach);
            }
            banks.cover(map.id_count());
            meter.spend(ids.len() as Work * cost::leaf::TRANSFER).await;
        }
        let mut edges = Edges::default();
        let mut schedule = Schedule::new(ids, reaches);
        schedule.wake_reached(&mut map, &mut edges, &mut banks, &kernel);
        map.plan_first_sweep();
        map.check()?;
        let look_up_rate = kernel.foreseen_look_up_work(&pattern) as Work;
        Ok(Self { map, banks, schedule, edges, kernel, look_up_rate, export: PieceExport::new(pattern) })
    }

    /// The work of the longest pass, as things stand.
    fn full_pass_work(&self) -> Work {
        let tile_work = tile_work(&self.kernel, self.banks.planes(), HALO);
        self.schedule.awake().len() as Work * tile_work + HALO as Work * self.look_up_rate
    }

    /// Makes sure that each awake tile at an edge knows its ghosts, and counts those tiles.
    fn prepare_edges(&mut self) -> Work {
        if self.map.grid().is_endless() {
            return 0;
        }
        let mut count = 0;
        for &id in self.schedule.awake() {
            if self.map.tile(id).is_at_edge {
                self.edges.prepare(id, &mut self.map);
                count += 1;
            }
        }
        // Ghosts may come from new tiles.
        self.banks.cover(self.map.id_count());
        count
    }

    fn pass(&mut self, request: StepRequest, tallies: &mut Vec<Tally>) -> Stride {
        // What lies beyond an edge is looked up afresh for each generation.
        let edge_tiles = self.prepare_edges();
        let affordable = request.affordable_generations(self.look_up_rate);
        let longest = affordable.min(self.kernel.longest_pass() as Generation) as usize;
        let is_long = self.banks.parity() == 0 && longest >= 2 && edge_tiles == 0;
        let generations = if is_long { longest / 2 * 2 } else { 1 };

        let awake = self.schedule.awake().len();
        let planes = self.banks.planes();
        let mut tile_work = tile_work(&self.kernel, planes, generations);
        if self.map.id_count() * planes.stored > MOST_CACHED {
            tile_work += planes.stored as Work * cost::tiles::CACHE_MISSES;
        }
        let edge_work = edge_tiles * planes.stored as Work * cost::tiles::EDGE;
        let work = cost::tiles::PASS_BASE + awake as Work * tile_work + edge_work;
        let threads = threads_for(work + generations as Work * self.look_up_rate, request.threads);
        if awake > MOST_UNSORTED || threads > 1 {
            self.schedule.sort_awake();
        }

        let (awake, reaches) = self.schedule.start_pass();
        let pass = Pass {
            tiles: self.map.tiles(),
            edges: &self.edges,
            banks: self.banks.start_pass(),
            awake,
            reaches,
            generations,
            counting: request.counting,
        };
        let outcome = pass.run_on(&self.kernel, threads);
        self.look_up_rate = outcome.look_up_work / generations as Work;
        if request.counting != Counting::Nothing {
            for (index, &awake) in outcome.tallies[..generations].iter().enumerate() {
                tallies.push(awake + self.schedule.sleeping_tally(self.banks.parity() + index + 1));
            }
        }
        self.banks.finish_pass(generations);
        self.schedule.wake_reached(&mut self.map, &mut self.edges, &mut self.banks, &self.kernel);
        if self.map.is_due_a_sweep() {
            self.edges.clear();
            self.map.sweep(|id, _| self.schedule.is_empty_and_asleep(id));
        }
        Stride { generations: generations as Generation, work: work + outcome.look_up_work }
    }

    /// Lets generations go by while every tile sleeps.
    fn rest(&mut self, request: StepRequest, tallies: &mut Vec<Tally>) -> Stride {
        let mut stride = Stride { generations: request.generations, work: cost::tiles::REST };
        if request.counting != Counting::Nothing {
            stride.generations = stride.generations.min(MOST_RESTING_TALLIES);
            stride.work *= stride.generations as Work;
            for passed in 1..=stride.generations as usize {
                tallies.push(self.schedule.sleeping_tally(self.banks.parity() + passed));
            }
        }
        self.banks.rest(stride.generations);
        stride
    }

    fn present(&self) -> Present<'_> {
        Present { map: &self.map, banks: &self.banks, schedule: &self.schedule }
    }
}

impl Stepper for Tiles {
    fn kind(&self) -> StepperKind {
        StepperKind::Tiles
    }

    /// Steps up to 8 generations, or all that are wanted if every tile sleeps.
    fn step(&mut self, request: StepRequest, tallies: &mut Vec<Tally>) -> Result<Stride, StepError> {
        self.map.check()?;
        self.export.discard();
        if self.schedule.awake().is_empty() { Ok(self.rest(request, tallies)) } else { Ok(self.pass(request, tallies)) }
    }

    fn useful_threads(&self, on_offer: usize) -> usize {
        threads_for(self.full_pass_work(), on_offer)
    }

    fn cell_count(&self) -> u64 {
        let counted = self.banks.planes().counted;
        let awake = self.schedule.awake().iter().map(|&id| self.banks.present(id));
        let asleep = self.schedule.sleeping_tally(self.banks.parity()).population;
        if counted == 1 {
            asleep + dispatch!(self.kernel.level(), simd => live_cells(simd, awake.map(|planes| &planes[0])))
        } else {
            asleep
                + dispatch!(self.kernel.level(), simd => live_cells(simd, awake.map(|planes| union(&planes[..counted]))))
        }
    }

    fn bounds(&mut self) -> Option<Rect> {
        let tiles = self.present().occupied(0..self.map.id_count());
        let counted = self.banks.planes().counted;
        tiles
            .filter_map(|(place, planes)| {
                bounds_of(rows_of(union(&planes[..counted])).as_flattened(), self.map.rect_of(place).min)
            })
            .reduce(Rect::union)
    }

    fn export(&mut self, budget: &mut Budget) -> Result<Pattern, Paused> {
        self.export.resume(&Present { map: &self.map, banks: &self.banks, schedule: &self.schedule }, budget)
    }

    /// A sum, since the order of the tiles depends on their history.
    fn digest(&self) -> u64 {
        let mut sum = 0u64;
        for (place, planes) in self.present().occupied(0..self.map.id_count()) {
            if planes.iter().any(|cells| *cells != Cells::default()) {
                sum = sum.wrapping_add(stepper::digest(FxBuildHasher.hash_one(place), planes.as_flattened()));
            }
        }
        sum
    }

    fn generations_per_digest(&self) -> Generation {
        let digest_work = (self.map.tile_count() * self.banks.planes().stored) as Work * cost::tiles::DIGEST;
        let pass_work = self.full_pass_work() + 2 * cost::tiles::PASS_BASE;
        (HALO as Work * digest_work / pass_work).into()
    }

    fn tile_count(&self) -> usize {
        self.map.tile_count()
    }

    fn awake_count(&self) -> usize {
        self.schedule.awake().len()
    }

    /// From a sample of the awake tiles. Their spares hold the cells from before the last long pass.
    fn awake_tiles(&self) -> Option<AwakeTiles> {
        let awake = self.schedule.awake();
        let gap = awake.len().div_ceil(MOST_SAMPLED_TILES).max(1);
        let small_tiles = |&id| small_tiles_over_differences(&self.banks.even(id)[0], &self.banks.spare(id)[0]);
        Some(AwakeTiles { large: awake.len(), small: gap * awake.iter().step_by(gap).map(small_tiles).sum::<usize>() })
    }
}

/// The cells of the present generation.
#[derive(Clone, Copy)]
struct Present<'a> {
    map: &'a TileMap,
    banks: &'a Banks,
    schedule: &'a Schedule,
}

impl<'a> Present<'a> {
    /// The places and planes of those of these tiles that may hold any.
    fn occupied(self, ids: Range<usize>) -> impl Iterator<Item = (Point, &'a [Cells])> {
        let parity = self.banks.parity();
        let ids = ids.filter(move |&id| self.schedule.may_hold_cells(id as TileId, parity));
        ids.map(move |id| (self.map.place(id as TileId), self.banks.present(id as TileId)))
    }
}

impl Pieces for Present<'_> {
    fn piece_count(&self) -> usize {
        self.map.id_count().div_ceil(TILES_PER_PIECE)
    }

    fn plane_count(&self) -> usize {
        self.banks.planes().states
    }

    fn add_piece(&self, piece: usize, planes: Range<usize>, builder: &mut PatternBuilder) -> Work {
        let first = piece * TILES_PER_PIECE;
        let ids = first..self.map.id_count().min(first + TILES_PER_PIECE);
        for (place, cells) in self.occupied(ids.clone()) {
            let rows = rows_of(union(&cells[planes.clone()]));
            builder.add_rows(self.map.rect_of(place).min, rows.as_flattened());
        }
        ids.len() as Work * cost::tiles::EXPORT
    }
}

/// The cells that are in any of these planes.
#[inline(always)]
fn union(planes: &[Cells]) -> Cells {
    let mut cells = planes[0];
    for plane in &planes[1..] {
        for (cells, words) in cells.iter_mut().zip(plane) {
            *cells |= words;
        }
    }
    cells
}

fn add_leaf(map: &mut TileMap, banks: &mut Banks, plane: usize, corner: Point, rows: &LeafRows) {
    if map.check().is_err() {
        return;
    }
    for part in map.parts_of_leaf(corner, rows) {
        let id = map.tile_at(part.place);
        banks.cover(map.id_count());
        let cells = banks.starting_cells(id, plane);
        for (y, row) in part.rows() {
            cells[y / 8].0[y % 8] |= row << HALO;
        }
    }
}

/// Without the halo.
fn rows_of(cells: Cells) -> [[u64; 8]; BANDS] {
    cells.map(|words| words.0.map(|row| row >> HALO))
}

fn bounds_of(rows: &[u64], top_left: Point) -> Option<Rect> {
    let top = rows.iter().position(|&row| row != 0)?;
    let bottom = rows.iter().rposition(|&row| row != 0)?;
    let columns = rows.iter().fold(0, |any, row| any | row);
    let first = Point::new(columns.trailing_zeros().into(), top as i128);
    let last = Point::new(columns.ilog2().into(), bottom as i128);
    Some(Rect::spanning(first, last).translated(top_left))
}

/// How many small tiles it takes to cover the cells in which two generations of a tile differ.
fn small_tiles_over_differences(a: &Cells, b: &Cells) -> usize {
    const { assert!(small::HEIGHT == 8) };
    let mut count = 0;
    for (a, b) in a.iter().zip(b) {
        let columns = a.0.iter().zip(b.0).fold(0, |any, (a, b)| any | a ^ b) >> HALO;
        count += (0..SPAN).step_by(small::WIDTH).filter(|left| (columns >> left) as u16 != 0).count();
    }
    count
}
