//! Which tiles are in the next pass, and what becomes of the others.

use fearless_simd::dispatch;

use super::{Reach, TileId, Tiles, offset, pass};
use crate::StepError;

impl Tiles {
    /// In order, tiles are read as they lie in memory, and threads can be given separate parts of the banks.
    pub(super) fn sort_awake(&mut self) {
        if self.awake.len() * 24 < self.tiles.len() {
            return self.awake.sort_unstable();
        }
        let mut length = 0;
        self.awake.push(0);
        for (&state, id) in self.wakefulness.iter().zip(0..) {
            self.awake[length] = id;
            length += usize::from(state & 1);
        }
        self.awake.pop();
    }

    /// Makes the tiles that a change reaches, where there are none.
    #[inline(always)]
    pub(super) fn make_neighbours(&mut self, id: TileId, reach: Reach) {
        let missing = reach & !self.tiles[id as usize].settled_neighbours;
        if missing != 0 {
            for direction in (0..9).filter(|direction| missing >> direction & 1 == 1) {
                self.tile_at(self.places[id as usize] + offset(direction));
            }
        }
    }

    /// Lists the tiles that the changes in `stepped` reach, and lets the others sleep.
    pub(super) fn wake_neighbours(&mut self) {
        let (stepped, reaches) = (std::mem::take(&mut self.stepped), std::mem::take(&mut self.reaches));
        let mut across_edges = Vec::new();
        for (&id, &reach) in stepped.iter().zip(&reaches) {
            self.wakefulness[id as usize] = 2;
            self.make_neighbours(id, reach);
            if self.tiles[id as usize].is_at_edge && reach != 0 {
                across_edges.extend_from_slice(&self.edge(id).tiles_beyond);
            }
        }
        // Which tiles wake is unpredictable, so the list is built without branching on it.
        self.awake.resize((9 * stepped.len() + across_edges.len()).min(self.tiles.len()) + 1, 0);
        self.wakefulness[0] = 1;
        let (awake, wakefulness, mut length) = (&mut self.awake[..], &mut self.wakefulness[..], 0);
        let mut wake = |id: TileId, is_reached: u8| {
            let state = &mut wakefulness[id as usize];
            awake[length] = id;
            length += usize::from(is_reached & !*state);
            *state |= is_reached;
        };
        for (&id, &reach) in stepped.iter().zip(&reaches) {
            for (direction, &neighbour) in self.tiles[id as usize].neighbours.iter().enumerate() {
                wake(neighbour, (reach >> direction & 1) as u8);
            }
        }
        across_edges.into_iter().for_each(|id| wake(id, 1));
        self.awake.truncate(length);
        self.wakefulness[0] = 0;

        for &id in &self.awake {
            self.asleep.subtract(std::mem::take(&mut self.tiles[id as usize].counts));
        }
        dispatch!(self.kernel.level(), simd => {
            for &id in &stepped {
                let id = id as usize;
                self.wakefulness[id] &= 1;
                if self.wakefulness[id] == 0 {
                    self.spare[id] = self.phases[0][id];
                    self.tiles[id].counts = pass::count(simd, &self.phases[0][id], &self.phases[1][id]);
                    self.asleep.add(self.tiles[id].counts);
                }
            }
        });
        (self.stepped, self.reaches) = (stepped, reaches);
    }

    /// Frees the tiles that are empty and asleep, such as those in a glider's wake.
    pub(super) fn sweep(&mut self) {
        self.edges.clear();
        self.by_place.retain(|_, &mut id| {
            let tile = self.tiles[id as usize];
            let is_needed = self.wakefulness[id as usize] != 0 || tile.counts.populations != [0, 0];
            if !is_needed {
                for (direction, neighbour) in tile.neighbours.into_iter().enumerate() {
                    self.tiles[neighbour as usize].neighbours[8 - direction] = 0;
                    self.tiles[neighbour as usize].settled_neighbours &= !(1 << (8 - direction));
                }
                self.free.push(id);
            }
            is_needed
        });
        self.sweep_at = self.by_place.len() * 3 / 2 + 64;
        if self.fault == Some(StepError::OutOfMemory) && self.free.len() > self.most_tiles / 8 {
            self.fault = None;
        }
    }
}
