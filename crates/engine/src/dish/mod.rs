//! The dense stepper, for a plain torus that is busy all over.
//!
//! The dish is cut into columns of up to 48 cells, so that a row of one fits in a word with a halo of 8 on each
//! side. Each column is cut into 8 bands, one to a vector lane:
//!
//! ```text
//!            column 0   column 1   ..
//! lane 0   | vector 0 | vector 0 |        rows 0, 1, ..
//!          | vector 1 | vector 1 |
//! lane 1   | vector 0 | vector 0 |        rows height/8, height/8 + 1, ..
//!          | vector 1 | vector 1 |
//! ```
//!
//! No neighbour is ever in another lane. A pass takes a piece of a column, with its halo, into the first-level
//! cache and steps it 8 generations there, so memory is crossed and threads meet only once in 8 generations.

mod bank;
mod layout;
mod pass;

use crate::kernel::{HALO, Kernel, Words};
use crate::resumable::{Budget, Meter, Paused, Resumable};
use crate::stepper::{
    self, Conditions, Counting, Estimate, Filling, PieceExport, StepRequest, Stepper, StepperFactory, Stride,
};
use crate::threads::threads_for;
use crate::{Generation, Grid, Pattern, Rect, StepError, StepperKind, Tally, Topology, Work, cost};
use bank::Bank;
use layout::{HaloCopy, Layout};
use pass::Pass;

pub struct DishFactory;

impl StepperFactory for DishFactory {
    fn kind(&self) -> StepperKind {
        StepperKind::Dish
    }

    fn can_run(&self, conditions: &Conditions) -> bool {
        let grid = conditions.world.grid;
        let is_plain_torus = grid.topology() == Topology::Torus && grid.is_finite();
        is_plain_torus && grid.width() as usize >= HALO && bytes_for(grid) <= conditions.memory_bytes as u64
    }

    fn can_count(&self) -> bool {
        true
    }

    fn estimate(&self, _: &Pattern, conditions: &Conditions) -> Option<Estimate> {
        let grid = conditions.world.grid;
        let work_per_generation = full_pass_work(Layout::new(grid), &conditions.kernel) / HALO as Work;
        Some(Estimate { bytes: bytes_for(grid), work_per_generation: work_per_generation as f64 })
    }

    fn fill(&self, pattern: Pattern, generation: Generation, conditions: Conditions) -> Filling {
        Resumable::new(|meter| async move {
            let dish = Dish::new(pattern, generation, conditions, &meter).await;
            Ok(Box::new(dish) as Box<dyn Stepper>)
        })
    }
}

/// The memory of both banks.
fn bytes_for(grid: Grid) -> u64 {
    let layout = Layout::new(grid);
    let vectors = layout.columns as u64 * layout.column_vectors() as u64;
    vectors.saturating_mul(2 * size_of::<Words>() as u64)
}

fn full_pass_work(layout: Layout, kernel: &Kernel) -> Work {
    cost::dish::full_pass(layout.columns, layout.band_rows, kernel.block_work())
}

struct Dish {
    layout: Layout,
    halo_copies: Vec<HaloCopy>,
    cells: Bank,
    /// What the next pass writes.
    spare: Bank,
    kernel: Kernel,
    is_odd: bool,
    export: PieceExport,
}

impl Dish {
    async fn new(pattern: Pattern, generation: Generation, conditions: Conditions, meter: &Meter) -> Self {
        let grid = conditions.world.grid;
        let layout = Layout::new(grid);
        let halo_copies = layout.halo_copies();
        let mut cells = Bank::empty(grid, meter).await;
        let spare = Bank::empty(grid, meter).await;
        cells.add_pattern(&pattern, &halo_copies, meter).await;
        Self {
            layout,
            halo_copies,
            cells,
            spare,
            kernel: conditions.kernel,
            is_odd: generation % 2 == 1,
            export: PieceExport::new(pattern),
        }
    }
}

impl Stepper for Dish {
    fn kind(&self) -> StepperKind {
        StepperKind::Dish
    }

    /// Steps up to 8 generations.
    fn step(&mut self, request: StepRequest, tallies: &mut Vec<Tally>) -> Result<Stride, StepError> {
        let generations = request.generations.min(HALO as Generation) as usize;
        let work = cost::dish::pass(full_pass_work(self.layout, &self.kernel), generations);
        let pass = Pass {
            layout: &self.layout,
            halo_copies: &self.halo_copies,
            source: self.cells.vectors(),
            target: self.spare.vectors_mut(),
            first_column: 0,
            generations,
            from_odd: self.is_odd,
            counting: request.counting,
        };
        let counted = pass.run_on(&self.kernel, threads_for(work, request.threads));
        if request.counting != Counting::Nothing {
            tallies.extend_from_slice(&counted[..generations]);
        }
        std::mem::swap(&mut self.cells, &mut self.spare);
        self.is_odd ^= generations % 2 == 1;
        self.export.discard();
        Ok(Stride { generations: generations as Generation, work })
    }

    fn useful_threads(&self, on_offer: usize) -> usize {
        threads_for(full_pass_work(self.layout, &self.kernel), on_offer)
    }

    fn cell_count(&self) -> u64 {
        self.cells.cell_count(&self.kernel)
    }

    fn bounds(&mut self) -> Option<Rect> {
        Budget::unlimited(|budget| self.export(budget)).bounds()
    }

    fn export(&mut self, budget: &mut Budget) -> Result<Pattern, Paused> {
        self.export.resume(&self.cells, budget)
    }

    fn digest(&self) -> u64 {
        stepper::digest(0, self.cells.vectors())
    }
}
