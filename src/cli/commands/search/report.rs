//! What `petri search` reports.

use std::io::{self, Write};

use petri_engine::Rule;
use petri_workbench::files::soup;
use petri_workbench::words::{counted, describe_halt, printable};
use serde_json::Value;

use crate::cli::reports::Report;
use crate::cli::verdict::write_object;
use crate::scripting::{SearchReport, json};

const RAREST_SHOWN: usize = 10;

impl Report for SearchReport {
    fn to_json(&self) -> Value {
        json::search(self)
    }

    fn write(&self, out: &mut impl Write) -> io::Result<()> {
        write_census(out, self)?;
        if !self.findings.longest.is_empty() {
            writeln!(out, "\nLongest lived")?;
        }
        for find in &self.findings.longest {
            writeln!(out, "  {:<23} {}", self.name(find.seed), counted(find.lifespan, "generation"))?;
        }
        write_soups(out, "Growing for ever", &self.names(&self.findings.growing))?;
        write_soups(out, "Undecided", &self.names(&self.findings.undecided))?;
        for (&halt, soups) in &self.findings.halts {
            writeln!(out, "{} stayed undecided, since {}.", counted(soups, "soup"), describe_halt(halt))?;
        }
        write_example(out, self)
    }
}

fn write_census(out: &mut impl Write, report: &SearchReport) -> io::Result<()> {
    let cut_short = if report.findings.was_cancelled { ", before the search was interrupted" } else { "" };
    writeln!(out, "Census of {}{cut_short}", counted(report.findings.soups, "soup"))?;
    let objects = report.commonest_first();
    for found in &objects {
        write_object(out, &found.row)?;
    }
    if !objects.is_empty() {
        writeln!(out, "\nRarest objects")?;
    }
    for found in objects.iter().rev().take(RAREST_SHOWN) {
        writeln!(out, "  {:<23} {}", found.soup, found.row.name.unwrap_or(found.row.apgcode))?;
    }
    Ok(())
}

fn write_soups(out: &mut impl Write, heading: &str, names: &[String]) -> io::Result<()> {
    if !names.is_empty() {
        writeln!(out, "\n{heading}")?;
    }
    for name in names {
        writeln!(out, "  {name}")?;
    }
    Ok(())
}

fn write_example(out: &mut impl Write, report: &SearchReport) -> io::Result<()> {
    let Some(best) = report.findings.longest.first() else { return Ok(()) };
    write!(out, "\nTo see one: petri {}", shell_word(&report.name(best.seed)))?;
    if report.search.rule != Rule::LIFE && !soup::names_rule(&report.search) {
        write!(out, " --rule {}", shell_word(&report.search.rule.to_string()))?;
    }
    writeln!(out)
}

/// A Klein bottle is written with a star, and a rule file's name is anyone's text.
fn shell_word(text: &str) -> String {
    let is_plain = text.chars().all(|c| c.is_ascii_alphanumeric() || ":/.,+-_".contains(c));
    if is_plain { text.into() } else { format!("'{}'", printable(text).replace('\'', r"'\''")) }
}
