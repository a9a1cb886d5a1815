//! Counts of objects, as `census` and `search` list them.

use std::io::{self, Write};

use petri_engine::Rule;
use petri_workbench::words::grouped;
use serde_json::{Value, json};

use crate::built_in;

/// So many objects of one kind.
pub struct ObjectRow<'a> {
    apgcode: &'a str,
    name: Option<&'static str>,
    count: u64,
}

impl<'a> ObjectRow<'a> {
    pub fn new(apgcode: &'a str, count: u64, rule: Rule) -> Self {
        Self { apgcode, name: built_in::library().name_of(apgcode, rule), count }
    }

    pub fn name_or_apgcode(&self) -> &str {
        self.name.unwrap_or(self.apgcode)
    }

    pub fn to_json(&self) -> Value {
        json!({ "apgcode": self.apgcode, "name": self.name, "count": self.count })
    }

    pub fn write(&self, out: &mut impl Write) -> io::Result<()> {
        writeln!(out, "{:>12}  {:<23} {}", grouped(self.count), self.name.unwrap_or_default(), self.apgcode)
    }
}
