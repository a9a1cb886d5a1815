//! `--population-csv`

use std::io::{self, Write};

use petri_engine::Generation;

use crate::scripting::{Count, Replay};

/// Runs to the end, with a row for the start, every so many generations after it, and the last one reached.
pub fn write(csv: &mut dyn Write, replay: &mut Replay, every: Generation) -> io::Result<()> {
    writeln!(csv, "generation,population")?;
    replay.sample(every, |generation, count| match count {
        Count::Word(population) => write_counted_row(csv, generation, population),
        Count::Big(population) => writeln!(csv, "{generation},{population}"),
    })
}

/// For a small pattern, `writeln!` would take longer than the stepping.
fn write_counted_row(csv: &mut dyn Write, generation: Generation, population: u64) -> io::Result<()> {
    let mut digits = itoa::Buffer::new();
    csv.write_all(digits.format(generation).as_bytes())?;
    csv.write_all(b",")?;
    csv.write_all(digits.format(population).as_bytes())?;
    csv.write_all(b"\n")
}
