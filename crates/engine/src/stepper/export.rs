//! Getting the cells out of a stepper that keeps them in rows, which for millions of them takes a while.

use std::ops::Range;

use crate::resumable::{Budget, Paused, Resumable};
use crate::{Pattern, PatternBuilder, Point, Work};

/// Cells that can be read a piece at a time.
pub trait Pieces {
    fn piece_count(&self) -> usize;

    /// How many planes the states take.
    fn plane_count(&self) -> usize;

    /// Adds the cells that are in any of these planes, and returns the work done.
    fn add_piece(&self, piece: usize, planes: Range<usize>, builder: &mut PatternBuilder) -> Work;
}

/// The pattern of a stepper's present generation, as far as it has been made.
pub struct PieceExport {
    centre: Point,
    /// Those of the last pattern, which the next will be like.
    leaves: usize,
    /// The planes that are finished. They are made one by one, and then the tree of all their cells.
    planes: Vec<Pattern>,
    progress: Progress,
}

enum Progress {
    NotStarted,
    Gathering { builder: PatternBuilder, next_piece: usize },
    Assembling(Resumable<Pattern>),
    Done(Pattern),
}

impl PieceExport {
    /// For a stepper that was filled with this pattern.
    pub fn new(pattern: Pattern) -> Self {
        let leaves = pattern.leaf_count() as usize;
        Self { centre: pattern.centre(), leaves, planes: Vec::new(), progress: Progress::Done(pattern) }
    }

    /// Must be called whenever the cells change.
    pub fn discard(&mut self) {
        self.planes.clear();
        self.progress = Progress::NotStarted;
    }

    pub fn resume(&mut self, cells: &impl Pieces, budget: &mut Budget) -> Result<Pattern, Paused> {
        let plane_count = cells.plane_count();
        loop {
            let plane = self.planes.len();
            let is_last_tree = plane_count == 1 || plane == plane_count;
            let planes = if is_last_tree { 0..plane_count } else { plane..plane + 1 };
            self.progress = match &mut self.progress {
                Progress::NotStarted => {
                    let builder = PatternBuilder::with_capacity(self.centre, self.leaves + self.leaves / 8);
                    Progress::Gathering { builder, next_piece: 0 }
                }
                Progress::Gathering { builder, next_piece } => {
                    budget.check()?;
                    while *next_piece < cells.piece_count() {
                        budget.spend(cells.add_piece(*next_piece, planes.clone(), builder));
                        *next_piece += 1;
                        budget.check()?;
                    }
                    Progress::Assembling(std::mem::take(builder).finish_resumably())
                }
                Progress::Assembling(assembly) if is_last_tree => {
                    let pattern = assembly.resume(budget)?.with_planes(std::mem::take(&mut self.planes));
                    self.leaves = pattern.leaf_count() as usize;
                    Progress::Done(pattern)
                }
                Progress::Assembling(assembly) => {
                    self.planes.push(assembly.resume(budget)?);
                    Progress::NotStarted
                }
                Progress::Done(pattern) => return Ok(pattern.clone()),
            };
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A diagonal line, one cell to a piece.
    struct Diagonal(usize);

    impl Pieces for Diagonal {
        fn piece_count(&self) -> usize {
            self.0
        }

        fn plane_count(&self) -> usize {
            1
        }

        fn add_piece(&self, piece: usize, _: Range<usize>, builder: &mut PatternBuilder) -> Work {
            builder.add_run(Point::diagonal(piece as i128), 1);
            10
        }
    }

    #[test]
    fn a_paused_export_carries_on_unless_the_cells_change() {
        let mut export = PieceExport::new(Pattern::default());
        export.discard();
        assert_eq!(export.resume(&Diagonal(9), &mut Budget::of(50)), Err(Paused));

        export.discard();
        assert_eq!(export.resume(&Diagonal(3), &mut Budget::of(20)), Err(Paused));
        let pattern = Budget::unlimited(|budget| export.resume(&Diagonal(3), budget));
        assert_eq!(pattern, Pattern::from_picture("o.. .o. ..o"));

        let mut budget = Budget::of(1);
        assert_eq!(export.resume(&Diagonal(3), &mut budget), Ok(pattern));
        assert_eq!(budget.spent(), 0);
    }
}
