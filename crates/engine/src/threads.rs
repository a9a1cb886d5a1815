//! Sharing passes between threads.

use std::sync::atomic::{AtomicBool, Ordering};

use rayon::Yield;

use crate::{Work, cost};

/// A helper that finds nothing to do this many times in a row, for a millisecond or so, goes back to the pool.
const MOST_IDLE_TURNS: u32 = 3000;

/// How many of the threads on offer a pass should use.
pub fn threads_for(work: Work, on_offer: usize) -> usize {
    let busy_threads = (work / cost::LEAST_WORK_PER_THREAD) as usize;
    busy_threads.clamp(1, on_offer.max(1))
}

/// Runs many passes inside rayon's pool, with helpers that stay awake between them.
/// Waking a thread takes longer than a typical pass.
pub fn with_spinning_helpers<T: Send>(threads: usize, passes: impl FnOnce() -> T + Send) -> T {
    let is_over = &AtomicBool::new(false);
    rayon::scope(|scope| {
        let leader = rayon::current_thread_index().unwrap_or(0);
        scope.spawn_broadcast(move |_, thread| {
            let places_after_leader = (thread.index() + thread.num_threads() - leader) % thread.num_threads();
            if (1..threads).contains(&places_after_leader) {
                help_until(is_over);
            }
        });
        let result = passes();
        is_over.store(true, Ordering::Relaxed);
        result
    })
}

fn help_until(is_over: &AtomicBool) {
    let mut idle_turns = 0;
    while idle_turns < MOST_IDLE_TURNS && !is_over.load(Ordering::Relaxed) {
        if rayon::yield_now() == Some(Yield::Executed) {
            idle_turns = 0;
        } else {
            idle_turns += 1;
        }
        // On a busy machine the leader may be waiting for this very core.
        std::thread::yield_now();
    }
}
