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
//!
//! With more states than two, each column is there once for each plane.

mod bank;
mod layout;
mod pass;
mod plane_pass;

use crate::kernel::{HALO, Kernel, Words};
use crate::resumable::{Budget, Meter, Paused, Resumable};
use crate::stepper::{
    self, Conditions, Counting, Estimate, Filling, PieceExport, StepRequest, Stepper, StepperFactory, Stride,
};
use crate::threads::threads_for;
use crate::{Generation, Pattern, Rect, StepError, StepperKind, Tally, Topology, Work, cost};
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
        is_plain_torus
            && conditions.world.rule.wide().is_none()
            && grid.width() as usize >= HALO
            && bytes_for(Layout::new(grid, conditions.planes)) <= conditions.memory_bytes as u64
    }

    fn can_count(&self) -> bool {
        true
    }

    fn estimate(&self, pattern: &Pattern, conditions: &Conditions) -> Option<Estimate> {
        let layout = Layout::new(conditions.world.grid, conditions.planes);
        let work_per_generation = full_pass_work(layout, &conditions.kernel) / HALO as Work;
        let look_up_work = conditions.kernel.foreseen_look_up_work(pattern) * cost::dish::overlap(layout.band_rows);
        Some(Estimate { bytes: bytes_for(layout), work_per_generation: work_per_generation as f64 + look_up_work })
    }

    fn fill(&self, pattern: Pattern, generation: Generation, conditions: Conditions) -> Filling {
        Resumable::new(|meter| async move {
            let dish = Dish::new(pattern, generation, conditions, &meter).await;
            Ok(Box::new(dish) as Box<dyn Stepper>)
        })
    }
}

/// The memory of both banks.
fn bytes_for(layout: Layout) -> u64 {
    let vectors = layout.columns as u64 * layout.vectors_of_all_planes() as u64;
    vectors.saturating_mul(2 * size_of::<Words>() as u64)
}

fn full_pass_work(layout: Layout, kernel: &Kernel) -> Work {
    cost::dish::full_pass(layout.columns, layout.band_rows, kernel.plane_block_work(layout.planes.stored))
}

struct Dish {
    layout: Layout,
    halo_copies: Vec<HaloCopy>,
    cells: Bank,
    /// What the next pass writes.
    spare: Bank,
    kernel: Kernel,
    is_odd: bool,
    /// The work of a generation's look-ups in the last pass.
    look_up_rate: Work,
    export: PieceExport,
}

impl Dish {
    async fn new(pattern: Pattern, generation: Generation, conditions: Conditions, meter: &Meter) -> Self {
        let grid = conditions.world.grid;
        let layout = Layout::new(grid, conditions.planes);
        let halo_copies = layout.halo_copies();
        let mut cells = Bank::empty(layout, grid, meter).await;
        let spare = Bank::empty(layout, grid, meter).await;
        cells.add_pattern(&pattern, &halo_copies, meter).await;
        Self {
            layout,
            halo_copies,
            cells,
            spare,
            look_up_rate: conditions.kernel.foreseen_look_up_work(&pattern) as Work,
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
        let generations = request.affordable_generations(self.look_up_rate).min(HALO as Generation) as usize;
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
        let threads = threads_for(work + generations as Work * self.look_up_rate, request.threads);
        let outcome = pass.run_on(&self.kernel, threads);
        self.look_up_rate = outcome.look_up_work / generations as Work;
        if request.counting != Counting::Nothing {
            tallies.extend_from_slice(&outcome.tallies[..generations]);
        }
        std::mem::swap(&mut self.cells, &mut self.spare);
        self.is_odd ^= generations % 2 == 1;
        self.export.discard();
        Ok(Stride { generations: generations as Generation, work: work + outcome.look_up_work })
    }

    fn useful_threads(&self, on_offer: usize) -> usize {
        threads_for(full_pass_work(self.layout, &self.kernel) + HALO as Work * self.look_up_rate, on_offer)
    }

    fn cell_count(&self) -> u64 {
        self.cells.cell_count(&self.kernel)
    }

    fn bounds(&mut self) -> Option<Rect> {
        let pattern = Budget::unlimited(|budget| self.export(budget));
        if self.layout.planes.counted == 1 { pattern.plane(0).bounds() } else { pattern.bounds() }
    }

    fn export(&mut self, budget: &mut Budget) -> Result<Pattern, Paused> {
        self.export.resume(&self.cells, budget)
    }

    fn digest(&self) -> u64 {
        stepper::digest(0, self.cells.vectors())
    }
}
