//! Describes the gun or puffer of a pattern that has been proved to grow.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use petri_engine::{Blend, Cost, Generation, Pattern, Point, Rect};
use serde::{Deserialize, Serialize};

use crate::catalogue::Catalogue;
use crate::census::{self, Census};
use crate::effort::{self, Patience};
use crate::growth::{GrowthProof, prove_growth};
use crate::halt::Halt;
use crate::islands::islands;
use crate::motion::Motion;
use crate::settle::Run;
use crate::simulator::Simulator;
use crate::trials::Trials;

/// The part of a growing pattern that makes the rest: one or more guns, or a puffer.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Source {
    /// From this generation on, all that is in the envelope repeats. It need not be the first such. Where it can be,
    /// it is a whole number of periods after the start, so that a gun looks as it did then.
    pub generation: Generation,
    /// That of the verdict, or a multiple of it if what is emitted takes longer to repeat.
    pub motion: Motion,
    /// Holds every phase of the source, in that generation. It glides along with the motion.
    pub envelope: Rect,
    /// The source's cells in that generation, without its streams or anything that it never touches.
    pub pattern: Pattern,
    /// Of those cells: the objects that the source holds. Its moving parts are the other cells.
    pub census: Census,
    /// What it emits in each period of the motion, commonest first.
    pub emissions: Vec<Emission>,
}

/// The objects of one kind that a source emits.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Emission {
    /// The kind.
    pub apgcode: String,
    /// How many in each period.
    pub count: u64,
}

pub fn describe(
    simulator: &mut Simulator,
    trials: &mut Trials,
    catalogue: &mut Catalogue,
    run: &Run,
    proof: &GrowthProof,
) -> Result<Source, Halt> {
    let in_phase = prove_in_starting_phase(simulator, trials, run, proof)?;
    let proof = in_phase.as_ref().unwrap_or(proof);
    let mut emissions = emissions(simulator, trials, catalogue, proof)?;
    let times = proof.motion.period / proof.own_motion.period;
    let mut motion = proof.motion;
    if emissions.iter().all(|emission| emission.count.is_multiple_of(times)) && repeats_sooner(simulator, proof)? {
        motion = proof.own_motion;
        for emission in &mut emissions {
            emission.count /= times;
        }
    }
    let Emitter { cells, envelope } = emitter(simulator, proof, motion)?;
    let census =
        census::take(simulator, trials, catalogue, &proof.moment.with_pattern(cells.clone()), Patience::SOURCE);
    Ok(Source { generation: proof.moment.generation, motion, envelope, pattern: cells, census, emissions })
}

/// The proof again, a whole number of periods after the start. It may not succeed in that phase.
fn prove_in_starting_phase(
    simulator: &mut Simulator,
    trials: &mut Trials,
    run: &Run,
    proof: &GrowthProof,
) -> Result<Option<GrowthProof>, Halt> {
    let age = run.end.generation - run.start.generation;
    let wait = age.next_multiple_of(proof.own_motion.period.into()) - age;
    // A rule that strobes is only ever studied in even generations.
    if wait == 0 || (simulator.rule().strobes() && wait % 2 == 1) {
        return Ok(None);
    }
    let moment = simulator.later(&run.end, wait)?;
    prove_growth(simulator, trials, &moment, proof.motion.period, proof.patience)
}

/// In one period of the proof.
fn emissions(
    simulator: &mut Simulator,
    trials: &mut Trials,
    catalogue: &mut Catalogue,
    proof: &GrowthProof,
) -> Result<Vec<Emission>, Halt> {
    let mut counts: BTreeMap<String, u64> = BTreeMap::new();
    for head in &proof.heads {
        for piece in catalogue.pieces_of(simulator, trials, head)?.iter() {
            *counts.entry(piece.apgcode.to_string()).or_default() += 1;
        }
    }
    let mut emissions: Vec<_> = counts.into_iter().map(|(apgcode, count)| Emission { apgcode, count }).collect();
    emissions.sort_by_key(|emission| Reverse(emission.count));
    Ok(emissions)
}

/// Whether all that is within the source's reach, streams included, repeats with the source's own motion.
fn repeats_sooner(simulator: &mut Simulator, proof: &GrowthProof) -> Result<bool, Halt> {
    let expected = proof.moment.pattern.clipped(proof.reach);
    let mut universe = simulator.universe(&proof.moment);
    let own = proof.own_motion;
    for periods in 1..proof.motion.period / own.period {
        let generation = proof.moment.generation + Generation::from(periods * own.period);
        let moved_back = simulator.pattern_at(&mut universe, generation)?.translated(-own.shift * periods.into());
        if moved_back.clipped(proof.reach) != expected {
            return Ok(false);
        }
    }
    Ok(true)
}

/// The working part of a source.
struct Emitter {
    cells: Pattern,
    envelope: Rect,
}

/// To the proof, whatever recurs is part of the source, even a block far away. So the source is watched for a period,
/// and of the islands of its *footprint*, which cannot affect each other, only those that gain cells are kept.
fn emitter(simulator: &mut Simulator, proof: &GrowthProof, motion: Motion) -> Result<Emitter, Halt> {
    let whole = Emitter { cells: proof.source.clone(), envelope: proof.reach };
    if Cost::of(&proof.source).snapshot().saturating_mul(motion.period) > effort::WATCHING_A_SOURCE {
        return Ok(whole);
    }
    let start = simulator.alone(proof.source.clone());
    let mut universe = simulator.universe(&start);
    let mut footprint = proof.source.occupied();
    let mut phase = proof.source.clone();
    for generation in 1..=motion.period {
        phase = simulator.pattern_at(&mut universe, generation.into())?.translated(-motion.glide(generation));
        footprint = footprint.blended(&phase.occupied(), Blend::Or);
    }
    let output = phase.blended(&proof.source, Blend::Subtract);
    let mut working: Vec<Point> = Vec::new();
    for island in islands(simulator, &footprint)? {
        if island.cells().any(|cell| output.contains(cell)) {
            working.extend(island.cells());
        }
    }
    let working: Pattern = working.into_iter().collect();
    let Some(bounds) = working.bounds() else { return Ok(whole) };
    // However the glide of a moving envelope is rounded, the source is inside.
    let margin = if motion.travels() { 1 } else { 0 };
    Ok(Emitter { cells: proof.source.blended(&working, Blend::And), envelope: bounds.expanded(margin) })
}
