//! One pass over a dish's columns, under a rule that takes several planes.
//!
//! A piece of a column is stepped as a stack of [`PlaneBlock`]s, eight of its vectors to each.

use fearless_simd::{dispatch, prelude::*};

use super::layout::fill_halo;
use super::pass::Pass;
use crate::kernel::{HALO, Kernel, PlaneBlock, Words, tally_of};
use crate::stepper::{Counting, PassOutcome};

/// Rows stepped together. With their halo they take 9 kB for each plane.
const PIECE_ROWS: usize = 128;

/// Some rows of a column.
#[derive(Clone, Copy)]
struct Piece {
    column: usize,
    top: usize,
    rows: usize,
}

impl Pass<'_> {
    pub fn run_planes(self, kernel: &Kernel) -> PassOutcome {
        dispatch!(kernel.level(), simd => self.step_columns(simd, kernel))
    }

    #[inline(always)]
    fn step_columns<S: Simd>(mut self, simd: S, kernel: &Kernel) -> PassOutcome {
        let layout = self.layout;
        let mut outcome = PassOutcome::default();
        let mut blocks = vec![PlaneBlock::new(layout.planes.stored); blocks_for(PIECE_ROWS.min(layout.band_rows))];
        for column in self.first_column..self.first_column + self.target.len() / layout.vectors_of_all_planes() {
            for top in (0..layout.band_rows).step_by(PIECE_ROWS) {
                let piece = Piece { column, top, rows: PIECE_ROWS.min(layout.band_rows - top) };
                let stack = &mut blocks[..blocks_for(piece.rows)];
                self.load(simd, piece, stack);
                for tally in &mut outcome.tallies[..self.generations] {
                    PlaneBlock::join_stack(stack);
                    for (index, block) in stack.iter_mut().enumerate() {
                        if self.counting == Counting::Nothing {
                            outcome.look_up_work += block.step_in_stack(simd, kernel);
                            continue;
                        }
                        let before = block.union(simd, layout.planes.counted);
                        outcome.look_up_work += block.step_in_stack(simd, kernel);
                        let now = block.union(simd, layout.planes.counted);
                        *tally = *tally + tally_of(simd, self.counting, &before, &now, &self.own_cells(piece, index));
                    }
                }
                self.store(simd, piece, stack);
            }
        }
        for plane in self.target.chunks_exact_mut(layout.column_vectors()) {
            fill_halo(plane, self.halo_copies);
        }
        outcome
    }

    /// Fills a stack with a piece and its halo.
    #[inline(always)]
    fn load<S: Simd>(&self, simd: S, Piece { column, top, rows }: Piece, stack: &mut [PlaneBlock]) {
        let layout = self.layout;
        let west = (column + layout.columns - 1) % layout.columns;
        let east = (column + 1) % layout.columns;
        let width = layout.column_width(column) as u32;
        let west_width = layout.column_width(west) as u32;
        for plane in 0..layout.planes.stored {
            let source = |column: usize| &self.source[layout.plane_start(column, plane) + top..][..rows + 2 * HALO];
            let sources = source(west).iter().zip(source(column)).zip(source(east));
            for (row, ((west, own), east)) in sources.enumerate() {
                let west_halo = west.load(simd) >> (west_width - HALO as u32);
                let east_halo = east.load(simd) << (width + HALO as u32);
                stack[row / 8].vector(plane, row % 8).store(west_halo | own.load(simd) << HALO as u32 | east_halo);
            }
        }
    }

    #[inline(always)]
    fn store<S: Simd>(&mut self, simd: S, Piece { column, top, rows }: Piece, stack: &mut [PlaneBlock]) {
        let layout = self.layout;
        let cells = (1 << layout.column_width(column)) - 1;
        for plane in 0..layout.planes.stored {
            let target = &mut self.target[layout.plane_start(column - self.first_column, plane) + top..];
            for row in HALO..HALO + rows {
                target[row].store(stack[row / 8].vector(plane, row % 8).load(simd) >> HALO as u32 & cells);
            }
        }
    }

    /// The cells of one block of a stack that are the piece's own, and not its halo or the next band's.
    #[inline(always)]
    fn own_cells(&self, Piece { column, top, rows }: Piece, block: usize) -> [Words; 8] {
        let cells = ((1 << self.layout.column_width(column)) - 1) << HALO;
        let mut masks = [Words::default(); 8];
        for (mask, row) in masks.iter_mut().zip(8 * block..) {
            if !(HALO..HALO + rows).contains(&row) {
                continue;
            }
            let is_last = top + row - HALO == self.layout.band_rows - 1;
            *mask = if is_last {
                Words(self.layout.last_row_owners().0.map(|owns| owns & cells))
            } else {
                Words([cells; 8])
            };
        }
        masks
    }
}

fn blocks_for(rows: usize) -> usize {
    (rows + 2 * HALO).div_ceil(8)
}
