//! Runs Petri and the installed peers side by side: `cargo bench --bench peers -- [FOLDER]... [--only WORD]`.
//!
//! Patterns are looked for in Golly's own collection and in the folders given. `docs/performance.md` says how to
//! install the peers; one that is missing is reported.

mod measure;
mod programs;
mod workloads;

use std::path::PathBuf;
use std::process::ExitCode;

use measure::Measurement;
use programs::{PeerRun, Programs};

const GOLLY_PATTERNS: &str = "/usr/share/golly/Patterns";

fn main() -> ExitCode {
    let mut folders = vec![PathBuf::from(GOLLY_PATTERNS)];
    let mut only = String::new();
    let mut arguments = std::env::args().skip(1).filter(|argument| argument != "--bench");
    while let Some(argument) = arguments.next() {
        if argument == "--only" {
            only = arguments.next().unwrap_or_default();
        } else {
            folders.push(argument.into());
        }
    }
    let scratch = tempfile::tempdir().expect("a temporary folder can be made");
    let programs = Programs::find(scratch.path());
    println!("{:<24}{:>11}{:>11}{:>9}{:>8}{:>8}", "", "step s", "process s", "MB", "step", "process");
    let mut disagreements = 0;
    for workload in workloads::all().iter().filter(|workload| workload.title().contains(&only)) {
        println!("{}", workload.title());
        let Some(files) = workload.prepare(&folders, scratch.path()) else {
            println!("  not run: the pattern is in none of the folders");
            continue;
        };
        let own = programs.petri(workload, &files).expect("Petri runs every workload");
        print_row("Petri", &own, None);
        for PeerRun { name, outcome } in programs.peers(workload, &files) {
            let peer = match outcome {
                Ok(peer) => peer,
                Err(failure) => {
                    println!("  {name:<22} failed: {failure}");
                    continue;
                }
            };
            print_row(name, &peer, Some(&own));
            if peer.population.is_some() && peer.population != own.population {
                println!("  DISAGREEMENT: population {:?}, against Petri's {:?}", peer.population, own.population);
                disagreements += 1;
            }
        }
    }
    println!("The last two columns are the peer's time over Petri's. Disagreements: {disagreements}.");
    let python_agrees = programs::compare_python_calls(&only);
    if disagreements == 0 && python_agrees { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

fn print_row(name: &str, measured: &Measurement, own: Option<&Measurement>) {
    let ratios = own.map(|own| format!("{:>7.1}x{:>7.1}x", measured.step / own.step, measured.process / own.process));
    let memory = measured.megabytes.map_or("?".into(), |megabytes| megabytes.to_string());
    println!("  {name:<22}{:>11.4}{:>11.4}{memory:>9}{}", measured.step, measured.process, ratios.unwrap_or_default());
}
