//! `--soup-csv`

use std::io::{self, Write};

use petri_analysis::{Search, SoupRow};
use serde_json::Value;

use crate::scripting::json;

/// Keys of a row's JSON. One that does not apply to a soup is left empty.
const COLUMNS: [&str; 6] = ["soup", "fate", "generation", "population", "period", "halt"];

pub fn write_header(csv: &mut dyn Write) -> io::Result<()> {
    writeln!(csv, "{}", COLUMNS.join(","))
}

/// Flushes, so that a reader need not wait for the search to end.
pub fn write_rows(csv: &mut dyn Write, search: &Search, rows: &[SoupRow]) -> io::Result<()> {
    for row in rows {
        let object = json::soup_row(search, row);
        writeln!(csv, "{}", COLUMNS.map(|column| field(&object[column])).join(","))?;
    }
    csv.flush()
}

/// A soup's name holds its rule and grid, which may have commas.
fn field(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) if text.contains([',', '"']) => format!("\"{}\"", text.replace('"', "\"\"")),
        Value::String(text) => text.clone(),
        number => number.to_string(),
    }
}
