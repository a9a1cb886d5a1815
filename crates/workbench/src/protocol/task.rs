//! Between the workbench and its runner: work to be done elsewhere, and what came of it.

use serde::{Deserialize, Serialize};

use crate::jobs::{Job, JobFailure, Outcome};
use crate::storage::{StorageReport, StorageTask};

#[derive(Debug, Serialize, Deserialize)]
pub enum Task {
    /// It takes the place of any job that is still running in its lane.
    Job {
        ticket: Ticket,
        job: Box<Job>,
        memory_bytes: usize,
    },
    Storage(StorageTask),
}

#[derive(Debug, Serialize, Deserialize)]
pub enum Completion {
    Job { ticket: Ticket, outcome: Box<Result<Outcome, JobFailure>> },
    Storage(StorageReport),
}

/// What a job is for. Each lane runs one job at a time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Lane {
    Open,
    Stamp,
    Save,
    Autosave,
    Summary,
    Specimen,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ticket {
    pub lane: Lane,
    pub(super) number: u64,
}
