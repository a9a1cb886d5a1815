//! A fate without the names and the description of its source, which for a whole machine cost more than the proof.

use petri_engine::{Generation, Snapshot};

use crate::fate::{self, Fate};
use crate::halt::Halt;
use crate::lab::Lab;
use crate::settle::{self, Proof};

pub struct Proved {
    /// Never undecided.
    pub fate: Fate,
    /// A moment at which it holds, with any spaceships well clear.
    pub end: Snapshot,
    /// For a gun or puffer, the period with which its output repeats.
    pub output_period: Option<u64>,
}

/// `start` is without marks.
pub fn prove(lab: &mut Lab, start: &Snapshot, limit: Generation) -> Result<Proved, Halt> {
    let run = settle::run(&mut lab.simulator, &mut lab.trials, start, limit, 0);
    let fate = fate::bare_fate(&mut lab.simulator, &mut lab.trials, &mut lab.catalogue, &run)?;
    let output_period = match &run.proof {
        Ok(Proof::Grows(growth)) => Some(growth.motion.period),
        _ => None,
    };
    Ok(Proved { fate, end: run.end, output_period })
}
