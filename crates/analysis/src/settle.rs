//! Runs a pattern in ever longer rounds, and after each tries to prove that its future is known.

use num_integer::Integer;
use petri_engine::{GENERATION_LIMIT, Generation, Population, Snapshot, Tally, Universe, Work};

use crate::effort::{self, Patience, RunAllowance};
use crate::growth::{GrowthProof, prove_growth};
use crate::halt::Halt;
use crate::memory::Share;
use crate::motion::Motion;
use crate::objects::free_objects;
use crate::recurrence::{can_be_period, find_motion, least_period};
use crate::rhythm::Rhythm;
use crate::simulator::Simulator;
use crate::trend::Trend;
use crate::trials::{Object, Trials};

/// Larger patterns are only run, to see how they grow.
const MOST_CELLS_STUDIED: u64 = 3_000_000;
/// A pattern has outgrown its start when it has so many times the cells, and so many in all.
const OUTGROWN_FACTOR: u64 = 10;
const FEWEST_CELLS_OUTGROWN: u64 = 5_000;
const MOST_CHECKPOINTS: usize = 8;
const LAST_GENERATION: Generation = GENERATION_LIMIT - 1;

const FIRST_ROUND: Generation = 48;
const SHORTEST_LATER_ROUND: Generation = 128;
/// The fewest and the most generations that are traced at the end of a round.
const SHORTEST_TRACE: Generation = 48;
const LONGEST_TRACE: Generation = 1 << 19;
/// A tally, in a list that may be half empty, and its place in the search for a rhythm.
const BYTES_PER_TRACED_GENERATION: u64 = 40;
/// A mixture of long periods has no rhythm to hear, so from this age on a proof is now and then tried anyway.
const FIRST_BLIND_TRY: Generation = 4096;
/// Where a puffer lays oscillators, the steps between their phases grow, and only whole periods show a rhythm.
/// From this age on, those are listened for too.
const FIRST_STRIDED_RHYTHM: Generation = 2000;

/// Why the future is known.
pub enum Proof {
    /// The whole pattern repeats.
    Repeats(Motion),
    /// It is objects that never meet again.
    Objects(Vec<Object>),
    /// It is a gun or puffer.
    Grows(Box<GrowthProof>),
}

impl Proof {
    /// The generations after which every part has its shape again. `None` if it grows, or they are too many to count.
    pub fn common_period(&self) -> Option<u64> {
        match self {
            Self::Repeats(motion) => Some(motion.period),
            Self::Objects(objects) => objects.iter().try_fold(1u64, |common, object| {
                (common / common.gcd(&object.motion.period)).checked_mul(object.motion.period)
            }),
            Self::Grows(_) => None,
        }
    }
}

/// A run, as far as it went.
pub struct Run {
    pub proof: Result<Proof, Halt>,
    pub start: Snapshot,
    /// The ends of some late rounds before the final one, oldest first.
    pub checkpoints: Vec<Snapshot>,
    pub trend: Trend,
    pub end: Snapshot,
}

/// Looks up to `limit` generations ahead. Checkpoints are kept from generation `checkpoints_from` on.
pub fn run(
    simulator: &mut Simulator,
    trials: &mut Trials,
    start: &Snapshot,
    limit: Generation,
    checkpoints_from: Generation,
) -> Run {
    let mut universe = simulator.universe(start);
    let start = simulator.peek(&mut universe);
    let mut rounds = Rounds {
        universe,
        first: start.generation,
        limit,
        population: start.population(),
        outgrown_above: (start.population() * OUTGROWN_FACTOR).max(FEWEST_CELLS_OUTGROWN.into()),
        trend: Trend::default(),
        stepping: 0,
        next_blind_try: FIRST_BLIND_TRY,
        tallies: Vec::new(),
        checkpoints: Vec::new(),
        checkpoints_from,
    };
    simulator.meter().clear_charges();
    simulator.meter().set_limit(RunAllowance::for_limit(limit).usual);
    let proof = rounds.run_until_proved(simulator, trials).map_err(|halt| rounds.root_cause(halt));
    simulator.meter().clear_charges();
    Run {
        proof,
        start,
        end: simulator.peek(&mut rounds.universe),
        checkpoints: rounds.checkpoints,
        trend: rounds.trend,
    }
}

/// A run under way.
struct Rounds {
    universe: Universe,
    /// The generation at which it began.
    first: Generation,
    limit: Generation,
    /// As last counted.
    population: Population,
    outgrown_above: Population,
    trend: Trend,
    /// The work of the rounds alone, which sets the patience of proofs.
    stepping: Work,
    next_blind_try: Generation,
    /// Those of the last generations of the latest round.
    tallies: Vec<Tally>,
    checkpoints: Vec<Snapshot>,
    checkpoints_from: Generation,
}

impl Rounds {
    fn run_until_proved(&mut self, simulator: &mut Simulator, trials: &mut Trials) -> Result<Proof, Halt> {
        loop {
            let strides: &[usize] = if self.age() < FIRST_STRIDED_RHYTHM { &[1] } else { &[1, 2, 6] };
            self.run_round(simulator)?;
            self.record_trend();
            if let Some(multiple) = self.universe.repeats_after()
                && let Ok(multiple) = u64::try_from(multiple)
            {
                // The repeat is proved, so its period is found whatever that takes.
                simulator.meter().clear_charges();
                let now = simulator.peek(&mut self.universe);
                let period = least_period(simulator, &now, multiple)?;
                return Ok(Proof::Repeats(Motion::in_place(period)));
            }
            if let Some(rhythm) = self.rhythm_to_test(strides) {
                match self.prove(simulator, trials, rhythm) {
                    Ok(Some(proof)) => return Ok(proof),
                    // What is too large to prove now may yet shrink.
                    Err(Halt::TooManyCells | Halt::OutOfMemory) if !self.is_at_limit() => {}
                    Err(halt) => return Err(halt),
                    Ok(None) => {}
                }
            }
            if self.is_at_limit() {
                return Err(Halt::GenerationLimit);
            }
            self.keep_checkpoint(simulator);
        }
    }

    fn record_trend(&mut self) {
        let age = self.age();
        self.trend.record(age, &self.population);
        let traced = self.tallies.iter().map(|tally| tally.population);
        for extreme in [traced.clone().min(), traced.max()].into_iter().flatten() {
            self.trend.record(age, &extreme.into());
        }
    }

    /// For a pattern that is too large to study, no proof was tried, so that is the reason to give.
    fn root_cause(&mut self, halt: Halt) -> Halt {
        self.population = self.universe.population();
        match halt {
            Halt::GenerationLimit | Halt::WorkLimit if !self.can_be_studied() => Halt::TooManyCells,
            _ => halt,
        }
    }

    /// The generations run so far.
    fn age(&self) -> Generation {
        self.universe.generation() - self.first
    }

    fn is_at_limit(&self) -> bool {
        self.age() >= self.limit || self.universe.generation() >= LAST_GENERATION
    }

    fn can_be_studied(&self) -> bool {
        self.population <= MOST_CELLS_STUDIED.into()
    }

    fn count_cells(&mut self, simulator: &mut Simulator) {
        self.population = self.universe.population();
        if self.population > self.outgrown_above && !self.universe.world().grid.is_finite() {
            simulator.meter().set_limit(RunAllowance::for_limit(self.limit).outgrown);
        }
    }

    /// Runs on by about a quarter of the age, and traces the last generations of that.
    fn run_round(&mut self, simulator: &mut Simulator) -> Result<(), Halt> {
        let work_before = simulator.work();
        let target = self.end_of_round();
        let trace_from = target.saturating_sub(self.trace_length(simulator));
        while self.universe.generation() < trace_from {
            let work = self.universe.advance_towards(trace_from, effort::BETWEEN_POLLS)?;
            simulator.meter().report_progress(self.universe.generation());
            simulator.spend(work)?;
        }
        self.count_cells(simulator);
        self.tallies.clear();
        if self.can_be_studied() {
            simulator.trace_to(&mut self.universe, target, &mut self.tallies)?;
        } else {
            simulator.run_to(&mut self.universe, target)?;
        }
        simulator.meter().report_progress(target);
        self.stepping += simulator.work() - work_before;
        self.count_cells(simulator);
        Ok(())
    }

    fn end_of_round(&self) -> Generation {
        let age = self.age();
        let length = if age == 0 { FIRST_ROUND } else { (age / 4).max(SHORTEST_LATER_ROUND) };
        let end = self.first.saturating_add((age + length).min(self.limit)).min(LAST_GENERATION);
        if self.universe.world().rule.strobes() { end.next_multiple_of(2) } else { end }
    }

    fn trace_length(&self, simulator: &Simulator) -> Generation {
        // On a finite grid the universe itself notices a repeat in the end, so only short periods are listened for.
        if self.universe.world().grid.is_finite() {
            return SHORTEST_TRACE;
        }
        let age = self.age();
        let budget = Generation::from(effort::TRACING_PER_ROUND);
        let affordable = budget.saturating_mul(age.max(1)) / Generation::from(self.stepping + 1);
        let fitting = simulator.memory().longest_list(BYTES_PER_TRACED_GENERATION).into();
        (age / 8).min(affordable).min(fitting).clamp(SHORTEST_TRACE, LONGEST_TRACE)
    }

    fn rhythm_to_test(&mut self, strides: &[usize]) -> Option<Rhythm> {
        let is_due = self.age() >= self.next_blind_try && !self.universe.world().grid.is_finite();
        let is_blind_try = is_due || self.is_at_limit();
        if is_blind_try {
            self.next_blind_try *= 4;
        }
        match strides.iter().find_map(|&stride| Rhythm::of(&self.tallies, stride)) {
            None if is_blind_try => Some(Rhythm::Level { period: 1 }),
            heard => heard,
        }
    }

    fn prove(&mut self, simulator: &mut Simulator, trials: &mut Trials, rhythm: Rhythm) -> Result<Option<Proof>, Halt> {
        if !self.can_be_studied() {
            return Err(Halt::TooManyCells);
        }
        let now = simulator.snapshot(&mut self.universe)?;
        let age = self.age().min(1 << 30) as u64;
        if now.world.grid.is_finite() && !self.is_at_limit() {
            let patience = Patience::for_rhythm(rhythm.period(), now.world.rule, age);
            return Ok(find_motion(simulator, &now, patience)?.map(Proof::Repeats));
        }
        // Few distinct values, so that what the lab remembers is found again.
        let longest_period = next_power_of_four((4 * rhythm.period()).max(age / 64).max(64));
        let patience = Patience::for_proof(longest_period, self.stepping);
        match rhythm {
            Rhythm::Rising { period } => prove_rising(simulator, trials, &now, period, age, patience),
            Rhythm::Level { .. } => prove_level(simulator, trials, &now, age, patience),
        }
    }

    /// This is not charged, since which checkpoints are kept must not change where a run is given up.
    fn keep_checkpoint(&mut self, simulator: &Simulator) {
        if self.universe.generation() < self.checkpoints_from || !self.can_be_studied() {
            return;
        }
        self.checkpoints.push(simulator.peek(&mut self.universe));
        let fit =
            |kept: &[Snapshot]| simulator.memory().holds(Share::Checkpoints, kept.iter().map(|kept| &kept.pattern));
        while self.checkpoints.len() > MOST_CHECKPOINTS || !fit(&self.checkpoints) {
            self.checkpoints.remove(0);
        }
    }
}

fn prove_rising(
    simulator: &mut Simulator,
    trials: &mut Trials,
    now: &Snapshot,
    population_period: u64,
    age: u64,
    patience: Patience,
) -> Result<Option<Proof>, Halt> {
    // With a wider reach, more than the next few members of a stream can disturb its head.
    if !now.world.grid.is_endless() || simulator.range() > 1 {
        return Ok(None);
    }
    // The population may repeat sooner than the source, or than what it emits.
    for times in [1, 2, 3, 4, 6, 8, 12] {
        let period = population_period * times;
        let is_plausible = 8 * period <= age && can_be_period(now.world.rule, period);
        if is_plausible && let Some(proof) = prove_growth(simulator, trials, now, period, patience)? {
            return Ok(Some(Proof::Grows(Box::new(proof))));
        }
    }
    Ok(None)
}

fn prove_level(
    simulator: &mut Simulator,
    trials: &mut Trials,
    now: &Snapshot,
    age: u64,
    patience: Patience,
) -> Result<Option<Proof>, Halt> {
    if now.world.grid.is_endless()
        && let Some(objects) = free_objects(simulator, trials, &now.pattern, patience)?
    {
        return Ok(Some(Proof::Objects(objects)));
    }
    let patience = Patience { longest_period: patience.longest_period.max(age), ..patience };
    Ok(find_motion(simulator, now, patience)?.map(Proof::Repeats))
}

pub fn next_power_of_four(number: u64) -> u64 {
    4u64.pow(number.next_power_of_two().ilog2().div_ceil(2))
}
