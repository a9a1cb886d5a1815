//! The round numbers that an axis is marked with. A label is never rounded, so no two are the same.

use super::{Axis, Scale};
use crate::words::grouped;

/// A number with more digits than this is shown by its last few.
const MOST_DIGITS: usize = 15;
const LAST_DIGITS: usize = 9;
/// No more than this many are shown before `M` or `e`.
const MOST_LEADING_DIGITS: usize = 4;

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Tick {
    pub value: f64,
    pub label: String,
}

/// `digits` times ten to the `power`.
#[derive(Clone, Copy)]
struct Decimal {
    digits: u128,
    power: i32,
}

impl Decimal {
    /// The least that is 1, 2 or 5 times a power of ten, and no less than `least`.
    fn round_step(least: f64) -> Self {
        let power = least.log10().floor() as i32;
        let steps = [1, 2, 5].map(|digits| Self { digits, power });
        steps.into_iter().find(|step| step.value() >= least).unwrap_or(Self { digits: 1, power: power + 1 })
    }

    fn value(self) -> f64 {
        self.digits as f64 * 10f64.powi(self.power)
    }

    fn whole(self) -> Option<u128> {
        10u128.checked_pow(self.power.try_into().ok()?)?.checked_mul(self.digits)
    }

    fn all_digits(self) -> String {
        let zeros = if self.digits == 0 { 0 } else { self.power.max(0) as usize };
        format!("{}{}", self.digits, "0".repeat(zeros))
    }

    /// Such as `250,000`, `1.5M` or `2e12`, unless that would drop a digit.
    fn short_label(self) -> Option<String> {
        if self.power < 0 {
            return Some((self.digits as f64 / 10f64.powi(-self.power)).to_string());
        }
        let digits = self.all_digits();
        let (whole_digits, ending) = match digits.len() {
            ..=6 => return Some(grouped(digits)),
            length @ 7..=9 => (length - 6, "M".into()),
            length => (1, format!("e{}", length - 1)),
        };
        let (whole, fraction) = digits.split_at(whole_digits);
        let fraction = fraction.trim_end_matches('0');
        let point = if fraction.is_empty() { "" } else { "." };
        (whole.len() + fraction.len() <= MOST_LEADING_DIGITS).then(|| format!("{whole}{point}{fraction}{ending}"))
    }

    fn long_label(self) -> String {
        let digits = self.all_digits();
        if digits.len() <= MOST_DIGITS {
            return grouped(digits);
        }
        // The digits that differ from tick to tick are those just before the step's zeros.
        let leading = self.digits.to_string();
        let last = grouped(&leading[leading.len().saturating_sub(LAST_DIGITS)..]);
        let omission = if leading.len() > LAST_DIGITS { "…" } else { "" };
        if self.power == 0 { format!("{omission}{last}") } else { format!("{omission}{last}e{}", self.power) }
    }
}

impl Axis {
    /// In order, and about `most` at most.
    pub(super) fn ticks(&self, most: usize) -> Vec<Tick> {
        let most = most.max(1);
        let least_step = (self.high - self.low) / most as f64;
        match &self.scale {
            Scale::Named(names) => names
                .iter()
                .enumerate()
                .map(|(place, name)| Tick { value: place as f64, label: name.clone() })
                .collect(),
            Scale::Percent => {
                let ticks = self.even_ticks(least_step).into_iter();
                ticks.map(|tick| Tick { label: tick.label + "%", ..tick }).collect()
            }
            Scale::Logarithmic if self.high >= 10.0 * self.low.max(1.0) => self.logarithmic_ticks(most),
            Scale::Even | Scale::Logarithmic => self.even_ticks(least_step.max(1.0)),
        }
    }

    fn even_ticks(&self, least_step: f64) -> Vec<Tick> {
        let step = Decimal::round_step(least_step);
        let steps_to_origin = step.whole().map_or(0, |step| self.origin / step);
        let remainder = step.whole().map_or(self.origin, |step| self.origin % step) as f64;
        let first = ((self.low + remainder) / step.value()).ceil() as u128;
        let last = ((self.high + remainder) / step.value()).floor() as u128;
        let number = |index: u128| Decimal { digits: (steps_to_origin + index) * step.digits, ..step };
        let are_all_short = (first..=last).all(|index| number(index).short_label().is_some());
        let tick = |index: u128| Tick {
            value: index as f64 * step.value() - remainder,
            label: number(index).short_label().filter(|_| are_all_short).unwrap_or_else(|| number(index).long_label()),
        };
        (first..=last).map(tick).collect()
    }

    /// They count from the origin.
    fn logarithmic_ticks(&self, most: usize) -> Vec<Tick> {
        let lowest_power = self.low.max(1.0).log10().floor() as i32;
        let highest_power = self.high.log10().floor() as i32;
        let powers = (highest_power - lowest_power + 1) as usize;
        let multiples: &[u128] = if 3 * powers <= most { &[1, 2, 5] } else { &[1] };
        let stride = powers.div_ceil(most) as i32;
        let mut numbers = vec![Decimal { digits: 0, power: 0 }];
        for power in (lowest_power..=highest_power).filter(|power| power % stride == 0) {
            numbers.extend(multiples.iter().map(|&digits| Decimal { digits, power }));
        }
        numbers.retain(|number| (self.low..=self.high).contains(&number.value()));
        let sign = if self.origin == 0 { "" } else { "+" };
        let tick =
            |number: Decimal| Some(Tick { value: number.value(), label: format!("{sign}{}", number.short_label()?) });
        numbers.into_iter().filter_map(tick).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn labels(scale: Scale, origin: u128, high: f64, most: usize) -> Vec<String> {
        let axis = Axis { origin, ..Axis::from_zero("", scale, high) };
        axis.ticks(most).into_iter().map(|tick| tick.label).collect()
    }

    #[test]
    fn labels_are_short_where_that_is_exact() {
        assert_eq!(labels(Scale::Even, 0, 1103.0, 3), ["0", "500", "1,000"]);
        assert_eq!(labels(Scale::Even, 0, 1.6e6, 4), ["0", "500,000", "1M", "1.5M"]);
        assert_eq!(labels(Scale::Even, 0, 4.1e60, 3), ["0", "2e60", "4e60"]);
        assert_eq!(labels(Scale::Even, 6_714_003, 30.0, 3), ["6,714,010", "6,714,020", "6,714,030"]);
        assert_eq!(labels(Scale::Percent, 0, 0.35, 4), ["0%", "0.1%", "0.2%", "0.3%"]);
        assert_eq!(labels(Scale::Logarithmic, 0, 2000.0, 5), ["0", "1", "10", "100", "1,000"]);
        assert_eq!(labels(Scale::Logarithmic, 7, 10.0, 9), ["+0", "+1", "+2", "+5", "+10"]);
    }

    #[test]
    fn no_label_repeats_however_narrow_and_late_the_range() {
        for origin in (0..120).map(|bit| (1u128 << bit) - 1) {
            for length in (1..35).map(|power| 3.7 * 10f64.powi(power)) {
                for scale in [Scale::Even, Scale::Logarithmic] {
                    let labels = labels(scale, origin, length, 8);
                    assert!((2..=9).contains(&labels.len()), "{labels:?}");
                    assert!(labels.windows(2).all(|pair| pair[0] != pair[1]), "{labels:?}");
                    assert!(labels.iter().all(|label| label.chars().count() < 20), "{labels:?}");
                }
            }
        }
    }
}
