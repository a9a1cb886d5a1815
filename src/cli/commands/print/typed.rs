//! Asking for a colony at the keyboard.

use std::io::{self, BufRead, Read};

use petri_engine::Pattern;
use petri_formats::{decode, read_typed};

use crate::cli::Failure;
use crate::cli::terminal::say_plainly;

const MOST_BYTES: u64 = 10_000_000;

pub fn ask_for_colony() -> Result<Pattern, Failure> {
    say_plainly("Enter your Configuration");
    say_plainly("(any character is a cell; end with a line that is just d)");
    let text = decode(&read_to_end_mark()?).replace("\r\n", "\n");
    let rows: Vec<_> = text.split(['\n', '\r']).take_while(|line| !is_end_mark(line)).collect();
    Ok(read_typed(&rows.join("\n")))
}

/// Someone at a keyboard never closes the input, so it is read a line at a time.
fn read_to_end_mark() -> Result<Vec<u8>, Failure> {
    let mut input = io::stdin().lock().take(MOST_BYTES);
    let mut typed = Vec::new();
    loop {
        let line_start = typed.len();
        let length = input.read_until(b'\n', &mut typed).map_err(Failure::StandardInput)?;
        if input.limit() == 0 {
            return Err(Failure::TypedTooMuch { most_bytes: MOST_BYTES });
        }
        if length == 0 || is_end_mark(&decode(&typed[line_start..])) {
            return Ok(typed);
        }
    }
}

fn is_end_mark(line: &str) -> bool {
    line.trim_end().eq_ignore_ascii_case("d")
}
