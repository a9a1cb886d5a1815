//! The middle of some figures, and their spread.

/// A box plot's notch reaches this many interquartile ranges, over the root of the count, to each side of the median.
const NOTCH: f64 = 1.58;

/// The figures that a quarter, a half and three quarters of some figures lie below.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Quartiles {
    /// The first quartile.
    pub lower: f64,
    /// The second.
    pub median: f64,
    /// The third.
    pub upper: f64,
    count: usize,
}

impl Quartiles {
    /// As a spreadsheet's `QUARTILE` finds them. `None` if there are no figures.
    pub fn of(figures: impl IntoIterator<Item = f64>) -> Option<Self> {
        let mut figures: Vec<_> = figures.into_iter().collect();
        figures.sort_unstable_by(f64::total_cmp);
        let last = figures.len().checked_sub(1)?;
        let at = |share: f64| {
            let place = share * last as f64;
            let below = figures[place.floor() as usize];
            below + place.fract() * (figures[place.ceil() as usize] - below)
        };
        Some(Self { lower: at(0.25), median: at(0.5), upper: at(0.75), count: figures.len() })
    }

    /// Whether chance could well account for the gap between the medians: their notches overlap.
    pub fn is_close_to(&self, other: &Self) -> bool {
        (self.median - other.median).abs() <= self.notch() + other.notch()
    }

    fn notch(&self) -> f64 {
        NOTCH * (self.upper - self.lower) / (self.count as f64).sqrt()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quartiles_lie_between_the_figures_on_each_side() {
        let three =
            |figures: &[f64]| Quartiles::of(figures.to_vec()).map(|found| [found.lower, found.median, found.upper]);
        assert_eq!(three(&[]), None);
        assert_eq!(three(&[7.0]), Some([7.0; 3]));
        assert_eq!(three(&[10.0, 1.0, 4.0, 2.0]), Some([1.75, 3.0, 5.5]));
    }

    #[test]
    fn more_figures_tell_apart_what_few_cannot() {
        let spread = |from: u32, copies: usize| {
            Quartiles::of((from..from + 10).map(f64::from).cycle().take(10 * copies)).unwrap()
        };
        assert!(spread(0, 1).is_close_to(&spread(2, 1)));
        assert!(!spread(0, 100).is_close_to(&spread(2, 100)));
    }
}
