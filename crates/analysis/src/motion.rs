//! How something repeats: its period, and how far it moves.

use num_integer::Integer;
use petri_engine::Point;
use serde::{Deserialize, Serialize};

/// How something repeats.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Motion {
    /// The generations after which it has the same shape again. Always even under a rule that strobes.
    pub period: u64,
    /// How far it has moved by then.
    pub shift: Point,
}

impl Motion {
    pub(crate) fn in_place(period: u64) -> Self {
        Self { period, shift: Point::ZERO }
    }

    /// Whether it moves at all.
    pub fn travels(self) -> bool {
        self.shift != Point::ZERO
    }

    /// The speed as Life players write it: `c/4`, `2c/5`, or `(2,1)c/6` for an oblique one.
    pub fn speed(self) -> String {
        let across = self.shift.x.unsigned_abs();
        let down = self.shift.y.unsigned_abs();
        let divisor = across.gcd(&down).gcd(&self.period.into());
        let long = across.max(down) / divisor;
        let short = across.min(down) / divisor;
        let cells = if short != 0 && short != long {
            format!("({long},{short})")
        } else if long == 1 {
            String::new()
        } else {
            long.to_string()
        };
        match u128::from(self.period) / divisor {
            1 => format!("{cells}c"),
            generations => format!("{cells}c/{generations}"),
        }
    }

    /// `orthogonally`, `diagonally` or `obliquely`.
    pub fn direction(self) -> &'static str {
        match self.shift {
            Point { x: 0, .. } | Point { y: 0, .. } => "orthogonally",
            Point { x, y } if x.abs() == y.abs() => "diagonally",
            _ => "obliquely",
        }
    }

    /// The direction in which this moves as seen from `other`, and zero if they keep pace.
    pub(crate) fn relative_to(self, other: Self) -> Point {
        self.shift * other.period.into() - other.shift * self.period.into()
    }

    pub(crate) fn keeps_pace_with(self, other: Self) -> bool {
        self.relative_to(other) == Point::ZERO
    }

    /// How far it moves in some generations, if they are whole periods.
    pub(crate) fn shift_over(self, generations: u64) -> Option<Point> {
        generations.is_multiple_of(self.period).then(|| self.shift * (generations / self.period).into())
    }

    /// How far something that moves evenly with it has got after some generations, rounded down.
    pub fn glide(self, generations: u64) -> Point {
        let Point { x, y } = self.shift * generations.into();
        Point::new(x.div_euclid(self.period.into()), y.div_euclid(self.period.into()))
    }

    /// The motion that gives this one when repeated so many times, if there is one.
    pub(crate) fn divided_by(self, times: u64) -> Option<Self> {
        let shift = Point::new(self.shift.x / i128::from(times), self.shift.y / i128::from(times));
        let is_exact = self.period.is_multiple_of(times) && shift * times.into() == self.shift;
        is_exact.then_some(Self { period: self.period / times, shift })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn motion(period: u64, x: i128, y: i128) -> Motion {
        Motion { period, shift: Point::new(x, y) }
    }

    #[test]
    fn speeds_are_in_lowest_terms() {
        assert_eq!(motion(4, -2, 0).speed(), "c/2");
        assert_eq!(motion(5, 0, 2).speed(), "2c/5");
        assert_eq!(motion(12, 2, -4).speed(), "(2,1)c/6");
        assert_eq!(motion(1, 1, 0).speed(), "c");
    }

    #[test]
    fn only_whole_periods_are_multiplied_and_divided() {
        assert_eq!(motion(4, 1, 1).shift_over(60), Some(Point::diagonal(15)));
        assert_eq!(motion(4, 1, 1).shift_over(30), None);
        assert_eq!(motion(8, 2, -2).divided_by(2), Some(motion(4, 1, -1)));
        assert_eq!(motion(8, 2, -2).divided_by(4), None);
    }
}
