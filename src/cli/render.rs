//! `petri render`

use std::io::Write;
use std::path::PathBuf;

use petri_engine::{Generation, Universe};
use serde_json::json;

use super::progress::Progress;
use super::{Options, Outcome};
use petri_workbench::files::Destination;
use petri_workbench::render::{Film, ImageFormat, ImageOptions, Theme, encode};
use petri_workbench::words::parse_count;

#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  petri render pulsar pulsar.gif\n  petri render acorn acorn.gif --from 100 --generations 200 --theme grid"
)]
pub struct Arguments {
    /// A file, - for standard input, a library name or an apgcode
    pattern: String,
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

pub fn run(arguments: &Arguments, options: &Options, out: &mut impl Write) -> Outcome {
    let destination = Destination::Path(arguments.file.clone());
    let (format, skipped) = match (destination.extension(), destination.is_gzipped()) {
        (png, false) if png == "png" => (ImageFormat::Png, arguments.from + arguments.generations.unwrap_or(0)),
        (gif, false) if gif == "gif" => (ImageFormat::Gif, arguments.from),
        _ => {
            return Err(
                format!("could not write {}: the name must end in .png or .gif", arguments.file.display()).into()
            );
        }
    };
    let mut universe = Universe::with_settings(options.open(&arguments.pattern)?.file.snapshot, options.settings());
    let (start, first_shown) = (universe.generation(), universe.generation() + skipped);
    Progress::new("generation", start, first_shown)
        .follow(&mut universe, first_shown)
        .map_err(|error| error.to_string())?;
    let Arguments { theme, light, cell_size, generations, .. } = *arguments;
    let image = ImageOptions { format, theme, is_dark: !light, cell_size, generations };
    let bytes =
        Film::shoot(&universe.snapshot(), image, options.settings(), &|| true).and_then(|film| encode(&film, &|| true));
    destination.deliver(bytes.map_err(|reason| destination.failure(reason))?, &crate::platform::Files)?;
    if options.json {
        writeln!(out, "{}", json!({ "file": arguments.file.to_string_lossy() }))?;
    }
    Ok(())
}
