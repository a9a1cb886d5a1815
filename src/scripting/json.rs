//! Results as JSON. The keys are a contract, set out in `docs/command-line.md`, and Python's results have the same.

use petri_analysis::{Fate, Growth, Halt, Search, SoupRow, Source, Verdict};
use petri_engine::Point;
use petri_workbench::files::soup;
use petri_workbench::words::fate_keyword;
use serde_json::{Map, Value, json};

use super::{CensusReport, ObjectRow, SearchReport, halt_of};

pub fn fate(fate: &Fate) -> Value {
    let mut object = json!({
        "fate": fate_keyword(&fate.verdict),
        "generation": fate.generation.to_string(),
        "population": fate.population.to_string(),
    });
    match &fate.verdict {
        Verdict::Dies => {}
        Verdict::Still => add_motion(&mut object, 1, Point::ZERO),
        Verdict::Oscillates { period } => add_motion(&mut object, period, Point::ZERO),
        Verdict::Travels(motion) | Verdict::Grows(motion) => add_motion(&mut object, motion.period, motion.shift),
        Verdict::Escapes { spaceships } => object["spaceships"] = exact(spaceships),
        Verdict::Undecided { halt, growth } => {
            object["halt"] = halt_keyword(*halt).into();
            if let Some(growth) = growth {
                object["growth"] = growth_keyword(growth).into();
            }
        }
    }
    if let Some(apgcode) = &fate.apgcode {
        object["apgcode"] = apgcode.as_str().into();
    }
    object
}

pub fn census(report: &CensusReport) -> Value {
    let mut object = json!({
        "generation": report.generation().to_string(),
        "objects": rows(&report.objects(&report.census)),
        "fate": fate_keyword(&report.fate.verdict),
        "other_cells": report.census.other_cells.to_string(),
    });
    if let Some(halt) = halt_of(&report.fate) {
        object["halt"] = halt_keyword(halt).into();
    }
    if let Some(halt) = report.census.halt {
        object["census_halt"] = halt_keyword(halt).into();
    }
    if let Some(found) = &report.fate.source {
        object["source"] = source(report, found);
    }
    object
}

pub fn search(report: &SearchReport) -> Value {
    let findings = &report.findings;
    let mut objects = Vec::new();
    for found in report.commonest_first() {
        let mut object = row(&found.row);
        object["soup"] = found.soup.into();
        objects.push(object);
    }
    let mut longest = Vec::new();
    for find in &findings.longest {
        longest.push(json!({ "soup": report.name(find.seed), "lifespan": find.lifespan.to_string() }));
    }
    let mut halts = Map::new();
    for (&halt, &soups) in &findings.halts {
        halts.insert(halt_keyword(halt).into(), soups.into());
    }
    json!({
        "soups": findings.soups,
        "objects": objects,
        "longest": longest,
        "growing": report.names(&findings.growing),
        "undecided": report.names(&findings.undecided),
        "halts": halts,
        "interrupted": findings.was_cancelled,
    })
}

pub fn soup_row(search: &Search, row: &SoupRow) -> Value {
    let mut object = fate(&row.fate);
    object["soup"] = soup::name(search, row.seed).into();
    object
}

fn source(report: &CensusReport, source: &Source) -> Value {
    let mut object = json!({
        "generation": source.generation.to_string(),
        "population": report.population_of(source).to_string(),
        "objects": rows(&report.objects(&source.census)),
        "other_cells": source.census.other_cells.to_string(),
        "emits": rows(&report.emissions(source)),
    });
    add_motion(&mut object, source.motion.period, source.motion.shift);
    object
}

fn rows(rows: &[ObjectRow]) -> Value {
    rows.iter().map(row).collect()
}

fn row(row: &ObjectRow) -> Value {
    json!({ "apgcode": row.apgcode, "name": row.name, "count": row.count })
}

fn add_motion(object: &mut Value, period: impl ToString, shift: Point) {
    object["period"] = exact(period);
    object["dx"] = exact(shift.x);
    object["dy"] = exact(shift.y);
}

fn halt_keyword(halt: Halt) -> &'static str {
    match halt {
        Halt::GenerationLimit => "generation_limit",
        Halt::WorkLimit => "work_limit",
        Halt::TooManyCells => "too_many_cells",
        Halt::OutOfMemory => "memory_limit",
        Halt::CoordinateLimit => "coordinate_limit",
        Halt::Cancelled => "cancelled",
        Halt::UnsupportedWorld => "unsupported_world",
    }
}

fn growth_keyword(growth: &Growth) -> &'static str {
    match growth {
        Growth::Level => "level",
        Growth::Linear => "linear",
        Growth::Faster => "faster",
    }
}

/// A JSON number where that is exact, and otherwise a decimal string.
fn exact(number: impl ToString) -> Value {
    let text = number.to_string();
    match text.parse::<i64>() {
        Ok(number) if number.unsigned_abs() <= 1 << 53 => number.into(),
        _ => text.into(),
    }
}
