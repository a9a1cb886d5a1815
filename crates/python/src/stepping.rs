//! Advancing a pattern, and counting it on the way.

use std::convert::Infallible;

use numpy::PyArray1;
use petri::scripting::{Count, Replay};
use petri_engine::{Generation, Population, Snapshot};
use petri_workbench::words::grouped;
use pyo3::prelude::*;

use crate::arrays::room_for;
use crate::errors::Raise;
use crate::interrupts::interruptible;
use crate::results::integer;
use crate::settings::{check_room, settings};

pub fn advance(py: Python, start: &Snapshot, end: Generation) -> PyResult<Snapshot> {
    let settings = settings();
    interruptible(py, |interrupts| {
        let mut replay = Replay::new(start.clone(), end, settings, interrupts);
        replay.run();
        check_limits(&replay)?;
        // To gather the cells of a run that was called off would only keep the user waiting.
        Ok(if replay.is_at_end() { replay.into_universe().snapshot() } else { Snapshot::default() })
    })
}

/// As `int64`, whose differences can be negative. If any count is too large for that, all are Python's integers.
pub fn populations<'py>(
    py: Python<'py>,
    start: &Snapshot,
    end: Generation,
    every: Generation,
) -> PyResult<Bound<'py, PyAny>> {
    let length = (end - start.generation).div_ceil(every) + 1;
    check_room(length.saturating_mul(size_of::<i64>() as u128), || format!("an array of {} counts", grouped(length)))?;
    let settings = settings();
    let Counts { words, too_large } = interruptible(py, |interrupts| {
        let mut counts = Counts { words: room_for(length as usize)?, too_large: Vec::new() };
        let mut replay = Replay::new(start.clone(), end, settings, interrupts);
        let Ok(()) = replay.sample::<Infallible>(every, |_, count| {
            counts.push(count);
            Ok(())
        });
        check_limits(&replay)?;
        Ok(counts)
    })?;
    let mut array = PyArray1::from_vec(py, words).into_any();
    if !too_large.is_empty() {
        array = array.call_method1("astype", ("object",))?;
    }
    for (index, population) in too_large {
        array.set_item(index, integer(py, &population)?)?;
    }
    Ok(array)
}

fn check_limits(replay: &Replay) -> PyResult<()> {
    replay.limit_met().map_or(Ok(()), |error| Err(error.raise()))
}

struct Counts {
    /// With 0 in place of those that are too large.
    words: Vec<i64>,
    /// Each with its index.
    too_large: Vec<(usize, Population)>,
}

impl Counts {
    fn push(&mut self, count: Count) {
        let word = match count {
            Count::Word(population) => i64::try_from(population).map_err(|_| population.into()),
            Count::Big(population) => i64::try_from(&population).map_err(|_| population),
        };
        self.words.push(*word.as_ref().unwrap_or(&0));
        if let Err(population) = word {
            self.too_large.push((self.words.len() - 1, population));
        }
    }
}
