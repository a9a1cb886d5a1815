//! `petri search`

mod report;
mod searchers;

use std::io::Write;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Instant;

use petri_analysis::Search;
use petri_engine::Symmetry;
use petri_workbench::files::soup;
use petri_workbench::words::{counted, grouped, parse_count};

use crate::cli::terminal::{say, write_json};
use crate::cli::{Failure, Options};
use report::Report;

static IS_INTERRUPTED: AtomicBool = AtomicBool::new(false);

#[derive(clap::Args)]
#[command(after_help = "Example:\n  petri search --soups 1e5 --seed 7 --symmetry D4")]
pub struct Arguments {
    /// How many soups to run; Ctrl-C stops early and reports what was found
    #[arg(long, value_name = "N", value_parser = parse_count)]
    soups: u128,
    /// Each seed gives different soups
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,
    /// The side of each soup, in cells
    #[arg(long, default_value_t = Search::default().size, value_parser = clap::value_parser!(u16).range(1..=i64::from(soup::LARGEST_SIZE)))]
    size: u16,
    /// C1 (none), C2, C4 (turns), D2, D4 or D8 (mirrors)
    #[arg(long, default_value = "C1", value_parser = soup::symmetry)]
    symmetry: Symmetry,
}

pub fn run(arguments: &Arguments, options: &Options, out: &mut impl Write) -> Result<(), Failure> {
    let world = options.world()?.unwrap_or_default();
    if !world.grid.is_endless() {
        return Err(Failure::SearchOnGrid);
    }
    if arguments.soups > soup::MOST_SOUPS.into() {
        return Err(Failure::TooManySoups);
    }
    let search = Search { rule: world.rule, size: arguments.size, symmetry: arguments.symmetry, ..Search::default() };
    let seeds = soup::seeds(arguments.seed, arguments.soups as u64);
    ctrlc::set_handler(|| IS_INTERRUPTED.store(true, Ordering::Relaxed))?;

    let started = Instant::now();
    let findings = searchers::run(search, seeds, options.settings(), &IS_INTERRUPTED);
    let rate = (findings.soups as f64 / started.elapsed().as_secs_f64()) as u64;
    say(format_args!("{} at {} a second", counted(findings.soups, "soup"), grouped(rate)));

    let report = Report { search, findings };
    if options.json {
        write_json(out, &report.to_json())?;
    } else {
        report.write(out)?;
    }
    Ok(())
}
