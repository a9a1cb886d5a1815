//! `petri census`

use std::io::{self, Write};

use petri_engine::Rule;
use serde_json::{Value, json};

use super::{Options, Outcome, fate};
use crate::built_in;
use petri_workbench::words::{FateText, counted, describe_fate, fate_keyword, grouped};

pub fn object_json(apgcode: &str, count: u64, rule: Rule) -> Value {
    json!({ "apgcode": apgcode, "name": built_in::library().name_of(apgcode, rule), "count": count })
}

pub fn write_row(out: &mut impl Write, apgcode: &str, count: u64, rule: Rule) -> io::Result<()> {
    writeln!(
        out,
        "{:>12}  {:<24}{apgcode}",
        grouped(count),
        built_in::library().name_of(apgcode, rule).unwrap_or_default()
    )
}

pub fn run(arguments: &fate::Arguments, options: &Options, out: &mut impl Write) -> Outcome {
    let start = options.open(&arguments.pattern)?.file.snapshot;
    let mut lab = fate::lab(&start, arguments.limit, options);
    let (fate, end) = lab.fate(&start, arguments.limit);
    let (census, rule) = (lab.census(&end), start.world.rule);
    drop(lab);
    let generation = if fate.settles() { fate.generation } else { census.generation };
    let rows = census.rows.iter().map(|row| (row.apgcode.as_str(), row.places.len() as u64));
    if options.json {
        let objects: Vec<_> = rows.map(|(apgcode, count)| object_json(apgcode, count, rule)).collect();
        let (fate, other_cells) = (fate_keyword(&fate.verdict), census.other_cells.to_string());
        return Ok(writeln!(
            out,
            "{}",
            json!({ "generation": generation.to_string(), "objects": objects, "fate": fate, "other_cells": other_cells })
        )?);
    }
    let FateText { headline, detail } = describe_fate(&fate);
    writeln!(out, "{headline}. {detail}")?;
    if !fate.settles() {
        writeln!(out, "It does not settle, so this is what there is at generation {}:", grouped(generation))?;
    }
    rows.into_iter().try_for_each(|(apgcode, count)| write_row(out, apgcode, count, rule))?;
    if census.other_cells > 0u8.into() {
        writeln!(out, "and {} in no object", counted(&census.other_cells, "cell"))?;
    }
    Ok(())
}
