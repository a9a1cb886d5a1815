//! Pictures and tables made from the dish.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use petri_engine::{Cost, Generation, Snapshot, StepError, Universe, Work};
use serde::{Deserialize, Serialize};

use super::{JobContext, JobFailure, Outcome, Report, ReportTimer};
use crate::chart::Triangles;
use crate::files::{Destination, WriteCause};
use crate::render::{self, Film, ImageError, ImageOptions};
use crate::run::{Run, Sample};

/// A longer run, or one whose generations are dearer, is exported as it was sampled.
const LONGEST_COUNTED_RUN: Generation = 2_000_000;
const DEAREST_COUNTED_GENERATION: Work = 500_000;
const WORK_BETWEEN_POLLS: Work = 5_000_000;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Export {
    pub content: ExportContent,
    pub destination: Destination,
    /// The identities of the dish's own files, which hold more than any export.
    pub protected: Vec<PathBuf>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum ExportContent {
    Image {
        start: Snapshot,
        options: ImageOptions,
    },
    /// A CSV of every generation, for which the run is replayed.
    EveryGeneration(Run),
    /// A CSV of the points of the plot.
    Samples(Run),
    /// A chart as a PNG.
    Chart(Triangles),
    /// An SVG or a CSV that is written already.
    Text(String),
}

impl ExportContent {
    /// Every generation, if there is any hope of counting them all.
    pub(crate) fn csv_of(run: Run) -> Self {
        let is_short = run.end() - run.start() <= LONGEST_COUNTED_RUN;
        let is_cheap = Cost::of(&run.last_edit().pattern).generation() <= DEAREST_COUNTED_GENERATION;
        if is_short && is_cheap { Self::EveryGeneration(run) } else { Self::Samples(run) }
    }
}

impl Export {
    /// The generations that its [`Report::Progress`] goes through, if it reports any.
    pub fn span(&self) -> Option<RangeInclusive<Generation>> {
        match &self.content {
            ExportContent::EveryGeneration(run) => Some(run.start()..=run.end()),
            ExportContent::Image { .. }
            | ExportContent::Samples(_)
            | ExportContent::Chart(_)
            | ExportContent::Text(_) => None,
        }
    }

    /// What to offer someone who would rather not wait.
    pub fn quicker(&self) -> Option<Self> {
        let ExportContent::EveryGeneration(run) = &self.content else { return None };
        Some(Self { content: ExportContent::Samples(run.clone()), ..self.clone() })
    }

    pub(super) fn write(self, context: JobContext) -> Result<Outcome, JobFailure> {
        let identity = self.destination.identity(&*context.host.files);
        if identity.as_ref().is_some_and(|file| self.protected.contains(file)) {
            return Err(JobFailure::refused(self.destination.failure(WriteCause::OwnFile)));
        }
        let bytes = self.bytes(context);
        if !(context.keep_going)() {
            return Err(JobFailure::Cancelled);
        }
        let destination = self.destination;
        let bytes = bytes.map_err(|cause| JobFailure::refused(destination.failure(cause)))?;
        let download = destination.deliver(bytes, &*context.host.files).map_err(JobFailure::refused)?;
        Ok(Outcome::Exported { destination, identity, download })
    }

    fn bytes(&self, context: JobContext) -> Result<Vec<u8>, WriteCause> {
        Ok(match &self.content {
            ExportContent::Image { start, options } => {
                let film = Film::shoot(start, *options, context.settings(), context.keep_going)?;
                render::encode(&film, context.keep_going)?
            }
            ExportContent::EveryGeneration(run) => count_every_generation(run, context)?.into_bytes(),
            ExportContent::Samples(run) => {
                let rows = run.history().iter().map(Sample::csv_row);
                std::iter::once(Sample::CSV_HEADER.to_owned()).chain(rows).collect::<String>().into_bytes()
            }
            ExportContent::Chart(triangles) => triangles.to_png().map_err(ImageError::from)?,
            ExportContent::Text(text) => text.clone().into_bytes(),
        })
    }
}

fn count_every_generation(run: &Run, context: JobContext) -> Result<String, StepError> {
    let timer = ReportTimer::start(context.host);
    let mut csv = String::from(Sample::CSV_HEADER);
    let mut universe = Universe::with_settings(Snapshot::default(), context.settings());
    let mut tallies = Vec::new();
    let edits = run.edits();
    for (index, edit) in edits.iter().enumerate() {
        let start = edit.replay(|| universe.pattern());
        let mut sample = Sample::first(&start);
        csv += &sample.csv_row();
        universe.restore(start);
        let next_edit = edits.get(index + 1).map(|next| next.generation);
        let end = next_edit.unwrap_or(run.end());
        while universe.generation() < end {
            if !(context.keep_going)() {
                return Ok(csv);
            }
            universe.trace_towards(end, WORK_BETWEEN_POLLS, &mut tallies)?;
            for tally in tallies.drain(..) {
                sample = sample.next(tally);
                // An edited generation gets its row after the edit.
                if Some(sample.generation) != next_edit {
                    csv += &sample.csv_row();
                }
            }
            if timer.is_due() {
                (context.report)(Report::Progress(universe.generation()));
            }
        }
    }
    Ok(csv)
}
