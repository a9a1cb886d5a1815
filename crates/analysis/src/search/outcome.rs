//! Follows one soup of a search to its end.

use std::rc::Rc;

use num_traits::ToPrimitive;
use petri_engine::{Generation, Snapshot};

use super::{RowOptions, SOUP_LIMIT, Search, SoupRow};
use crate::catalogue::Catalogue;
use crate::census;
use crate::effort::Patience;
use crate::fate;
use crate::halt::Halt;
use crate::memory::Share;
use crate::objects::separate;
use crate::quick::QuickRuns;
use crate::settle::{self, Proof, Run};
use crate::simulator::Simulator;
use crate::trend::Trend;
use crate::trials::{Object, Trials};

/// While a soup is being made, it is held twice over at one bit a cell.
const SOUP_CELLS_PER_BYTE: i128 = 4;

pub enum SoupOutcome {
    Settles {
        /// One for each object left.
        apgcodes: Vec<Rc<str>>,
        /// `None` if it is surely less than the lifespan to beat.
        lifespan: Option<Generation>,
    },
    Grows,
    Undecided(Halt),
}

/// The parts of a lab, while it searches.
pub struct Follower<'lab, 'watcher> {
    pub simulator: &'lab mut Simulator<'watcher>,
    pub trials: &'lab mut Trials,
    pub catalogue: &'lab mut Catalogue,
    pub quick: &'lab mut QuickRuns,
}

impl Follower<'_, '_> {
    pub fn is_stopped(&self) -> bool {
        self.simulator.is_cancelled()
    }

    fn soup(&self, search: &Search, seed: u64) -> Result<Snapshot, Halt> {
        let soup_bytes = search.area().area() / SOUP_CELLS_PER_BYTE;
        let fits = soup_bytes <= self.simulator.memory().bytes_for(Share::Universe) as i128;
        if fits { Ok(search.soup(seed)) } else { Err(Halt::OutOfMemory) }
    }

    /// It finds the lifespan only if that may reach `to_beat`.
    pub fn follow(&mut self, search: &Search, seed: u64, to_beat: Generation) -> Result<SoupOutcome, Halt> {
        let soup = self.soup(search, seed)?;
        let run = match self.quick.settle(self.simulator, self.trials, &soup, SOUP_LIMIT) {
            Some(settled) if settled.generation < to_beat => return self.settles_into(&settled.objects, None),
            Some(_) => self.quick.run(self.simulator, self.trials, &soup, SOUP_LIMIT),
            None => settle::run(self.simulator, self.trials, &soup, SOUP_LIMIT, to_beat / 2),
        };
        let mut lifespan = None;
        if run.end.generation >= to_beat && !matches!(run.proof, Ok(Proof::Grows(_))) {
            lifespan = Some(fate::bare_fate(self.simulator, self.trials, self.catalogue, &run)?.generation);
        }
        self.outcome(&run, lifespan)
    }

    pub fn run(&mut self, search: &Search, seed: u64, limit: Generation) -> Run {
        match self.soup(search, seed) {
            Ok(soup) => self.quick.run(self.simulator, self.trials, &soup, limit),
            Err(halt) => {
                let end = Snapshot { world: search.world(), ..Snapshot::default() };
                Run { proof: Err(halt), start: end.clone(), checkpoints: Vec::new(), trend: Trend::default(), end }
            }
        }
    }

    pub fn outcome(&mut self, run: &Run, lifespan: Option<Generation>) -> Result<SoupOutcome, Halt> {
        let separation;
        let objects = match &run.proof {
            Ok(Proof::Objects(objects)) => objects,
            Ok(Proof::Repeats(motion)) if run.end.world.grid.is_endless() => {
                separation = separate(self.simulator, self.trials, &run.end.pattern, Patience::for_ash(motion.period))?;
                if let Some(halt) = separation.halt {
                    return Err(halt);
                }
                &separation.objects
            }
            Ok(Proof::Repeats(_)) => {
                return Ok(SoupOutcome::Settles { apgcodes: self.apgcodes_on_a_grid(&run.end), lifespan });
            }
            Ok(Proof::Grows(_)) => return Ok(SoupOutcome::Grows),
            Err(halt) => return Err(*halt),
        };
        self.settles_into(objects, lifespan)
    }

    fn settles_into(&mut self, objects: &[Object], lifespan: Option<Generation>) -> Result<SoupOutcome, Halt> {
        let mut apgcodes = Vec::with_capacity(objects.len());
        for object in objects {
            let pieces = self.catalogue.pieces_of(self.simulator, self.trials, object)?;
            apgcodes.extend(pieces.iter().map(|piece| piece.apgcode.clone()));
        }
        Ok(SoupOutcome::Settles { apgcodes, lifespan })
    }

    fn apgcodes_on_a_grid(&mut self, ash: &Snapshot) -> Vec<Rc<str>> {
        let census = census::take(self.simulator, self.trials, self.catalogue, ash, Patience::CENSUS);
        census.rows.into_iter().flat_map(|row| std::iter::repeat_n(row.apgcode.into(), row.places.len())).collect()
    }

    pub fn row(&mut self, seed: u64, run: &Run, options: &RowOptions) -> SoupRow {
        let fate = fate::bare_fate(self.simulator, self.trials, self.catalogue, run);
        let fate = fate.unwrap_or_else(|halt| fate::undecided(run, halt));
        let period = run.proof.as_ref().ok().filter(|_| fate.settles()).and_then(Proof::common_period);
        // A generation after it has settled has the population of one in its first period.
        let generations =
            options.populations_at.iter().map(|&generation| match (period, generation.checked_sub(fate.generation)) {
                (Some(period), Some(since_settling)) => fate.generation + since_settling % Generation::from(period),
                _ => generation,
            });
        let populations = match run.proof {
            Err(Halt::OutOfMemory) => Vec::new(),
            _ => self.populations_at(&run.start, generations).unwrap_or_default(),
        };
        SoupRow { seed, fate, populations }
    }

    fn populations_at(
        &mut self,
        start: &Snapshot,
        generations: impl Iterator<Item = Generation>,
    ) -> Result<Vec<u64>, Halt> {
        let mut in_order: Vec<_> = generations.zip(0..).collect();
        in_order.sort_unstable();
        let mut populations = vec![0; in_order.len()];
        let mut universe = self.simulator.universe(start);
        for (generation, index) in in_order {
            self.simulator.run_to(&mut universe, generation)?;
            populations[index] = universe.population().to_u64().ok_or(Halt::TooManyCells)?;
        }
        Ok(populations)
    }
}
