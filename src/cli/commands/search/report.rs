//! What `petri search` reports.

use std::io::{self, Write};

use petri_analysis::{Findings, Search};
use petri_workbench::files::soup;
use petri_workbench::words::{counted, describe_halt};
use serde_json::{Map, Value, json};

use crate::cli::objects::ObjectRow;
use crate::cli::verdict::halt_keyword;

const RAREST_SHOWN: usize = 10;

pub struct Report {
    pub search: Search,
    pub findings: Findings,
}

/// A kind of object, and the first soup that leaves one.
struct Found<'a> {
    row: ObjectRow<'a>,
    soup: String,
}

impl Report {
    pub fn to_json(&self) -> Value {
        let mut objects = Vec::new();
        for found in self.commonest_first() {
            let mut object = found.row.to_json();
            object["soup"] = found.soup.into();
            objects.push(object);
        }
        let mut longest = Vec::new();
        for find in &self.findings.longest {
            longest.push(json!({ "soup": self.name(find.seed), "lifespan": find.lifespan.to_string() }));
        }
        let mut halts = Map::new();
        for (&halt, &soups) in &self.findings.halts {
            halts.insert(halt_keyword(halt).into(), soups.into());
        }
        json!({
            "soups": self.findings.soups,
            "objects": objects,
            "longest": longest,
            "growing": self.names(&self.findings.growing),
            "undecided": self.names(&self.findings.undecided),
            "halts": halts,
            "interrupted": self.findings.was_cancelled,
        })
    }

    pub fn write(&self, out: &mut impl Write) -> io::Result<()> {
        self.write_census(out)?;
        if !self.findings.longest.is_empty() {
            writeln!(out, "\nLongest lived")?;
        }
        for find in &self.findings.longest {
            writeln!(out, "  {:<23} {}", self.name(find.seed), counted(find.lifespan, "generation"))?;
        }
        self.write_soups(out, "Growing for ever", &self.findings.growing)?;
        self.write_soups(out, "Undecided", &self.findings.undecided)?;
        for (&halt, soups) in &self.findings.halts {
            writeln!(out, "{} stayed undecided, since {}.", counted(soups, "soup"), describe_halt(halt))?;
        }
        self.write_example(out)
    }

    fn write_census(&self, out: &mut impl Write) -> io::Result<()> {
        let cut_short = if self.findings.was_cancelled { ", before the search was interrupted" } else { "" };
        writeln!(out, "Census of {}{cut_short}", counted(self.findings.soups, "soup"))?;
        let objects = self.commonest_first();
        for found in &objects {
            found.row.write(out)?;
        }
        if !objects.is_empty() {
            writeln!(out, "\nRarest objects")?;
        }
        for found in objects.iter().rev().take(RAREST_SHOWN) {
            writeln!(out, "  {:<23} {}", found.soup, found.row.name_or_apgcode())?;
        }
        Ok(())
    }

    fn write_soups(&self, out: &mut impl Write, heading: &str, seeds: &[u64]) -> io::Result<()> {
        if !seeds.is_empty() {
            writeln!(out, "\n{heading}")?;
        }
        for name in self.names(seeds) {
            writeln!(out, "  {name}")?;
        }
        Ok(())
    }

    fn write_example(&self, out: &mut impl Write) -> io::Result<()> {
        let Some(best) = self.findings.longest.first() else { return Ok(()) };
        write!(out, "\nTo see one: petri {}", self.name(best.seed))?;
        if self.search.rule != Search::default().rule && !soup::names_rule(&self.search) {
            write!(out, " --rule {}", self.search.rule)?;
        }
        writeln!(out)
    }

    fn commonest_first(&self) -> Vec<Found<'_>> {
        let mut objects = Vec::new();
        for (apgcode, found) in self.findings.by_frequency() {
            let row = ObjectRow::new(apgcode, found.count, self.search.rule);
            objects.push(Found { row, soup: self.name(found.seed) });
        }
        objects
    }

    fn name(&self, seed: u64) -> String {
        soup::name(&self.search, seed)
    }

    fn names(&self, seeds: &[u64]) -> Vec<String> {
        seeds.iter().map(|&seed| self.name(seed)).collect()
    }
}
