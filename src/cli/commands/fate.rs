//! `petri fate`

use std::ffi::OsString;
use std::io::{self, Write};

use petri_analysis::Fate;
use petri_engine::{Generation, Rule};
use serde_json::Value;

use crate::built_in;
use crate::cli::options::parse_positive;
use crate::cli::reports::{self, Report};
use crate::cli::{Failure, Options, verdict};
use crate::scripting::json;

pub const LOOKING_FURTHER: &str = "A larger --limit looks further.";

#[derive(clap::Args)]
pub struct Arguments {
    /// Files, - for standard input, library names or apgcodes
    #[arg(required = true, value_name = "PATTERN", value_hint = clap::ValueHint::FilePath)]
    pub patterns: Vec<OsString>,
    /// How many generations to look ahead
    #[arg(long, value_name = "N", default_value = "1,000,000", value_parser = parse_positive)]
    pub limit: Generation,
}

pub fn run(arguments: &Arguments, options: &Options, out: &mut impl Write) -> Result<(), Failure> {
    reports::on_each(&arguments.patterns, options, out, |input, worker| {
        let start = input.into_present();
        Ok(FateReport { fate: worker.fate(&start, arguments.limit), rule: start.world.rule })
    })
}

struct FateReport {
    fate: Fate,
    rule: Rule,
}

impl Report for FateReport {
    fn to_json(&self) -> Value {
        json::fate(&self.fate)
    }

    fn write(&self, out: &mut impl Write) -> io::Result<()> {
        writeln!(out, "{}", verdict::describe(&self.fate, LOOKING_FURTHER))?;
        let Some(apgcode) = &self.fate.apgcode else { return Ok(()) };
        match built_in::library().name_of(apgcode, self.rule) {
            Some(name) => writeln!(out, "{name}, {apgcode}"),
            None => writeln!(out, "{apgcode}"),
        }
    }

    fn check(&self) -> Result<(), Failure> {
        verdict::check_fate(&self.fate)
    }
}
