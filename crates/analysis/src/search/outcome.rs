//! Follows one soup of a search to its end.

use std::rc::Rc;

use num_traits::ToPrimitive;
use petri_engine::{Generation, Snapshot};

use super::{RowOptions, Search, SoupRow};
use crate::catalogue::Catalogue;
use crate::census;
use crate::effort::Patience;
use crate::fate;
use crate::halt::Halt;
use crate::memory::Share;
use crate::objects::separate;
use crate::settle::{self, Proof, Run};
use crate::simulator::Simulator;
use crate::trend::Trend;
use crate::trials::Trials;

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
}

impl Follower<'_, '_> {
    pub fn is_stopped(&self) -> bool {
        self.simulator.is_cancelled()
    }

    pub fn run(&mut self, search: &Search, seed: u64, limit: Generation, checkpoints_from: Generation) -> Run {
        let soup_bytes = search.area().area() / SOUP_CELLS_PER_BYTE;
        if soup_bytes <= self.simulator.memory().bytes_for(Share::Universe) as i128 {
            return settle::run(self.simulator, self.trials, &search.soup(seed), limit, checkpoints_from);
        }
        let nothing = Snapshot { world: search.world(), ..Snapshot::default() };
        let proof = Err(Halt::OutOfMemory);
        Run { proof, start: nothing.clone(), checkpoints: Vec::new(), trend: Trend::default(), end: nothing }
    }

    pub fn lifespan_if_it_may_reach(&mut self, run: &Run, to_beat: Generation) -> Result<Option<Generation>, Halt> {
        if run.end.generation < to_beat || matches!(run.proof, Ok(Proof::Grows(_))) {
            return Ok(None);
        }
        Ok(Some(fate::bare_fate(self.simulator, self.trials, self.catalogue, run)?.generation))
    }

    pub fn outcome(&mut self, run: &Run, lifespan: Result<Option<Generation>, Halt>) -> SoupOutcome {
        let outcome = lifespan.and_then(|lifespan| self.take_census(run, lifespan));
        outcome.unwrap_or_else(SoupOutcome::Undecided)
    }

    fn take_census(&mut self, run: &Run, lifespan: Option<Generation>) -> Result<SoupOutcome, Halt> {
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
        let mut apgcodes = Vec::new();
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
        let populations = match run.proof {
            Err(Halt::OutOfMemory) => Vec::new(),
            _ => self.populations_at(&run.start, &options.populations_at).unwrap_or_default(),
        };
        SoupRow { seed, fate, populations }
    }

    fn populations_at(&mut self, start: &Snapshot, generations: &[Generation]) -> Result<Vec<u64>, Halt> {
        let mut in_order: Vec<_> = generations.iter().zip(0..).collect();
        in_order.sort_unstable();
        let mut populations = vec![0; generations.len()];
        let mut universe = self.simulator.universe(start);
        for (&generation, index) in in_order {
            self.simulator.run_to(&mut universe, generation)?;
            populations[index] = universe.population().to_u64().ok_or(Halt::TooManyCells)?;
        }
        Ok(populations)
    }
}
