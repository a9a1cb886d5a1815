//! A quicker way to the end of a small two-state pattern on the plane, which gives up on whatever is unusual.
//!
//! The pattern runs in a [`Field`], a lap at a time. Spaceships in the open are taken out of it and moved by
//! arithmetic (`fleet`). When the rest sleeps, or its population repeats, the ash is tested on cells (`ash`).
//! What it proves is what [`crate::settle`] would: that the pattern is objects which never meet again.

mod ash;
mod fleet;
#[cfg(test)]
mod tests;

use num_integer::Integer;
use petri_engine::{Field, GENERATION_LIMIT, Generation, Outgrown, Patch, Pattern, SavedField, Snapshot, Work};

use crate::effort::{self, Patience};
use crate::halt::Halt;
use crate::islands::gather;
use crate::marks;
use crate::settle::{self, Proof, Run};
use crate::simulator::Simulator;
use crate::trend::Trend;
use crate::trials::{Object, Trials};
use ash::{Finding, KnownClumps};
use fleet::{Fleet, KnownLoners};

/// In generations. The periods of the common objects divide it.
const LAP: u64 = 60;
/// Of 32 by 32 cells.
const MOST_LEAVES: u32 = 64;
const MOST_LAPS: u64 = 1000;
/// A rhythm is this many populations that are the same as some laps before.
const MATCHING_LAPS: usize = 3;
const LONGEST_RHYTHM: usize = 16;
const SAVED_LAPS: usize = 16;
const MOST_FAILED_PROOFS: u32 = 3;

/// Why the pattern is left to the general way.
struct GaveUp;

impl From<Outgrown> for GaveUp {
    fn from(_: Outgrown) -> Self {
        Self
    }
}

impl From<Halt> for GaveUp {
    fn from(_: Halt) -> Self {
        Self
    }
}

/// The proved end of a pattern.
pub struct Settled {
    pub objects: Vec<Object>,
    /// That in which they are as given.
    pub generation: Generation,
    /// At the start, and after each lap.
    populations: Vec<u64>,
}

/// The last lap after which the populations show that a run with this proof had not yet settled.
fn last_unsettled_lap(populations: &[u64], proof: &Proof) -> Option<usize> {
    let period = proof.common_period()?;
    let later = populations.iter().skip((period / period.gcd(&LAP)).try_into().ok()?);
    populations.iter().zip(later).rposition(|(then, later)| then != later)
}

/// The cells after a lap.
#[derive(Default)]
struct SavedLap {
    field: SavedField,
    ships: Vec<Patch>,
}

impl SavedLap {
    fn pattern(&self) -> Pattern {
        let mut cells = self.field.cells();
        for cell in self.ships.iter().flat_map(Patch::cells) {
            cells.add_run(cell, 1);
        }
        cells.finish()
    }
}

pub struct QuickRuns {
    /// Made when first needed.
    field: Option<Field>,
    loners: KnownLoners,
    clumps: KnownClumps,
    /// The latest laps of a run that keeps them, by their numbers modulo its length.
    saved: [SavedLap; SAVED_LAPS],
}

#[derive(PartialEq)]
enum Saving {
    Nothing,
    LatestLaps,
}

impl QuickRuns {
    pub fn new(cache_bytes: usize) -> Self {
        let loners = KnownLoners::new(cache_bytes / 2);
        let clumps = KnownClumps::new(cache_bytes / 2);
        Self { field: None, loners, clumps, saved: Default::default() }
    }

    /// As [`settle::run`], by the quicker way where that works. The start is without marks.
    pub fn run(&mut self, simulator: &mut Simulator, trials: &mut Trials, start: &Snapshot, limit: Generation) -> Run {
        let Some(settled) = self.try_to_settle(simulator, trials, start, limit, Saving::LatestLaps) else {
            return settle::run(simulator, trials, start, limit, 0);
        };
        let Settled { objects, generation, populations } = settled;
        let end =
            Snapshot { pattern: gather(objects.iter().map(|object| &object.island)), world: start.world, generation };
        let proof = Proof::Objects(objects);
        let lap =
            last_unsettled_lap(&populations, &proof).filter(|&lap| lap > 0 && populations.len() - lap <= SAVED_LAPS);
        let checkpoints = lap.map(|lap| Snapshot {
            pattern: self.saved[lap % SAVED_LAPS].pattern(),
            world: start.world,
            generation: start.generation + Generation::from(LAP * lap as u64),
        });
        Run {
            proof: Ok(proof),
            start: start.clone(),
            checkpoints: checkpoints.into_iter().collect(),
            trend: Trend::default(),
            end,
        }
    }

    /// For when the lifespan is not wanted. `None` says nothing about the pattern.
    pub fn settle(
        &mut self,
        simulator: &mut Simulator,
        trials: &mut Trials,
        start: &Snapshot,
        limit: Generation,
    ) -> Option<Settled> {
        self.try_to_settle(simulator, trials, start, limit, Saving::Nothing)
    }

    fn try_to_settle(
        &mut self,
        simulator: &mut Simulator,
        trials: &mut Trials,
        start: &Snapshot,
        limit: Generation,
        saving: Saving,
    ) -> Option<Settled> {
        let rule = marks::plain_rule(start.world.rule, &start.pattern)?;
        let is_suitable = start.world.grid.is_endless()
            && !start.pattern.has_states()
            && (1..=MOST_LEAVES).contains(&start.pattern.leaf_count())
            && start.generation < GENERATION_LIMIT / 2
            && (start.generation.is_multiple_of(2) || !rule.strobes());
        if is_suitable && self.field.is_none() {
            self.field = simulator.field(rule);
        }
        let field = self.field.as_mut().filter(|_| is_suitable)?;
        simulator.meter().clear_charges();
        field.start(&start.pattern).ok()?;
        if !field.area().expanded((LAP * MOST_LAPS).into()).is_in_range() {
            return None;
        }
        let mut laps = Laps {
            field,
            fleet: Fleet::new(&mut self.loners),
            saved: (saving == Saving::LatestLaps).then_some(&mut self.saved),
            generation: start.generation,
            populations: vec![start.pattern.cell_count()],
            stepping: 0,
        };
        let most_laps = (limit / Generation::from(LAP)).min(MOST_LAPS.into()) as usize;
        let objects = laps.run_until_proved(simulator, trials, &mut self.clumps, most_laps).ok()?;
        Some(Settled { objects, generation: laps.generation, populations: laps.populations })
    }
}

/// A quick run under way. Its cells are those of the field and those of the fleet.
struct Laps<'a> {
    field: &'a mut Field,
    fleet: Fleet<'a>,
    saved: Option<&'a mut [SavedLap; SAVED_LAPS]>,
    generation: Generation,
    populations: Vec<u64>,
    stepping: Work,
}

impl Laps<'_> {
    fn run_lap(&mut self, simulator: &mut Simulator, trials: &mut Trials) -> Result<(), GaveUp> {
        let work = self.field.advance(LAP / Field::GENERATIONS_PER_PASS)? + effort::PER_LAP;
        self.fleet.run_lap();
        self.generation += Generation::from(LAP);
        self.stepping += work;
        simulator.meter().report_progress(self.generation);
        simulator.spend(work)?;
        if let Some(saved) = &mut self.saved {
            let saved = &mut saved[self.populations.len() % SAVED_LAPS];
            self.field.save(&mut saved.field);
            saved.ships.clear();
            saved.ships.extend(self.fleet.patches());
        }
        self.populations.push(self.field.population() + self.fleet.population());
        self.fleet.exchange_with(self.field, simulator, trials)
    }

    fn run_until_proved(
        &mut self,
        simulator: &mut Simulator,
        trials: &mut Trials,
        clumps: &mut KnownClumps,
        most_laps: usize,
    ) -> Result<Vec<Object>, GaveUp> {
        let mut failed_proofs = 0;
        let mut next_try = 0;
        for lap in 1..=most_laps {
            self.run_lap(simulator, trials)?;
            if self.stepping > effort::QUICK_RUN {
                break;
            }
            let Some(rhythm) = self.rhythm().filter(|_| lap >= next_try) else { continue };
            let patience = Patience::for_proof(settle::next_power_of_four(rhythm as u64 * LAP), self.stepping);
            match ash::examine(simulator, trials, clumps, self.field, &self.fleet, patience)? {
                Finding::Free(objects) => return Ok(objects),
                Finding::CollisionAhead => {}
                Finding::Unexplained if failed_proofs == MOST_FAILED_PROOFS => break,
                Finding::Unexplained => failed_proofs += 1,
            }
            next_try = lap + MATCHING_LAPS + lap / 8;
        }
        Err(GaveUp)
    }

    /// The fewest laps after which the cells seem to repeat.
    fn rhythm(&self) -> Option<usize> {
        if self.field.is_asleep() {
            return Some(1);
        }
        let latest = |laps_back: usize| {
            let end = self.populations.len().checked_sub(laps_back)?;
            self.populations[..end].last_chunk::<MATCHING_LAPS>()
        };
        let now = latest(0)?;
        (1..=LONGEST_RHYTHM).find(|&laps| latest(laps) == Some(now))
    }
}
