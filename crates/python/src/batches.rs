//! Fates and censuses: of one pattern, or of many on all cores.

use std::convert::Infallible;

use petri::scripting::{Share, Worker, halt_of, in_order, json};
use petri_analysis::Halt;
use petri_engine::{Generation, Snapshot};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyString};

use crate::arguments::Generations;
use crate::interrupts::{analyse, interruptible};
use crate::opening::open;
use crate::pattern::PyPattern;
use crate::results::Class;
use crate::settings::settings;

#[derive(Clone, Copy)]
pub enum Question {
    Fate,
    Census,
}

struct Answer {
    json: String,
    lacked_memory: bool,
}

/// The fate of each pattern, found on all cores and listed in order. Each may be whatever `Pattern` takes.
#[pyfunction]
#[pyo3(signature = (patterns, *, limit=Generations::DEFAULT_LIMIT), text_signature = "(patterns, *, limit=1000000)")]
pub fn fates<'py>(patterns: &Bound<'py, PyAny>, limit: Generations) -> PyResult<Vec<Bound<'py, PyAny>>> {
    Question::Fate.ask_of_each(patterns, limit)
}

/// The census of each pattern, taken on all cores and listed in order. Each may be whatever `Pattern` takes.
#[pyfunction]
#[pyo3(signature = (patterns, *, limit=Generations::DEFAULT_LIMIT), text_signature = "(patterns, *, limit=1000000)")]
pub fn censuses<'py>(patterns: &Bound<'py, PyAny>, limit: Generations) -> PyResult<Vec<Bound<'py, PyAny>>> {
    Question::Census.ask_of_each(patterns, limit)
}

impl Question {
    pub fn ask<'py>(self, py: Python<'py>, start: &Snapshot, limit: Generations) -> PyResult<Bound<'py, PyAny>> {
        let limit = limit.at_least_one("limit")?;
        let answer = analyse(py, |worker| self.answer(worker, start, limit))?;
        self.class().parse(py, &answer.json)
    }

    fn ask_of_each<'py>(self, patterns: &Bound<'py, PyAny>, limit: Generations) -> PyResult<Vec<Bound<'py, PyAny>>> {
        let py = patterns.py();
        let limit = limit.at_least_one("limit")?;
        let starts = snapshots(patterns)?;
        let settings = settings();
        let answers = interruptible(py, |interrupts| {
            let work = |share: &mut Share, index: u64| {
                let start = &starts[index as usize];
                share.attempt(|worker| self.answer(worker, start, limit), |answer| answer.lacked_memory)
            };
            let mut answers = Vec::new();
            let take = |answer| {
                answers.push(answer);
                Ok::<_, Infallible>(())
            };
            let Ok(()) = in_order(starts.len() as u64, settings, || interrupts.is_quiet(), work, take);
            Ok(answers)
        })?;
        answers.into_iter().map(|answer| self.class().parse(py, &answer.json)).collect()
    }

    fn answer(self, worker: &mut Worker, start: &Snapshot, limit: Generation) -> Answer {
        match self {
            Self::Fate => {
                let fate = worker.fate(start, limit);
                Answer { json: json::fate(&fate).to_string(), lacked_memory: halt_of(&fate) == Some(Halt::OutOfMemory) }
            }
            Self::Census => {
                let report = worker.census(start, limit);
                let lacked_memory = report.halts().any(|halt| halt == Halt::OutOfMemory);
                Answer { json: json::census(&report).to_string(), lacked_memory }
            }
        }
    }

    fn class(self) -> Class {
        match self {
            Self::Fate => Class::Fate,
            Self::Census => Class::Census,
        }
    }
}

fn snapshots(patterns: &Bound<PyAny>) -> PyResult<Vec<Snapshot>> {
    let py = patterns.py();
    if patterns.is_instance_of::<PyString>() || patterns.is_instance_of::<PyBytes>() {
        return Err(PyTypeError::new_err("give a list of patterns, not one"));
    }
    let mut snapshots = Vec::new();
    for item in patterns.try_iter()? {
        let item = item?;
        snapshots.push(match item.cast::<PyPattern>() {
            Ok(pattern) => pattern.get().snapshot().clone(),
            Err(_) => open(py, Some(&item), None)?.0,
        });
        py.check_signals()?;
    }
    Ok(snapshots)
}
