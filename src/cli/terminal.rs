//! Messages and JSON. Names, notes and arguments are other people's text, so no control character of theirs passes.

use std::fmt::Display;
use std::io::{self, Write};

use petri_workbench::words::printable;
use serde_json::Value;

/// Writes a message to standard error.
pub fn say(message: impl Display) {
    say_plainly(&format!("petri: {message}"));
}

/// The error quotes arguments, whose escape codes could not be told from its own colours.
pub fn say_usage(error: &clap::Error) {
    for line in error.render().to_string().lines() {
        say_plainly(line);
    }
}

pub fn say_plainly(line: &str) {
    // If standard error is closed, there is nobody to tell.
    _ = writeln!(io::stderr(), "{}", printable(line));
}

/// JSON escapes only the control characters below the space, and terminals act on those from U+007F too.
pub fn write_json(out: &mut impl Write, value: &Value) -> io::Result<()> {
    let text = value.to_string();
    let mut written = 0;
    for (index, control) in text.char_indices().filter(|(_, c)| c.is_control()) {
        write!(out, "{}\\u{:04x}", &text[written..index], u32::from(control))?;
        written = index + control.len_utf8();
    }
    writeln!(out, "{}", &text[written..])
}
