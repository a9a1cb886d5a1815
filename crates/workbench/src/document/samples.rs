//! The points of a plot as a document stores them, with large numbers as text.

use std::str::FromStr;

use petri_engine::{GENERATION_LIMIT, Generation};
use serde::{Deserialize, Serialize};

use super::DocumentError;
use crate::run::Sample;

/// No population within the coordinate limit has more, and long numbers are slow to parse.
const MOST_DIGITS: usize = 80;

/// Generation, population, births and deaths, width and height, and whether generations before it went uncounted.
#[derive(Serialize, Deserialize)]
pub struct StoredSample(String, String, Option<[u64; 2]>, Option<[f64; 2]>, bool);

impl StoredSample {
    pub fn of(sample: &Sample) -> Self {
        let Sample { generation, population, turnover, size, follows_gap, .. } = sample;
        Self(generation.to_string(), population.to_string(), *turnover, *size, *follows_gap)
    }

    pub fn read(&self) -> Result<Sample, DocumentError> {
        let Self(at, population, turnover, size, follows_gap) = self;
        Ok(Sample {
            generation: generation(at)?,
            population: number(population, "population")?,
            turnover: *turnover,
            size: *size,
            states: None,
            follows_gap: *follows_gap,
        })
    }
}

pub fn number<T: FromStr>(text: &str, what: &'static str) -> Result<T, DocumentError> {
    if text.len() > MOST_DIGITS {
        return Err(DocumentError::Number(what));
    }
    text.parse().map_err(|_| DocumentError::Number(what))
}

pub fn generation(text: &str) -> Result<Generation, DocumentError> {
    match number(text, "generation")? {
        generation @ ..=GENERATION_LIMIT => Ok(generation),
        _ => Err(DocumentError::PastLastGeneration),
    }
}
