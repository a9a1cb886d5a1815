//! Work that may take long and never touches the open dish, and so runs beside it: on a thread, or in a web worker.

mod experiment;
mod export;
mod fate;
mod filing;
mod placements;
mod scan;
mod search;
mod specimen;
mod summary;

use std::cell::Cell;
use std::path::PathBuf;
use std::time::Duration;

use petri_analysis::{Census, Fate, Findings};
use petri_engine::{Generation, Settings, Snapshot};
use serde::{Deserialize, Serialize};

pub use experiment::{ExperimentRow, ExperimentShare};
pub use export::{Export, ExportContent};
pub use filing::{Opened, SaveJob, SavedFile};
pub use placements::*;
pub use scan::scan;
pub use search::SearchShare;
pub use specimen::{Specimen, SpecimenJob};
pub use summary::Summary;

use crate::clock::Instant;
use crate::document::{self, Document, Packed};
use crate::files::{Destination, Download, OpenedRule, Source};
use crate::host::Host;
use crate::library::{Collection, OwnRules};
use crate::storage::StoredBytes;

const REPORT_INTERVAL: Duration = Duration::from_millis(200);

#[derive(Debug, Serialize, Deserialize)]
pub enum Job {
    Fate {
        start: Snapshot,
        limit: Generation,
    },
    Search(SearchShare),
    Experiment(ExperimentShare),
    Placements(Box<PlacementShare>),
    Scan(Source, OwnRules),
    Export(Export),
    Open(Source, OwnRules),
    Save(SaveJob),
    /// Makes an autosave.
    Pack(Box<Document>),
    Unpack(StoredBytes),
    /// Describes an autosave.
    Summarise(StoredBytes),
    Identify(SpecimenJob),
}

#[derive(Debug, Serialize, Deserialize)]
pub enum Report {
    /// The generation reached. The job goes on.
    Progress(Generation),
    /// What has been found since the last report. The job goes on.
    Found(Findings),
    /// The same, of an experiment.
    Rows(Vec<ExperimentRow>),
    /// The same, of a search for placements.
    Placements(Box<PlacementReport>),
    /// Always the last report.
    Finished(Result<Outcome, JobFailure>),
}

/// What each kind of [`Job`] comes to, in the same order.
#[derive(Debug, Serialize, Deserialize)]
pub enum Outcome {
    /// The census is of the ash, or of the whole dish once it is known to grow.
    Fate {
        fate: Box<Fate>,
        census: Option<Census>,
    },
    Searched,
    Scanned(Collection),
    Exported {
        destination: Destination,
        /// Of the file that was written, which the workbench must be told.
        identity: Option<PathBuf>,
        download: Option<Download>,
    },
    Opened(Box<Opened>),
    /// What was opened is a rule file.
    OpenedRule(Box<OpenedRule>),
    Saved(SavedFile),
    Packed(Packed),
    Unpacked(Box<Document>),
    Summarised(Summary),
    Identified(Option<Specimen>),
}

/// A job may run where no memory is shared, so here its errors are put into words.
#[derive(Clone, Debug, PartialEq, thiserror::Error, Serialize, Deserialize)]
pub enum JobFailure {
    #[error("{0}")]
    Refused(String),
    #[error("The file has been changed by something else.")]
    FileChanged,
    #[error("It was cancelled.")]
    Cancelled,
    #[error("A background task failed. The dish is not affected.")]
    Crashed,
}

impl JobFailure {
    fn refused(error: impl std::error::Error) -> Self {
        Self::Refused(error.to_string())
    }
}

/// What a job is given by whoever runs it.
#[derive(Clone, Copy)]
pub struct JobContext<'a> {
    pub host: &'a Host,
    pub memory_bytes: usize,
    pub keep_going: &'a dyn Fn() -> bool,
    pub report: &'a dyn Fn(Report),
}

impl JobContext<'_> {
    fn settings(&self) -> Settings {
        Settings { memory_bytes: self.memory_bytes, ..Settings::default() }
    }
}

/// Says when a job should next report how it is getting on.
struct ReportTimer<'a> {
    host: &'a Host,
    last_report: Cell<Instant>,
}

impl<'a> ReportTimer<'a> {
    fn start(host: &'a Host) -> Self {
        Self { host, last_report: Cell::new(host.clock.now()) }
    }

    fn is_due(&self) -> bool {
        let now = self.host.clock.now();
        let is_due = now - self.last_report.get() > REPORT_INTERVAL;
        if is_due {
            self.last_report.set(now);
        }
        is_due
    }
}

impl Job {
    /// Does the job, unless `keep_going` turns false.
    pub fn perform(self, context: JobContext) {
        (context.report)(Report::Finished(self.outcome(context)));
    }

    /// Does the job, and leaves its last report to the caller.
    pub fn outcome(self, context: JobContext) -> Result<Outcome, JobFailure> {
        let host = context.host;
        Ok(match self {
            Self::Fate { start, limit } => fate::find(&start, limit, context),
            Self::Search(share) => share.run(context),
            Self::Experiment(share) => share.run(context),
            Self::Placements(share) => share.run(context),
            Self::Scan(source, own_rules) => {
                let host = host.with_own_rules(own_rules);
                Outcome::Scanned(scan(&source, &host, context.keep_going).map_err(JobFailure::refused)?)
            }
            Self::Export(export) => export.write(context)?,
            Self::Open(source, own_rules) => {
                filing::open(&source, &host.with_own_rules(own_rules)).map_err(JobFailure::refused)?
            }
            Self::Save(save) => Outcome::Saved(save.write(host)?),
            Self::Pack(document) => Outcome::Packed(document::pack(&document)),
            Self::Unpack(bytes) => Outcome::Unpacked(document::unpack(&bytes).map_err(JobFailure::refused)?.into()),
            Self::Summarise(bytes) => {
                Outcome::Summarised(Summary::of(&document::unpack(&bytes).map_err(JobFailure::refused)?))
            }
            Self::Identify(specimen) => Outcome::Identified(specimen.identify(context)),
        })
    }

    /// Whether it takes less time to do than to hand over. Nothing that touches a file does.
    pub(crate) fn is_quick(&self) -> bool {
        match self {
            Self::Open(source, _) => filing::is_quick_to_open(source),
            Self::Pack(document) => filing::is_quick_to_write(document),
            Self::Unpack(bytes) | Self::Summarise(bytes) => bytes.len() <= filing::MOST_QUICK_PACKED_BYTES,
            Self::Fate { .. } | Self::Search(_) | Self::Scan(..) | Self::Export(_) => false,
            Self::Experiment(_) | Self::Placements(_) | Self::Save(_) | Self::Identify(_) => false,
        }
    }
}
