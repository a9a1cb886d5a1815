//! Which tiles are in the next pass, and the counts of those that sleep.

use fearless_simd::dispatch;

use super::banks::Banks;
use super::edges::Edges;
use super::map::{NO_TILE, Reach, TileId, TileMap};
use super::pass::TileCounts;
use crate::Tally;
use crate::kernel::Kernel;

const ASLEEP: u8 = 0;
/// It is 1, so that it can be added to a length.
const AWAKE: u8 = 1;

/// Sorting an awake tile takes about as long as looking at the states of this many.
const STATES_PER_SORTED_TILE: usize = 24;

#[derive(Default)]
pub struct Schedule {
    awake: Vec<TileId>,
    /// How far the changes of each awake tile reached in the pass.
    reaches: Vec<Reach>,
    /// Working space for the tiles of the pass before.
    stepped: Vec<TileId>,
    /// For each id. Ids that were made since the last waking are past the end, and are empty and asleep.
    states: Vec<u8>,
    /// For each id, its share of `asleep`.
    counts: Vec<TileCounts>,
    asleep: Totals,
}

/// The counts of cells that repeat every two generations.
#[derive(Default)]
struct Totals {
    populations: [u64; 2],
    changes: u64,
}

impl Schedule {
    /// As if these tiles had just been stepped, and had changes that reach so far.
    pub fn new(awake: Vec<TileId>, reaches: Vec<Reach>) -> Self {
        Self { awake, reaches, ..Self::default() }
    }

    pub fn awake(&self) -> &[TileId] {
        &self.awake
    }

    /// The sleeping tiles' part of a generation with this parity, which may be past 1.
    pub fn sleeping_tally(&self, parity: usize) -> Tally {
        Tally { population: self.asleep.populations[parity % 2], changes: self.asleep.changes }
    }

    pub fn may_hold_cells(&self, id: TileId, parity: usize) -> bool {
        let id = id as usize;
        id < self.states.len() && (self.states[id] != ASLEEP || self.counts[id].holds_cells[parity])
    }

    pub fn is_empty_and_asleep(&self, id: TileId) -> bool {
        !self.may_hold_cells(id, 0) && !self.may_hold_cells(id, 1)
    }

    /// In order, tiles are read as they lie in memory, and threads can be given separate parts of the banks.
    pub fn sort_awake(&mut self) {
        if self.awake.len() * STATES_PER_SORTED_TILE < self.states.len() {
            self.awake.sort_unstable();
            return;
        }
        // Every id is written, and only an awake one is kept, so the list needs one spare place.
        self.awake.push(NO_TILE);
        let mut length = 0;
        for (&state, id) in self.states.iter().zip(0..) {
            self.awake[length] = id;
            length += usize::from(state);
        }
        self.awake.pop();
    }

    /// The tiles to step, and a place for how far each one's changes reach.
    pub fn start_pass(&mut self) -> (&[TileId], &mut [Reach]) {
        self.reaches.resize(self.awake.len(), 0);
        (&self.awake, &mut self.reaches)
    }

    /// After a pass, wakes the tiles that its changes reach, making any that are missing, and lets the others sleep.
    pub fn wake_reached(&mut self, map: &mut TileMap, edges: &mut Edges, banks: &mut Banks, kernel: &Kernel) {
        std::mem::swap(&mut self.awake, &mut self.stepped);
        let mut across_edges = Vec::new();
        for (&id, &reach) in self.stepped.iter().zip(&self.reaches) {
            map.make_neighbours(id, reach);
            if map.tile(id).is_at_edge && reach != 0 {
                across_edges.extend_from_slice(edges.prepare(id, map).tiles_beyond());
            }
        }
        banks.cover(map.id_count());
        self.states.resize(map.id_count(), ASLEEP);
        self.counts.resize(map.id_count(), TileCounts::default());

        self.list_reached(map, &across_edges);
        for &id in &self.awake {
            self.asleep.subtract(std::mem::take(&mut self.counts[id as usize]));
        }
        self.put_unreached_to_sleep(banks, kernel);
    }

    /// Which tiles wake is unpredictable, so the list is built without branching on it.
    fn list_reached(&mut self, map: &TileMap, across_edges: &[TileId]) {
        let most_awake = (9 * self.stepped.len() + across_edges.len()).min(map.id_count());
        self.awake.resize(most_awake + 1, NO_TILE);
        let awake = &mut self.awake[..];
        let states = &mut self.states[..];
        for &id in &self.stepped {
            states[id as usize] = ASLEEP;
        }
        // It seems to be listed already, so it never is.
        states[NO_TILE as usize] = AWAKE;
        let mut length = 0;
        let mut wake = |id: TileId, new_state: u8| {
            let state = &mut states[id as usize];
            awake[length] = id;
            length += usize::from(new_state & !*state);
            *state |= new_state;
        };
        for (&id, &reach) in self.stepped.iter().zip(&self.reaches) {
            for (direction, &neighbour) in map.tile(id).neighbours.iter().enumerate() {
                wake(neighbour, (reach >> direction) as u8 & AWAKE);
            }
        }
        for &id in across_edges {
            wake(id, AWAKE);
        }
        states[NO_TILE as usize] = ASLEEP;
        self.awake.truncate(length);
    }

    fn put_unreached_to_sleep(&mut self, banks: &mut Banks, kernel: &Kernel) {
        let counted = banks.planes().counted;
        dispatch!(kernel.level(), simd => {
            for &id in &self.stepped {
                if self.states[id as usize] == ASLEEP {
                    let [first, second] = banks.put_to_sleep(id);
                    let counts = TileCounts::of_planes(simd, first, second, counted);
                    self.counts[id as usize] = counts;
                    self.asleep.add(counts);
                }
            }
        });
    }
}

impl Totals {
    #[inline(always)]
    fn add(&mut self, tile: TileCounts) {
        self.populations[0] += u64::from(tile.populations[0]);
        self.populations[1] += u64::from(tile.populations[1]);
        self.changes += u64::from(tile.changes);
    }

    #[inline(always)]
    fn subtract(&mut self, tile: TileCounts) {
        self.populations[0] -= u64::from(tile.populations[0]);
        self.populations[1] -= u64::from(tile.populations[1]);
        self.changes -= u64::from(tile.changes);
    }
}
