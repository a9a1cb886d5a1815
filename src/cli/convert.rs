//! `petri convert`, and writing a pattern for `petri run`.

use std::io::Write;
use std::path::{Path, PathBuf};

use petri_engine::Snapshot;
use petri_formats::Notes;
use serde_json::json;

use super::{Failure, Options, Outcome, say};
use crate::platform;
use petri_workbench::document::{Document, FileKind};
use petri_workbench::files::{Destination, Loss, losses};

#[derive(clap::Args)]
#[command(after_help = "Example:\n  petri convert glider glider.cells")]
pub struct Arguments {
    /// A file, - for standard input, a library name or an apgcode
    pattern: String,
    /// Ends in .rle, .mc, .cells, .lif or .petri, with .gz after it to compress
    file: PathBuf,
}

/// Refuses, before any long work, an output that cannot hold the rule or that would replace the input with less.
pub fn check_output(pattern: &str, document: &Document, output: &Path) -> Result<Destination, Failure> {
    let destination = Destination::Path(output.into());
    let refusal = |reason: String| Failure::Refused(format!("could not write {}: {reason}", output.display()));
    let is_input =
        Path::new(pattern).canonicalize().is_ok_and(|input| output.canonicalize().is_ok_and(|output| output == input));
    let kind = destination.kind()?;
    if is_input && let Some(loss) = losses(document, kind).first() {
        return Err(refusal(format!("that would replace it with less than it holds, so choose another name. {loss}")));
    }
    if let FileKind::Pattern(format) = kind {
        let empty = Snapshot { world: document.file.snapshot.world, ..Snapshot::default() };
        petri_formats::write(&empty, &Notes::default(), format).map_err(|error| destination.failure(error))?;
    }
    match output.parent().filter(|folder| !folder.as_os_str().is_empty() && !folder.is_dir()) {
        Some(_) => Err(refusal("its folder does not exist".into())),
        None => Ok(destination),
    }
}

pub fn run(arguments: &Arguments, options: &Options, out: &mut impl Write) -> Outcome {
    let document = options.open(&arguments.pattern)?;
    let destination = check_output(&arguments.pattern, &document, &arguments.file)?;
    destination.save(&document, &platform::Files)?;
    if losses(&document, destination.kind()?).contains(&Loss::Generation) {
        say("this format keeps no generation; RLE and macrocell do");
    }
    if options.json {
        let population = document.file.snapshot.pattern.population().to_string();
        writeln!(out, "{}", json!({ "file": arguments.file.to_string_lossy(), "population": population }))?;
    }
    platform::discard(document.file.snapshot.pattern);
    Ok(())
}
