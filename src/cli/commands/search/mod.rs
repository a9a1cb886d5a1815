//! `petri search`

mod csv;
mod report;

use std::io::{self, IsTerminal, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Instant;

use petri_analysis::SoupRow;
use petri_engine::Symmetry;
use petri_workbench::files::soup;
use petri_workbench::words::{counted, grouped, parse_count};
use signal_hook::consts::{SIGINT, SIGTERM};

use crate::cli::output::{Output, Results};
use crate::cli::progress::Progress;
use crate::cli::terminal::say;
use crate::cli::{Failure, Options, reports};
use crate::scripting::SearchRequest;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  petri search --soups 1e5 --seed 7 --symmetry D4
  petri search --soups 1000 --rule B3/S23:T64,64 --density 0.3 --soup-csv soups.csv")]
pub struct Arguments {
    /// How many soups to run; Ctrl-C or SIGTERM stops early and reports what was found
    #[arg(long, value_name = "N", value_parser = parse_count)]
    soups: u128,
    /// Each seed gives different soups
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,
    /// The side of each soup, in cells [default: 16, or all of a bounded grid]
    #[arg(long, value_parser = clap::value_parser!(u16).range(1..=i64::from(soup::LARGEST_SIZE)))]
    size: Option<u16>,
    /// The share of cells that live, from 0 to 1
    #[arg(long, value_name = "SHARE", default_value = "0.5", value_parser = soup::density)]
    density: f32,
    /// C1 (none), C2, C4 (turns), D2, D4 or D8 (mirrors)
    #[arg(long, default_value = "C1", value_parser = soup::symmetry)]
    symmetry: Symmetry,
    /// Writes a row for each soup, with its fate and lifespan; - is standard output
    #[arg(long, alias = "csv", value_name = "FILE", value_hint = clap::ValueHint::FilePath)]
    soup_csv: Option<Output>,
}

pub fn run(arguments: &Arguments, options: &Options, out: &mut impl Write) -> Result<(), Failure> {
    let request = SearchRequest {
        soups: arguments.soups,
        seed: arguments.seed,
        world: options.world()?.unwrap_or_default(),
        size: arguments.size,
        density: arguments.density,
        symmetry: arguments.symmetry,
        wants_rows: arguments.soup_csv.is_some(),
    };
    let plan = request.plan()?;
    let is_interrupted = listen_for_interrupts().map_err(Failure::Interrupts)?;
    let rows_show_progress = arguments.soup_csv == Some(Output::Standard) && io::stdout().is_terminal();
    let search = |take_rows: &mut dyn FnMut(&[SoupRow]) -> io::Result<()>| {
        let mut progress = Progress::new("soup", 0..arguments.soups);
        let keep_going = || !is_interrupted.load(Ordering::Relaxed);
        plan.run(options.settings(), keep_going, |soups_done, rows| {
            if !rows_show_progress {
                progress.show(soups_done.into());
            }
            take_rows(&rows)
        })
    };

    let started = Instant::now();
    let report = match &arguments.soup_csv {
        Some(output) => output.write(out, |file| {
            csv::write_header(file)?;
            search(&mut |rows| csv::write_rows(file, &plan.search, rows))
        })?,
        None => search(&mut |_| Ok(()))?,
    };
    let soups = report.findings.soups;
    let rate = (soups as f64 / started.elapsed().as_secs_f64()) as u64;
    say(format_args!("{} at {} a second", counted(soups, "soup"), grouped(rate)));
    reports::print(&report, options, &mut Results::beside(&arguments.soup_csv, out))
}

/// A hangup is left alone, so that `nohup` works.
fn listen_for_interrupts() -> io::Result<Arc<AtomicBool>> {
    let is_interrupted = Arc::new(AtomicBool::new(false));
    for signal in [SIGINT, SIGTERM] {
        signal_hook::flag::register(signal, is_interrupted.clone())?;
    }
    Ok(is_interrupted)
}
