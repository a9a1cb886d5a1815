//! Running a program, and timing it.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};

pub const GNU_TIME: &str = "/usr/bin/time";
/// Each program is run this many times, and its best is kept,
const MOST_RUNS: usize = 7;
/// unless it has had this long.
const ENOUGH_TIME: Duration = Duration::from_millis(2500);

pub struct Measurement {
    pub step: f64,
    pub process: f64,
    pub megabytes: Option<u64>,
    /// `None` where it is not expected to match Petri's.
    pub population: Option<String>,
}

#[derive(Debug, thiserror::Error)]
pub enum Failure {
    #[error(transparent)]
    Io(#[from] std::io::Error),
    #[error("{0}, and no result")]
    NoResult(ExitStatus),
}

pub type Outcome = Result<Measurement, Failure>;

/// A line of a program's output.
pub struct Line {
    /// When it came, in seconds after the start.
    pub time: f64,
    pub text: String,
}

/// What the output says.
pub struct Reading {
    pub step: f64,
    pub population: Option<String>,
}

/// Runs a command line in a folder.
pub fn measure(folder: &Path, arguments: &[&str], read: impl Fn(&[Line]) -> Option<Reading>) -> Outcome {
    let started = Instant::now();
    let mut best = measure_once(folder, arguments, &read)?;
    for _ in 1..MOST_RUNS {
        if started.elapsed() >= ENOUGH_TIME {
            break;
        }
        let run = measure_once(folder, arguments, &read)?;
        best.step = best.step.min(run.step);
        best.process = best.process.min(run.process);
    }
    Ok(best)
}

fn measure_once(folder: &Path, arguments: &[&str], read: impl Fn(&[Line]) -> Option<Reading>) -> Outcome {
    let mut words = Vec::new();
    if Path::new(GNU_TIME).exists() {
        words.extend([GNU_TIME, "-f", "%M", "-o", "memory"]);
    }
    words.extend(arguments);
    let mut command = Command::new(words[0]);
    command.args(&words[1..]).current_dir(folder).stdout(Stdio::piped()).stderr(Stdio::null());

    let started = Instant::now();
    let mut child = command.spawn()?;
    let lines = BufReader::new(child.stdout.take().expect("it is piped")).lines().map_while(Result::ok);
    let output: Vec<_> = lines.map(|text| Line { time: started.elapsed().as_secs_f64(), text }).collect();
    let status = child.wait()?;
    let process = started.elapsed().as_secs_f64();

    match read(&output) {
        Some(Reading { step, population }) if status.success() => {
            Ok(Measurement { step, process, megabytes: peak_megabytes(folder), population })
        }
        _ => Err(Failure::NoResult(status)),
    }
}

fn peak_megabytes(folder: &Path) -> Option<u64> {
    let kibibytes: u64 = std::fs::read_to_string(folder.join("memory")).ok()?.trim().parse().ok()?;
    Some(kibibytes * 1024 / 1_000_000)
}
