//! `petri run`

mod csv;
mod replay;
mod summary;

use std::ffi::OsString;
use std::io::{ErrorKind, Write};
use std::path::PathBuf;
use std::time::Instant;

use petri_engine::{GENERATION_LIMIT, Generation, StepError};
use petri_workbench::files::Destination;
use petri_workbench::words::{CountError, counted, parse_count};

use crate::cli::input::Input;
use crate::cli::options::parse_positive;
use crate::cli::output::{self, PatternOutput};
use crate::cli::terminal::{say, write_json};
use crate::cli::{Failure, Options};
use crate::platform;
use replay::Replay;
use summary::Summary;

const MOST_ROWS: Generation = 1_000_000_000;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  petri run acorn --generations 5206 --output ash.rle --population-csv acorn.csv")]
pub struct Arguments {
    /// A file, - for standard input, a library name or an apgcode
    pattern: OsString,
    /// How far to advance: 1000, 1,000, 1e6 or 2^40
    #[arg(long, short, value_name = "N", value_parser = parse_generations)]
    generations: Generation,
    /// Saves the result; the extension picks the format
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Writes the population of every generation, the start included
    #[arg(long, value_name = "FILE")]
    population_csv: Option<PathBuf>,
    /// Thins the CSV to every Nth generation, and the last
    #[arg(long, value_name = "N", default_value = "1", requires = "population_csv", value_parser = parse_positive)]
    every: Generation,
}

/// A number that is too large is a limit, not a slip in usage, so it is left for the run to refuse.
fn parse_generations(text: &str) -> Result<Generation, CountError> {
    match parse_count(text) {
        Err(CountError::PastLimit(_)) => Ok(Generation::MAX),
        count => count,
    }
}

pub fn run(arguments: &Arguments, options: &Options, out: &mut impl Write) -> Result<(), Failure> {
    let load_started = Instant::now();
    let input = Input::open(&arguments.pattern, options)?;
    let load_time = load_started.elapsed();
    let end = input.document.file.snapshot.generation.saturating_add(arguments.generations);
    if end > GENERATION_LIMIT {
        return Err(StepError::GenerationLimit.into());
    }
    let outputs = Outputs::check(arguments, &input)?;
    let Input { mut document, name, .. } = input;
    let edits: Vec<_> = document.edits_ahead().filter(|edit| edit.generation <= end).cloned().collect();
    if !edits.is_empty() {
        say(format_args!("{name}: Replaying {} that it holds for later generations.", counted(edits.len(), "edit")));
    }

    let step_started = Instant::now();
    // The universe gets the only copy of the cells, so that it can free them.
    let start = std::mem::take(&mut document.file.snapshot);
    let mut replay = Replay::new(start, edits, end, options.settings());
    let mut step_time = None;
    match &outputs.csv {
        Some(csv) => {
            let written = platform::write_file(csv.path(), |file| {
                csv::write(file, &mut replay, arguments.every)?;
                step_time = Some(step_started.elapsed());
                Ok(())
            });
            written.map_err(|error| outputs.csv_failure(csv, error))?;
        }
        None => replay.advance_to(end),
    }
    let stop = replay.stop();
    let mut universe = replay.into_universe();
    let population = universe.population();
    let step_time = step_time.unwrap_or_else(|| step_started.elapsed());

    let generation = universe.generation();
    let world = universe.world();
    let states = (world.rule.last_state() > 1).then(|| universe.pattern().state_counts());
    let summary = Summary { generation, population, states, world, bounds: universe.bounds(), load_time, step_time };
    if let Some(output) = &outputs.pattern {
        document.move_on(universe.snapshot());
        output.save(&document)?;
    }
    // The process is about to end, which frees the memory much sooner than dropping it would.
    std::mem::forget(universe);
    if let Some(error) = stop {
        return Err(match outputs.pattern {
            Some(output) => Failure::StoppedAndSaved { generation, error, file: output.path().into() },
            None => Failure::Stopped { generation, error },
        });
    }
    if options.json {
        write_json(out, &summary.to_json())?;
    } else {
        summary.write(out)?;
    }
    Ok(())
}

struct Outputs {
    pattern: Option<PatternOutput>,
    csv: Option<Destination>,
}

impl Outputs {
    fn check(arguments: &Arguments, input: &Input) -> Result<Self, Failure> {
        let mut outputs = Self { pattern: None, csv: None };
        if let Some(csv) = &arguments.population_csv {
            if arguments.generations / arguments.every > MOST_ROWS {
                return Err(Failure::TooManyRows { most: MOST_ROWS });
            }
            outputs.csv = Some(output::check_export(csv, input)?);
            if arguments.output.as_ref().is_some_and(|output| platform::is_same_file(output, csv)) {
                return Err(Failure::SameOutputs(csv.clone()));
            }
        }
        if let Some(output) = &arguments.output {
            outputs.pattern = Some(PatternOutput::check(output, input)?);
        }
        Ok(outputs)
    }

    /// A reader such as `head` may close its pipe early, which matters only if a pattern is left unsaved.
    fn csv_failure(&self, csv: &Destination, error: std::io::Error) -> Failure {
        if error.kind() == ErrorKind::BrokenPipe && self.pattern.is_none() {
            Failure::Results(error)
        } else {
            csv.failure(error).into()
        }
    }
}
