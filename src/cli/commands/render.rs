//! `petri render`

use std::ffi::OsString;
use std::io::Write;
use std::path::{Path, PathBuf};

use petri_engine::{Generation, Snapshot, StepError, Universe};
use petri_workbench::render::{Film, ImageFormat, ImageOptions, Theme, encode};
use petri_workbench::words::parse_count;
use serde_json::json;

use crate::cli::input::Input;
use crate::cli::progress::Progress;
use crate::cli::terminal::write_json;
use crate::cli::{Failure, Options, output};
use crate::platform;

#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  petri render pulsar pulsar.gif\n  petri render acorn acorn.gif --from 100 --generations 200 --theme grid"
)]
pub struct Arguments {
    /// A file, - for standard input, a library name or an apgcode
    pattern: OsString,
    /// Ends in .png or .gif
    file: PathBuf,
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
    let image = ImageOptions {
        format: format_of(&arguments.file)?,
        theme: arguments.theme,
        is_dark: !arguments.light,
        cell_size: arguments.cell_size,
        generations: arguments.generations,
    };
    let input = Input::open(&arguments.pattern, options)?;
    let destination = output::check_export(&arguments.file, &input)?;
    let skipped = match image.format {
        ImageFormat::Png => arguments.from + arguments.generations.unwrap_or(0),
        ImageFormat::Gif => arguments.from,
    };
    let first_shown = advance(input.into_present(), skipped, options)?;
    let film = Film::shoot(&first_shown, image, options.settings(), &|| true);
    let film = film.map_err(|error| destination.failure(error))?;
    let bytes = encode(&film, &|| true).map_err(|error| destination.failure(error))?;
    destination.deliver(bytes, &platform::Files)?;
    if options.json {
        write_json(out, &json!({ "file": arguments.file.to_string_lossy() }))?;
    }
    Ok(())
}

fn format_of(file: &Path) -> Result<ImageFormat, Failure> {
    let name = file.to_string_lossy().to_lowercase();
    match name.rsplit_once('.') {
        Some((_, "png")) => Ok(ImageFormat::Png),
        Some((_, "gif")) => Ok(ImageFormat::Gif),
        _ => Err(Failure::NotAnImageName(file.into())),
    }
}

fn advance(start: Snapshot, generations: Generation, options: &Options) -> Result<Snapshot, StepError> {
    let end = start.generation + generations;
    let mut progress = Progress::new("generation", start.generation..end);
    let mut universe = Universe::with_settings(start, options.settings());
    progress.follow(&mut universe, end)?;
    Ok(universe.snapshot())
}
