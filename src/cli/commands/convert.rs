//! `petri convert`

use std::ffi::OsString;
use std::io::Write;
use std::path::PathBuf;

use serde_json::json;

use crate::cli::input::Input;
use crate::cli::output::PatternOutput;
use crate::cli::terminal::write_json;
use crate::cli::{Failure, Options};
use crate::platform;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  petri convert glider glider.cells")]
pub struct Arguments {
    /// A file, - for standard input, a library name or an apgcode
    pattern: OsString,
    /// Ends in .rle, .mc, .cells, .lif or .petri, with .gz after it to compress
    file: PathBuf,
}

pub fn run(arguments: &Arguments, options: &Options, out: &mut impl Write) -> Result<(), Failure> {
    let input = Input::open(&arguments.pattern, options)?;
    PatternOutput::check(&arguments.file, &input)?.save(&input.document)?;
    let snapshot = input.document.file.snapshot;
    if options.json {
        let population = snapshot.population().to_string();
        write_json(out, &json!({ "file": arguments.file.to_string_lossy(), "population": population }))?;
    }
    platform::discard(snapshot.pattern);
    Ok(())
}
