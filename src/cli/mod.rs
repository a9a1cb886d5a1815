//! The command line. Its names and JSON keys are a contract, set out in `docs/command-line.md`.

mod census;
mod convert;
mod fate;
mod library;
mod options;
mod print;
mod progress;
mod render;
mod run;
mod search;
mod window;

use std::io::{self, BufWriter, Write};
use std::process::ExitCode;

use clap::{Parser, Subcommand};

use options::Options;

/// A workbench for Conway's Game of Life.
///
/// PATTERN is a file in any Life format, - for standard input, a library name, an apgcode or a share link.
/// N may be written 1000, 1,000, 1e6 or 2^40.
#[derive(Parser)]
#[command(name = "petri", version, override_usage = "petri [OPTIONS] [PATTERN]\n       petri [OPTIONS] <COMMAND>", after_help = EXAMPLES)]
struct Arguments {
    /// Opens the window on this pattern
    pattern: Option<String>,
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    options: Options,
}

const EXAMPLES: &str = "Examples:
  petri                                     open the workbench
  petri run glider --generations 2^100      leap as far as you like
  petri fate \"genesis particle\"             learn what becomes of a colony
  petri convert breeder.lif breeder.mc.gz   change a file's format
  petri render pulsar pulsar.gif            draw one period";

#[derive(Subcommand)]
enum Command {
    /// Advances a pattern and reports on it
    Run(run::Arguments),
    /// Rewrites a pattern in another format
    Convert(convert::Arguments),
    /// Prints a colony's history as text, ending with its fate
    Print(print::Arguments),
    /// Says what becomes of a pattern
    Fate(fate::Arguments),
    /// Runs a pattern until it settles and counts what is left
    Census(fate::Arguments),
    /// Runs random soups and reports their census and the best finds
    Search(search::Arguments),
    /// Draws a PNG or an animated GIF
    Render(render::Arguments),
    /// Lists the library
    Library(library::Arguments),
}

#[derive(Debug, thiserror::Error)]
enum Failure {
    /// Bad input, or a limit.
    #[error("{0}")]
    Refused(String),
    #[error(transparent)]
    Write(#[from] petri_workbench::files::WriteFailure),
    #[error(transparent)]
    Window(#[from] crate::platform::WindowError),
    #[error(transparent)]
    Collection(#[from] petri_workbench::library::CollectionError),
    #[error("could not write the results: {0}")]
    Output(#[from] io::Error),
}

impl From<String> for Failure {
    fn from(message: String) -> Self {
        Self::Refused(message)
    }
}

type Outcome = Result<(), Failure>;

/// Writes to standard error, which may be closed too.
fn say(message: impl std::fmt::Display) {
    drop(writeln!(io::stderr(), "petri: {message}"));
}

pub fn main() -> ExitCode {
    let Arguments { pattern, command, options } = Arguments::parse();
    if pattern.is_some() && command.is_some() {
        let conflict = clap::error::ErrorKind::ArgumentConflict;
        <Arguments as clap::CommandFactory>::command().error(conflict, "the command comes before the pattern").exit();
    }
    options.limit_threads();
    let out = &mut BufWriter::new(io::stdout().lock());
    let outcome = match command {
        None => window::open(pattern.as_deref(), &options),
        Some(Command::Run(arguments)) => run::run(&arguments, &options, out),
        Some(Command::Convert(arguments)) => convert::run(&arguments, &options, out),
        Some(Command::Print(arguments)) => print::run(&arguments, &options, out),
        Some(Command::Fate(arguments)) => fate::run(&arguments, &options, out),
        Some(Command::Census(arguments)) => census::run(&arguments, &options, out),
        Some(Command::Search(arguments)) => search::run(&arguments, &options, out),
        Some(Command::Render(arguments)) => render::run(&arguments, &options, out),
        Some(Command::Library(arguments)) => library::run(&arguments, &options, out),
    };
    match outcome.and_then(|()| Ok(out.flush()?)) {
        Ok(()) => ExitCode::SUCCESS,
        Err(Failure::Output(error)) if error.kind() == io::ErrorKind::BrokenPipe => ExitCode::SUCCESS,
        Err(failure) => {
            say(failure);
            ExitCode::FAILURE
        }
    }
}
