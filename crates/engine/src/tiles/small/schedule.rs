//! Which small tiles are in the next generation.

use std::ops::Range;

use super::Tile;
use super::patches::{Patches, SmallId, TILES_PER_PATCH, tiles_of};
use super::step::TILES_PER_VECTOR;
use crate::tiles::map::NO_TILE;

/// Each tile of a generation may reach itself and three more.
const MOST_REACHED: usize = 4;

#[derive(Default)]
pub struct Schedule {
    /// The awake tiles, and then room to spare.
    list: Vec<SmallId>,
    length: usize,
    /// For each id, whether it is listed.
    is_awake: Vec<bool>,
    /// Working space for the links that a generation's differences reach, many of them more than once.
    reached: Vec<SmallId>,
    /// Working space for those of them that lead to no patch yet.
    missing: Vec<SmallId>,
    /// Tiles that must be in the generation after the next too.
    postponed: Vec<SmallId>,
}

/// What a generation takes from the schedule.
pub struct Agenda<'a> {
    /// Made up to whole vectors with an empty tile.
    pub awake: &'a [SmallId],
    /// To be cleared for each tile that is stepped.
    pub is_awake: &'a mut [bool],
    /// To be filled in, from the start.
    pub reached: &'a mut [SmallId],
}

impl Schedule {
    pub fn awake(&self) -> &[SmallId] {
        &self.list[..self.length]
    }

    pub fn is_asleep(&self, patch: usize) -> bool {
        !self.is_awake[tiles_of(patch)].iter().fold(false, |any, is_awake| any | is_awake)
    }

    /// How many patches have a tile awake.
    pub fn awake_patches(&self) -> usize {
        let mut is_counted = vec![false; self.is_awake.len() / TILES_PER_PATCH];
        let is_first = |&&id: &&SmallId| !std::mem::replace(&mut is_counted[id as usize / TILES_PER_PATCH], true);
        self.awake().iter().filter(is_first).count()
    }

    /// Wakes all that reads the cells of these patches, as if those had come out of an empty generation.
    pub fn wake_cells(&mut self, patches: &mut Patches, ids: Range<usize>, parity: usize) {
        self.cover(patches);
        for id in ids.flat_map(tiles_of) {
            let cells = patches.bank(parity)[id];
            if cells == Tile::default() {
                continue;
            }
            // Even if it leaves nothing, it must be written over.
            self.postponed.push(id as SmallId);
            for (which, is_reached) in cells.reaches(1 - parity).into_iter().enumerate() {
                if is_reached {
                    let link = patches.links(1 - parity)[id].0[which];
                    self.wake_or_make(link, patches, 1 - parity);
                }
            }
        }
    }

    pub fn start_generation(&mut self) -> Agenda<'_> {
        self.list[self.length..][..TILES_PER_VECTOR].fill(NO_TILE);
        let padded = self.length.next_multiple_of(TILES_PER_VECTOR);
        if self.reached.len() < MOST_REACHED * padded {
            self.reached.resize(MOST_REACHED * padded, NO_TILE);
        }
        Agenda { awake: &self.list[..padded], is_awake: &mut self.is_awake, reached: &mut self.reached }
    }

    /// After a step from this parity, which reached so many links, wakes their tiles and lets the others sleep.
    pub fn finish_generation(&mut self, reached: usize, patches: &mut Patches, parity: usize) {
        self.list_reached(reached);
        while let Some(link) = self.missing.pop().or_else(|| self.postponed.pop()) {
            self.wake_or_make(link, patches, parity);
        }
    }

    /// Which tiles are listed already is unpredictable, so the list is built without branching on it.
    fn list_reached(&mut self, count: usize) {
        let list = &mut self.list[..];
        let is_awake = &mut self.is_awake[..];
        let mut length = 0;
        for &link in &self.reached[..count] {
            let Some(is_awake) = is_awake.get_mut(link as usize) else {
                std::hint::cold_path();
                self.missing.push(link);
                continue;
            };
            list[length] = link;
            length += usize::from(!*is_awake);
            *is_awake = true;
        }
        self.length = length;
    }

    fn wake_or_make(&mut self, link: SmallId, patches: &mut Patches, parity: usize) {
        let id = patches.follow(link, parity);
        self.cover(patches);
        if !std::mem::replace(&mut self.is_awake[id as usize], true) {
            self.list[self.length] = id;
            self.length += 1;
        }
    }

    fn cover(&mut self, patches: &Patches) {
        let tiles = patches.id_count() * TILES_PER_PATCH;
        if self.is_awake.len() < tiles {
            self.is_awake.resize(tiles, false);
            self.list.resize(tiles + TILES_PER_VECTOR, NO_TILE);
        }
    }
}
