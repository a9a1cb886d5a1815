//! One pass over the awake tiles, under a rule that takes several planes.

use fearless_simd::{dispatch, prelude::*};

use super::map::{Reach, TileId};
use super::pass::{OWN_CELLS, Pass, TileCounts, reach_of_difference, store};
use super::{BANDS, MOST_CACHED, union};
use crate::kernel::{Block, Kernel, MOST_STORED_PLANES, PlaneBlock, Vector, tally_of};
use crate::stepper::{Counting, PassOutcome};
use crate::{Tally, Work};

/// How many tiles ahead their cells are fetched.
const PREFETCH_AHEAD: usize = 2;

impl Pass<'_> {
    pub fn run_planes(self, kernel: &Kernel) -> PassOutcome {
        if self.generations == 1 {
            dispatch!(kernel.level(), simd => self.run_planes_short(simd, kernel))
        } else {
            dispatch!(kernel.level(), simd => self.run_planes_long(simd, kernel))
        }
    }

    #[inline(always)]
    fn run_planes_long<S: Simd>(self, simd: S, kernel: &Kernel) -> PassOutcome {
        let planes = self.banks.planes.stored;
        let mut outcome = PassOutcome::default();
        let mut block = PlaneBlock::new(planes);
        let nothing = Block([Vector::splat(simd, 0); 8]);
        let mut earlier = [nothing; MOST_STORED_PLANES];
        for (index, &id) in self.awake.iter().enumerate() {
            if self.tiles.len() * planes > MOST_CACHED
                && let Some(&upcoming) = self.awake.get(index + PREFETCH_AHEAD)
            {
                for plane in 0..planes {
                    self.prefetch(upcoming as usize, planes, plane);
                }
            }
            for plane in 0..planes {
                block.set_plane(plane, Block::from_bands(self.gather(simd, &self.tiles[id as usize], planes, plane)));
            }
            let written = (id as usize - self.banks.first_written) * planes;
            let (first, last_two) = outcome.tallies[..self.generations].split_at_mut(self.generations - 2);

            outcome.look_up_work += self.advance(simd, kernel, &mut block, first);
            for (plane, earlier) in earlier[..planes].iter_mut().enumerate() {
                *earlier = block.plane(simd, plane);
            }
            outcome.look_up_work += self.advance(simd, kernel, &mut block, &mut last_two[..1]);
            for plane in 0..planes {
                store(&mut self.banks.other_parity[written + plane], &block.plane(simd, plane).to_bands());
            }
            outcome.look_up_work += self.advance(simd, kernel, &mut block, &mut last_two[1..]);

            let mut changed = nothing;
            for (plane, earlier) in earlier[..planes].iter().enumerate() {
                let now = block.plane(simd, plane);
                for row in 0..8 {
                    changed.0[row] |= now.0[row] ^ earlier.0[row];
                }
                store(&mut self.banks.spare[written + plane], &now.to_bands());
            }
            self.reaches[index] = reach_of_difference(simd, &changed, &nothing, kernel.longest_pass());
        }
        outcome
    }

    /// Steps a generation for each of the tallies, and adds to them if it is counting.
    #[inline(always)]
    fn advance<S: Simd>(&self, simd: S, kernel: &Kernel, block: &mut PlaneBlock, tallies: &mut [Tally]) -> Work {
        if self.counting == Counting::Nothing {
            return block.advance(kernel, tallies.len());
        }
        let mut work = 0;
        for tally in tallies {
            let before = block.union(simd, self.banks.planes.counted);
            work += block.advance(kernel, 1);
            let now = block.union(simd, self.banks.planes.counted);
            *tally = *tally + tally_of(simd, self.counting, &before, &now, &[OWN_CELLS; 8]);
        }
        work
    }

    #[inline(always)]
    fn run_planes_short<S: Simd>(mut self, simd: S, kernel: &Kernel) -> PassOutcome {
        let planes = self.banks.planes;
        let mut outcome = PassOutcome::default();
        let mut block = PlaneBlock::new(planes.stored);
        for (index, &id) in self.awake.iter().enumerate() {
            for plane in 0..planes.stored {
                block.set_plane(plane, Block::from_bands(self.gather_with_ghosts(simd, id, planes.stored, plane)));
            }
            outcome.look_up_work += block.advance(kernel, 1);
            self.reaches[index] = self.store_planes(simd, id, &block, kernel);
            if self.counting != Counting::Nothing {
                let written = id as usize - self.banks.first_written;
                let now = union(&self.banks.other_parity[planes.indices(written, 0..planes.counted)]);
                let before = union(&self.banks.source[planes.indices(id as usize, 0..planes.counted)]);
                outcome.tallies[0] = outcome.tallies[0] + TileCounts::of(simd, &now, &before).first_tally();
            }
        }
        outcome
    }

    /// Ends a tile's short pass.
    #[inline(always)]
    fn store_planes<S: Simd>(&mut self, simd: S, id: TileId, block: &PlaneBlock, kernel: &Kernel) -> Reach {
        let planes = self.banks.planes.stored;
        let nothing = Block([Vector::splat(simd, 0); 8]);
        let mut changed = nothing.0;
        for plane in 0..planes {
            let changed_here = self.store_next(simd, id, planes, plane, block.plane(simd, plane).to_bands());
            for band in 1..=BANDS {
                changed[band] |= changed_here[band];
            }
        }
        reach_of_difference(simd, &Block::from_bands(changed), &nothing, kernel.longest_pass())
    }
}
