//! `petri run`

use std::io::{self, Write};
use std::path::PathBuf;
use std::time::Instant;

use petri_engine::{GENERATION_LIMIT, Generation, StepError, Universe};
use serde_json::json;

use super::progress::{Progress, WORK_BETWEEN_REPORTS};
use super::{Options, Outcome, convert};
use crate::platform;
use petri_workbench::document::Document;
use petri_workbench::files::Destination;
use petri_workbench::words::{CountError, brief, describe_grid, grouped, parse_count};

const MOST_ROWS: Generation = 1_000_000_000;
/// With rows this close together it is quicker to count as the cells are stepped.
const TRACED_UP_TO: Generation = 16;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  petri run acorn --generations 5206 --output ash.rle --population-csv acorn.csv")]
pub struct Arguments {
    /// A file, - for standard input, a library name or an apgcode
    pattern: String,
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

pub fn parse_positive(text: &str) -> Result<Generation, String> {
    Some(parse_count(text).map_err(|error| error.to_string())?)
        .filter(|&count| count > 0)
        .ok_or_else(|| "it must be at least 1".into())
}

struct Run {
    universe: Universe,
    progress: Progress,
}

impl Run {
    /// A step that fails still leaves a whole CSV of the generations before it.
    fn write_csv(
        &mut self,
        csv: &mut dyn Write,
        end: Generation,
        every: Generation,
    ) -> io::Result<Result<(), StepError>> {
        let (start, mut populations) = (self.universe.generation(), Vec::new());
        writeln!(csv, "generation,population\n{start},{}", self.universe.population())?;
        let (mut can_trace, mut digits) = (every <= TRACED_UP_TO, [itoa::Buffer::new(); 2]);
        while self.universe.generation() < end {
            let from = self.universe.generation();
            if can_trace {
                can_trace = self.universe.count_towards(end, WORK_BETWEEN_REPORTS / 4, &mut populations).is_ok();
                for (population, generation) in populations.drain(..).zip(from + 1..) {
                    if every == 1 || (generation - start) % every == 0 || generation == end {
                        let [left, right] = &mut digits;
                        [left.format(generation), ",", right.format(population), "\n"]
                            .iter()
                            .try_for_each(|part| csv.write_all(part.as_bytes()))?;
                    }
                }
                self.progress.show(self.universe.generation());
            } else if let Err(error) =
                self.progress.follow(&mut self.universe, end.min(from + every - (from - start) % every))
            {
                return Ok(Err(error));
            } else {
                writeln!(csv, "{},{}", self.universe.generation(), self.universe.population())?;
            }
        }
        Ok(Ok(()))
    }
}

pub fn run(arguments: &Arguments, options: &Options, out: &mut impl Write) -> Outcome {
    let started = Instant::now();
    let mut document = options.open(&arguments.pattern)?;
    let load = started.elapsed();
    let output = arguments
        .output
        .as_ref()
        .map(|output| convert::check_output(&arguments.pattern, &document, output))
        .transpose()?;
    let start = document.file.snapshot.generation;
    let end = Some(start.saturating_add(arguments.generations)).filter(|&end| end <= GENERATION_LIMIT);
    let end = end.ok_or_else(|| StepError::GenerationLimit.to_string())?;
    if arguments.population_csv.is_some() && arguments.generations / arguments.every > MOST_ROWS {
        return Err(format!("the CSV would have more than {} rows; thin it with --every", grouped(MOST_ROWS)).into());
    }

    let started = Instant::now();
    let universe = Universe::with_settings(std::mem::take(&mut document.file.snapshot), options.settings());
    let (mut run, mut stepped) = (Run { universe, progress: Progress::new("generation", start, end) }, Ok(()));
    let mut finished = None;
    match &arguments.population_csv {
        Some(path) => platform::write_file(path, |csv| {
            stepped = run.write_csv(csv, end, arguments.every)?;
            finished = Some(Instant::now());
            Ok(())
        })
        .map_err(|error| Destination::Path(path.clone()).failure(error))?,
        None => stepped = run.progress.follow(&mut run.universe, end),
    }
    let Run { mut universe, .. } = run;
    let population = universe.population();
    let step = finished.unwrap_or_else(Instant::now) - started;
    drop(run.progress);

    let (generation, world, bounds) = (universe.generation(), universe.world(), universe.bounds());
    if let Some(output) = &output {
        document.file.snapshot = universe.snapshot();
        output.save(&Document::from(document.file), &platform::Files)?;
    }
    // The process is about to end, which frees the memory much sooner than dropping it would.
    std::mem::forget(universe);
    if let Err(error) = stepped {
        let kept =
            output.map_or(String::new(), |output| format!(". That generation is in {}", output.path().display()));
        return Err(format!("stopped at generation {}: {error}{kept}", brief(generation)).into());
    }

    if options.json {
        let bounds = bounds.map(|b| json!({ "x": b.min.x.to_string(), "y": b.min.y.to_string(), "width": b.width().to_string(), "height": b.height().to_string() }));
        let seconds = json!({ "load": load.as_secs_f64(), "step": step.as_secs_f64() });
        let (rule, generation, population) = (world.to_string(), generation.to_string(), population.to_string());
        writeln!(
            out,
            "{}",
            json!({ "rule": rule, "generation": generation, "population": population, "bounds": bounds, "seconds": seconds })
        )?;
        return Ok(());
    }
    writeln!(out, "Generation  {}\nPopulation  {}", grouped(generation), grouped(population))?;
    if let Some(b) = bounds {
        writeln!(
            out,
            "Bounds      {} × {} at x {}, y {}",
            grouped(b.width()),
            grouped(b.height()),
            grouped(b.min.x),
            grouped(b.min.y)
        )?;
    }
    Ok(writeln!(out, "Rule        {}, {}", world.rule, describe_grid(world.grid).to_lowercase())?)
}
