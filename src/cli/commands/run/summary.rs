//! What `petri run` reports.

use std::io::{self, Write};
use std::time::Duration;

use petri_engine::{Generation, Population, Rect, World};
use petri_workbench::words::{describe_grid, grouped};
use serde_json::{Value, json};

pub struct Summary {
    pub generation: Generation,
    pub population: Population,
    pub world: World,
    pub bounds: Option<Rect>,
    pub load_time: Duration,
    pub step_time: Duration,
}

impl Summary {
    pub fn to_json(&self) -> Value {
        json!({
            "rule": self.world.to_string(),
            "generation": self.generation.to_string(),
            "population": self.population.to_string(),
            "bounds": self.bounds.map(bounds_json),
            "seconds": { "load": self.load_time.as_secs_f64(), "step": self.step_time.as_secs_f64() },
        })
    }

    pub fn write(&self, out: &mut impl Write) -> io::Result<()> {
        writeln!(out, "Generation  {}", grouped(self.generation))?;
        writeln!(out, "Population  {}", grouped(&self.population))?;
        if let Some(bounds) = self.bounds {
            let size = format!("{} × {}", grouped(bounds.width()), grouped(bounds.height()));
            writeln!(out, "Bounds      {size} at x {}, y {}", grouped(bounds.min.x), grouped(bounds.min.y))?;
        }
        writeln!(out, "Rule        {}, {}", self.world.rule, describe_grid(self.world.grid).to_lowercase())
    }
}

fn bounds_json(bounds: Rect) -> Value {
    json!({
        "x": bounds.min.x.to_string(),
        "y": bounds.min.y.to_string(),
        "width": bounds.width().to_string(),
        "height": bounds.height().to_string(),
    })
}
