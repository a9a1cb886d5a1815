//! `petri run`

mod csv;
mod summary;

use std::ffi::{OsStr, OsString};
use std::io::Write;
use std::time::{Duration, Instant};

use petri_engine::{GENERATION_LIMIT, Generation, StepError, Universe};
use petri_workbench::words::{CountError, counted, parse_count};

use crate::cli::input::Input;
use crate::cli::options::parse_positive;
use crate::cli::output::{Output, PatternFormat, PatternOutput, Results};
use crate::cli::progress::sole_worker;
use crate::cli::terminal::say;
use crate::cli::{Failure, Options, reports};
use crate::scripting::{Replay, Worker};
use summary::Summary;

const MOST_ROWS: Generation = 1_000_000_000;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  petri run acorn --generations 5206 --output ash.rle --population-csv acorn.csv
  petri run acorn --generations 100 --output - | petri fate -
  petri run *.rle --generations 1000 --json")]
pub struct Arguments {
    /// Files, - for standard input, library names or apgcodes
    #[arg(required = true, value_name = "PATTERN", value_hint = clap::ValueHint::FilePath)]
    patterns: Vec<OsString>,
    /// How far to advance: 1000, 1,000, 1e6 or 2^40
    #[arg(long, short, value_name = "N", value_parser = parse_generations)]
    generations: Generation,
    /// Saves the result; the extension picks the format, and - is standard output
    #[arg(long, short, value_name = "FILE", value_hint = clap::ValueHint::FilePath)]
    output: Option<Output>,
    /// In place of the output's extension [default for -: rle]
    #[arg(long, value_name = "EXTENSION", requires = "output")]
    format: Option<PatternFormat>,
    /// Writes the population of every generation, the start included; - is standard output
    #[arg(long, value_name = "FILE", value_hint = clap::ValueHint::FilePath)]
    population_csv: Option<Output>,
    /// Thins the CSV to every Nth generation, and the last
    #[arg(long, value_name = "N", default_value = "1", requires = "population_csv", value_parser = parse_positive)]
    every: Generation,
}

impl Arguments {
    pub fn conflict(&self) -> Option<&'static str> {
        if self.patterns.len() > 1 && self.outputs().next().is_some() {
            return Some("--output and --population-csv are for one pattern at a time");
        }
        reports::conflict(&self.patterns)
    }

    fn outputs(&self) -> impl Iterator<Item = &Output> {
        self.output.iter().chain(&self.population_csv)
    }
}

/// A number that is too large is a limit, not a slip in usage, so it is left for the run to refuse.
fn parse_generations(text: &str) -> Result<Generation, CountError> {
    match parse_count(text) {
        Err(CountError::PastLimit(_)) => Ok(Generation::MAX),
        count => count,
    }
}

pub fn run(arguments: &Arguments, options: &Options, out: &mut impl Write) -> Result<(), Failure> {
    if let [only] = &arguments.patterns[..] {
        return run_with_outputs(only, arguments, options, out);
    }
    reports::on_each(&arguments.patterns, options, out, |mut input, worker| {
        let started = Instant::now();
        let mut replay = start(&mut input, arguments.generations, worker)?;
        replay.run();
        let limit_met = replay.limit_met();
        let mut universe = replay.into_universe();
        match limit_met {
            Some(error) => Err(Failure::Stopped { generation: universe.generation(), error }),
            None => Ok(summarise(&mut universe, input.load_time, || started.elapsed())),
        }
    })
}

fn run_with_outputs(
    pattern: &OsStr,
    arguments: &Arguments,
    options: &Options,
    out: &mut impl Write,
) -> Result<(), Failure> {
    let mut input = Input::open(pattern, options)?;
    let pattern_output = check_outputs(arguments, &input)?;
    let worker = sole_worker(options);

    let started = Instant::now();
    let mut replay = start(&mut input, arguments.generations, &worker)?;
    // The time that the CSV takes to reach the disk is left out.
    let mut step_time = None;
    match &arguments.population_csv {
        Some(csv) => {
            let written = csv.write(out, |file| {
                csv::write(file, &mut replay, arguments.every)?;
                step_time = Some(started.elapsed());
                Ok(())
            });
            match written {
                // A closed pipe matters if it leaves the pattern unsaved.
                Err(Failure::Results(error)) if pattern_output.is_some() => return Err(csv.failure(error)),
                written => written?,
            }
        }
        None => replay.run(),
    }
    let limit_met = replay.limit_met();
    let mut universe = replay.into_universe();
    let summary = summarise(&mut universe, input.load_time, || step_time.unwrap_or_else(|| started.elapsed()));

    if let Some(output) = &pattern_output {
        input.document.move_on(universe.snapshot());
        output.save(&input.document, out)?;
    }
    // The process is about to end, which frees the memory much sooner than dropping it would.
    std::mem::forget(universe);
    if let Some(error) = limit_met {
        let generation = summary.generation;
        return Err(match pattern_output {
            Some(output) => Failure::StoppedAndSaved { generation, error, file: output.path().into() },
            None => Failure::Stopped { generation, error },
        });
    }
    reports::print(&summary, options, &mut Results::beside(arguments.outputs(), out))
}

/// The universe takes the input's cells, so that it can free them.
fn start<'a>(input: &mut Input, generations: Generation, worker: &'a Worker) -> Result<Replay<'a>, StepError> {
    let Input { document, name, .. } = input;
    let end = document.file.snapshot.generation.saturating_add(generations);
    if end > GENERATION_LIMIT {
        return Err(StepError::GenerationLimit);
    }
    let edits: Vec<_> = document.edits_ahead().filter(|edit| edit.generation <= end).cloned().collect();
    if !edits.is_empty() {
        say(format_args!("{name}: Replaying {} that it holds for later generations.", counted(edits.len(), "edit")));
    }
    let start = std::mem::take(&mut document.file.snapshot);
    Ok(Replay::new(start, end, worker.settings(), worker.watcher()).with_edits(edits))
}

/// `step_time` is asked for as soon as the population is known.
fn summarise(universe: &mut Universe, load_time: Duration, step_time: impl FnOnce() -> Duration) -> Summary {
    let population = universe.population();
    let step_time = step_time();
    let world = universe.world();
    let states = (world.rule.last_state() > 1).then(|| universe.pattern().state_counts());
    let generation = universe.generation();
    Summary { generation, population, states, world, bounds: universe.bounds(), load_time, step_time }
}

fn check_outputs<'a>(arguments: &'a Arguments, input: &Input) -> Result<Option<PatternOutput<'a>>, Failure> {
    if let Some(csv) = &arguments.population_csv {
        if arguments.generations / arguments.every > MOST_ROWS {
            return Err(Failure::TooManyRows { most: MOST_ROWS });
        }
        csv.check_export(input)?;
        if arguments.output.as_ref().is_some_and(|output| output.is_same_as(csv)) {
            return Err(Failure::SameOutputs(csv.path().into()));
        }
    }
    arguments.output.as_ref().map(|output| PatternOutput::check(output, arguments.format.as_ref(), input)).transpose()
}
