//! `petri convert`, and writing a pattern for `petri run`.

use std::io::Write;
use std::path::{Path, PathBuf};

use petri_engine::Snapshot;
use petri_formats::{Format, Notes};
use serde_json::json;

use super::{Options, Outcome, say};
use crate::files::{Destination, Document};
use crate::platform;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  petri convert glider glider.cells")]
pub struct Arguments {
    /// A file, - for standard input, a library name or an apgcode
    pattern: String,
    /// Ends in .rle, .mc, .cells, .lif or .petri, with .gz after it to compress
    file: PathBuf,
}

/// Refuses, before any long work, an output that cannot hold the rule or that would replace the input with less.
pub fn check_output(pattern: &str, document: &Document, output: &Path) -> Result<Destination, String> {
    let destination = Destination::Path(output.into());
    let is_input =
        Path::new(pattern).canonicalize().is_ok_and(|input| output.canonicalize().is_ok_and(|output| output == input));
    let format = destination.format()?;
    let Snapshot { pattern: cells, world, generation } = &document.file.snapshot;
    let loses = match format {
        Some(Format::Plaintext) if *cells != cells.at_origin() || *generation != 0 => {
            Some("Plaintext keeps no position or generation.")
        }
        Some(Format::Life106) if *generation != 0 => Some("Life 1.06 keeps no generation."),
        Some(_) if !document.history.is_empty() => Some("Only a .petri document keeps the run's history."),
        _ => None,
    };
    let omission = document.file.remarks.iter().find(|remark| remark.is_omission()).map(ToString::to_string);
    if let Some(loss) = omission.as_deref().or(loses).filter(|_| is_input) {
        return Err(destination
            .failure(format!("that would replace it with less than it holds, so choose another name. {loss}")));
    }
    if let Some(format) = format {
        let empty = Snapshot { world: *world, ..Snapshot::default() };
        petri_formats::write(&empty, &Notes::default(), format).map_err(|error| destination.failure(error))?;
    }
    match output.parent().filter(|folder| !folder.as_os_str().is_empty() && !folder.is_dir()) {
        Some(_) => Err(destination.failure("its folder does not exist")),
        None => Ok(destination),
    }
}

pub fn run(arguments: &Arguments, options: &Options, out: &mut impl Write) -> Outcome {
    let document = options.open(&arguments.pattern)?;
    let destination = check_output(&arguments.pattern, &document, &arguments.file)?;
    destination.save(&document)?;
    if document.file.snapshot.generation != 0
        && matches!(destination.format()?, Some(Format::Plaintext | Format::Life106))
    {
        say("this format keeps no generation; RLE and macrocell do");
    }
    if options.json {
        let population = document.file.snapshot.pattern.population().to_string();
        writeln!(out, "{}", json!({ "file": arguments.file.to_string_lossy(), "population": population }))?;
    }
    platform::discard(document.file.snapshot.pattern);
    Ok(())
}
