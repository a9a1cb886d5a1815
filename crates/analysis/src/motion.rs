//! Whether a pattern comes back to its own shape, when, and where.

use num_integer::Integer;
use petri_engine::{Generation, Pattern, Point, Snapshot, Work};
use serde::{Deserialize, Serialize};

use crate::Lab;

/// How something repeats.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Motion {
    /// The generations after which it has the same shape again. Always even under a rule that strobes.
    pub period: u64,
    /// How far it has moved by then.
    pub shift: Point,
}

impl Motion {
    /// Whether it moves at all.
    pub fn travels(self) -> bool {
        self.shift != Point::ZERO
    }

    /// The speed as Life players write it: `c/4`, `2c/5`, or `(2,1)c/6` for an oblique one.
    pub fn speed(self) -> String {
        let (across, down) = (self.shift.x.unsigned_abs(), self.shift.y.unsigned_abs());
        let divisor = across.gcd(&down).gcd(&self.period.into());
        let (long, short) = (across.max(down) / divisor, across.min(down) / divisor);
        let cells = match (long, short) {
            _ if short != 0 && short != long => format!("({long},{short})"),
            (1, _) => String::new(),
            _ => long.to_string(),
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
}

/// A repeat is tested on cells only if this many tallies repeat with it.
const MATCHING_TALLIES: usize = 4;

impl Lab<'_> {
    /// Finds the shortest period up to `longest`, giving up after `allowance`.
    pub(crate) fn recurrence(&mut self, start: &Snapshot, longest: u64, allowance: Work) -> Option<Motion> {
        let give_up = self.work.saturating_add(allowance);
        let (cells, grid) = (start.pattern.cell_count(), start.world.grid);
        let corner = |pattern: &Pattern| pattern.bounds().map_or(Point::ZERO, |bounds| bounds.min);
        let first_corner = corner(&start.pattern);
        let (mut scout, mut follower) = (self.universe(start.clone()), self.universe(start.clone()));
        let mut tallies = Vec::new();
        for period in (1..=longest as usize).filter(|period| !start.world.rule.strobes() || period % 2 == 0) {
            if tallies.len() < period + MATCHING_TALLIES {
                let target = start.generation + (period + period.min(64) + 8) as Generation;
                self.trace_to(&mut scout, target, &mut tallies)?;
            }
            let population = tallies[period - 1].population;
            if self.work > give_up || (population == 0 && cells > 0) {
                return None;
            }
            if population == cells && tallies[..MATCHING_TALLIES] == tallies[period..][..MATCHING_TALLIES] {
                self.run_to(&mut follower, start.generation + period as Generation)?;
                let now = self.look(&mut follower)?;
                // Only along an endless axis is a moved pattern in the same surroundings.
                let Point { x, y } = corner(&now) - first_corner;
                let shift = Point::new(if grid.width() == 0 { x } else { 0 }, if grid.height() == 0 { y } else { 0 });
                if now == start.pattern.translated(shift) {
                    return Some(Motion { period: period as u64, shift });
                }
            }
        }
        None
    }

    /// The shortest period of a dish that is known to repeat after `multiple` generations.
    pub(crate) fn least_period(&mut self, start: &Snapshot, multiple: u64) -> Option<u64> {
        let (mut period, mut unfactored, mut factor) = (multiple, multiple, 2);
        while unfactored > 1 {
            if factor * factor > unfactored {
                factor = unfactored;
            }
            if unfactored % factor != 0 {
                factor += 1;
                continue;
            }
            unfactored /= factor;
            let shorter = period / factor;
            if (!start.world.rule.strobes() || shorter % 2 == 0) && self.later(start, shorter.into())? == start.pattern
            {
                period = shorter;
            }
        }
        Some(period)
    }
}
