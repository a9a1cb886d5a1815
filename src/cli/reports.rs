//! Reporting on one pattern or on several, as `run`, `fate` and `census` do.

use std::ffi::{OsStr, OsString};
use std::io::{self, IsTerminal, Write};

use petri_workbench::words::printable;
use serde_json::{Value, json};

use super::input::Input;
use super::progress::{Progress, sole_worker};
use super::terminal::{say, write_json};
use super::{Failure, Options, STANDARD_STREAM};
use crate::scripting::{Share, Worker, in_order};

pub trait Report: Send {
    /// An object.
    fn to_json(&self) -> Value;

    fn write(&self, out: &mut impl Write) -> io::Result<()>;

    /// A report may be worth printing though a limit cut the work short.
    fn check(&self) -> Result<(), Failure> {
        Ok(())
    }
}

pub fn conflict(patterns: &[OsString]) -> Option<&'static str> {
    let readings = patterns.iter().filter(|pattern| *pattern == STANDARD_STREAM).count();
    (readings > 1).then_some("standard input can be read only once, so give - as one pattern at most")
}

pub fn print(report: &impl Report, options: &Options, out: &mut impl Write) -> Result<(), Failure> {
    if options.json {
        write_json(out, &report.to_json())?;
    } else {
        report.write(out)?;
    }
    report.check()
}

/// Several patterns are studied at once and reported in the order given. One that fails does not stop the others.
pub fn on_each<R: Report>(
    patterns: &[OsString],
    options: &Options,
    out: &mut impl Write,
    study: impl Fn(Input, &mut Worker) -> Result<R, Failure> + Sync,
) -> Result<(), Failure> {
    if let [only] = patterns {
        let report = study(Input::open(only, options)?, &mut sole_worker(options))?;
        return print(&report, options, out);
    }
    let total = patterns.len();
    // On a terminal the reports themselves show the progress.
    let mut progress = (!io::stdout().is_terminal()).then(|| Progress::new("pattern", 0..total as u128));
    let mut done = 0;
    let mut failed = 0;
    let work = |share: &mut Share, index: u64| Entry::study(&patterns[index as usize], options, share, &study);
    let take = |entry: Entry<R>| -> io::Result<()> {
        if done > 0 && !options.json {
            writeln!(out)?;
        }
        entry.print(options, out)?;
        done += 1;
        failed += usize::from(entry.complaint.is_some());
        if let Some(progress) = &mut progress {
            progress.show(done);
        }
        Ok(())
    };
    in_order(total as u64, options.settings(), || true, work, take)?;
    if failed == 0 { Ok(()) } else { Err(Failure::SomePatterns { failed, total }) }
}

/// What came of one pattern among several.
struct Entry<R> {
    /// As it was typed.
    pattern: String,
    report: Option<R>,
    complaint: Option<String>,
}

impl<R: Report> Entry<R> {
    fn study(
        pattern: &OsStr,
        options: &Options,
        share: &mut Share,
        study: impl Fn(Input, &mut Worker) -> Result<R, Failure>,
    ) -> Self {
        let lacked_memory = |outcome: &Result<R, Failure>| match outcome {
            Ok(report) => report.check().is_err_and(|failure| failure.is_lack_of_memory()),
            Err(failure) => failure.is_lack_of_memory(),
        };
        let outcome = Input::open(pattern, options)
            .and_then(|input| share.attempt(|worker| study(input.clone(), worker), lacked_memory));
        let pattern = pattern.to_string_lossy().into_owned();
        let complain = |failure: Failure| {
            if failure.names_its_pattern() { failure.to_string() } else { format!("{pattern}: {failure}") }
        };
        match outcome {
            Ok(report) => Self { complaint: report.check().err().map(complain), report: Some(report), pattern },
            Err(failure) => Self { complaint: Some(complain(failure)), report: None, pattern },
        }
    }

    /// Flushes, so that no report waits for the next.
    fn print(&self, options: &Options, out: &mut impl Write) -> io::Result<()> {
        if options.json {
            write_json(out, &self.to_json())?;
        } else {
            writeln!(out, "{}:", printable(&self.pattern))?;
            if let Some(report) = &self.report {
                report.write(out)?;
            }
        }
        out.flush()?;
        if let Some(complaint) = &self.complaint {
            say(complaint);
        }
        Ok(())
    }

    fn to_json(&self) -> Value {
        let mut object = json!({ "pattern": self.pattern });
        if let Some(Value::Object(keys)) = self.report.as_ref().map(Report::to_json) {
            for (key, value) in keys {
                object[key] = value;
            }
        }
        if let Some(complaint) = &self.complaint {
            object["error"] = complaint.as_str().into();
        }
        object
    }
}
