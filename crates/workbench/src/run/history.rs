//! The population over time, in bounded memory.

use num_traits::ToPrimitive;
use petri_engine::{Generation, Population, Snapshot, Tally};
use serde::{Deserialize, Serialize};

use super::shared_list::{CHUNK_LENGTH, SharedList};
use super::{Measurement, MemoryTally, StateCounts};

/// Past this many samples, all but the latest are thinned.
const MOST_SAMPLES: usize = 40_000;
const LATEST_KEPT: usize = 4096;
/// Thinning keeps the extremes of this many even stretches of the run,
const EVEN_STRETCHES: Generation = 2048;
/// or of stretches this many to a doubling of time, where those are shorter.
const STRETCHES_PER_DOUBLING: Generation = 16;
/// A pinned run with more samples than this is thinned too, to the extremes of fewer stretches.
const MOST_SAMPLES_PINNED: usize = 6000;
const EVEN_STRETCHES_PINNED: Generation = 1024;

/// What is known of one generation.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sample {
    pub generation: Generation,
    pub population: Population,
    /// Births and deaths since the generation before.
    pub turnover: Option<[u64; 2]>,
    /// The bounding box's width and height, for generations that were shown or cheap to measure.
    pub size: Option<[f64; 2]>,
    /// Likewise, under a rule with more than two states.
    pub states: Option<StateCounts>,
    /// Whether generations just before this one went uncounted.
    pub follows_gap: bool,
}

impl Sample {
    pub const CSV_HEADER: &str = "generation,population,births,deaths\n";

    /// A generation of which only the population is known.
    pub fn new(generation: Generation, population: Population) -> Self {
        Self { generation, population, turnover: None, size: None, states: None, follows_gap: false }
    }

    pub fn first(snapshot: &Snapshot) -> Self {
        Self::new(snapshot.generation, snapshot.population())
    }

    /// The generation after this one.
    pub fn next(&self, Tally { population, changes }: Tally) -> Self {
        // Births and deaths add up to the changes, and differ by the gain.
        let twice_births = self.population.to_u64().and_then(|before| (changes + population).checked_sub(before));
        let turnover = twice_births.map(|twice| [twice / 2, changes.saturating_sub(twice / 2)]);
        Self { turnover, ..Self::new(self.generation + 1, population.into()) }
    }

    pub(crate) fn measured(self, measurement: Option<Measurement>) -> Self {
        let Some(Measurement { size, states }) = measurement else { return self };
        Self { size: Some(size), states, ..self }
    }

    pub fn csv_row(&self) -> String {
        let turnover = self.turnover.map_or(",".into(), |[births, deaths]| format!("{births},{deaths}"));
        format!("{},{},{turnover}\n", self.generation, self.population)
    }

    fn width(&self) -> Option<f64> {
        self.size.map(|[width, _]| width)
    }

    fn height(&self) -> Option<f64> {
        self.size.map(|[_, height]| height)
    }

    /// Whether this has a figure that `other` lacks.
    fn knows_more_than(&self, other: &Self) -> bool {
        (self.size.is_some() && other.size.is_none())
            || (self.states.is_some() && other.states.is_none())
            || (self.turnover.is_some() && other.turnover.is_none())
    }

    fn births(&self) -> u64 {
        self.turnover.map_or(0, |[births, _]| births)
    }

    fn deaths(&self) -> u64 {
        self.turnover.map_or(0, |[_, deaths]| deaths)
    }
}

/// The samples of a stretch that are worth keeping.
struct Extremes<'a> {
    least: &'a Sample,
    greatest: &'a Sample,
    most_births: &'a Sample,
    most_deaths: &'a Sample,
    widest: &'a Sample,
    tallest: &'a Sample,
    last: &'a Sample,
}

impl<'a> Extremes<'a> {
    fn of(first: &'a Sample) -> Self {
        Self {
            least: first,
            greatest: first,
            most_births: first,
            most_deaths: first,
            widest: first,
            tallest: first,
            last: first,
        }
    }

    fn add(&mut self, sample: &'a Sample) {
        if sample.population < self.least.population {
            self.least = sample;
        }
        if sample.population > self.greatest.population {
            self.greatest = sample;
        }
        if sample.births() > self.most_births.births() {
            self.most_births = sample;
        }
        if sample.deaths() > self.most_deaths.deaths() {
            self.most_deaths = sample;
        }
        if sample.width() > self.widest.width() {
            self.widest = sample;
        }
        if sample.height() > self.tallest.height() {
            self.tallest = sample;
        }
        self.last = sample;
    }
}

/// In order: the first and last generations and, from each stretch, those with the least and the greatest population,
/// the most births and deaths, and the widest and tallest box.
/// `stretch_end` gives the generation after the stretch that holds one.
pub fn extreme_generations<'a>(
    samples: impl Iterator<Item = &'a Sample>,
    stretch_end: impl Fn(Generation) -> Generation,
) -> Vec<Generation> {
    let mut generations = Vec::new();
    let mut samples = samples.peekable();
    while let Some(first) = samples.next() {
        let end = stretch_end(first.generation);
        let mut found = Extremes::of(first);
        while let Some(sample) = samples.next_if(|sample| sample.generation < end) {
            found.add(sample);
        }
        if generations.is_empty() {
            generations.push(first.generation);
        }
        let chosen = [found.least, found.greatest, found.most_births, found.most_deaths, found.widest, found.tallest];
        generations.extend(chosen.map(|sample| sample.generation));
        if samples.peek().is_none() {
            generations.push(found.last.generation);
        }
    }
    generations.sort_unstable();
    generations.dedup();
    generations
}

/// The samples of these generations, which are in order.
///
/// What was not measured still shows: a gap passes to the next sample kept, and where a figure breaks off, a sample
/// that lacks it is kept too. So if two neighbours have a figure and no gap, so had every generation between them.
pub fn thinned<'a>(samples: impl Iterator<Item = &'a Sample>, generations: &[Generation]) -> Vec<Sample> {
    let mut kept: Vec<Sample> = Vec::new();
    let mut wanted = generations.iter().copied().peekable();
    let mut follows_gap = false;
    for sample in samples {
        while wanted.next_if(|&generation| generation < sample.generation).is_some() {}
        follows_gap |= sample.follows_gap;
        let ends_a_figure = !follows_gap && kept.last().is_some_and(|last| last.knows_more_than(sample));
        if ends_a_figure || wanted.peek() == Some(&sample.generation) {
            kept.push(Sample { follows_gap, ..sample.clone() });
            follows_gap = false;
        }
    }
    kept
}

/// Samples in order of generation; never empty.
#[derive(Clone, Debug)]
pub struct History {
    samples: SharedList<Sample>,
}

impl History {
    pub(super) fn starting_with(first: Sample) -> Self {
        Self { samples: SharedList::from_iter([first]) }
    }

    pub(super) fn from_samples(samples: Vec<Sample>) -> Option<Self> {
        let mut samples = samples.into_iter();
        let mut history = Self::starting_with(samples.next()?);
        for sample in samples {
            history.push(sample);
        }
        Some(history)
    }

    pub fn iter(&self) -> impl Iterator<Item = &Sample> + Clone {
        self.samples.iter()
    }

    pub fn count(&self) -> usize {
        self.samples.len()
    }

    pub fn first(&self) -> &Sample {
        self.samples.first().expect("a history is never empty")
    }

    pub fn last(&self) -> &Sample {
        self.samples.last().expect("a history is never empty")
    }

    /// The samples from a generation on.
    pub fn since(&self, generation: Generation) -> impl Iterator<Item = &Sample> {
        self.samples.after(move |sample| sample.generation < generation)
    }

    /// The last sample before a generation.
    pub fn before(&self, generation: Generation) -> Option<&Sample> {
        self.samples.backwards_through(|sample| sample.generation < generation).next()
    }

    /// What a pinned run keeps.
    pub(super) fn abridged(&self) -> Vec<Sample> {
        let samples = if self.count() <= MOST_SAMPLES_PINNED {
            self.iter().cloned().collect()
        } else {
            thinned(self.iter(), &extreme_generations(self.iter(), self.stretch_ends(EVEN_STRETCHES_PINNED)))
        };
        samples.into_iter().map(|sample| Sample { states: None, ..sample }).collect()
    }

    pub(crate) fn push(&mut self, sample: Sample) {
        self.samples.push(sample);
        self.thin_if_long();
    }

    /// Drops everything from this sample's generation on, and puts the sample there.
    pub(super) fn branch(&mut self, sample: Sample) {
        let dropped = self.samples.split_off(|kept| kept.generation < sample.generation);
        let was_in_gap = dropped.first().is_some_and(|next| next.follows_gap);
        let is_next_to_last = self.samples.last().is_none_or(|last| last.generation + 1 == sample.generation);
        self.push(Sample { follows_gap: was_in_gap && !is_next_to_last, ..sample });
    }

    /// Puts consecutive generations in their place. A sample that is there already keeps what it knows.
    pub(crate) fn fill_in(&mut self, counted: Vec<Sample>) {
        let (Some(first), Some(last)) = (counted.first(), counted.last()) else { return };
        let mut known = self.samples.split_off(|sample| sample.generation < first.generation);
        let later = known.split_off(|sample| sample.generation <= last.generation);
        let mut known = known.iter().peekable();
        for sample in counted {
            let old = known.next_if(|old| old.generation == sample.generation);
            let is_next_to_last = self.samples.last().is_none_or(|last| last.generation + 1 == sample.generation);
            let follows_gap = !is_next_to_last && old.is_none_or(|old| old.follows_gap);
            self.samples.push(match old {
                // The cells were edited in this generation, after they were counted.
                Some(old) if old.population != sample.population => Sample { follows_gap, ..old.clone() },
                Some(old) => Sample {
                    follows_gap,
                    turnover: sample.turnover.or(old.turnover),
                    size: old.size.or(sample.size),
                    states: old.states.clone().or(sample.states),
                    ..sample
                },
                None => Sample { follows_gap, ..sample },
            });
        }
        self.samples.append(later);
        self.thin_if_long();
    }

    /// Drops everything before this sample, and starts with it.
    pub(crate) fn restart_at(&mut self, start: Sample) {
        let later = self.samples.split_off(|sample| sample.generation <= start.generation);
        self.samples = SharedList::from_iter([start]);
        self.samples.append(later);
    }

    /// Adds to a generation's sample, if it has one that lacks this.
    pub(crate) fn note(&mut self, generation: Generation, measurement: Measurement) {
        let lacks_it = |sample: &Sample| {
            let lacks_states = sample.states.is_none() && measurement.states.is_some();
            sample.generation == generation && (sample.size.is_none() || lacks_states)
        };
        if self.since(generation).next().is_some_and(lacks_it)
            && let Some(sample) = self.samples.next_mut(|sample| sample.generation < generation)
        {
            *sample = sample.clone().measured(Some(measurement));
        }
    }

    pub(super) fn tally_memory(&self, tally: &mut MemoryTally) {
        for chunk in self.samples.chunks() {
            let bytes_of_states = chunk[0].states.as_deref().map_or(0, size_of_val);
            tally.add(chunk, chunk.capacity() * (size_of::<Sample>() + bytes_of_states));
        }
    }

    fn thin_if_long(&mut self) {
        let chunks = self.samples.chunks();
        if chunks.len() * CHUNK_LENGTH <= MOST_SAMPLES {
            return;
        }
        let stretch_end = self.stretch_ends(EVEN_STRETCHES);
        let first_of_latest = chunks[chunks.len() - LATEST_KEPT / CHUNK_LENGTH][0].generation;
        let latest = self.samples.split_off(|sample| sample.generation < first_of_latest);
        let generations = extreme_generations(self.samples.iter(), stretch_end);
        self.samples = thinned(self.samples.iter(), &generations).into_iter().collect();
        self.samples.append(latest);
    }

    /// Gives the generation after the stretch that holds one.
    /// Stretches are aligned powers of two, so thinning again only ever merges them.
    fn stretch_ends(&self, even_stretches: Generation) -> impl Fn(Generation) -> Generation + use<> {
        let start = self.first().generation;
        let even_length = (self.last().generation - start) / even_stretches + 1;
        move |generation| {
            let elapsed = generation - start;
            let length = even_length.min(elapsed / STRETCHES_PER_DOUBLING + 1).next_power_of_two();
            start + (elapsed / length + 1) * length
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sample(generation: Generation, population: u32) -> Sample {
        Sample::new(generation, population.into())
    }

    #[test]
    fn a_long_run_stays_small_and_keeps_its_peaks_and_troughs() {
        let population = |generation: u64| match generation % 50_000 {
            821 => 1000 + generation,
            20_000 => 1,
            phase => 100 + phase % 7,
        };
        let mut history = History::starting_with(sample(0, 0));
        for generation in 1..=1_000_000 {
            history.push(history.last().next(Tally { population: population(generation), changes: 0 }));
        }
        assert!(history.iter().count() <= MOST_SAMPLES);
        for phase in [821, 20_000] {
            assert_eq!(history.iter().filter(|sample| sample.generation % 50_000 == phase).count(), 20);
        }
        assert_eq!(history.first().generation, 0);
        assert_eq!(history.last().generation, 1_000_000);

        let pinned = history.abridged();
        assert!(pinned.len() <= MOST_SAMPLES_PINNED);
        assert_eq!(pinned.iter().filter(|sample| sample.generation % 50_000 == 821).count(), 20);
    }

    #[test]
    fn thinning_hides_no_break_in_what_was_measured() {
        let sized = |generation| Sample { size: Some([3.0, 3.0]), ..sample(generation, 5) };
        let after_gap = Sample { follows_gap: true, ..sized(8) };
        let samples = [sized(0), sized(1), sample(2, 5), sample(3, 5), sized(4), after_gap, sized(9), sized(10)];
        let expected = [sized(0), sample(2, 5), sized(4), Sample { follows_gap: true, ..sized(9) }, sized(10)];
        assert_eq!(thinned(samples.iter(), &[0, 4, 6, 9, 10]), expected);
    }

    #[test]
    fn a_gap_is_filled_in_piece_by_piece() {
        let mut history = History::starting_with(sample(0, 5));
        history.push(Sample { follows_gap: true, ..sample(5, 9) });
        let gaps = |history: &History| -> Vec<_> {
            history.iter().filter(|sample| sample.follows_gap).map(|sample| sample.generation).collect()
        };
        history.fill_in(vec![sample(2, 6), sample(3, 7)]);
        assert_eq!(gaps(&history), [2, 5]);

        history.fill_in((0..=5).map(|generation| sample(generation, 1)).collect());
        assert!(gaps(&history).is_empty());
        assert!(history.iter().map(|sample| sample.generation).eq(0..=5));
        assert_eq!(history.last().population, 9u8.into());
    }
}
