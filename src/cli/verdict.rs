//! Fates and objects as text, as several commands report them.

use std::io::{self, Write};

use petri_analysis::{Fate, Halt};
use petri_workbench::words::{describe_fate, describe_halt, grouped};

use super::Failure;
use crate::scripting::{ObjectRow, halt_of};

/// To be undecided is an answer. To run out of memory or of coordinates is to fail, as it is for `petri run`.
pub fn check_halt(halt: Halt) -> Result<(), Failure> {
    match halt {
        Halt::OutOfMemory | Halt::CoordinateLimit => Err(Failure::Halted(halt)),
        Halt::GenerationLimit | Halt::WorkLimit | Halt::TooManyCells | Halt::Cancelled | Halt::UnsupportedWorld => {
            Ok(())
        }
    }
}

pub fn check_fate(fate: &Fate) -> Result<(), Failure> {
    halt_of(fate).map_or(Ok(()), check_halt)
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

pub fn write_object(out: &mut impl Write, row: &ObjectRow) -> io::Result<()> {
    writeln!(out, "{:>12}  {:<23} {}", grouped(row.count), row.name.unwrap_or_default(), row.apgcode)
}
