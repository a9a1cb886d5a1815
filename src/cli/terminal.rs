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

/// Writes a line.
pub fn write_json(out: &mut impl Write, value: &Value) -> io::Result<()> {
    write_json_text(out, &value.to_string())?;
    writeln!(out)
}

/// JSON escapes only the control characters below the space, and terminals act on those from U+007F too.
fn write_json_text(out: &mut impl Write, text: &str) -> io::Result<()> {
    let mut written = 0;
    for (index, control) in text.char_indices().filter(|(_, c)| c.is_control()) {
        write!(out, "{}\\u{:04x}", &text[written..index], u32::from(control))?;
        written = index + control.len_utf8();
    }
    write!(out, "{}", &text[written..])
}

/// An object that starts with a list too long to hold, which is written an item at a time.
pub struct JsonStream<W> {
    out: W,
    is_empty: bool,
}

impl<W: Write> JsonStream<W> {
    pub fn start(mut out: W, list_key: &str) -> io::Result<Self> {
        write!(out, "{{{}:[", Value::from(list_key))?;
        Ok(Self { out, is_empty: true })
    }

    pub fn push(&mut self, item: &Value) -> io::Result<()> {
        if !std::mem::take(&mut self.is_empty) {
            write!(self.out, ",")?;
        }
        write_json_text(&mut self.out, &item.to_string())?;
        self.out.flush()
    }

    /// Ends with the keys of another object.
    pub fn finish(mut self, rest: &Value) -> io::Result<()> {
        write!(self.out, "]")?;
        for (key, value) in rest.as_object().into_iter().flatten() {
            write_json_text(&mut self.out, &format!(",{}:{value}", Value::from(key.as_str())))?;
        }
        writeln!(self.out, "}}")
    }
}
