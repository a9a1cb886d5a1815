//! Listens for a period in the counts of successive generations. It only suggests what to test on cells.

use petri_engine::Tally;

/// The steps of the population repeat with this period.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Rhythm {
    Level { period: u64 },
    Rising { period: u64 },
}

impl Rhythm {
    /// The shortest period of the steps between every `stride`th tally, if they go through it at least twice
    /// and the population does not fall.
    pub fn of(tallies: &[Tally], stride: usize) -> Option<Self> {
        let step_count = tallies.len().saturating_sub(1) / stride;
        if step_count == 0 {
            return None;
        }
        let step = |index: usize| {
            let before = tallies[index * stride];
            let after = tallies[(index + 1) * stride];
            Tally {
                population: after.population.wrapping_sub(before.population),
                changes: after.changes.wrapping_sub(before.changes),
            }
        };
        let steps_per_period = shortest_period(step_count, step);
        if 2 * steps_per_period > step_count {
            return None;
        }
        let period = steps_per_period * stride;
        match tallies[period].population.checked_sub(tallies[0].population)? {
            0 => Some(Self::Level { period: period as u64 }),
            _ => Some(Self::Rising { period: period as u64 }),
        }
    }

    pub fn period(self) -> u64 {
        match self {
            Self::Level { period } | Self::Rising { period } => period,
        }
    }
}

/// By Knuth, Morris and Pratt's method. The sequence is not empty.
fn shortest_period<T: PartialEq>(length: usize, item: impl Fn(usize) -> T) -> usize {
    // For each prefix, the longest shorter one that is also its suffix.
    let mut borders = vec![0; length];
    for index in 1..length {
        let mut border = borders[index - 1];
        while border > 0 && item(index) != item(border) {
            border = borders[border - 1];
        }
        borders[index] = if item(index) == item(border) { border + 1 } else { border };
    }
    length - borders[length - 1]
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rhythm(populations: &[u64], stride: usize) -> Option<Rhythm> {
        let tallies: Vec<_> = populations.iter().map(|&population| Tally { population, changes: 0 }).collect();
        Rhythm::of(&tallies, stride)
    }

    #[test]
    fn a_rhythm_is_heard_twice_and_does_not_fall() {
        assert_eq!(rhythm(&[6, 8, 6, 8, 6], 1), Some(Rhythm::Level { period: 2 }));
        assert_eq!(rhythm(&[6, 8, 7, 9, 8], 1), Some(Rhythm::Rising { period: 2 }));
        assert_eq!(rhythm(&[6, 8, 6, 8], 1), None);
        assert_eq!(rhythm(&[9, 8, 7, 6], 1), None);
        assert_eq!(rhythm(&[], 1), None);
    }

    #[test]
    fn a_stride_passes_over_phases_that_swell() {
        assert_eq!(rhythm(&[1, 10, 2, 20, 3], 1), None);
        assert_eq!(rhythm(&[1, 10, 2, 20, 3], 2), Some(Rhythm::Rising { period: 2 }));
    }
}
