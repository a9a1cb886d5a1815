//! Follows one soup of a search to its end.

use std::rc::Rc;

use petri_engine::{Generation, Snapshot};

use crate::catalogue::Catalogue;
use crate::effort::Patience;
use crate::fate;
use crate::halt::Halt;
use crate::objects::separate;
use crate::settle::{self, Proof, Run};
use crate::simulator::Simulator;
use crate::trials::Trials;

/// A soup that has not settled by then is counted as undecided.
const SOUP_LIMIT: Generation = 200_000;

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

pub fn follow(
    simulator: &mut Simulator,
    trials: &mut Trials,
    catalogue: &mut Catalogue,
    soup: &Snapshot,
    lifespan_to_beat: Generation,
) -> SoupOutcome {
    let run = settle::run(simulator, trials, soup, SOUP_LIMIT, lifespan_to_beat / 2);
    outcome(simulator, trials, catalogue, &run, lifespan_to_beat).unwrap_or_else(SoupOutcome::Undecided)
}

fn outcome(
    simulator: &mut Simulator,
    trials: &mut Trials,
    catalogue: &mut Catalogue,
    run: &Run,
    lifespan_to_beat: Generation,
) -> Result<SoupOutcome, Halt> {
    let separation;
    let objects = match &run.proof {
        Ok(Proof::Objects(objects)) => objects,
        Ok(Proof::Repeats(motion)) => {
            separation = separate(simulator, trials, &run.end.pattern, Patience::for_ash(motion.period))?;
            if let Some(halt) = separation.halt {
                return Err(halt);
            }
            &separation.objects
        }
        Ok(Proof::Grows(_)) => return Ok(SoupOutcome::Grows),
        Err(halt) => return Err(*halt),
    };
    let mut apgcodes = Vec::new();
    for object in objects {
        let pieces = catalogue.pieces_of(simulator, trials, object)?;
        apgcodes.extend(pieces.iter().map(|piece| piece.apgcode.clone()));
    }
    let lifespan = if run.end.generation >= lifespan_to_beat {
        Some(fate::conclude(simulator, trials, catalogue, run)?.generation)
    } else {
        None
    };
    Ok(SoupOutcome::Settles { apgcodes, lifespan })
}
