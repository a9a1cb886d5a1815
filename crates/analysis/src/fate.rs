//! The verdict on a pattern.

use num_bigint::BigUint;
use num_integer::Integer;
use num_traits::ToPrimitive;
use petri_engine::{Generation, Population, Snapshot};
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use crate::apgcode;
use crate::catalogue::Catalogue;
use crate::effort::Patience;
use crate::halt::Halt;
use crate::islands::{Island, gather};
use crate::lifespan::{Cohort, first_settled, first_steady_growth};
use crate::marks;
use crate::motion::Motion;
use crate::recurrence::find_motion;
use crate::seams::Seams;
use crate::settle::{Proof, Run};
use crate::simulator::Simulator;
use crate::source::{self, Source};
use crate::trend::Growth;
use crate::trials::{Object, Trials};

/// How many generations ahead to look, unless told otherwise.
pub const DEFAULT_LIMIT: Generation = 1_000_000;

/// What a pattern does in the end.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Verdict {
    /// No cell is left, or under History and Super, no live one.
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
    Undecided {
        /// Why the lab looked no further.
        halt: Halt,
        /// `None` if the run was too short to show any.
        growth: Option<Growth>,
    },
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
    /// For a still life, oscillator or spaceship, unless it is one only thanks to the edges of its grid, or to walls.
    pub apgcode: Option<String>,
    /// For a pattern that grows.
    pub source: Option<Box<Source>>,
}

impl Fate {
    pub(crate) fn new(verdict: Verdict, from: &Snapshot) -> Self {
        Self { verdict, generation: from.generation, population: from.population(), apgcode: None, source: None }
    }

    /// How the whole pattern repeats, if it does.
    pub fn motion(&self) -> Option<Motion> {
        match &self.verdict {
            Verdict::Still => Some(Motion::in_place(1)),
            Verdict::Oscillates { period } => period.to_u64().map(Motion::in_place),
            Verdict::Travels(motion) => Some(*motion),
            _ => None,
        }
    }

    /// Whether nothing new happens from [`Fate::generation`] on.
    pub fn settles(&self) -> bool {
        !matches!(self.verdict, Verdict::Grows(_) | Verdict::Undecided { .. })
    }
}

/// Turns a run's proof into a fate.
pub fn conclude(
    simulator: &mut Simulator,
    trials: &mut Trials,
    catalogue: &mut Catalogue,
    run: &Run,
) -> Result<Fate, Halt> {
    let mut fate = bare_fate(simulator, trials, catalogue, run)?;
    if let Ok(Proof::Grows(proof)) = &run.proof {
        fate.source = Some(Box::new(source::describe(simulator, trials, catalogue, run, proof)?));
    } else if let Some(motion) = fate.motion() {
        fate.apgcode = name_whole(simulator, &run.end, motion)?;
    } else if let Verdict::Oscillates { period } = &fate.verdict {
        fate.apgcode = Some(format!("ov_p{period}"));
    }
    Ok(fate)
}

/// Without its apgcode or source.
pub fn bare_fate(
    simulator: &mut Simulator,
    trials: &mut Trials,
    catalogue: &mut Catalogue,
    run: &Run,
) -> Result<Fate, Halt> {
    Ok(match &run.proof {
        Err(halt) => return Err(*halt),
        Ok(Proof::Grows(proof)) => {
            let steady = first_steady_growth(simulator, run, proof.motion.period)?;
            Fate::new(Verdict::Grows(proof.own_motion), &steady)
        }
        Ok(Proof::Repeats(motion)) => {
            let verdict = if marks::counted(&run.end) == 0 { Verdict::Dies } else { repeating(*motion) };
            let whole = Cohort { at_end: run.end.clone(), motion: *motion };
            Fate::new(verdict, &first_settled(simulator, run, &[whole])?)
        }
        Ok(Proof::Objects(objects)) => {
            let cohorts = cohorts(objects, &run.end);
            let verdict = match repeating_together(&cohorts) {
                Some(verdict) => verdict,
                None => Verdict::Escapes { spaceships: count_spaceships(simulator, trials, catalogue, objects)? },
            };
            Fate::new(verdict, &first_settled(simulator, run, &cohorts)?)
        }
    })
}

/// An apgcode stands for cells alone on the plane, so they must do the same there once unrolled and without walls.
fn name_whole(simulator: &mut Simulator, whole: &Snapshot, motion: Motion) -> Result<Option<String>, Halt> {
    let is_alone = whole.world.grid.is_endless() && !marks::has_walls(whole);
    let whole = &if marks::has_walls(whole) { whole.with_pattern(whole.pattern.plane(0)) } else { whole.clone() };
    if is_alone || apgcode::is_surely_oversized(whole, motion.period) {
        return apgcode::canonical(simulator, whole, motion).map(Some);
    }
    let mut candidates = vec![whole.pattern.clone()];
    if let Some(&cell) = whole.pattern.cells().first() {
        candidates.push(Seams::of(whole.world.grid).unroll_about(cell, &whole.pattern, whole.world.rule));
    }
    let patience = Patience::for_trial(motion.period, whole.pattern.cell_count()).under(whole.world.rule);
    for cells in candidates {
        let alone = simulator.alone(cells);
        let is_whole = alone.pattern.cell_count() == whole.pattern.cell_count();
        if is_whole && find_motion(simulator, &alone, patience)? == Some(motion) {
            return apgcode::canonical(simulator, &alone, motion).map(Some);
        }
    }
    Ok(None)
}

/// The fate of a run that proved nothing.
pub fn undecided(run: &Run, halt: Halt) -> Fate {
    let growth = run.trend.growth(run.end.generation - run.start.generation, &run.end.population());
    Fate::new(Verdict::Undecided { halt, growth }, &run.end)
}

fn count_spaceships(
    simulator: &mut Simulator,
    trials: &mut Trials,
    catalogue: &mut Catalogue,
    objects: &[Object],
) -> Result<usize, Halt> {
    let mut count = 0;
    for object in objects {
        if object.motion.travels() {
            count += catalogue.pieces_of(simulator, trials, object)?.len();
        }
    }
    Ok(count)
}

fn cohorts(objects: &[Object], end: &Snapshot) -> Vec<Cohort> {
    let mut by_motion: FxHashMap<Motion, Vec<&Island>> = FxHashMap::default();
    for object in objects {
        by_motion.entry(object.motion).or_default().push(&object.island);
    }
    by_motion
        .into_iter()
        .map(|(motion, islands)| Cohort { at_end: end.with_pattern(gather(islands.into_iter())), motion })
        .collect()
}

/// The verdict on cells that have this motion.
fn repeating(motion: Motion) -> Verdict {
    if motion.travels() {
        Verdict::Travels(motion)
    } else if motion.period == 1 {
        Verdict::Still
    } else {
        Verdict::Oscillates { period: motion.period.into() }
    }
}

/// The verdict if all the cohorts keep pace, so that the whole repeats.
fn repeating_together(cohorts: &[Cohort]) -> Option<Verdict> {
    // Walls alone are no part of a verdict.
    let cohorts: Vec<_> = cohorts.iter().filter(|cohort| marks::counted(&cohort.at_end) > 0).collect();
    let Some(first) = cohorts.first() else { return Some(Verdict::Dies) };
    let mut period = BigUint::from(1u8);
    for cohort in &cohorts {
        if !cohort.motion.keeps_pace_with(first.motion) {
            return None;
        }
        period = period.lcm(&cohort.motion.period.into());
    }
    match period.to_u64() {
        Some(period) => Some(repeating(Motion { period, shift: first.motion.shift_over(period)? })),
        None if first.motion.travels() => None,
        None => Some(Verdict::Oscillates { period }),
    }
}
