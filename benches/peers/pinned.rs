//! Petri's engine with AVX2 pinned. The benchmark runs itself for this, so that it too is a fresh process.

use std::time::Instant;

use petri_engine::{Generation, Settings, Snapshot, Universe, VectorLevel, Work};
use petri_formats::RuleFinder;

use super::programs::GOLLY_RULES;

/// The first argument of that process. The file, the generations and `true` if each is counted come after it.
pub const FLAG: &str = "--step-with-avx2";

/// Counts are taken away after this much work, so that they take little memory.
const WORK_PER_BATCH: Work = 5_000_000;

struct GollyRules;

impl RuleFinder for GollyRules {
    fn find(&self, name: &str) -> Option<String> {
        std::fs::read_to_string(format!("{GOLLY_RULES}{name}.rule")).ok()
    }

    fn places(&self) -> Vec<String> {
        vec![format!("in {GOLLY_RULES}")]
    }
}

/// Prints `result SECONDS POPULATION`.
pub fn run(file: &str, generations: Generation, counts: bool) {
    let bytes = std::fs::read(file).expect("the file can be read");
    let start = petri_formats::read_with(&bytes, &GollyRules).expect("the file holds a pattern").snapshot;
    let vector_level = VectorLevel::avx2().expect("the processor has AVX2");
    let settings = Settings { vector_level, threads: petri::platform::cores(), ..Settings::default() };

    let started = Instant::now();
    let mut universe = Universe::with_settings(Snapshot { generation: 0, ..start }, settings);
    while universe.generation() < generations {
        let outcome = if counts {
            universe.count_towards(generations, WORK_PER_BATCH, &mut Vec::new())
        } else {
            universe.advance_towards(generations, Work::MAX)
        };
        outcome.expect("the workload is within the limits");
    }
    let population = universe.population();
    println!("result {} {population}", started.elapsed().as_secs_f64());
}
