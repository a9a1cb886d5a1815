//! Pinned runs as a document stores them.

use serde::{Deserialize, Serialize};

use super::DocumentError;
use super::samples::StoredSample;
use crate::chart::Hue;
use crate::run::{PinnedRun, Pins, Sample};

#[derive(Serialize, Deserialize)]
pub struct StoredPin {
    name: String,
    colour: Hue,
    world: String,
    history: Vec<StoredSample>,
}

impl StoredPin {
    pub fn of(run: &PinnedRun) -> Self {
        Self {
            name: run.name.clone(),
            colour: run.hue,
            world: run.world.clone(),
            history: run.samples.iter().map(StoredSample::of).collect(),
        }
    }
}

pub fn read(stored: &[StoredPin]) -> Result<Pins, DocumentError> {
    let mut pins = Pins::default();
    for StoredPin { name, colour, world, history } in stored {
        let samples: Vec<Sample> = history.iter().map(StoredSample::read).collect::<Result<_, _>>()?;
        if samples.is_empty() || !samples.is_sorted_by(|a, b| a.generation < b.generation) {
            return Err(DocumentError::DamagedPin);
        }
        pins.add(name, *colour, world, samples);
    }
    Ok(pins)
}
