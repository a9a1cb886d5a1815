//! `petri library`

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use petri_workbench::files::Source;
use petri_workbench::jobs;
use petri_workbench::library::{self, Shape};
use petri_workbench::words::printable;
use serde_json::{Value, json};

use crate::cli::terminal::{say, write_json};
use crate::cli::{Failure, Options};
use crate::{built_in, platform};

#[derive(clap::Args)]
#[command(after_help = "Examples:\n  petri library gun\n  petri library period 3 --folder my-patterns.zip")]
pub struct Arguments {
    /// Words to look for in names, categories and descriptions, or a period such as p3
    query: Vec<String>,
    /// Searches this folder or zip too
    #[arg(long, value_name = "PATH")]
    folder: Vec<PathBuf>,
}

pub fn run(arguments: &Arguments, options: &Options, out: &mut impl Write) -> Result<(), Failure> {
    let mut shapes = built_in::library().shapes().to_vec();
    for folder in &arguments.folder {
        shapes.extend(scan(folder)?);
    }
    let found = library::search(shapes.iter(), &arguments.query.join(" "));
    if options.json {
        let patterns: Value = found.iter().map(|&index| to_json(&shapes[index])).collect();
        write_json(out, &json!({ "patterns": patterns }))?;
    } else if found.is_empty() {
        say("no shape matches");
    } else {
        for index in found {
            write_row(out, &shapes[index])?;
        }
    }
    Ok(())
}

/// Tells the user of each file that could not be read.
fn scan(folder: &Path) -> Result<Vec<Shape>, Failure> {
    let collection = jobs::scan(&Source::Path(folder.into()), &platform::host(), &|| true)?;
    for message in &collection.unreadable {
        say(message);
    }
    Ok(collection.shapes)
}

fn to_json(shape: &Shape) -> Value {
    json!({
        "name": shape.name,
        "category": shape.category,
        "other_names": shape.other_names,
        "description": shape.description,
        "period": shape.period,
        "speed": shape.speed,
        "lifespan": shape.lifespan,
    })
}

fn write_row(out: &mut impl Write, shape: &Shape) -> io::Result<()> {
    let row = format!("{:<31} {:<13} {}", shape.name, shape.category, shape.facts());
    writeln!(out, "{}", printable(&row).trim_end())
}
