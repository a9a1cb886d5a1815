//! Sharing a search, and its memory, between threads.

use std::ops::Range;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, MutexGuard};
use std::thread;

use petri_analysis::{Findings, Halt, Lab, Search};
use petri_engine::Settings;

use crate::cli::progress::Progress;

const SOUPS_PER_BLOCK: u64 = 25;
/// With less, ordinary soups begin not to fit, so fewer threads are used.
const LEAST_BYTES_EACH: usize = 16_000_000;

/// A block that does not fit in one thread's share of the memory is run again at the end, with all of it.
/// So the findings do not depend on the number of threads.
pub fn run(search: Search, seeds: Range<u64>, settings: Settings, is_interrupted: &AtomicBool) -> Findings {
    let soups = seeds.end - seeds.start;
    let searchers = settings.threads.min(settings.memory_bytes / LEAST_BYTES_EACH).max(1);
    let shared = Mutex::new(Shared {
        unstarted: seeds,
        too_large: Vec::new(),
        findings: Findings::default(),
        progress: Progress::new("soup", 0..soups.into()),
    });
    let new_lab = |memory_bytes| {
        let settings = Settings { memory_bytes, threads: 1, ..settings };
        Lab::watched(search.rule, settings, |_| !is_interrupted.load(Ordering::Relaxed))
    };
    let search_a_share = || {
        let mut lab = new_lab(settings.memory_bytes / searchers);
        while !is_interrupted.load(Ordering::Relaxed) {
            let Some(block) = lock(&shared).next_block() else { break };
            let lifespan_to_beat = lock(&shared).findings.lifespan_to_beat();
            let found = search.run(&mut lab, block.clone(), lifespan_to_beat);
            if searchers > 1 && found.halts.contains_key(&Halt::OutOfMemory) {
                lock(&shared).too_large.push(block);
            } else {
                lock(&shared).add(found);
            }
        }
    };
    thread::scope(|scope| {
        for _ in 0..searchers {
            scope.spawn(search_a_share);
        }
    });

    let mut shared = lock(&shared);
    let mut lab = new_lab(settings.memory_bytes);
    for block in std::mem::take(&mut shared.too_large) {
        if is_interrupted.load(Ordering::Relaxed) {
            break;
        }
        let found = search.run(&mut lab, block, shared.findings.lifespan_to_beat());
        shared.add(found);
    }
    shared.findings.was_cancelled = shared.findings.soups < soups;
    std::mem::take(&mut shared.findings)
}

struct Shared {
    unstarted: Range<u64>,
    too_large: Vec<Range<u64>>,
    findings: Findings,
    progress: Progress,
}

impl Shared {
    fn next_block(&mut self) -> Option<Range<u64>> {
        let Range { start, end } = self.unstarted;
        let block = start..end.min(start.saturating_add(SOUPS_PER_BLOCK));
        self.unstarted.start = block.end;
        if block.is_empty() { None } else { Some(block) }
    }

    fn add(&mut self, found: Findings) {
        self.findings.merge(found);
        self.progress.show(self.findings.soups.into());
    }
}

fn lock(shared: &Mutex<Shared>) -> MutexGuard<'_, Shared> {
    shared.lock().expect("no searcher has panicked")
}
