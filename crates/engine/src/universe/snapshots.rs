//! Getting the cells out of a stepper, which for millions of them takes a while.

use super::{Holder, Universe};
use crate::resumable::{Budget, Paused, Resumable};
use crate::{Pattern, PatternBuilder, Rect, Snapshot, Work};

/// A snapshot of the dish or the tiles, in the making.
pub enum Draft {
    /// With the next piece to add.
    Gathering(PatternBuilder, usize),
    Assembling(Resumable<Pattern>),
}

impl Draft {
    fn finish(
        &mut self,
        add_piece: impl Fn(usize, &mut PatternBuilder) -> Option<Work>,
        budget: &mut Budget,
    ) -> Result<Pattern, Paused> {
        loop {
            match self {
                Self::Gathering(builder, piece) => {
                    budget.check()?;
                    match add_piece(*piece, builder) {
                        Some(work) => {
                            *piece += 1;
                            budget.spend(work);
                        }
                        None => *self = Self::Assembling(std::mem::take(builder).finish_resumably()),
                    }
                }
                Self::Assembling(assembly) => return assembly.work(budget),
            }
        }
    }
}

impl Universe {
    /// The live cells. Asking again before the next step is free.
    pub fn pattern(&mut self) -> Pattern {
        Budget::unlimited(|budget| self.gather_pattern(budget))
    }

    /// The live cells, if about `budget` is enough to gather them. If not, asking again before the next step carries on.
    pub fn pattern_within(&mut self, budget: Work) -> Option<Pattern> {
        self.gather_pattern(&mut Budget::of(budget)).ok()
    }

    /// The smallest rectangle that holds every live cell. After a long run this is far quicker than the pattern.
    pub fn bounds(&mut self) -> Option<Rect> {
        match &mut self.holder {
            Holder::HashLife(hashlife) => hashlife.bounds(),
            Holder::Tiles(tiles) => tiles.bounds(),
            _ => self.pattern().bounds(),
        }
    }

    /// The present moment.
    pub fn snapshot(&mut self) -> Snapshot {
        Snapshot { pattern: self.pattern(), world: self.world, generation: self.generation }
    }

    pub(super) fn gather_pattern(&mut self, budget: &mut Budget) -> Result<Pattern, Paused> {
        if let Some(pattern) = &self.pattern {
            return Ok(pattern.clone());
        }
        let start = || Draft::Gathering(PatternBuilder::new(self.centre), 0);
        let pattern = match &mut self.holder {
            Holder::Idle(pattern) | Holder::Filling(pattern, _) => pattern.clone(),
            Holder::Dish(dish) => {
                self.draft.get_or_insert_with(start).finish(|piece, cells| dish.add_piece(piece, cells), budget)?
            }
            Holder::Tiles(tiles) => {
                self.draft.get_or_insert_with(start).finish(|piece, cells| tiles.add_piece(piece, cells), budget)?
            }
            Holder::HashLife(hashlife) => hashlife.pattern(budget)?,
        };
        self.draft = None;
        Ok(self.pattern.insert(pattern).clone())
    }
}
