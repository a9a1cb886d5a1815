//! What became of each soup.

use petri_engine::Generation;
use serde::{Deserialize, Serialize};

use super::SOUP_LIMIT;
use crate::fate::{Fate, Verdict};
use crate::halt::Halt;

/// What to find out about each soup.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RowOptions {
    /// A soup that has not settled by then is undecided.
    pub limit: Generation,
    /// The generations whose populations are wanted, in any order.
    pub populations_at: Vec<Generation>,
}

impl Default for RowOptions {
    fn default() -> Self {
        Self { limit: SOUP_LIMIT, populations_at: Vec::new() }
    }
}

/// What became of one soup.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SoupRow {
    /// The soup's seed.
    pub seed: u64,
    /// Its verdict, exact lifespan and final population. It has no apgcode or source.
    pub fate: Fate,
    /// One for each of [`RowOptions::populations_at`], or none if the soup cannot be run so far.
    pub populations: Vec<u64>,
}

impl SoupRow {
    pub(super) fn lifespan(&self) -> Result<Generation, Halt> {
        match self.fate.verdict {
            Verdict::Undecided { halt, .. } => Err(halt),
            _ => Ok(self.fate.generation),
        }
    }
}
