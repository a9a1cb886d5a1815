//! What an experiment varies.

use petri_analysis::Search;

use petri_workbench::words::{grouped, rule_name};

#[derive(Clone, Copy, PartialEq)]
pub enum Variable {
    Density,
    DishSize,
    Rule,
}

impl Variable {
    pub const ALL: [Self; 3] = [Self::Density, Self::DishSize, Self::Rule];

    pub fn name(self) -> &'static str {
        match self {
            Self::Density => "Starting density",
            Self::DishSize => "Dish size",
            Self::Rule => "Rule",
        }
    }

    /// Its value in a search.
    pub fn label(self, search: &Search) -> String {
        match self {
            Self::Density => format!("{}%", (1000.0 * search.density).round() / 10.0),
            Self::DishSize => format!("{0} × {0}", grouped(search.size)),
            Self::Rule => rule_name(search.rule),
        }
    }

    /// The same, as part of a sentence.
    pub fn phrase(self, search: &Search) -> String {
        let label = self.label(search);
        match self {
            Self::Density => format!("starting density of {label}"),
            Self::DishSize => format!("wrap-around dish of {label}"),
            Self::Rule => format!("rule {label}"),
        }
    }
}
