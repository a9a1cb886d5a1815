//! The verdict on a pattern.

use num_bigint::BigUint;
use num_integer::Integer;
use num_traits::ToPrimitive;
use petri_engine::{Generation, Point, Population, Snapshot};
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use crate::lifespan::Cohort;
use crate::objects::Object;
use crate::settle::{Proof, Run};
use crate::{Lab, Motion};

/// How many generations ahead to look, unless told otherwise.
pub const DEFAULT_LIMIT: Generation = 1_000_000;

/// What a pattern does in the end.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Verdict {
    /// No cell is left.
    Dies,
    /// It no longer changes.
    Still,
    /// It repeats in place. Many oscillators together can have a period of any size.
    Oscillates {
        /// The shortest period.
        period: BigUint,
    },
    /// It repeats, displaced.
    Travels(Motion),
    /// It settles, and spaceships leave for ever.
    Escapes {
        /// How many.
        spaceships: usize,
    },
    /// It is a gun or, if this motion travels, a puffer, and its output cannot come back to stop it.
    Grows(Motion),
    /// None of the others could be proved.
    Undecided(Growth),
}

/// How the population behaved towards the end of an undecided run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Growth {
    /// No clear rise.
    Level,
    /// Roughly in step with time.
    Linear,
    /// Clearly faster than that.
    Faster,
}

/// A verdict, and the moment from which it holds.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fate {
    /// What becomes of the pattern.
    pub verdict: Verdict,
    /// The first generation from which the verdict holds. For growth, that from which the population gains the same
    /// in every period; if undecided, the last one looked at.
    pub generation: Generation,
    /// The population then.
    pub population: Population,
    /// For a still life, oscillator or spaceship.
    pub apgcode: Option<String>,
}

impl Fate {
    /// How the whole pattern repeats, if it does.
    pub fn motion(&self) -> Option<Motion> {
        match &self.verdict {
            Verdict::Still => Some(Motion { period: 1, shift: Point::ZERO }),
            Verdict::Oscillates { period } => Some(Motion { period: period.to_u64()?, shift: Point::ZERO }),
            Verdict::Travels(motion) => Some(*motion),
            _ => None,
        }
    }

    /// Whether nothing new happens from [`Fate::generation`] on.
    pub fn settles(&self) -> bool {
        !matches!(self.verdict, Verdict::Grows(_) | Verdict::Undecided(_))
    }
}

impl Lab<'_> {
    /// Looks up to `limit` generations ahead. Also returns the last moment looked at, which for a pattern that
    /// settles is its ash, with the spaceships well clear.
    ///
    /// A pattern that grows quickly is given up sooner, after work in proportion to the limit.
    pub fn fate(&mut self, start: &Snapshot, limit: Generation) -> (Fate, Snapshot) {
        assert_eq!(start.world.rule, self.rule, "a lab studies one rule");
        let run = self.settle(start, limit, 0);
        let fate = self.conclude(&run).unwrap_or_else(|| Fate {
            verdict: Verdict::Undecided(growth(&run)),
            generation: run.end.generation,
            population: run.end.pattern.population(),
            apgcode: None,
        });
        (fate, run.end)
    }

    pub(crate) fn conclude(&mut self, run: &Run) -> Option<Fate> {
        let (verdict, first) = match run.proof.as_ref()? {
            Proof::Grows { source, period } => (Verdict::Grows(*source), self.first_steady_growth(run, *period)?),
            Proof::Repeats(motion) => {
                let whole = [Cohort { at_end: run.end.clone(), motion: *motion }];
                (repetition(&whole, &run.end)?, self.first_settled(run, &whole)?)
            }
            Proof::Objects(objects) => {
                let cohorts = cohorts(objects, &run.end);
                let verdict = repetition(&cohorts, &run.end).unwrap_or_else(|| {
                    let ships = objects.iter().filter(|object| object.motion.travels());
                    Verdict::Escapes { spaceships: ships.map(|ship| self.pieces_of(ship).len()).sum() }
                });
                (verdict, self.first_settled(run, &cohorts)?)
            }
        };
        let fate =
            Fate { verdict, generation: first.generation, population: first.pattern.population(), apgcode: None };
        let apgcode = match (&fate.verdict, fate.motion()) {
            (_, Some(motion)) => self.apgcode(&run.end, motion),
            (Verdict::Oscillates { period }, None) => Some(format!("ov_p{period}")),
            _ => None,
        };
        Some(Fate { apgcode, ..fate })
    }
}

fn cohorts(objects: &[Object], end: &Snapshot) -> Vec<Cohort> {
    let mut cells: FxHashMap<Motion, Vec<Point>> = FxHashMap::default();
    objects.iter().for_each(|object| cells.entry(object.motion).or_default().extend(object.island.cells()));
    cells
        .into_iter()
        .map(|(motion, cells)| Cohort { at_end: end.with_pattern(cells.into_iter().collect()), motion })
        .collect()
}

/// The verdict if all the cohorts keep pace, so that the whole repeats.
fn repetition(cohorts: &[Cohort], end: &Snapshot) -> Option<Verdict> {
    if end.pattern.is_empty() {
        return Some(Verdict::Dies);
    }
    let first = cohorts.first()?.motion;
    if cohorts.iter().any(|cohort| cohort.motion.relative_to(first) != Point::ZERO) {
        return None;
    }
    let period = cohorts.iter().fold(BigUint::from(1u8), |period, cohort| period.lcm(&cohort.motion.period.into()));
    Some(match period.to_u64() {
        _ if first.travels() => {
            let period = period.to_u64()?;
            Verdict::Travels(Motion { period, shift: first.shift * (period / first.period).into() })
        }
        Some(1) => Verdict::Still,
        _ => Verdict::Oscillates { period },
    })
}

/// Fits a power of time to the population at the oldest recent checkpoint and at the end.
fn growth(run: &Run) -> Growth {
    let start = run.checkpoints[0].generation;
    let size = |moment: &Snapshot| {
        (moment.pattern.population().to_f64().unwrap_or(f64::MAX).max(1.0), (moment.generation - start) as f64)
    };
    let Some(((cells_then, then), (cells_now, now))) = run.checkpoints.get(1).map(size).zip(Some(size(&run.end)))
    else {
        return Growth::Level;
    };
    match (cells_now / cells_then).ln() / (now / then).ln() {
        1.4.. => Growth::Faster,
        0.4.. => Growth::Linear,
        _ => Growth::Level,
    }
}
