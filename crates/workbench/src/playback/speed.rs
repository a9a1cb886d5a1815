//! How fast a run goes.

use serde::{Deserialize, Serialize};

use crate::words::grouped;

const RATES: [u32; 13] = [1, 2, 4, 8, 15, 30, 60, 120, 250, 500, 1000, 3000, 10_000];
const LEAPS: [u32; 11] = [10, 12, 14, 16, 20, 24, 30, 40, 50, 64, 80];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Speed {
    PerSecond(u32),
    /// As fast as the machine goes.
    Full,
    /// 2^k generations, thirty times a second.
    Leap(u32),
    Accelerating,
}

impl Default for Speed {
    fn default() -> Self {
        Self::PerSecond(15)
    }
}

impl Speed {
    /// The stops of the speed control, slowest first.
    pub fn ladder() -> Vec<Self> {
        let mut ladder = Vec::from(RATES.map(Self::PerSecond));
        ladder.push(Self::Full);
        ladder.extend(LEAPS.map(Self::Leap));
        ladder.push(Self::Accelerating);
        ladder
    }

    pub fn rung(self) -> usize {
        Self::ladder().iter().position(|&speed| speed == self).unwrap_or(0)
    }

    /// So many stops faster or slower.
    pub fn shifted(self, stops: isize) -> Self {
        let ladder = Self::ladder();
        ladder[self.rung().saturating_add_signed(stops).min(ladder.len() - 1)]
    }

    pub fn label(self) -> String {
        match self {
            Self::PerSecond(rate) => format!("{} gen/s", grouped(rate)),
            Self::Full => "Full speed".into(),
            Self::Leap(log2) => format!("Leaps of 2^{log2}"),
            Self::Accelerating => "Accelerating".into(),
        }
    }
}
