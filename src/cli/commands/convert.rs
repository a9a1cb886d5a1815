//! `petri convert`

use std::ffi::OsString;
use std::io::Write;

use serde_json::json;

use crate::cli::input::Input;
use crate::cli::output::{Output, PatternFormat, PatternOutput, Results};
use crate::cli::terminal::write_json;
use crate::cli::{Failure, Options};
use crate::platform;

#[derive(clap::Args)]
#[command(after_help = "Examples:\n  petri convert glider glider.cells\n  petri convert glider - --format mc")]
pub struct Arguments {
    /// A file, - for standard input, a library name or an apgcode
    #[arg(value_hint = clap::ValueHint::FilePath)]
    pattern: OsString,
    /// Ends in .rle, .mc, .cells, .lif or .petri, with .gz after it to compress; - is standard output
    #[arg(value_hint = clap::ValueHint::FilePath)]
    file: Output,
    /// In place of the file's extension [default for -: rle]
    #[arg(long, value_name = "EXTENSION")]
    format: Option<PatternFormat>,
}

pub fn run(arguments: &Arguments, options: &Options, out: &mut impl Write) -> Result<(), Failure> {
    let input = Input::open(&arguments.pattern, options)?;
    PatternOutput::check(&arguments.file, arguments.format.as_ref(), &input)?.save(&input.document, out)?;
    let snapshot = input.document.file.snapshot;
    if options.json {
        let population = snapshot.population().to_string();
        let report = json!({ "file": arguments.file.as_typed(), "population": population });
        write_json(&mut Results::beside([&arguments.file], out), &report)?;
    }
    platform::discard(snapshot.pattern);
    Ok(())
}
