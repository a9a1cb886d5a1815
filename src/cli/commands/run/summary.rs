//! What `petri run` reports.

use std::io::{self, Write};
use std::time::Duration;

use petri_engine::{Generation, Population, Rect, State, World};
use petri_workbench::words::{describe_grid, grouped, printable};
use serde_json::{Value, json};

use crate::cli::reports::Report;

pub struct Summary {
    pub generation: Generation,
    pub population: Population,
    /// The cells in each state that has any. `None` under a rule of two states.
    pub states: Option<Vec<(State, Population)>>,
    pub world: World,
    pub bounds: Option<Rect>,
    pub load_time: Duration,
    pub step_time: Duration,
}

impl Report for Summary {
    fn to_json(&self) -> Value {
        let mut object = json!({
            "rule": self.world.to_string(),
            "generation": self.generation.to_string(),
            "population": self.population.to_string(),
            "bounds": self.bounds.map(bounds_json),
            "seconds": { "load": self.load_time.as_secs_f64(), "step": self.step_time.as_secs_f64() },
        });
        if let Some(states) = &self.states {
            object["states"] = states.iter().map(|(state, cells)| (state.to_string(), cells.to_string())).collect();
        }
        object
    }

    fn write(&self, out: &mut impl Write) -> io::Result<()> {
        writeln!(out, "Generation  {}", grouped(self.generation))?;
        writeln!(out, "Population  {}", grouped(&self.population))?;
        for (state, cells) in self.states.iter().flatten() {
            let name = self.world.rule.state_name(*state);
            let label = format!("State {state}");
            let aside =
                if name.eq_ignore_ascii_case(&label) { String::new() } else { format!(" ({})", printable(&name)) };
            writeln!(out, "{label:<12}{}{aside}", grouped(cells))?;
        }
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
