//! `petri census`

use std::io::{self, Write};

use num_traits::Zero;
use petri_analysis::Source;
use petri_workbench::words::{counted, describe_halt, grouped};
use serde_json::Value;

use super::fate::{Arguments, LOOKING_FURTHER};
use crate::cli::reports::{self, Report};
use crate::cli::{Failure, Options, verdict};
use crate::scripting::{CensusReport, ObjectRow, json};

pub fn run(arguments: &Arguments, options: &Options, out: &mut impl Write) -> Result<(), Failure> {
    reports::on_each(&arguments.patterns, options, out, |input, worker| {
        Ok(worker.census(&input.into_present(), arguments.limit))
    })
}

impl Report for CensusReport {
    fn to_json(&self) -> Value {
        json::census(self)
    }

    fn write(&self, out: &mut impl Write) -> io::Result<()> {
        writeln!(out, "{}", verdict::describe(&self.fate, LOOKING_FURTHER))?;
        if let Some(source) = &self.fate.source {
            write_source(out, self, source)?;
        }
        if !self.fate.settles() {
            let reason = if self.fate.source.is_some() { "It does not settle" } else { "It was not seen to settle" };
            writeln!(out, "{reason}, so this is what there is at generation {}:", grouped(self.census.generation))?;
        }
        write_rows(out, &self.objects(&self.census))?;
        let other_cells = counted(&self.census.other_cells, "cell");
        if let Some(halt) = self.census.halt {
            writeln!(out, "The census was cut short, since {}: {other_cells} went unsorted.", describe_halt(halt))?;
        } else if !self.census.other_cells.is_zero() {
            let lead = if self.census.rows.is_empty() { "" } else { "and " };
            writeln!(out, "{lead}{other_cells} in no object")?;
        }
        Ok(())
    }

    fn check(&self) -> Result<(), Failure> {
        self.halts().try_for_each(verdict::check_halt)
    }
}

fn write_source(out: &mut impl Write, report: &CensusReport, source: &Source) -> io::Result<()> {
    let kind = if source.motion.travels() { "puffer" } else { "gun" };
    let cells = counted(report.population_of(source), "cell");
    write!(out, "The {kind} has {cells} at generation {}", grouped(source.generation))?;
    if source.census.rows.is_empty() {
        writeln!(out, ".")?;
    } else {
        writeln!(out, ", among them:")?;
        write_rows(out, &report.objects(&source.census))?;
    }
    writeln!(out, "Every {} it emits:", counted(source.motion.period, "generation"))?;
    write_rows(out, &report.emissions(source))
}

fn write_rows(out: &mut impl Write, rows: &[ObjectRow]) -> io::Result<()> {
    for row in rows {
        verdict::write_object(out, row)?;
    }
    Ok(())
}
