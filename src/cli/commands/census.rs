//! `petri census`

use std::io::{self, Write};

use num_traits::Zero;
use petri_analysis::{Census, Fate, Source};
use petri_engine::Rule;
use petri_workbench::words::{counted, describe_halt, fate_keyword, grouped};
use serde_json::{Value, json};

use super::fate::{Arguments, LOOKING_FURTHER};
use crate::cli::input::Input;
use crate::cli::objects::ObjectRow;
use crate::cli::terminal::write_json;
use crate::cli::{Failure, Options, verdict};

pub fn run(arguments: &Arguments, options: &Options, out: &mut impl Write) -> Result<(), Failure> {
    let report = Report::take(arguments, options)?;
    if options.json {
        write_json(out, &report.to_json())?;
    } else {
        report.write(out)?;
    }
    verdict::check_halt(verdict::halt_of(&report.fate))?;
    verdict::check_halt(report.census.halt)
}

struct Report {
    fate: Fate,
    census: Census,
    rule: Rule,
}

impl Report {
    fn take(arguments: &Arguments, options: &Options) -> Result<Self, Failure> {
        let start = Input::open(&arguments.pattern, options)?.into_present();
        let mut lab = verdict::lab(&start, arguments.limit, options);
        let (fate, end) = lab.fate(&start, arguments.limit);
        Ok(Self { fate, census: lab.census(&end), rule: start.world.rule })
    }

    fn to_json(&self) -> Value {
        let generation = if self.fate.settles() { self.fate.generation } else { self.census.generation };
        let mut object = json!({
            "generation": generation.to_string(),
            "objects": rows_json(&self.objects(&self.census)),
            "fate": fate_keyword(&self.fate.verdict),
            "other_cells": self.census.other_cells.to_string(),
        });
        if let Some(halt) = verdict::halt_of(&self.fate) {
            object["halt"] = verdict::halt_keyword(halt).into();
        }
        if let Some(halt) = self.census.halt {
            object["census_halt"] = verdict::halt_keyword(halt).into();
        }
        if let Some(source) = &self.fate.source {
            object["source"] = self.source_json(source);
        }
        object
    }

    fn source_json(&self, source: &Source) -> Value {
        let mut object = json!({
            "generation": source.generation.to_string(),
            "population": self.rule.counted_cells(&source.pattern).population().to_string(),
            "objects": rows_json(&self.objects(&source.census)),
            "other_cells": source.census.other_cells.to_string(),
            "emits": rows_json(&self.emissions(source)),
        });
        verdict::add_motion(&mut object, source.motion.period, source.motion.shift);
        object
    }

    fn write(&self, out: &mut impl Write) -> io::Result<()> {
        writeln!(out, "{}", verdict::describe(&self.fate, LOOKING_FURTHER))?;
        if let Some(source) = &self.fate.source {
            self.write_source(out, source)?;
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

    fn write_source(&self, out: &mut impl Write, source: &Source) -> io::Result<()> {
        let kind = if source.motion.travels() { "puffer" } else { "gun" };
        let cells = counted(self.rule.counted_cells(&source.pattern).population(), "cell");
        write!(out, "The {kind} has {cells} at generation {}", grouped(source.generation))?;
        if source.census.rows.is_empty() {
            writeln!(out, ".")?;
        } else {
            writeln!(out, ", among them:")?;
            write_rows(out, &self.objects(&source.census))?;
        }
        writeln!(out, "Every {} it emits:", counted(source.motion.period, "generation"))?;
        write_rows(out, &self.emissions(source))
    }

    fn objects<'a>(&self, census: &'a Census) -> Vec<ObjectRow<'a>> {
        census.rows.iter().map(|row| ObjectRow::new(&row.apgcode, row.places.len() as u64, self.rule)).collect()
    }

    fn emissions<'a>(&self, source: &'a Source) -> Vec<ObjectRow<'a>> {
        source.emissions.iter().map(|emitted| ObjectRow::new(&emitted.apgcode, emitted.count, self.rule)).collect()
    }
}

fn rows_json(rows: &[ObjectRow]) -> Value {
    rows.iter().map(ObjectRow::to_json).collect()
}

fn write_rows(out: &mut impl Write, rows: &[ObjectRow]) -> io::Result<()> {
    for row in rows {
        row.write(out)?;
    }
    Ok(())
}
