//! Finding a fate and reporting it, as `fate`, `census` and `print` all do.

use petri_analysis::{Fate, Growth, Halt, Lab, Verdict};
use petri_engine::{Generation, Point, Snapshot};
use petri_workbench::words::{describe_fate, describe_halt, fate_keyword};
use serde_json::{Value, json};

use super::progress::Progress;
use super::{Failure, Options};

/// A lab that shows its progress until it is dropped.
pub fn lab(start: &Snapshot, limit: Generation, options: &Options) -> Lab<'static> {
    let mut progress = Progress::new("generation", start.generation..start.generation + limit);
    Lab::watched(start.world.rule, options.settings(), move |generation| {
        progress.show(generation);
        true
    })
}

pub fn halt_of(fate: &Fate) -> Option<Halt> {
    match fate.verdict {
        Verdict::Undecided { halt, .. } => Some(halt),
        _ => None,
    }
}

/// To be undecided is an answer. To run out of memory or of coordinates is to fail, as it is for `petri run`.
pub fn check_halt(halt: Option<Halt>) -> Result<(), Failure> {
    match halt {
        Some(halt @ (Halt::OutOfMemory | Halt::CoordinateLimit)) => Err(Failure::Halted(halt)),
        Some(
            Halt::GenerationLimit | Halt::WorkLimit | Halt::TooManyCells | Halt::Cancelled | Halt::UnsupportedWorld,
        )
        | None => Ok(()),
    }
}

/// The fate in sentences. `advice` on how to look further is added only where it would help.
pub fn describe(fate: &Fate, advice: &str) -> String {
    let text = describe_fate(fate);
    match halt_of(fate) {
        // The shared text names every halt but these.
        Some(halt @ (Halt::GenerationLimit | Halt::WorkLimit)) => {
            format!("{text} Petri looked no further, since {}. {advice}", describe_halt(halt))
        }
        _ => text.to_string(),
    }
}

pub fn to_json(fate: &Fate) -> Value {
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

pub fn add_motion(object: &mut Value, period: impl ToString, shift: Point) {
    object["period"] = exact(period);
    object["dx"] = exact(shift.x);
    object["dy"] = exact(shift.y);
}

pub fn halt_keyword(halt: Halt) -> &'static str {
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
