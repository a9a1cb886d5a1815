//! History and Super rules, whose extra states only mark the cells of a two-state rule.

use std::fmt;

use serde::{Deserialize, Serialize};

/// A family of rules that add marked states to a two-state rule. Odd states are live, and even ones dead.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Markings {
    /// As in `LifeHistory`.
    History,
    /// As in `LifeSuper`.
    Super,
}

impl Markings {
    /// The one state that is more than a mark: it kills its neighbours.
    pub(super) const KILLING_STATE: u32 = 6;

    /// Splits a rule into its two-state rule and the family that its suffix names.
    pub(super) fn split_off(rule: &str) -> (&str, Option<Self>) {
        for markings in [Self::History, Self::Super] {
            let base_length = rule.len().saturating_sub(markings.suffix().len());
            if let Some((base, suffix)) = rule.split_at_checked(base_length)
                && suffix.eq_ignore_ascii_case(markings.suffix())
            {
                return (base, Some(markings));
            }
        }
        (rule, None)
    }

    pub(super) fn state_count(self) -> u32 {
        match self {
            Self::History => 7,
            Self::Super => 26,
        }
    }

    fn suffix(self) -> &'static str {
        match self {
            Self::History => "History",
            Self::Super => "Super",
        }
    }
}

impl fmt::Display for Markings {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.suffix())
    }
}
