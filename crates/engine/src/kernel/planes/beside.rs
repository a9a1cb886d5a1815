//! Which cells are beside some others, in a rule's own neighbourhood.

use fearless_simd::prelude::*;

use crate::Neighbourhood;
use crate::kernel::{Lanes, outlined};

/// A neighbourhood, as masks that are all ones or all zeros.
#[derive(Clone, Copy)]
pub struct Beside {
    /// North-west and south-east.
    falling_diagonal: u64,
    /// South-west and north-east.
    rising_diagonal: u64,
}

impl Beside {
    pub fn new(neighbourhood: Neighbourhood) -> Self {
        match neighbourhood {
            Neighbourhood::Moore => Self { falling_diagonal: u64::MAX, rising_diagonal: u64::MAX },
            Neighbourhood::Hexagonal => Self { falling_diagonal: u64::MAX, rising_diagonal: 0 },
            Neighbourhood::VonNeumann => Self { falling_diagonal: 0, rising_diagonal: 0 },
        }
    }

    /// The cells of the middle row that have a neighbour among the cells of these three.
    #[inline(always)]
    pub fn cells<S: Simd, V: Lanes<S>>(self, above: V, here: V, below: V) -> V {
        outlined(
            here.token(),
            #[inline(always)]
            || {
                let western = here | (above & self.falling_diagonal) | (below & self.rising_diagonal);
                let eastern = here | (above & self.rising_diagonal) | (below & self.falling_diagonal);
                above | below | western << 1 | eastern >> 1
            },
        )
    }
}
