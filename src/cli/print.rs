//! `petri print`, the classic game.

use std::io::{self, BufRead, Read, Write};

use petri_analysis::DEFAULT_LIMIT;
use petri_engine::{Generation, Pattern, Point, Rect, Snapshot, Universe};
use serde_json::json;

use super::{Options, Outcome, fate};
use petri_workbench::words::{FateText, classic_verdict, describe_fate, grouped, parse_count};

/// Generations share one frame, so that movement shows, if it fits this width and height.
const PAGE: i128 = 78;
/// Larger colonies are described, not drawn.
const LARGEST_DRAWN: i128 = 1000;
const MOST_TYPED_BYTES: u64 = 10_000_000;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  printf ' x\\nxxx\\nd\\n' | petri print")]
pub struct Arguments {
    /// A file, a library name or an apgcode; without one, you are asked to type a colony
    pattern: Option<String>,
    /// The most generations to print
    #[arg(long, short, value_name = "N", default_value = "100", value_parser = parse_count)]
    generations: Generation,
}

fn ask_for_colony() -> Result<Pattern, String> {
    drop(writeln!(io::stderr(), "Enter your Configuration\n(any character is a cell; end with a line that is just d)"));
    let (mut typed, mut input) = (Vec::new(), io::stdin().lock().take(MOST_TYPED_BYTES));
    let is_end = |line: &str| line.trim_end().eq_ignore_ascii_case("d");
    loop {
        let start = typed.len();
        let length = input.read_until(b'\n', &mut typed).map_err(|error| format!("standard input: {error}"))?;
        if input.limit() == 0 {
            return Err("a typed colony can be at most 10 MB; give a file instead".into());
        } else if length == 0 || is_end(&petri_formats::decode(&typed[start..])) {
            let text = petri_formats::decode(&typed).replace("\r\n", "\n");
            return Ok(petri_formats::read_typed(
                &text.split(['\n', '\r']).take_while(|line| !is_end(line)).collect::<Vec<_>>().join("\n"),
            ));
        }
    }
}

fn picture(pattern: &Pattern, frame: Option<Rect>) -> Vec<String> {
    let Some(bounds) = pattern.bounds() else { return Vec::new() };
    let Rect { min, end } = frame.unwrap_or(bounds);
    if bounds.width().max(bounds.height()) > LARGEST_DRAWN {
        return vec![format!("({} × {}: too large to print)", grouped(bounds.width()), grouped(bounds.height()))];
    }
    (min.y..end.y)
        .map(|y| (min.x..end.x).map(|x| if pattern.contains(Point::new(x, y)) { '*' } else { '.' }).collect())
        .collect()
}

/// The area that the history covers, if that fits the page.
fn shared_frame(start: &Snapshot, last: Generation) -> Option<Rect> {
    let (mut universe, mut frame) = (Universe::new(start.clone()), start.pattern.bounds()?);
    while frame.width().max(frame.height()) <= PAGE {
        if universe.generation() == last {
            return Some(frame);
        }
        universe.advance(1).ok()?;
        frame = universe.pattern().bounds().map_or(frame, |bounds| frame.union(bounds));
    }
    None
}

pub fn run(arguments: &Arguments, options: &Options, out: &mut impl Write) -> Outcome {
    let start = match &arguments.pattern {
        Some(pattern) => options.open(pattern)?.file.snapshot,
        None => options.apply_rule(Snapshot::of(ask_for_colony()?))?,
    };
    let (fate, _) = fate::lab(&start, DEFAULT_LIMIT, options).fate(&start, DEFAULT_LIMIT);
    let last = fate.generation.min(start.generation + arguments.generations);
    let frame = shared_frame(&start, last);
    let (mut universe, mut history) = (Universe::with_settings(start, options.settings()), Vec::new());
    loop {
        let (generation, population, rows) =
            (universe.generation(), universe.population(), picture(&universe.pattern(), frame));
        if options.json {
            history.push(
                json!({ "generation": generation.to_string(), "population": population.to_string(), "rows": rows }),
            );
        } else {
            writeln!(out, "Generation {}, population {}", grouped(generation), grouped(population))?;
            rows.iter().chain([&String::new()]).try_for_each(|row| writeln!(out, "{row}"))?;
        }
        if generation == last {
            break;
        }
        universe.advance(1).map_err(|error| error.to_string())?;
    }
    if options.json {
        let mut object = fate::to_json(&fate);
        object["history"] = history.into();
        return Ok(writeln!(out, "{object}")?);
    }
    let FateText { headline, detail } = describe_fate(&fate);
    Ok(writeln!(out, "Fate: {}. {headline}. {detail}", classic_verdict(&fate.verdict))?)
}
