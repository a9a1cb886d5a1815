//! `--population-csv`

use std::io::{self, Write};

use petri_engine::Generation;

use super::Replay;

/// With rows this close together it is quicker to count as the cells are stepped.
const COUNTED_UP_TO: Generation = 16;

/// Runs to the end, with a row for the start, every so many generations after it, and the last one reached.
pub fn write(csv: &mut dyn Write, replay: &mut Replay, every: Generation) -> io::Result<()> {
    let start = replay.generation();
    writeln!(csv, "generation,population")?;
    writeln!(csv, "{start},{}", replay.population())?;
    let mut last_row = start;
    let mut populations = Vec::new();
    while !replay.is_over() {
        let from = replay.generation();
        if every <= COUNTED_UP_TO {
            replay.count_on(&mut populations);
        }
        if populations.is_empty() {
            replay.advance_to(replay.end().min(last_row + every));
            if replay.generation() > last_row {
                last_row = replay.generation();
                writeln!(csv, "{last_row},{}", replay.population())?;
            }
        }
        for (generation, population) in (from + 1..).zip(populations.drain(..)) {
            if generation == last_row + every || generation == replay.end() {
                last_row = generation;
                write_counted_row(csv, generation, population)?;
            }
        }
    }
    Ok(())
}

/// For a small pattern, `writeln!` would take longer than the stepping.
fn write_counted_row(csv: &mut dyn Write, generation: Generation, population: u64) -> io::Result<()> {
    let mut digits = itoa::Buffer::new();
    csv.write_all(digits.format(generation).as_bytes())?;
    csv.write_all(b",")?;
    csv.write_all(digits.format(population).as_bytes())?;
    csv.write_all(b"\n")
}
