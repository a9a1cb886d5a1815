//! Why a rule was refused.

use super::RuleFileError;
use crate::GridError;

/// Why a rule was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum RuleError {
    /// A real rule, of the family named, that Petri does not run.
    #[error("{0} rules are not supported")]
    Unsupported(&'static str),
    /// A word that names no known rule, and no rule file that could be found.
    #[error("“{0}” is not a known rule; write a rule like B3/S23, or supply its rule file")]
    UnknownName(String),
    /// A mistake in the notation.
    #[error("{0}")]
    Malformed(String),
    /// A mistake in the grid after the colon.
    #[error(transparent)]
    Grid(#[from] GridError),
    /// A rule file that cannot be used.
    #[error(transparent)]
    File(#[from] Box<RuleFileError>),
}
