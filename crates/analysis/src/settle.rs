//! Runs a pattern in ever longer rounds, and after each tries to prove that its future is known.

use petri_engine::{GENERATION_LIMIT, Generation, Snapshot, Tally, Universe, Work};

use crate::effort::{self, Patience};
use crate::growth::prove_growth;
use crate::halt::Halt;
use crate::motion::Motion;
use crate::objects::free_objects;
use crate::recurrence::{can_be_period, find_motion, least_period};
use crate::rhythm::Rhythm;
use crate::simulator::Simulator;
use crate::trials::{Object, Trials};

/// Larger patterns are only run, to see how they grow.
const MOST_CELLS_STUDIED: u64 = 3_000_000;
const MOST_CHECKPOINTS: usize = 8;
const LAST_GENERATION: Generation = GENERATION_LIMIT - 1;

const FIRST_ROUND: Generation = 48;
const SHORTEST_LATER_ROUND: Generation = 128;
/// The fewest and the most generations that are traced at the end of a round.
const SHORTEST_TRACE: Generation = 48;
const LONGEST_TRACE: Generation = 1 << 19;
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
    /// It is a gun or puffer, and the population gains the same in every `period`.
    Grows { source: Motion, period: u64 },
}

/// A run, as far as it went.
pub struct Run {
    pub proof: Result<Proof, Halt>,
    pub start: Snapshot,
    /// The ends of the last few rounds before the final one, oldest first.
    pub checkpoints: Vec<Snapshot>,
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
    let start = universe.snapshot();
    let mut rounds = Rounds {
        universe,
        first: start.generation,
        limit,
        give_up_at: simulator.work().saturating_add(effort::for_run(limit)),
        stepping: 0,
        next_blind_try: FIRST_BLIND_TRY,
        tallies: Vec::new(),
        checkpoints: Vec::new(),
        checkpoints_from,
    };
    let proof = rounds.run_until_proved(simulator, trials);
    Run { proof, start, end: rounds.universe.snapshot(), checkpoints: rounds.checkpoints }
}

/// A run under way.
struct Rounds {
    universe: Universe,
    /// The generation at which it began.
    first: Generation,
    limit: Generation,
    /// On the simulator's count of work.
    give_up_at: Work,
    /// The work of the rounds alone. It sets the patience of proofs, whose own cost depends on what is remembered.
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
            if let Some(multiple) = self.universe.repeats_after()
                && let Ok(multiple) = u64::try_from(multiple)
            {
                let period = least_period(simulator, &self.universe.snapshot(), multiple)?;
                return Ok(Proof::Repeats(Motion::in_place(period)));
            }
            if let Some(rhythm) = self.rhythm_to_test(strides) {
                match self.prove(simulator, trials, rhythm) {
                    Ok(Some(proof)) => return Ok(proof),
                    Err(halt) if halt == Halt::Cancelled || self.is_at_limit() => return Err(halt),
                    // What is too large to prove now may yet shrink.
                    Ok(None) | Err(_) => {}
                }
            }
            if self.is_at_limit() {
                return Err(Halt::GenerationLimit);
            }
            self.keep_checkpoint();
        }
    }

    /// The generations run so far.
    fn age(&self) -> Generation {
        self.universe.generation() - self.first
    }

    fn is_at_limit(&self) -> bool {
        self.age() >= self.limit || self.universe.generation() >= LAST_GENERATION
    }

    fn can_be_studied(&mut self) -> bool {
        self.universe.population() <= MOST_CELLS_STUDIED.into()
    }

    /// Runs on by about a quarter of the age, and traces the last generations of that.
    fn run_round(&mut self, simulator: &mut Simulator) -> Result<(), Halt> {
        let work_before = simulator.work();
        let target = self.end_of_round();
        let trace_from = target.saturating_sub(self.trace_length());
        while self.universe.generation() < trace_from {
            let work = self.universe.advance_towards(trace_from, effort::BETWEEN_POLLS)?;
            simulator.report_progress(self.universe.generation());
            simulator.spend(work)?;
            if simulator.work() >= self.give_up_at {
                return Err(Halt::WorkLimit);
            }
        }
        self.tallies.clear();
        if self.can_be_studied() {
            simulator.trace_to(&mut self.universe, target, &mut self.tallies)?;
        } else {
            simulator.run_to(&mut self.universe, target)?;
        }
        simulator.report_progress(target);
        self.stepping += simulator.work() - work_before;
        Ok(())
    }

    fn end_of_round(&self) -> Generation {
        let age = self.age();
        let length = if age == 0 { FIRST_ROUND } else { (age / 4).max(SHORTEST_LATER_ROUND) };
        let end = self.first.saturating_add((age + length).min(self.limit)).min(LAST_GENERATION);
        if self.universe.world().rule.strobes() { end.next_multiple_of(2) } else { end }
    }

    fn trace_length(&self) -> Generation {
        // On a finite grid the universe itself notices a repeat.
        if self.universe.world().grid.is_finite() {
            return 0;
        }
        let age = self.age();
        let budget = Generation::from(effort::TRACING_PER_ROUND);
        let affordable = budget.saturating_mul(age.max(1)) / Generation::from(self.stepping + 1);
        (age / 8).min(affordable).clamp(SHORTEST_TRACE, LONGEST_TRACE)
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
        let now = self.universe.snapshot();
        let age = self.age().min(1 << 30) as u64;
        // Few distinct values, so that what the lab remembers is found again.
        let longest_period = next_power_of_four((4 * rhythm.period()).max(age / 64).max(64));
        let patience = Patience::for_proof(longest_period, self.stepping);
        match rhythm {
            Rhythm::Rising { period } => prove_rising(simulator, trials, &now, period, age, patience),
            Rhythm::Level { .. } => prove_level(simulator, trials, &now, age, patience),
        }
    }

    fn keep_checkpoint(&mut self) {
        if self.universe.generation() < self.checkpoints_from {
            return;
        }
        if self.checkpoints.len() == MOST_CHECKPOINTS {
            self.checkpoints.remove(0);
        }
        self.checkpoints.push(self.universe.snapshot());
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
    if !now.world.grid.is_endless() {
        return Ok(None);
    }
    // The population may repeat sooner than the source, or than what it emits.
    for times in [1, 2, 3, 4, 6, 8, 12] {
        let period = population_period * times;
        let is_plausible = 8 * period <= age && can_be_period(now.world.rule, period);
        if is_plausible && let Some(source) = prove_growth(simulator, trials, now, period, patience)? {
            return Ok(Some(Proof::Grows { source, period }));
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

fn next_power_of_four(number: u64) -> u64 {
    4u64.pow(number.next_power_of_two().ilog2().div_ceil(2))
}
