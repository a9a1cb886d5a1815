//! Which planes a stepper keeps.

use std::ops::Range;

use super::Logic;
use crate::Pattern;
use crate::kernel::Kernel;

/// The planes that hold a pattern for all of its future:
///
/// ```text
/// plane   0 1 2 3
///         ├─┤       counted: a population is the cells in any of these
///         ├───┤     states: one for each bit
///         ├─────┤   stored: a rule table adds one, for the cells that have just changed
/// ```
#[derive(Clone, Copy, PartialEq)]
pub struct PlaneSet {
    pub counted: usize,
    pub states: usize,
    pub stored: usize,
}

impl PlaneSet {
    pub const TWO_STATE: Self = Self { counted: 1, states: 1, stored: 1 };

    pub fn new(kernel: &Kernel, pattern: &Pattern) -> Self {
        let states = kernel.planes_for(pattern);
        match kernel.logic {
            Logic::TwoState => Self::TWO_STATE,
            Logic::History(_) => Self { counted: 1, states, stored: states },
            Logic::Generations { .. } => Self { counted: states, states, stored: states },
            Logic::Table(_) => Self { counted: states, states, stored: states + 1 },
        }
    }

    /// What a stored plane starts with. Every cell counts as having just changed.
    pub fn starting_cells(self, pattern: &Pattern, plane: usize) -> Pattern {
        if plane < self.states { pattern.plane(plane) } else { pattern.occupied() }
    }

    /// Where some planes of one item are, in a list that has all the planes of each item together.
    #[inline(always)]
    pub fn indices(self, item: usize, planes: Range<usize>) -> Range<usize> {
        item * self.stored + planes.start..item * self.stored + planes.end
    }
}
