//! `petri library`

use std::io::Write;
use std::path::PathBuf;

use serde_json::json;

use super::{Options, Outcome, say};
use crate::{built_in, platform};
use petri_workbench::files::Source;
use petri_workbench::jobs;
use petri_workbench::library::{self, Shape};

#[derive(clap::Args)]
#[command(after_help = "Examples:\n  petri library gun\n  petri library period 3 --folder my-patterns.zip")]
pub struct Arguments {
    /// Words to look for in names, categories and descriptions, or a period such as p3
    query: Vec<String>,
    /// Searches this folder or zip too
    #[arg(long, value_name = "PATH")]
    folder: Vec<PathBuf>,
}

pub fn run(arguments: &Arguments, options: &Options, out: &mut impl Write) -> Outcome {
    let scan = |path: &PathBuf| jobs::scan(&Source::Path(path.clone()), &platform::host(), &|| true);
    let collections: Vec<_> = arguments.folder.iter().map(scan).collect::<Result<_, _>>()?;
    collections.iter().flat_map(|collection| &collection.unreadable).for_each(say);
    let shapes: Vec<&Shape> = built_in::library()
        .shapes()
        .iter()
        .chain(collections.iter().flat_map(|collection| &collection.shapes))
        .collect();
    let found =
        library::search(shapes.iter().copied(), &arguments.query.join(" ")).into_iter().map(|index| shapes[index]);
    if options.json {
        let describe = |Shape { name, category, other_names, description, period, speed, lifespan, .. }: &Shape| {
            json!({
                "name": name, "category": category, "other_names": other_names, "description": description,
                "period": period, "speed": speed, "lifespan": lifespan,
            })
        };
        return Ok(writeln!(out, "{}", json!({ "patterns": found.map(describe).collect::<Vec<_>>() }))?);
    } else if found.len() == 0 {
        say("no shape matches");
    }
    // A file's name must not be able to send codes to the terminal.
    let line = |shape: &Shape| {
        format!("{:<32}{:<14}{}", shape.name, shape.category, shape.facts()).replace(char::is_control, " ")
    };
    Ok(found.map(line).try_for_each(|line| writeln!(out, "{}", line.trim_end()))?)
}
