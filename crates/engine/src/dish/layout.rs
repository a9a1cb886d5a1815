//! Where each cell of a dish is kept.

use crate::Grid;
use crate::kernel::{HALO, PlaneSet, SPAN, Words};

pub const LANES: usize = 8;

#[derive(Clone, Copy)]
pub struct Layout {
    pub width: usize,
    pub height: usize,
    pub columns: usize,
    /// Rows in a band. Where 8 does not divide the height, some bands end with the next one's first row.
    pub band_rows: usize,
    pub planes: PlaneSet,
}

/// A word of a column.
#[derive(Clone, Copy)]
pub struct Word {
    vector: u32,
    lane: u8,
}

impl Word {
    fn new(vector: usize, lane: usize) -> Self {
        Self { vector: vector as u32, lane: lane as u8 }
    }

    #[inline(always)]
    pub fn within(self, column: &mut [Words]) -> &mut u64 {
        &mut column[self.vector as usize].0[usize::from(self.lane) % LANES]
    }
}

/// A word that holds a row which another word owns.
pub struct HaloCopy {
    copy: Word,
    original: Word,
}

impl Layout {
    pub fn new(grid: Grid, planes: PlaneSet) -> Self {
        let width = grid.width() as usize;
        let height = grid.height() as usize;
        Self { width, height, columns: width.div_ceil(SPAN), band_rows: height.div_ceil(LANES), planes }
    }

    /// Columns share the width evenly, so that none is narrower than a halo.
    pub fn column_start(&self, column: usize) -> usize {
        (column as u64 * self.width as u64 / self.columns as u64) as usize
    }

    pub fn column_width(&self, column: usize) -> usize {
        self.column_start(column + 1) - self.column_start(column)
    }

    /// No column before this one holds cell `x` of a row, or any to its right.
    pub fn first_column_near(&self, x: usize) -> usize {
        (x as u64 * self.columns as u64 / self.width as u64) as usize
    }

    fn band_start(&self, lane: usize) -> usize {
        (lane as u64 * self.height as u64 / LANES as u64) as usize
    }

    /// The rows of a band that the next band does not hold too.
    pub fn own_rows(&self, lane: usize) -> usize {
        self.band_start(lane + 1) - self.band_start(lane)
    }

    /// All ones in the lanes whose last row is their own.
    pub fn last_row_owners(&self) -> Words {
        Words(std::array::from_fn(|lane| if self.own_rows(lane) == self.band_rows { u64::MAX } else { 0 }))
    }

    /// A column's vectors in one plane: its bands, with a halo of rows above and below.
    pub fn column_vectors(&self) -> usize {
        self.band_rows + 2 * HALO
    }

    pub fn vectors_of_all_planes(&self) -> usize {
        self.planes.stored * self.column_vectors()
    }

    /// The first vector of a plane of a column. A column's planes lie together.
    pub fn plane_start(&self, column: usize, plane: usize) -> usize {
        column * self.vectors_of_all_planes() + plane * self.column_vectors()
    }

    /// The word that owns row `y`.
    pub fn owner_of_row(&self, y: usize) -> Word {
        let lane = (1..LANES).filter(|&lane| self.band_start(lane) <= y).count();
        Word::new(HALO + y - self.band_start(lane), lane)
    }

    pub fn halo_copies(&self) -> Vec<HaloCopy> {
        let mut copies = Vec::new();
        for lane in 0..LANES {
            let above = 0..HALO;
            let below = HALO + self.own_rows(lane)..self.column_vectors();
            for vector in above.chain(below) {
                let y = self.band_start(lane) as i64 + vector as i64 - HALO as i64;
                let original = self.owner_of_row(y.rem_euclid(self.height as i64) as usize);
                copies.push(HaloCopy { copy: Word::new(vector, lane), original });
            }
        }
        copies
    }
}

#[inline(always)]
pub fn fill_halo(column: &mut [Words], copies: &[HaloCopy]) {
    for &HaloCopy { copy, original } in copies {
        let row = *original.within(column);
        *copy.within(column) = row;
    }
}
