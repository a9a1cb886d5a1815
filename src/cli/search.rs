//! `petri search`

use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc;
use std::time::Instant;

use petri_analysis::{Findings, Search};
use petri_engine::Symmetry;
use serde_json::{Value, json};

use super::progress::Progress;
use super::{Options, Outcome, census, say};
use crate::built_in;
use petri_workbench::files::soup;
use petri_workbench::jobs::{Job, JobContext, Report, SearchShare};
use petri_workbench::words::{counted, grouped, parse_count};

const RAREST_SHOWN: usize = 10;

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

pub fn run(arguments: &Arguments, options: &Options, out: &mut impl Write) -> Outcome {
    let world = options.world()?.unwrap_or_default();
    if !world.grid.is_endless() {
        return Err("soups are searched on the endless plane; give a rule without a grid".to_owned().into());
    } else if arguments.soups > soup::MOST_SOUPS.into() {
        return Err(format!("one search runs at most {} soups", grouped(soup::MOST_SOUPS)).into());
    }
    let search = Search { rule: world.rule, size: arguments.size, symmetry: arguments.symmetry };
    let (seeds, searchers) = (soup::seeds(arguments.seed, arguments.soups as u64), options.threads() as u64);
    ctrlc::set_handler(|| IS_INTERRUPTED.store(true, Ordering::Relaxed)).map_err(|error| error.to_string())?;

    let (started, mut findings, (sender, reports)) = (Instant::now(), Findings::default(), mpsc::channel());
    for searcher in 0..searchers {
        let (job, sender) =
            (Job::Search(SearchShare { search, seeds: seeds.clone(), searcher, searchers }), sender.clone());
        std::thread::spawn(move || {
            job.perform(JobContext {
                host: &crate::platform::host(),
                memory_bytes: 400_000_000,
                keep_going: &|| !IS_INTERRUPTED.load(Ordering::Relaxed),
                report: &|report| drop(sender.send(report)),
            })
        });
    }
    drop(sender);
    let mut progress = Progress::new("soup", 0, arguments.soups);
    for report in reports {
        if let Report::Found(found) = report {
            findings.merge(found);
            progress.show(findings.soups.into());
        }
    }
    drop(progress);
    let rate = (findings.soups as f64 / started.elapsed().as_secs_f64()) as u64;
    say(format_args!("{} at {} a second", counted(findings.soups, "soup"), grouped(rate)));
    Ok(if options.json {
        writeln!(out, "{}", to_json(&search, &findings))
    } else {
        write_report(out, &search, &findings)
    }?)
}

fn to_json(search: &Search, findings: &Findings) -> Value {
    let names = |seeds: &[u64]| seeds.iter().map(|&seed| soup::name(search, seed)).collect::<Vec<_>>();
    let objects = findings.by_frequency().into_iter().map(|(apgcode, found)| {
        let mut object = census::object_json(apgcode, found.count, search.rule);
        object["soup"] = soup::name(search, found.seed).into();
        object
    });
    let longest = findings
        .longest
        .iter()
        .map(|find| json!({ "soup": soup::name(search, find.seed), "lifespan": find.lifespan.to_string() }));
    json!({
        "soups": findings.soups,
        "objects": objects.collect::<Vec<_>>(),
        "longest": longest.collect::<Vec<_>>(),
        "growing": names(&findings.growing),
        "undecided": names(&findings.undecided),
    })
}

fn write_report(out: &mut impl Write, search: &Search, findings: &Findings) -> io::Result<()> {
    let objects = findings.by_frequency();
    writeln!(out, "Census of {}", counted(findings.soups, "soup"))?;
    objects.iter().try_for_each(|(apgcode, found)| census::write_row(out, apgcode, found.count, search.rule))?;
    writeln!(out, "\nRarest objects")?;
    for (apgcode, found) in objects.iter().rev().take(RAREST_SHOWN) {
        writeln!(
            out,
            "  {:<24}{}",
            soup::name(search, found.seed),
            built_in::library().name_of(apgcode, search.rule).unwrap_or(apgcode)
        )?;
    }
    writeln!(out, "\nLongest lived")?;
    for find in &findings.longest {
        writeln!(out, "  {:<24}{}", soup::name(search, find.seed), counted(find.lifespan, "generation"))?;
    }
    for (heading, seeds) in [("Growing for ever", &findings.growing), ("Undecided", &findings.undecided)] {
        if !seeds.is_empty() {
            writeln!(out, "\n{heading}")?;
            seeds.iter().try_for_each(|&seed| writeln!(out, "  {}", soup::name(search, seed)))?;
        }
    }
    let rule = if search.rule == Search::default().rule { String::new() } else { format!(" --rule {}", search.rule) };
    findings
        .longest
        .iter()
        .take(1)
        .try_for_each(|find| writeln!(out, "\nTo see one: petri {}{rule}", soup::name(search, find.seed)))
}
