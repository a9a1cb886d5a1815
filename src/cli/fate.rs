//! `petri fate`

use std::io::Write;

use petri_analysis::{Fate, Lab, Verdict};
use petri_engine::{Generation, Point, Snapshot};
use serde_json::{Value, json};

use super::progress::Progress;
use super::run::parse_positive;
use super::{Options, Outcome};
use crate::built_in;
use petri_workbench::words::{FateText, describe_fate, fate_keyword};

#[derive(clap::Args)]
pub struct Arguments {
    /// A file, - for standard input, a library name or an apgcode
    pub pattern: String,
    /// How many generations to look ahead
    #[arg(long, value_name = "N", default_value = "1,000,000", value_parser = parse_positive)]
    pub limit: Generation,
}

/// A lab that shows its progress.
pub fn lab(start: &Snapshot, limit: Generation, options: &Options) -> Lab<'static> {
    let mut progress = Progress::new("generation", start.generation, start.generation + limit);
    Lab::watched(start.world.rule, options.settings(), move |generation| {
        progress.show(generation);
        true
    })
}

/// A JSON number where that is exact, and otherwise a decimal string.
fn exact(number: impl ToString) -> Value {
    let text = number.to_string();
    text.parse::<i64>().ok().filter(|number| number.unsigned_abs() <= 1 << 53).map_or(text.into(), Value::from)
}

pub fn to_json(fate: &Fate) -> Value {
    let mut object = json!({
        "fate": fate_keyword(&fate.verdict),
        "generation": fate.generation.to_string(),
        "population": fate.population.to_string(),
    });
    let repeats =
        |period: Value, shift: Point| vec![("period", period), ("dx", exact(shift.x)), ("dy", exact(shift.y))];
    let details = match &fate.verdict {
        Verdict::Dies => Vec::new(),
        Verdict::Still => repeats(1.into(), Point::ZERO),
        Verdict::Oscillates { period } => repeats(exact(period), Point::ZERO),
        Verdict::Travels(motion) | Verdict::Grows(motion) => repeats(exact(motion.period), motion.shift),
        Verdict::Escapes { spaceships } => vec![("spaceships", exact(spaceships))],
        Verdict::Undecided { growth: None, .. } => Vec::new(),
        Verdict::Undecided { growth: Some(growth), .. } => {
            vec![("growth", format!("{growth:?}").to_lowercase().into())]
        }
    };
    details.into_iter().for_each(|(key, value)| object[key] = value);
    if let Some(apgcode) = &fate.apgcode {
        object["apgcode"] = apgcode.as_str().into();
    }
    object
}

pub fn run(arguments: &Arguments, options: &Options, out: &mut impl Write) -> Outcome {
    let start = options.open(&arguments.pattern)?.file.snapshot;
    let (fate, _) = lab(&start, arguments.limit, options).fate(&start, arguments.limit);
    if options.json {
        return Ok(writeln!(out, "{}", to_json(&fate))?);
    }
    let FateText { headline, detail } = describe_fate(&fate);
    writeln!(out, "{headline}. {detail}")?;
    match (&fate.verdict, &fate.apgcode) {
        (Verdict::Undecided { .. }, _) => writeln!(out, "A larger --limit looks further.")?,
        (_, Some(code)) => writeln!(
            out,
            "{}{code}",
            built_in::library().name_of(code, start.world.rule).map_or(String::new(), |name| format!("{name}, "))
        )?,
        _ => {}
    }
    Ok(())
}
