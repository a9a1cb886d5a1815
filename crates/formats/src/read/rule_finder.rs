//! Rules that a file names, but that only a rule file defines.

use petri_engine::{Grid, Rule, RuleError, World, is_rule_file_name};

/// Somewhere to look for rule files.
pub trait RuleFinder {
    /// The text of `name.rule`. The name [is never a path](is_rule_file_name).
    fn find(&self, name: &str) -> Option<String>;

    /// Where it looks, in order, each with its preposition: “beside the pattern”.
    fn places(&self) -> Vec<String>;
}

/// Finds nothing.
pub struct NoRuleFiles;

impl RuleFinder for NoRuleFiles {
    fn find(&self, _: &str) -> Option<String> {
        None
    }

    fn places(&self) -> Vec<String> {
        Vec::new()
    }
}

/// Why a rule and grid were refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum WorldError {
    /// The text or its rule file is wrong, or of a kind that Petri does not run.
    #[error(transparent)]
    Refused(#[from] RuleError),
    /// No rule file has the name.
    #[error("“{name}” is not a known rule, and {name}.rule was not found{}", listed(.places))]
    Missing {
        /// The rule's.
        name: String,
        /// As [`RuleFinder::places`] gives them.
        places: Vec<String>,
    },
}

fn listed(places: &[String]) -> String {
    match places {
        [] => String::new(),
        [only] => format!(" {only}"),
        [earlier @ .., last] => format!(" {} or {last}", earlier.join(", ")),
    }
}

/// Reads a rule and its grid, such as `B3/S23` or `Codd:T64,64`.
pub fn parse_world(text: &str, finder: &dyn RuleFinder) -> Result<World, WorldError> {
    let name = text.split(':').next().unwrap_or_default().trim();
    World::parse_with(text, |name| finder.find(name)).map_err(|error| match error {
        RuleError::UnknownName(_) if is_rule_file_name(name) => {
            WorldError::Missing { name: name.into(), places: finder.places() }
        }
        error => error.into(),
    })
}

/// The same, where the text that names the rule holds its file too. That file wins, whatever else the name could mean.
pub(super) fn parse_world_beside(text: &str, rule_file: &str) -> Result<World, RuleError> {
    let grid = text.split_once(':').map_or(Ok(Grid::ENDLESS), |(_, grid)| grid.parse())?;
    Ok(World { rule: Rule::from_rule_file(rule_file)?, grid })
}
