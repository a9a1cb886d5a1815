//! Why a rule file was refused.

use std::fmt;

use crate::RuleError;

/// What is wrong with a rule file, and where.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct RuleFileError {
    /// The rule's name, once that has been read.
    pub name: Option<String>,
    /// Counted from 1, if one line is to blame.
    pub line: Option<usize>,
    /// What is wrong.
    pub fault: RuleFileFault,
}

impl fmt::Display for RuleFileError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.name {
            Some(name) => write!(f, "rule file “{name}”")?,
            None => write!(f, "rule file")?,
        }
        if let Some(line) = self.line {
            write!(f, ", line {line}")?;
        }
        write!(f, ": {}", self.fault)
    }
}

/// What can be wrong with a rule file.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "the messages say it")]
pub enum RuleFileFault {
    #[error("there is no @RULE line")]
    NoName,
    #[error("@RULE needs a name made of letters, digits, hyphens and underscores")]
    BadName,
    #[error("there is no @TABLE or @TREE")]
    NoTransitions,
    #[error("{0} must come before the first transition or node")]
    MissingSetting(&'static str),
    #[error("{0} cannot change after the first variable, transition or node")]
    LateSetting(&'static str),
    #[error("{setting} must be {allowed}")]
    BadSetting { setting: &'static str, allowed: &'static str },
    #[error("“{0}” is not a symmetry of this neighbourhood")]
    UnknownSymmetry(String),
    #[error("“{0}” is neither one of the rule's states nor a variable")]
    UnknownState(String),
    #[error("a variable needs a name and some states, as in var a={{0,1}}")]
    EmptyVariable,
    #[error("the new state “{0}” is a variable that is not among the inputs")]
    UnboundOutput(String),
    #[error("expected {expected} entries, but found {found}")]
    EntryCount { expected: usize, found: usize },
    #[error("“{0}” is not an earlier node of the level below")]
    BadChild(String),
    #[error("the last node must be the root, of level {0}")]
    NoRoot(usize),
    #[error("expected {expected} nodes, but found {found}")]
    NodeCount { expected: usize, found: usize },
    #[error("empty space gives birth, which is supported only in two-state rules such as B0/S8")]
    BirthInEmptySpace,
    #[error("the rule is too large to compile")]
    TooLarge,
    #[error("too many rule tables have been opened; restart Petri to open more")]
    TooManyTables,
}

/// As much of a word as an error quotes.
pub fn quoted(word: &str) -> String {
    word.chars().take(40).collect()
}

/// A fault that does not yet know its file.
pub struct LineError {
    line: Option<usize>,
    fault: RuleFileFault,
}

impl RuleFileFault {
    pub(super) fn at(self, line: usize) -> LineError {
        LineError { line: Some(line), fault: self }
    }
}

impl From<RuleFileFault> for LineError {
    fn from(fault: RuleFileFault) -> Self {
        Self { line: None, fault }
    }
}

impl LineError {
    pub fn in_file(self, name: Option<&str>) -> RuleError {
        Box::new(RuleFileError { name: name.map(String::from), line: self.line, fault: self.fault }).into()
    }
}
