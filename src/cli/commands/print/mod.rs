//! `petri print`, the classic game.

mod history;
mod typed;

use std::ffi::OsString;
use std::io::{self, Write};

use petri_analysis::{Fate, Verdict};
use petri_engine::{Generation, Rect, Snapshot, State, Viewport};
use petri_workbench::words::{classic_verdict, grouped, parse_count};
use serde_json::{Value, json};

use crate::cli::input::Input;
use crate::cli::progress::sole_worker;
use crate::cli::terminal::JsonStream;
use crate::cli::{Failure, Options, verdict};
use crate::scripting::{self, json};
use history::History;

/// Generations share one frame, so that movement shows, if it fits this width and height.
const PAGE: i128 = 78;
/// The first picture waits while this many are measured for the frame.
const MOST_FRAMED_GENERATIONS: usize = 1000;
/// Larger colonies are described, not drawn.
const LARGEST_DRAWN: i128 = 1000;
/// Enough for the long-lived colonies that people type, and soon over for one that explodes.
const LEAST_LOOK_AHEAD: Generation = 100_000;
const LOOKING_FURTHER: &str = "`petri fate` with a larger --limit looks further.";

#[derive(clap::Args)]
#[command(after_help = "Example:\n  printf ' x\\nxxx\\nd\\n' | petri print")]
pub struct Arguments {
    /// A file, a library name or an apgcode; without one, you are asked to type a colony
    #[arg(value_hint = clap::ValueHint::FilePath)]
    pattern: Option<OsString>,
    /// The most generations to print
    #[arg(long, short, value_name = "N", default_value = "100", value_parser = parse_count)]
    generations: Generation,
}

pub fn run(arguments: &Arguments, options: &Options, out: &mut impl Write) -> Result<(), Failure> {
    let start = match &arguments.pattern {
        Some(pattern) => Input::open(pattern, options)?.into_present(),
        None => {
            let world = options.world()?.unwrap_or_default();
            scripting::placed(&Snapshot::of(typed::ask_for_colony()?), world)?
        }
    };
    let history = || History::new(start.clone(), arguments.generations, options.settings());
    let frame = shared_frame(history());
    let find_fate = || sole_worker(options).fate(&start, arguments.generations.max(LEAST_LOOK_AHEAD));
    if options.json {
        return write_json(out, history(), frame, find_fate);
    }
    for moment in history() {
        write_picture(out, &moment?, frame)?;
    }
    let fate = find_fate();
    write_fate(out, &fate)?;
    verdict::check_fate(&fate)
}

/// The object is whole even if a limit ends the history.
fn write_json(
    out: &mut impl Write,
    history: History,
    frame: Option<Rect>,
    find_fate: impl FnOnce() -> Fate,
) -> Result<(), Failure> {
    let mut stream = JsonStream::start(out, "history")?;
    for moment in history {
        match moment {
            Ok(moment) => stream.push(&picture_json(&moment, frame))?,
            Err(error) => {
                stream.finish(&json!({ "error": error.to_string() }))?;
                return Err(error.into());
            }
        }
    }
    let fate = find_fate();
    stream.finish(&json::fate(&fate))?;
    verdict::check_fate(&fate)
}

fn write_fate(out: &mut impl Write, fate: &Fate) -> io::Result<()> {
    let sentences = verdict::describe(fate, LOOKING_FURTHER);
    match fate.verdict {
        // The classic word is the first sentence already.
        Verdict::Undecided { .. } => writeln!(out, "Fate: {sentences}"),
        _ => writeln!(out, "Fate: {}. {sentences}", classic_verdict(&fate.verdict)),
    }
}

/// The area that the history covers, if that fits the page.
fn shared_frame(history: History) -> Option<Rect> {
    let mut frame: Option<Rect> = None;
    for moment in history.take(MOST_FRAMED_GENERATIONS) {
        let Some(bounds) = moment.ok()?.pattern.bounds() else { break };
        let covered = frame.map_or(bounds, |frame| frame.union(bounds));
        if covered.width().max(covered.height()) > PAGE {
            return None;
        }
        frame = Some(covered);
    }
    frame
}

/// Flushes, so that no picture waits for the next one or for the fate.
fn write_picture(out: &mut impl Write, moment: &Snapshot, frame: Option<Rect>) -> io::Result<()> {
    writeln!(out, "Generation {}, population {}", grouped(moment.generation), grouped(moment.population()))?;
    for row in rows(moment, frame) {
        writeln!(out, "{row}")?;
    }
    writeln!(out)?;
    out.flush()
}

fn picture_json(moment: &Snapshot, frame: Option<Rect>) -> Value {
    json!({
        "generation": moment.generation.to_string(),
        "population": moment.population().to_string(),
        "rows": rows(moment, frame),
    })
}

fn rows(moment: &Snapshot, frame: Option<Rect>) -> Vec<String> {
    let pattern = &moment.pattern;
    let Some(bounds) = pattern.bounds() else { return Vec::new() };
    if bounds.width().max(bounds.height()) > LARGEST_DRAWN {
        return vec![format!("({} × {}: too large to print)", grouped(bounds.width()), grouped(bounds.height()))];
    }
    let area = frame.filter(|frame| frame.encloses(bounds)).unwrap_or(bounds);
    let viewport = Viewport { min: area.min, scale_log2: 0, width: area.width() as u32, height: area.height() as u32 };
    let last_state = moment.world.rule.last_state();
    let text_of = |row: &[State]| row.iter().map(|&state| mark(state, last_state)).collect();
    pattern.sample_states(&viewport).chunks(viewport.width as usize).map(text_of).collect()
}

/// With states, the letters of RLE. One character is all that a cell has, so those past `X` look alike.
fn mark(state: State, last_state: State) -> char {
    match state {
        0 => '.',
        _ if last_state == 1 => '*',
        1..=24 => char::from(b'A' + state - 1),
        _ => '+',
    }
}
