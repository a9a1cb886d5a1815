//! The population over time, in bounded memory.

use std::sync::Arc;

use num_traits::ToPrimitive;
use petri_engine::{Generation, Population, Snapshot, Tally};
use serde::{Deserialize, Serialize};

/// Samples are kept in shared chunks, so that Undo can hold many histories that differ only at the end.
const CHUNK: usize = 256;
/// Past this many samples, all but the latest are thinned.
const MOST_SAMPLES: usize = 40_000;
const LATEST_KEPT: usize = 4096;
/// Thinning keeps the extremes of this many even stretches of the run,
const EVEN_STRETCHES: Generation = 2048;
/// or of stretches this many to a doubling of time, where those are shorter.
const STRETCHES_PER_DOUBLING: Generation = 16;

/// What is known of one generation.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sample {
    pub generation: Generation,
    pub population: Population,
    /// Births and deaths since the generation before.
    pub turnover: Option<[u64; 2]>,
    /// The bounding box's width and height, for generations that were shown.
    pub size: Option<[f64; 2]>,
    /// Whether generations just before this one went uncounted.
    pub follows_gap: bool,
}

impl Sample {
    pub const CSV_HEADER: &str = "generation,population,births,deaths\n";

    pub fn first(snapshot: &Snapshot) -> Self {
        Self {
            generation: snapshot.generation,
            population: snapshot.pattern.population(),
            turnover: None,
            size: None,
            follows_gap: false,
        }
    }

    pub fn next(&self, Tally { population, changes }: Tally) -> Self {
        let births = self
            .population
            .to_u64()
            .and_then(|before| (changes + population).checked_sub(before))
            .map(|twice| twice / 2);
        let turnover = births.map(|births| [births, changes.saturating_sub(births)]);
        Self {
            generation: self.generation + 1,
            population: population.into(),
            turnover,
            size: None,
            follows_gap: false,
        }
    }

    pub fn csv_row(&self) -> String {
        let turnover = self.turnover.map_or(",".into(), |[births, deaths]| format!("{births},{deaths}"));
        format!("{},{},{turnover}\n", self.generation, self.population)
    }
}

/// Keeps, from each stretch, the samples with the least and the greatest population, the most births and deaths,
/// and the last that has a size. `stretch_end` gives the first generation after the stretch that starts at one.
pub fn extremes<'a>(
    samples: impl Iterator<Item = &'a Sample>,
    stretch_end: impl Fn(Generation) -> Generation,
) -> Vec<Sample> {
    let (mut kept, mut samples) = (Vec::new(), samples.peekable());
    while let Some(first) = samples.next() {
        let (end, mut best, mut last) = (stretch_end(first.generation), [first; 5], first);
        let mut has_gap = first.follows_gap;
        while let Some(sample) = samples.next_if(|sample| sample.generation < end) {
            let turnover = |sample: &Sample| sample.turnover.unwrap_or_default();
            let beats = [
                sample.population < best[0].population,
                sample.population > best[1].population,
                turnover(sample)[0] > turnover(best[2])[0],
                turnover(sample)[1] > turnover(best[3])[1],
                sample.size.is_some(),
            ];
            best.iter_mut().zip(beats).filter(|(_, beats)| *beats).for_each(|(best, _)| *best = sample);
            (last, has_gap) = (sample, has_gap | sample.follows_gap);
        }
        let mut chosen = best.to_vec();
        chosen.extend(kept.is_empty().then_some(first).into_iter().chain(samples.peek().is_none().then_some(last)));
        chosen.sort_by_key(|sample| sample.generation);
        chosen.dedup_by_key(|sample| sample.generation);
        kept.extend(chosen.into_iter().map(|sample| Sample { follows_gap: has_gap, ..sample.clone() }));
    }
    kept
}

/// Samples in order of generation; never empty.
#[derive(Clone)]
pub struct History {
    chunks: Vec<Arc<Vec<Sample>>>,
}

impl History {
    pub fn new(first: Sample) -> Self {
        Self { chunks: vec![Arc::new(vec![first])] }
    }

    pub fn from_samples(samples: &[Sample]) -> Option<Self> {
        let mut history = Self::new(samples.first()?.clone());
        samples[1..].iter().for_each(|sample| history.push(sample.clone()));
        Some(history)
    }

    pub fn iter(&self) -> impl Iterator<Item = &Sample> + Clone {
        self.chunks.iter().flat_map(|chunk| chunk.iter())
    }

    pub fn first(&self) -> &Sample {
        &self.chunks[0][0]
    }

    pub fn last(&self) -> &Sample {
        self.chunks.last().and_then(|chunk| chunk.last()).expect("a history is never empty")
    }

    /// Each chunk's identity and size, for adding up what several histories share.
    pub fn memory(&self) -> impl Iterator<Item = (usize, usize)> {
        self.chunks.iter().map(|chunk| (Arc::as_ptr(chunk).addr(), chunk.capacity() * size_of::<Sample>()))
    }

    pub fn push(&mut self, sample: Sample) {
        match self.chunks.last_mut() {
            Some(chunk) if chunk.len() < CHUNK => Arc::make_mut(chunk).push(sample),
            _ => self.chunks.push(Arc::new(vec![sample])),
        }
        if self.chunks.len() * CHUNK > MOST_SAMPLES {
            self.thin();
        }
    }

    /// Drops everything from this sample's generation on, and puts the sample there.
    pub fn branch(&mut self, sample: Sample) {
        self.chunks.retain(|chunk| chunk[0].generation < sample.generation);
        if let Some(chunk) = self.chunks.last_mut() {
            Arc::make_mut(chunk).retain(|kept| kept.generation < sample.generation);
        }
        self.push(sample);
    }

    /// Notes the bounding box of the latest generation, if that is the one given.
    pub fn note_size(&mut self, generation: Generation, size: [f64; 2]) {
        if self.last().generation == generation
            && self.last().size.is_none()
            && let Some(sample) = self.chunks.last_mut().and_then(|chunk| Arc::make_mut(chunk).last_mut())
        {
            sample.size = Some(size);
        }
    }

    fn thin(&mut self) {
        let (start, end) = (self.first().generation, self.last().generation);
        let latest = self.chunks.split_off(self.chunks.len() - LATEST_KEPT / CHUNK);
        // Stretches are aligned powers of two, so thinning again only ever merges them.
        let stretch_end = |generation: Generation| {
            let elapsed = generation - start;
            let length =
                ((end - start) / EVEN_STRETCHES + 1).min(elapsed / STRETCHES_PER_DOUBLING + 1).next_power_of_two();
            start + (elapsed / length + 1) * length
        };
        let kept = extremes(self.iter(), stretch_end);
        self.chunks = kept.chunks(CHUNK).map(|chunk| Arc::new(chunk.to_vec())).chain(latest).collect();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_run_stays_small_and_keeps_its_peaks_and_troughs() {
        let population = |generation: u64| match generation % 50_000 {
            821 => 1000 + generation,
            20_000 => 1,
            phase => 100 + phase % 7,
        };
        let mut history = History::new(Sample::first(&Snapshot::default()));
        for generation in 1..=1_000_000 {
            history.push(history.last().next(Tally { population: population(generation), changes: 0 }));
        }
        assert!(history.iter().count() <= MOST_SAMPLES);
        let count = |phase| history.iter().filter(|sample| sample.generation % 50_000 == phase).count();
        assert_eq!(
            (count(821), count(20_000), history.first().generation, history.last().generation),
            (20, 20, 0, 1_000_000)
        );
    }
}
