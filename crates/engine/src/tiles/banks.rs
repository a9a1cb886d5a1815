//! The cells of every tile, in a bank for each parity and a spare. In a bank, each tile's planes lie together.

use super::Cells;
use super::map::TileId;
use crate::Generation;
use crate::kernel::PlaneSet;
use crate::memory::Array;

pub struct Banks {
    by_parity: [Array<Cells>; 2],
    spare: Array<Cells>,
    /// That of the present generation.
    parity: usize,
    starts_odd: bool,
    is_fresh: bool,
    planes: PlaneSet,
    most_tiles: usize,
}

/// What a pass, or one thread's part of it, reads and writes.
pub struct PassBanks<'a> {
    pub planes: PlaneSet,
    pub source: &'a [Cells],
    /// The tile at which `other_parity` and `spare` start.
    pub first_written: usize,
    pub other_parity: &'a mut [Cells],
    pub spare: &'a mut [Cells],
    /// Whether the source is an odd generation.
    pub from_odd: bool,
    /// Until the first pass, the other parity is not the generation before.
    pub is_fresh: bool,
}

impl Banks {
    pub fn new(generation: Generation, planes: PlaneSet, most_tiles: usize) -> Self {
        Self {
            by_parity: Default::default(),
            spare: Array::default(),
            parity: 0,
            starts_odd: generation % 2 == 1,
            is_fresh: true,
            planes,
            most_tiles,
        }
    }

    /// Adds empty tiles, up to this many. It must follow whatever may have added to the map.
    #[inline]
    pub fn cover(&mut self, tiles: usize) {
        let length = tiles * self.planes.stored;
        if length == self.spare.len() {
            return;
        }
        let [first, second] = &mut self.by_parity;
        for bank in [first, second, &mut self.spare] {
            bank.lengthen(length, self.most_tiles * self.planes.stored);
        }
    }

    pub fn parity(&self) -> usize {
        self.parity
    }

    pub fn planes(&self) -> PlaneSet {
        self.planes
    }

    /// Every plane of a tile, in the present generation.
    #[inline(always)]
    pub fn present(&self, id: TileId) -> &[Cells] {
        &self.by_parity[self.parity][self.planes.indices(id as usize, 0..self.planes.stored)]
    }

    /// Every plane of a tile, at parity 0.
    pub fn even(&self, id: TileId) -> &[Cells] {
        &self.by_parity[0][self.planes.indices(id as usize, 0..self.planes.stored)]
    }

    /// Every plane of a tile's spare.
    pub fn spare(&self, id: TileId) -> &[Cells] {
        &self.spare[self.planes.indices(id as usize, 0..self.planes.stored)]
    }

    /// To be filled in before the first pass.
    pub fn starting_cells(&mut self, id: TileId, plane: usize) -> &mut Cells {
        &mut self.by_parity[0][id as usize * self.planes.stored + plane]
    }

    /// Makes a tile right in all three banks, and gives its planes by parity.
    #[inline(always)]
    pub fn put_to_sleep(&mut self, id: TileId) -> [&[Cells]; 2] {
        let planes = self.planes.indices(id as usize, 0..self.planes.stored);
        for index in planes.clone() {
            self.spare[index] = self.by_parity[0][index];
        }
        [&self.by_parity[0][planes.clone()], &self.by_parity[1][planes]]
    }

    pub fn start_pass(&mut self) -> PassBanks<'_> {
        let [first, second] = &mut self.by_parity;
        let (source, other_parity) = if self.parity == 0 { (first, second) } else { (second, first) };
        PassBanks {
            planes: self.planes,
            source,
            first_written: 0,
            other_parity,
            spare: &mut self.spare,
            from_odd: self.starts_odd != (self.parity == 1),
            is_fresh: self.is_fresh,
        }
    }

    pub fn finish_pass(&mut self, generations: usize) {
        if generations == 1 {
            self.parity ^= 1;
        } else {
            std::mem::swap(&mut self.by_parity[0], &mut self.spare);
        }
        self.is_fresh = false;
    }

    /// Lets generations go by while every tile sleeps.
    pub fn rest(&mut self, generations: Generation) {
        self.parity ^= (generations % 2) as usize;
    }
}

impl PassBanks<'_> {
    /// The banks for writing the tiles before this one, and those for writing the rest.
    pub fn split_at(self, id: TileId) -> (Self, Self) {
        let index = (id as usize - self.first_written) * self.planes.stored;
        let (low_other, high_other) = self.other_parity.split_at_mut(index);
        let (low_spare, high_spare) = self.spare.split_at_mut(index);
        let low = Self { other_parity: low_other, spare: low_spare, ..self };
        let high = Self { other_parity: high_other, spare: high_spare, first_written: id as usize, ..self };
        (low, high)
    }
}
