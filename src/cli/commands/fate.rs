//! `petri fate`

use std::ffi::OsString;
use std::io::{self, Write};

use petri_analysis::Fate;
use petri_engine::{Generation, Rule};

use crate::built_in;
use crate::cli::input::Input;
use crate::cli::options::parse_positive;
use crate::cli::terminal::write_json;
use crate::cli::{Failure, Options, verdict};

pub const LOOKING_FURTHER: &str = "A larger --limit looks further.";

#[derive(clap::Args)]
pub struct Arguments {
    /// A file, - for standard input, a library name or an apgcode
    pub pattern: OsString,
    /// How many generations to look ahead
    #[arg(long, value_name = "N", default_value = "1,000,000", value_parser = parse_positive)]
    pub limit: Generation,
}

pub fn run(arguments: &Arguments, options: &Options, out: &mut impl Write) -> Result<(), Failure> {
    let start = Input::open(&arguments.pattern, options)?.into_present();
    let (fate, _) = verdict::lab(&start, arguments.limit, options).fate(&start, arguments.limit);
    if options.json {
        write_json(out, &verdict::to_json(&fate))?;
    } else {
        write_text(out, &fate, start.world.rule)?;
    }
    verdict::check_halt(verdict::halt_of(&fate))
}

fn write_text(out: &mut impl Write, fate: &Fate, rule: Rule) -> io::Result<()> {
    writeln!(out, "{}", verdict::describe(fate, LOOKING_FURTHER))?;
    let Some(apgcode) = &fate.apgcode else { return Ok(()) };
    match built_in::library().name_of(apgcode, rule) {
        Some(name) => writeln!(out, "{name}, {apgcode}"),
        None => writeln!(out, "{apgcode}"),
    }
}
