//! Runs that stay on the plot, to be compared with later ones.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::sync::Arc;

use petri_engine::{Work, World};
use serde::{Deserialize, Serialize};

use super::{History, Sample, WRITING_A_SAMPLE};
use crate::chart::Hue;
use crate::words::{describe_world, printable};

/// In characters.
pub const LONGEST_PIN_NAME: usize = 60;
const NAMELESS: &str = "Pinned run";

/// Names a pinned run among those that its dish has had.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct PinId(u64);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum PinChange {
    /// Pins the present run.
    Add,
    Rename(PinId, String),
    Recolour(PinId, Hue),
    Remove(PinId),
    RemoveAll,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PinnedRun {
    pub id: PinId,
    pub name: String,
    pub hue: Hue,
    /// Its grid and rule, in words.
    pub world: String,
    /// In order of generation; never empty.
    pub samples: Arc<[Sample]>,
    samples_digest: u64,
}

/// In the order in which they were pinned.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Pins {
    runs: Vec<PinnedRun>,
    next_id: PinId,
}

impl Pins {
    pub fn runs(&self) -> &[PinnedRun] {
        &self.runs
    }

    pub fn is_empty(&self) -> bool {
        self.runs.is_empty()
    }

    /// The same for the same runs, and 0 for none. It is cheap to ask.
    pub fn digest(&self) -> u64 {
        let with_run =
            |digest, run: &PinnedRun| hash((digest, run.id, &run.name, run.hue, &run.world, run.samples_digest));
        self.runs.iter().fold(0, with_run)
    }

    /// Under a name and in a colour that no other has, while colours last.
    pub(crate) fn pin(&mut self, name: &str, world: World, history: &History) {
        let uses = |hue: &Hue| self.runs.iter().filter(|run| run.hue == *hue).count();
        let hue = Hue::ALL.into_iter().min_by_key(uses).unwrap_or(Hue::Blue);
        self.add(&self.unused_name(name), hue, &describe_world(world), history.abridged());
    }

    /// The samples are in order, and there is at least one.
    pub(crate) fn add(&mut self, name: &str, hue: Hue, world: &str, samples: Vec<Sample>) {
        let with_sample = |digest, sample: &Sample| hash((digest, sample.generation, &sample.population));
        let samples_digest = samples.iter().fold(0, with_sample);
        self.runs.push(PinnedRun {
            id: self.next_id,
            name: tidied(name),
            hue,
            world: printable(world),
            samples: samples.into(),
            samples_digest,
        });
        self.next_id.0 += 1;
    }

    pub(crate) fn rename(&mut self, id: PinId, name: &str) {
        if let Some(run) = self.run_mut(id) {
            run.name = tidied(name);
        }
    }

    pub(crate) fn recolour(&mut self, id: PinId, hue: Hue) {
        if let Some(run) = self.run_mut(id) {
            run.hue = hue;
        }
    }

    pub(crate) fn remove(&mut self, removed: &[PinnedRun]) {
        self.runs.retain(|run| removed.iter().all(|removed| removed.id != run.id));
    }

    pub(crate) fn put_back(&mut self, removed: &[PinnedRun]) {
        self.runs.extend_from_slice(removed);
        self.runs.sort_by_key(|run| run.id);
    }

    pub(crate) fn writing_cost(&self) -> Work {
        self.runs.iter().map(|run| run.samples.len() as Work * WRITING_A_SAMPLE).sum()
    }

    fn run_mut(&mut self, id: PinId) -> Option<&mut PinnedRun> {
        self.runs.iter_mut().find(|run| run.id == id)
    }

    fn unused_name(&self, wanted: &str) -> String {
        const ROOM_FOR_A_NUMBER: usize = 8;
        let stem: String = tidied(wanted).chars().take(LONGEST_PIN_NAME - ROOM_FOR_A_NUMBER).collect();
        let mut name = tidied(wanted);
        let mut number = 1;
        while self.runs.iter().any(|run| run.name == name) {
            number += 1;
            name = format!("{stem} ({number})");
        }
        name
    }
}

fn tidied(name: &str) -> String {
    let name: String = printable(name).trim().chars().take(LONGEST_PIN_NAME).collect();
    if name.is_empty() { NAMELESS.into() } else { name.trim_end().into() }
}

fn hash(value: impl std::hash::Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(value)
}
