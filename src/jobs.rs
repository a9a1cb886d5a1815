//! Long work that never touches the open dish, and so runs beside it: a thread natively, a worker on the web.

use std::io::Write;
use std::ops::Range;

use petri_analysis::{Census, Fate, Findings, Lab, Search};
use petri_engine::{Generation, Settings, Snapshot, Universe};
use serde::{Deserialize, Serialize};
use web_time::{Duration, Instant};

use crate::files::{Destination, Download, Source};
use crate::library::Collection;
use crate::render::{Film, ImageOptions};
use crate::workbench::Sample;

/// Analyses run beside the dish, so they get a fixed part of the memory.
const MEMORY_BYTES: usize = 400_000_000;
/// Searchers take turns at blocks of this many soups.
const SOUPS_PER_BLOCK: u64 = 25;
const REPORT_INTERVAL: Duration = Duration::from_millis(200);

#[derive(Debug, Serialize, Deserialize)]
pub enum Job {
    Fate {
        start: Snapshot,
        limit: Generation,
    },
    /// One searcher's share of the seeds.
    Search {
        search: Search,
        seeds: Range<u64>,
        searcher: u64,
        searchers: u64,
    },
    Scan(Source),
    Image {
        start: Snapshot,
        options: ImageOptions,
        destination: Destination,
    },
    /// Replays a run from its start and edits, to count every generation up to `end`.
    ExactCsv {
        edits: Vec<Snapshot>,
        end: Generation,
        destination: Destination,
    },
}

#[derive(Debug, Serialize, Deserialize)]
pub enum Report {
    /// The generation reached.
    Progress(Generation),
    /// The census is of the ash, if there is any.
    Fate(Box<Fate>, Option<Census>),
    /// Since the last report.
    Found(Findings),
    Scanned(Collection),
    Written(Destination, Option<Download>),
    Failed(String),
    /// Always the last report.
    Finished,
}

impl Job {
    /// Does the job, unless `keep_going` turns false.
    pub fn perform(self, keep_going: &dyn Fn() -> bool, report: &dyn Fn(Report)) {
        let settings = Settings { memory_bytes: MEMORY_BYTES, ..Settings::default() };
        let written = |destination: Destination, bytes: Vec<u8>| {
            let download = if keep_going() { destination.deliver(bytes)? } else { None };
            Ok(Report::Written(destination, download))
        };
        let outcome = match self {
            Self::Fate { start, limit } => Ok(fate(&start, limit, settings, keep_going, report)),
            Self::Search { search, seeds, searcher, searchers } => {
                let step = (searchers * SOUPS_PER_BLOCK) as usize;
                let starts = (seeds.start.saturating_add(searcher * SOUPS_PER_BLOCK)..seeds.end).step_by(step);
                let blocks = starts.map(|start| start..seeds.end.min(start.saturating_add(SOUPS_PER_BLOCK)));
                Ok(run_soups(search, blocks, settings, keep_going, report))
            }
            Self::Scan(source) => Collection::scan(&source, keep_going).map(Report::Scanned),
            Self::Image { start, options, destination } => Film::shoot(&start, options, settings, keep_going)
                .and_then(|film| film.encode(keep_going))
                .map_err(|reason| destination.failure(reason))
                .and_then(|bytes| written(destination, bytes)),
            Self::ExactCsv { edits, end, destination } => exact_csv(&edits, end, settings, keep_going)
                .map_err(|reason| destination.failure(reason))
                .and_then(|bytes| written(destination, bytes)),
        };
        report(outcome.unwrap_or_else(Report::Failed));
        report(Report::Finished);
    }
}

fn fate(
    start: &Snapshot,
    limit: Generation,
    settings: Settings,
    keep_going: &dyn Fn() -> bool,
    report: &dyn Fn(Report),
) -> Report {
    let mut reported = Instant::now();
    let mut lab = Lab::watched(start.world.rule, settings, |generation| {
        if reported.elapsed() > REPORT_INTERVAL {
            report(Report::Progress(generation));
            reported = Instant::now();
        }
        keep_going()
    });
    let (fate, ash) = lab.fate(start, limit);
    let census = fate.settles().then(|| lab.census(&ash));
    Report::Fate(Box::new(fate), census)
}

fn run_soups(
    search: Search,
    blocks: impl Iterator<Item = Range<u64>>,
    settings: Settings,
    keep_going: &dyn Fn() -> bool,
    report: &dyn Fn(Report),
) -> Report {
    let mut lab = Lab::watched(search.rule, settings, |_| keep_going());
    let (mut best, mut fresh, mut reported) = (Findings::default(), Findings::default(), Instant::now());
    for seeds in blocks.take_while(|_| keep_going()) {
        let found = search.run(&mut lab, seeds, best.lifespan_to_beat());
        best.merge(Findings { longest: found.longest.clone(), ..Findings::default() });
        fresh.merge(found);
        if reported.elapsed() > REPORT_INTERVAL {
            report(Report::Found(std::mem::take(&mut fresh)));
            reported = Instant::now();
        }
    }
    Report::Found(fresh)
}

fn exact_csv(
    edits: &[Snapshot],
    end: Generation,
    settings: Settings,
    keep_going: &dyn Fn() -> bool,
) -> Result<Vec<u8>, String> {
    let mut csv = Vec::from(Sample::CSV_HEADER);
    for (index, edit) in edits.iter().enumerate() {
        let last = edits.get(index + 1).map_or(end, |next| next.generation - 1);
        let (mut universe, mut tallies) = (Universe::with_settings(edit.clone(), settings), Vec::new());
        let mut sample = Sample::first(edit);
        let mut write = |sample: &Sample| csv.write_all(sample.csv_row().as_bytes()).map_err(|error| error.to_string());
        write(&sample)?;
        while universe.generation() < last && keep_going() {
            universe.trace_towards(last, 5_000_000, &mut tallies).map_err(|error| error.to_string())?;
            for tally in tallies.drain(..) {
                sample = sample.next(tally);
                write(&sample)?;
            }
        }
    }
    Ok(csv)
}
