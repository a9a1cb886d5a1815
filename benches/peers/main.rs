//! Runs Petri and the installed peers side by side: `cargo bench --bench peers -- [FOLDER]... [--only WORD]`.
//!
//! Patterns are looked for in Golly's own collection and in the folders given. `docs/performance.md` says how to
//! install the peers; one that is missing is reported.

mod measure;
mod pinned;
mod programs;
mod workloads;

use std::path::PathBuf;
use std::process::ExitCode;

use measure::Measurement;
use programs::{PeerRun, Programs};

const GOLLY_PATTERNS: &str = "/usr/share/golly/Patterns";

fn main() -> ExitCode {
    let arguments: Vec<_> = std::env::args().skip(1).filter(|argument| argument != "--bench").collect();
    if let [flag, file, generations, counts] = &arguments[..]
        && flag == pinned::FLAG
    {
        pinned::run(file, generations.parse().expect("it is a number"), counts == "true");
        return ExitCode::SUCCESS;
    }
    let mut folders = vec![PathBuf::from(GOLLY_PATTERNS)];
    let mut only = String::new();
    let mut arguments = arguments.into_iter();
    while let Some(argument) = arguments.next() {
        if argument == "--only" {
            only = arguments.next().unwrap_or_default();
        } else {
            folders.push(argument.into());
        }
    }
    let scratch = tempfile::tempdir().expect("a temporary folder can be made");
    let programs = Programs::find(scratch.path());
    println!("{:<24}{:>11}{:>11}{:>9}{:>8}{:>8}{:>8}", "", "step s", "process s", "MB", "step", "process", "AVX2");
    let mut disagreements = 0;
    for workload in workloads::all().iter().filter(|workload| workload.title().contains(&only)) {
        println!("{}", workload.title());
        let Some(files) = workload.prepare(&folders, scratch.path()) else {
            println!("  not run: the pattern is in none of the folders");
            continue;
        };
        let own = programs.petri(workload, &files).expect("Petri runs every workload");
        print_row("Petri", &own, "");
        let pinned = programs.petri_with_avx2(workload, &files).map(|outcome| outcome.expect("it runs with AVX2 too"));
        if let Some(pinned) = &pinned {
            print_row("Petri, AVX2", pinned, "");
            disagreements += usize::from(disagrees(pinned, &own));
        }
        for PeerRun { name, outcome, step_with_avx2 } in programs.peers(workload, &files) {
            let peer = match outcome {
                Ok(peer) => peer,
                Err(failure) => {
                    println!("  {name:<22} failed: {failure}");
                    continue;
                }
            };
            let mut ratios = format!("{:>7.1}x{:>7.1}x", peer.step / own.step, peer.process / own.process);
            if let Some(pinned) = &pinned {
                ratios += &format!("{:>7.1}x", step_with_avx2.unwrap_or(peer.step) / pinned.step);
            }
            print_row(name, &peer, &ratios);
            disagreements += usize::from(disagrees(&peer, &own));
        }
    }
    println!("The last three columns are the peer's time over Petri's. Disagreements: {disagreements}.");
    let python_agrees = programs::compare_python_calls(&only);
    if disagreements == 0 && python_agrees { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

/// Says so, if it does.
fn disagrees(other: &Measurement, own: &Measurement) -> bool {
    let disagrees = other.population.is_some() && other.population != own.population;
    if disagrees {
        println!("  DISAGREEMENT: population {:?}, against Petri's {:?}", other.population, own.population);
    }
    disagrees
}

fn print_row(name: &str, measured: &Measurement, ratios: &str) {
    let memory = measured.megabytes.map_or("?".into(), |megabytes| megabytes.to_string());
    println!("  {name:<22}{:>11.4}{:>11.4}{memory:>9}{ratios}", measured.step, measured.process);
}
