//! Golly's rule files.
//!
//! ```text
//! text ── sections ─┬─ @TABLE ── transitions ─┬─ diagram ── DecisionTree ─┬─ RuleTable, kept once
//!                   ├─ @TREE ─── nodes ───────┘                           │
//!                   └─ @COLORS, @NAMES ── looks ──────────────────────────┘
//! ```

mod diagram;
mod error;
mod looks;
mod nodes;
mod sections;
mod symmetry;
mod transitions;
mod tree;

use std::{
    collections::BTreeMap,
    fmt,
    hash::{Hash, Hasher},
    sync::{Mutex, PoisonError},
};

use error::LineError;
pub use error::{RuleFileError, RuleFileFault};
use looks::Looks;
use sections::{Form, Sections};
pub use tree::DecisionTree;

use super::{Family, Neighbourhood, Rule, RuleError};
use crate::State;

const BUILT_IN: [(&str, &str); 2] =
    [("WireWorld", include_str!("WireWorld.rule")), ("Langtons-Ant", include_str!("Langtons-Ant.rule"))];

/// Tables are never freed, so that a [`Rule`] can be `Copy`. This is the most that they may take together.
const MOST_BYTES_KEPT: usize = 256 << 20;

/// Every table so far, by its source.
static KEPT: Mutex<BTreeMap<&str, &RuleTable>> = Mutex::new(BTreeMap::new());

/// A compiled rule file. Two are equal if their [sources](RuleTable::source) are.
pub struct RuleTable {
    name: String,
    source: String,
    transitions: Compiled,
    looks: Looks,
}

/// What a `@TABLE` or a `@TREE` comes to.
struct Compiled {
    tree: DecisionTree,
    neighbourhood: Neighbourhood,
    is_isotropic: bool,
}

impl RuleTable {
    /// The name after `@RULE`. It [is never a path](super::is_rule_file_name).
    pub fn name(&self) -> &str {
        &self.name
    }

    /// A rule file that gives this table again, in Golly too. It has no comments or icons.
    pub fn source(&self) -> &str {
        &self.source
    }

    /// Whether its name is enough for Petri to know it anywhere.
    pub fn is_built_in(&self) -> bool {
        built_in(&self.name)
            .is_some_and(|rule| matches!(rule, Ok(Rule { family: Family::Table(table), .. }) if table == self))
    }

    /// The highest state.
    pub fn last_state(&self) -> State {
        self.tree().last_state()
    }

    /// Holds every cell that matters. A row of three counts as von Neumann's.
    pub fn neighbourhood(&self) -> Neighbourhood {
        self.transitions.neighbourhood
    }

    /// The transitions, for steppers. Empty space stays empty.
    #[inline]
    pub fn tree(&self) -> &DecisionTree {
        &self.transitions.tree
    }

    /// The next state of the middle one of nine cells, which are in reading order.
    #[inline]
    pub fn next(&self, cells: [State; 9]) -> State {
        self.tree().next(cells)
    }

    pub(super) fn is_isotropic(&self) -> bool {
        self.transitions.is_isotropic
    }

    pub(super) fn state_name(&self, state: State) -> Option<&str> {
        self.looks.name(state)
    }

    pub(super) fn colour(&self, state: State) -> Option<[u8; 3]> {
        self.looks.colour(state)
    }

    fn compile(sections: &Sections, source: String) -> Result<Self, LineError> {
        let transitions = match sections.form {
            Form::Table => transitions::compile(&sections.rule)?,
            Form::Tree => nodes::compile(&sections.rule)?,
        };
        // Golly's own results for such a table depend on where its tree happens to end.
        if transitions.tree.next([0; 9]) != 0 {
            return Err(RuleFileFault::BirthInEmptySpace.into());
        }
        let looks = Looks::read(sections, transitions.tree.last_state());
        Ok(Self { name: sections.name.into(), source, transitions, looks })
    }

    fn bytes(&self) -> usize {
        size_of::<Self>() + self.source.len() + size_of_val(self.tree().nodes()) + self.looks.bytes()
    }
}

impl PartialEq for RuleTable {
    fn eq(&self, other: &Self) -> bool {
        // Each source is kept once.
        std::ptr::eq(self, other)
    }
}

impl Eq for RuleTable {}

impl Hash for RuleTable {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.name.hash(state);
    }
}

impl fmt::Debug for RuleTable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name)
    }
}

impl Rule {
    /// Compiles the text of a `.rule` file. Whatever comes before its `@RULE` line is skipped.
    pub fn from_rule_file(text: &str) -> Result<Self, RuleError> {
        from_sections(&Sections::read(text)?)
    }

    /// The rule file that has to travel with this rule's name: a table's source, unless it is built in.
    pub fn rule_file(&self) -> Option<&'static str> {
        let Family::Table(table) = self.family else { return None };
        (!table.is_built_in()).then(|| table.source())
    }
}

fn from_sections(sections: &Sections) -> Result<Rule, RuleError> {
    let table = keep(sections).map_err(|error| error.in_file(Some(sections.name)))?;
    let states = |cells: u16| std::array::from_fn(|place| State::from(cells >> (8 - place) & 1 == 1));
    Ok(Rule { family: Family::Table(table), ..Rule::from_fn(|cells| table.next(states(cells)) == 1) })
}

fn keep(sections: &Sections) -> Result<&'static RuleTable, LineError> {
    let kept = || KEPT.lock().unwrap_or_else(PoisonError::into_inner);
    let source = sections.source();
    if let Some(table) = kept().get(source.as_str()) {
        return Ok(table);
    }
    // Without the lock, so that no other thread waits for a large table.
    let table = RuleTable::compile(sections, source)?;
    let mut kept = kept();
    if let Some(table) = kept.get(table.source()) {
        return Ok(table);
    }
    if kept.values().map(|table| table.bytes()).sum::<usize>() + table.bytes() > MOST_BYTES_KEPT {
        return Err(RuleFileFault::TooManyTables.into());
    }
    let table = Box::leak(Box::new(table));
    kept.insert(table.source(), table);
    Ok(table)
}

pub(super) fn built_in(name: &str) -> Option<Result<Rule, RuleError>> {
    BUILT_IN.iter().find(|(known, _)| *known == name).map(|(_, text)| Rule::from_rule_file(text))
}

/// The rule in the file of this name. As in Golly, `Worm-1` takes the looks that it lacks from `Worm-shared`.
pub(super) fn find(
    name: &str,
    find_rule_file: &mut dyn FnMut(&str) -> Option<String>,
) -> Option<Result<Rule, RuleError>> {
    let text = find_rule_file(name)?;
    let sections = match Sections::read(&text) {
        Ok(sections) => sections,
        Err(error) => return Some(Err(error)),
    };
    let shared_name = name.rsplit_once('-').map(|(prefix, _)| format!("{prefix}-shared"));
    let shared_name = shared_name.filter(|name| sections.colours.is_empty() && super::is_rule_file_name(name));
    let shared_text = shared_name.and_then(|name| find_rule_file(&name)).unwrap_or_default();
    Some(from_sections(&sections.with_looks_from(&shared_text)))
}
