//! `petri render`

use std::ffi::OsString;
use std::io::Write;

use petri_engine::{Generation, Snapshot, StepError};
use petri_workbench::render::{Film, ImageFormat, ImageOptions, Theme, encode};
use petri_workbench::words::parse_count;
use serde_json::json;

use crate::cli::input::Input;
use crate::cli::output::{Output, Results};
use crate::cli::progress::sole_worker;
use crate::cli::terminal::write_json;
use crate::cli::{Failure, Options};
use crate::scripting::Replay;

#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  petri render pulsar pulsar.gif\n  petri render acorn acorn.gif --from 100 --generations 200 --theme grid"
)]
pub struct Arguments {
    /// A file, - for standard input, a library name or an apgcode
    #[arg(value_hint = clap::ValueHint::FilePath)]
    pattern: OsString,
    /// Ends in .png or .gif; - is standard output
    #[arg(value_hint = clap::ValueHint::FilePath)]
    file: Output,
    /// In place of the file's extension [default for -: png]
    #[arg(long, value_name = "EXTENSION", ignore_case = true, value_parser = ["png", "gif"])]
    format: Option<String>,
    /// For a GIF, how many generations to show [default: one period]; for a PNG, how far to advance first
    #[arg(long, short, value_name = "N", value_parser = parse_count)]
    generations: Option<Generation>,
    /// Advances this far before the first frame
    #[arg(long, value_name = "N", default_value = "0", value_parser = parse_count)]
    from: Generation,
    /// dish, grid or black-and-white
    #[arg(long, default_value = "dish", value_parser = parse_theme)]
    theme: Theme,
    /// Uses the theme's light colours
    #[arg(long)]
    light: bool,
    /// Pixels to a cell [default: what makes about 800 in all]
    #[arg(long, value_name = "PIXELS", value_parser = clap::value_parser!(u32).range(1..=256))]
    cell_size: Option<u32>,
}

fn parse_theme(name: &str) -> Result<Theme, serde_json::Error> {
    serde_json::from_value(name.to_lowercase().into())
}

pub fn run(arguments: &Arguments, options: &Options, out: &mut impl Write) -> Result<(), Failure> {
    let extension = extension(arguments);
    let format = match extension.as_str() {
        "png" => ImageFormat::Png,
        "gif" => ImageFormat::Gif,
        _ => return Err(Failure::NotAnImageName(arguments.file.path().into())),
    };
    let image = ImageOptions {
        format,
        theme: arguments.theme,
        is_dark: !arguments.light,
        cell_size: arguments.cell_size,
        generations: arguments.generations,
    };
    let input = Input::open(&arguments.pattern, options)?;
    let output = &arguments.file;
    output.check_export(&input)?;
    output.check_binary(&extension)?;
    let skipped = match image.format {
        ImageFormat::Png => arguments.from + arguments.generations.unwrap_or(0),
        ImageFormat::Gif => arguments.from,
    };
    let first_shown = advance(input.into_present(), skipped, options)?;
    let film = Film::shoot(&first_shown, image, options.settings(), &|| true);
    let film = film.map_err(|error| output.failure(error))?;
    let bytes = encode(&film, &|| true).map_err(|error| output.failure(error))?;
    output.write(out, |file| file.write_all(&bytes))?;
    if options.json {
        write_json(&mut Results::beside([output], out), &json!({ "file": output.as_typed() }))?;
    }
    Ok(())
}

/// In lower case.
fn extension(arguments: &Arguments) -> String {
    match (&arguments.format, &arguments.file) {
        (Some(format), _) => format.to_lowercase(),
        (None, Output::Standard) => "png".into(),
        (None, Output::File(path)) => {
            let name = path.to_string_lossy().to_lowercase();
            name.rsplit_once('.').map_or("", |(_, extension)| extension).into()
        }
    }
}

fn advance(start: Snapshot, generations: Generation, options: &Options) -> Result<Snapshot, StepError> {
    let end = start.generation + generations;
    let worker = sole_worker(options);
    let mut replay = Replay::new(start, end, worker.settings(), worker.watcher());
    replay.run();
    match replay.limit_met() {
        Some(error) => Err(error),
        None => Ok(replay.into_universe().snapshot()),
    }
}
